package certify

import (
	"context"
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/level"
)

// certifyPack measures a pack's own routes again, for what is asked. It looks for no others, since they would not end in the join.
func certifyPack(ctx context.Context, f *cert.File, o *Options) (*Result, error) {
	if err := f.Validate(); err != nil {
		return nil, err
	}
	draft := *f
	draft.Certificate = redraft(f.Certificate, o)
	draft.Chunks = slices.Clone(f.Chunks)
	draft.Certificate.Endless = f.Certificate.Endless
	draft.Certificate.Camera = cameraFor(f, o)
	for i := range draft.Chunks {
		draft.Chunks[i].Certificate = *redraft(&f.Chunks[i].Certificate, o)
	}
	r := &Result{Certificate: draft.Certificate, Chunks: draft.Chunks}
	err := r.completePack(ctx, &draft)
	rejection, rejected := errors.AsType[*Rejection](err)
	switch {
	case rejected && rejection.Claim == claim.Camera && r.Verdict == cert.Proven:
		r.Findings = []Finding{{Kind: SlowCamera, Message: rejection.Reason, X: f.Level.Start.X, Y: f.Level.Start.Y}}
	case rejected:
		message := "the pack does not hold for this player, slack and margin, so generate it again: " + rejection.Error()
		r = &Result{Established: Established{Verdict: cert.Unknown}, Findings: []Finding{{Kind: Undecided, Message: message, X: rejection.Place.X, Y: rejection.Place.Y}}}
	case err != nil:
		return nil, err
	}
	return r, nil
}

// completePack fills in a pack's figures. It cannot be without a camera, so one that is
// too slow gives way to the least that will do, and its rejection is returned.
func (r *Result) completePack(ctx context.Context, draft *cert.File) (err error) {
	for i := range draft.Chunks {
		if _, err := Complete(ctx, draft.Chunk(i)); err != nil {
			return err
		}
	}
	camera := draft.Certificate.Camera
	wanted := camera.TopSpeed
	camera.TopSpeed = 0
	r.Established, err = Complete(ctx, draft)
	r.CameraSpeed = camera.TopSpeed
	if err != nil || wanted == 0 {
		return err
	}
	camera.TopSpeed = wanted
	_, err = Verify(ctx, draft)
	if err != nil {
		camera.TopSpeed = r.CameraSpeed
	}
	return err
}

// redraft keeps a route's strategy and its joins, and leaves its figures to be measured.
func redraft(old *cert.Certificate, o *Options) *cert.Certificate {
	c := &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: o.Slack, Margin: o.Margin, Segments: slices.Clone(old.Segments)}
	for i := 2; i < len(c.Segments)-1; i++ {
		if c.Segments[i].Entry == old.Segments[i-1].Exit && c.Segments[i].Approach == (level.Rect{}) {
			c.Segments[i].Entry = cert.Footing{}
		}
	}
	return c
}
