package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// guard posts an adversary whose range is too wide to jump. It is as fast as the window allows.
func (b *Builder) guard(int) bool {
	width := b.FixedShare(28)
	height := b.Share(b.Between(34, 44))
	window := b.windowAt(0, 0)
	narrowest := b.NarrowestWindow()
	// In a level with slopes, the checker counts no progress on a tick that leaves a piece of ground.
	var stalls int64
	if b.Config.Level.Style != settings.Flat {
		stalls = 2 + b.Slack/3
	}
	speed, distance, ok := b.Guard(width, height, window, stalls)
	for try := 0; !ok && try < 4; try++ {
		window = (window + narrowest) / 2
		if try == 3 {
			window = narrowest
		}
		height = b.RoundUp(height * 4 / 5)
		speed, distance, ok = b.Guard(width, height, window, stalls)
	}
	// The closer together the runs are, the better the distance tells where they jump.
	b.runOn(cert.Move, "run-up", b.Ground.End().X)
	reach := b.Reach(b.Rise)
	from := b.Ground.End()
	half := b.RoundUp(reach.Gap(0) * b.Between(55, 70) / 100)
	x0 := b.RoundUp(from.X+distance+b.Body.Run) + half
	guard := b.AddFitted(challenges.Box(level.Hazard, "guard", physics.Rect{X0: x0, Y0: from.Y, X1: x0 + width, Y1: from.Y + height}))
	guard.Roams = &level.Roaming{Left: physics.Pixels(half), Right: physics.Pixels(half), Speed: b.WholeSpeed(speed)}
	landed := x0 + half + max(width/2-distance+3*b.Overrun()+b.Span+2*b.Body.Run, width+b.Body.HalfWidth+px) + 2*b.Margin
	b.NoteFlight(from.X, landed, from.Y+b.Rise)
	b.runOn(cert.Avoid, "guard", landed,
		cert.Phase{Hold: "R", Until: cert.DistanceAtMost, At: physics.Pixels(b.RoundUp(distance)), Of: guard.ID}, cert.Phase{Hold: "RJ", Until: cert.Grounded})
	return ok
}
