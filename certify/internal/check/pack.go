package check

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/camera"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/pack"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// checkPack checks a pack: its apron as a level, each chunk, the director, and the camera in all the chunks.
func (v *verifier) checkPack(f *cert.File) error {
	if err := v.checkAllButCamera(); err != nil {
		return err
	}
	pace := camera.Pace{Extent: physics.Vec{X: camera.Unbounded}}
	used := 0
	for i := range f.Chunks {
		chunk := f.Chunk(i)
		w, err := physics.NewWorld(&chunk.Level, &chunk.Player)
		if err != nil {
			return err
		}
		part := &verifier{ctx: v.ctx, w: w, c: chunk.Certificate}
		if err := part.checkChunk(&f.Level, v.c); err != nil {
			return claim.InPart("chunk", i, err)
		}
		used += part.used()
		if limit := work.LimitOfAll(v.ctx, v.w); used > limit {
			return claim.InPart("chunk", i, claim.Unbacked(claim.Work, "checking the pack passes the limit of %d steps, which --budget multiplies", limit))
		}
		pace = pace.Or(camera.PaceOf(w))
	}
	v.Ticks = 0
	v.Claims = []string{claim.Reach, claim.Headroom, claim.Apron, claim.Join, claim.Director}
	if err := pack.Director(&v.c.Endless.Director, f.Chunks); err != nil {
		return err
	}
	return v.checkCamera(pace)
}

// checkChunk checks that a level is a chunk of the pack with this apron and certificate.
func (v *verifier) checkChunk(apron *level.Level, all *cert.Certificate) error {
	if err := v.checkLevel(); err != nil {
		return err
	}
	own := v.c
	switch {
	case all.Verdict != cert.Proven || own.Verdict != cert.Proven || !v.allowsFor(all.Slack, all.Margin):
		return claim.Unbacked(claim.Reach, "the route is not proven at the pack's slack and margin")
	case !v.has(claim.Headroom):
		return claim.Unbacked(claim.Headroom, "a segment does not claim headroom")
	case !asksAsMuch(&all.Assumptions, &own.Assumptions):
		return claim.Unbacked(claim.Assumptions, "the route asks more of an engine than the pack says")
	}
	chunk := v.newSetting(v.w, own.Margin)
	if err := pack.Chunk(chunk, own.Segments, apron, &all.Endless.Join); err != nil {
		return err
	}
	route, err := Route(witness.In(chunk, own.Slack), own.Segments)
	if err != nil {
		return err
	}
	return pack.KeepsFromEnds(chunk, &route, apron, &all.Endless.Join)
}
