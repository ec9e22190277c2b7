package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A rest is a pause between groups, where a high road may begin.
type rest struct {
	x0, x1 int64
	// perch, if it is not zero, is a high place in it to begin from.
	perch plank
	// forks says that a high road is wanted.
	forks bool
}

// layRest lays a pause after a group. It returns false if the level has no room for another group.
func (b *Builder) layRest() bool {
	from := b.Ground.End().X
	length := b.Span * (whole/3 + physics.Fixed(b.Config.Level.Rest)*b.Between(70, 130)/100) / whole
	x := b.CellUp(from + max(length, 2*b.Overrun()+2*b.Body.HalfWidth))
	tires := b.Fatigue() != nil
	limit := b.Limit - b.Span*3/2
	if tires {
		limit -= b.pickupLength()
	}
	if x > limit {
		// One more challenge may still fit, straight after the last.
		b.layRunningGroup()
		return false
	}
	perch := b.laySight(limit)
	b.LayEasyGround(max(x, b.Ground.End().X))
	x = b.Ground.End().X
	b.rests = append(b.rests, rest{from, x, perch, b.Chance(physics.Fixed(b.Config.Level.SideRoutes))})
	b.AddSegment(cert.Move, "rest", RunTo(b.RoundDown(x-b.Overrun()-b.Body.HalfWidth)))
	if tires {
		b.addPotion()
	}
	return true
}

// LayEasyGround lays ground that asks nothing of the player up to x, sometimes with coins.
func (b *Builder) LayEasyGround(x int64) {
	from := b.Ground.End().X
	b.LayEasy(x)
	b.AddTrail(from, x)
}
