package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// ferry carries the player over a pit. After the first, some climb as they go.
func (b *Builder) ferry(nth int) bool {
	climb := b.CellNear(b.Share(b.Between(0, min(int64(nth), 1)) * b.Between(50, 90)))
	return b.ride("ferry", physics.Vec{X: b.Span * b.Between(70, 120) / 100, Y: climb})
}

// lift carries the player up a cliff.
func (b *Builder) lift(int) bool {
	reach := b.Reach(b.Rise)
	return b.ride("lift", physics.Vec{Y: b.CellUp(reach.Height() + b.Share(b.Between(20, 70)))})
}

func (b *Builder) ride(look string, by physics.Vec) bool {
	t := b.newTimetable()
	speed := b.Body.Run*b.byDifficulty(40, 65)/100 + 1
	r, ok := t.Ride(b.Ground.End(), b.windowAt(0, 0), by, speed)
	if !ok {
		return false
	}
	b.Ground = b.Ground.Through(r.Ground...)
	b.NoteFlight(r.Window[0], r.LastLanding, r.Crest)
	b.AddFitted(challenges.Box(level.OneWay, look, r.Deck))
	b.addToTimetable(t, r.Shuttle)
	// Some engines add a rising platform's speed to a jump, and so does a gate's sweep.
	boosted := b.Body.Jump + r.By.Y/r.Out + 1
	b.keepRoofOff(r.Deck.X0, r.Deck.X1+r.By.X, r.Deck.Y1+r.By.Y+max(boosted+physics.Coast(boosted, b.Body.Gravity)-b.Rise, 0))
	b.AddSegment(cert.Move, look, RunTo(r.Jump), cert.Phase{Hold: "RJ", Until: cert.Grounded}, cert.Phase{Until: cert.Rest})
	b.startTimetable(t, cert.Avoid, look)
	riding := b.LastSegment()
	riding.Phases = append(riding.Phases, t.wait(r.Leave))
	if r.RunUpTo != 0 {
		riding.Phases = append(riding.Phases, RunTo(r.RunUpTo))
	}
	riding.Phases = append(riding.Phases, cert.Phase{Hold: "RJ", Until: cert.Grounded}, b.runOut(r.LastLanding+b.Slack*b.Body.Run+b.RunUp()))
	return true
}
