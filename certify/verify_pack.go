package certify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/director"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// maxPackWork bounds all the chunks of a pack together, since each has a budget of its own.
const maxPackWork = 50_000_000

// A meter adds up the budgets that checkers have used.
type meter struct{ steps int }

func (m *meter) count(c *check.Checker) {
	if m != nil {
		m.steps += check.MaxWork - c.Work
	}
}

// verifyFile checks a level or a whole pack. With a scribe, the file's own certificate is a draft, and those of its chunks are not.
func verifyFile(ctx context.Context, w *physics.World, f *cert.File, s *scribe) (Established, error) {
	if len(f.Chunks) == 0 {
		return verify(ctx, w, f.Certificate, s, nil)
	}
	// The camera's claim is about all the chunks, and not about the apron alone.
	c, camera := f.Certificate, f.Certificate.Camera
	alone := *c
	if alone.Camera = nil; s != nil {
		s.draft = &alone
	}
	e, err := verify(ctx, w, &alone, s, nil)
	if err != nil {
		return Established{}, err
	}
	pace, work := check.Pace{Extent: physics.Vec{X: check.Unbounded}}, &meter{}
	for i := range f.Chunks {
		chunk := f.Chunk(i)
		if a, b := &c.Assumptions, &chunk.Certificate.Assumptions; s != nil {
			*a = cert.Assumptions{TickRate: alone.Assumptions.TickRate, FloorSnap: max(a.FloorSnap, b.FloorSnap), FloorAngle: max(a.FloorAngle, b.FloorAngle)}
		}
		own, err := verifyChunk(ctx, chunk, f, work)
		if err == nil && work.steps > maxPackWork {
			err = unbacked(check.ClaimWork, fmt.Sprintf("checking the pack passes the limit of %d steps", maxPackWork))
		}
		if r, ok := errors.AsType[*Rejection](public(err)); ok {
			r.Reason, err = fmt.Sprintf("in chunk %d, %s", i, r.Reason), r
		}
		if err != nil {
			return Established{}, err
		}
		pace = pace.Or(own)
	}
	e.Ticks, e.Claims = 0, []string{check.ClaimReach, check.ClaimHeadroom, check.ClaimApron, check.ClaimJoin, check.ClaimDirector}
	if err = checkDirector(&c.Endless.Director, f.Chunks); err == nil {
		err = e.checkCamera(w, pace, camera, s != nil)
	}
	if err != nil {
		return Established{}, public(err)
	}
	return e, nil
}

// verifyChunk checks one chunk of a pack, and returns its pace.
func verifyChunk(ctx context.Context, chunk, pack *cert.File, work *meter) (check.Pace, error) {
	w, err := physics.NewWorld(&chunk.Level, &chunk.Player)
	if err != nil {
		return check.Pace{}, err
	}
	own, all := chunk.Certificate, pack.Certificate
	e, err := verify(ctx, w, own, nil, work)
	switch {
	case err != nil:
	case all.Verdict != cert.Proven || own.Verdict != cert.Proven || own.Slack < all.Slack || own.Margin < all.Margin:
		err = unbacked(check.ClaimReach, "the route is not proven at the pack's slack and margin")
	case !slices.Contains(e.Claims, check.ClaimHeadroom):
		err = unbacked(check.ClaimHeadroom, "a segment does not claim headroom")
	case own.Assumptions.FloorSnap > all.Assumptions.FloorSnap || own.Assumptions.FloorAngle > all.Assumptions.FloorAngle:
		err = unbacked(check.ClaimAssumptions, "the route asks more of an engine than the pack says")
	default:
		checker := check.New(ctx, w, own.Slack, physics.Fixed(own.Margin))
		err = checker.Chunk(own.Segments, &pack.Level, &all.Endless.Join)
		work.count(checker)
	}
	return check.PaceOf(w), err
}

func checkDirector(d *cert.Director, chunks []cert.Chunk) error {
	if need := director.LeastRate(d); director.Units(d.Rate) < need {
		return unbacked(check.ClaimDirector, fmt.Sprintf("a rate of %g cannot keep up with the drift and the tightening: it needs %g", d.Rate, director.Figure(need)))
	}
	if bound := director.Bound(d, director.Difficulties(chunks)); director.Units(d.Bound) < bound {
		return unbacked(check.ClaimDirector, fmt.Sprintf("a chunk may be %g from the ideal difficulty, not %g", director.Figure(bound), d.Bound))
	}
	return nil
}
