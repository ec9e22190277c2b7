package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// crushers hangs a row of weights from a beam. They lift in a wave, each for just as long as the runs take to pass under it.
func (b *Builder) crushers(nth int) bool {
	t := b.newTimetable()
	floor := b.Ground.End().Y
	width := b.FixedShare(b.Between(44, 60))
	tall := b.FixedShare(62)
	free := b.FixedShare(30)
	hang := b.RoundUp(b.Body.Height+b.Margin+px) + free
	tall = b.CellUp(hang+tall) - hang
	// An easy row leaves room to stand between the weights.
	between := b.RoundUp(b.byDifficulty(8*b.Body.HalfWidth+b.Overrun()+2*b.Margin, 2*b.Body.HalfWidth) + b.FixedShare(10))
	count := 1 + min(int64(nth), 1) + b.Between(0, min(int64(nth)+1, 2))
	stroke := challenges.Shuttle{By: physics.Vec{Y: -hang}, Out: b.airTime(22), Away: b.airTime(b.Between(45, 70)), Back: b.airTime(60)}
	x0 := b.RoundUp(t.X1 + b.Body.HalfWidth + b.Margin + max(b.Span/6, 2*px))
	for i := range count {
		x := x0 + i*(width+between)
		b.AddFitted(challenges.Box(level.Hazard, "crusher", physics.Rect{X0: x, Y0: floor + hang, X1: x + width, Y1: floor + hang + tall}))
		b.addToTimetable(t, t.Crusher(stroke, x, x+width, free))
	}
	x1 := x0 + count*(width+between) - between
	eave := b.FixedShare(10)
	b.addSolid("beam", physics.Rect{X0: x0 - eave, Y0: floor + hang + tall, X1: x1 + eave, Y1: floor + hang + tall + b.FixedShare(16)})
	b.runOn(cert.Move, "", max(x1+b.Body.HalfWidth+b.Margin+px, t.X1+b.RunUp()))
	b.startTimetable(t, cert.Avoid, plural("crusher", int(count)))
	return true
}
