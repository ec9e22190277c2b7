package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// ball sets a ball bouncing between the ground and a beam, as fast as lets the runs pass under it. Later courts are longer.
func (b *Builder) ball(nth int) bool {
	t := b.newTimetable()
	floor := b.Ground.End().Y
	size := b.FixedShare(26)
	ball := challenges.Ball{Across: 1, Up: 2 + b.Between(0, min(int64(nth), 2))}
	top := b.CellUp(floor + size + 2*b.Body.Height + 2*b.Margin + b.Share(b.Between(60, 90)))
	rise := b.RoundDown((top - floor - size) / 2)
	ball.Stride = physics.Vec{X: b.RoundUp(b.Span * b.Between(16, 22) / 100), Y: rise}
	x0 := b.RoundUp(t.X1 + b.Body.HalfWidth + b.Margin + max(b.Span/6, 2*px))
	ball.Home = physics.Rect{X0: x0, Y0: floor, X1: x0 + size, Y1: floor + size}
	// A slow enough ball is overhead for as long as any run takes.
	const slowest = 1 << 12
	ball.Step = b.airTime(b.byDifficulty(60, 30))
	for !t.Dodge(&ball) {
		if ball.Step > slowest {
			return false
		}
		ball.Step += 1 + ball.Step/16
	}
	t.period = ball.Period()
	shape := len(b.Shapes)
	x1 := ball.Home.X1 + 2*ball.Up*ball.Stride.X
	b.addDisc("ball", ball.Home)
	b.addSolid("beam", physics.Rect{X0: x0, Y0: top, X1: x1, Y1: top + b.FixedShare(16)})
	b.runOn(cert.Move, "", max(x1+b.Body.HalfWidth+b.Margin+px, t.X1+b.RunUp()))
	b.startTimetable(t, cert.Avoid, "ball")
	motion := &level.Motion{Period: b.seconds(t.period), Phase: b.phase(t.at+ball.Start, t.period)}
	for step := range t.period / ball.Step {
		if step%(2*ball.Up) == 0 || (step+1)%(2*ball.Across) == 0 {
			at := PointOf(ball.At(step * ball.Step))
			motion.Path = append(motion.Path, level.Waypoint{T: b.seconds(step * ball.Step), X: at.X, Y: at.Y})
		}
	}
	b.Shapes[shape].Motion = motion
	return true
}
