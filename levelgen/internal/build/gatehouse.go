package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// keyGate hangs a key in sight of the door that it opens.
func (b *Builder) keyGate(int) bool {
	fence := b.newFence()
	key, ok := b.hangPrize("key", nil)
	if ok {
		b.claimGate(key, b.door(key.id, fence))
	}
	return ok
}

// door adds a gatehouse with a door that a key opens, and the segment that runs through it. It returns the door's x.
func (b *Builder) door(key string, f fence) int64 {
	b.LayFlat(b.Span / 8)
	way := b.gatehouse(b.FixedShare(b.Between(80, 110)), f)
	leaf := way
	leaf.X0 += b.FixedShare(10)
	leaf.X1 = leaf.X0 + b.FixedShare(18)
	b.AddFitted(challenges.Box(level.Door, "door", leaf)).Key = key
	b.runOn(cert.Move, "door", way.X1+b.Body.HalfWidth)
	return leaf.X0
}

// gatehouse builds a tower that cannot be jumped, over a passage, which it returns. In a cave the tower goes up into the roof.
func (b *Builder) gatehouse(width int64, f fence) physics.Rect {
	floor, reach := b.Ground.End().Y, b.Reach(b.Rise)
	lintel := b.RoundUp(floor + max(b.Body.Height*3/2+2*b.Margin+px, b.FixedShare(70)))
	top, notch := b.RoundUp(max(floor+reach.Height()+b.Share(12), lintel+b.FixedShare(45))), b.FixedShare(11)
	if b.Config.Level.Style == settings.DoublySloped {
		top = b.Height
	}
	b.LayFlat(b.raiseFence(f, b.Ground.End().X, top))
	x0, x1 := b.Ground.End().X, b.Ground.End().X+width
	points := challenges.Corners(x0, lintel, x1, top)
	if top < b.Height {
		// Battlements, with notches that are too narrow to fall into.
		points = points[:2]
		merlons := min(max(width/b.FixedShare(34), 2), 12)
		pitch := width / (2*merlons - 1)
		gap := b.RoundDown(min(pitch, b.Body.HalfWidth*3/2))
		points = append(points, physics.Vec{X: x1, Y: top + notch})
		for i := merlons - 1; i > 0 && gap > 0; i-- {
			left := b.RoundDown(x0 + (4*i-1)*pitch/2 - gap/2)
			points = append(points, physics.Vec{X: left + gap, Y: top + notch}, physics.Vec{X: left + gap, Y: top}, physics.Vec{X: left, Y: top}, physics.Vec{X: left, Y: top + notch})
		}
		points = append(points, physics.Vec{X: x0, Y: top + notch})
	}
	b.addShape(level.Solid, "tower", points)
	return physics.Rect{X0: x0, Y0: floor, X1: x1, Y1: lintel}
}

// fire fills the only way on with flames, which take health. A heart before them heals
// everything, so that no earlier wound dooms a player, and one after them has to be jumped for.
func (b *Builder) fire(nth int) bool {
	fence, sideRoom := b.newFence(), b.Body.HalfWidth+b.Margin
	b.layPickup("heart").Heals = b.Config.Limits.Health - 1
	b.LayFlat(sideRoom + b.Span/6)
	flame, immunity := b.FixedShare(34), b.Body.Ticks(immunitySeconds)
	flames := min(1+b.Between(0, int64(nth)+b.difficultyAt(0)*2/whole), int64(b.Config.Limits.Health)-1, 2)
	apart := b.RoundUp(max(b.Span*3/5, (immunity+2)*b.Body.Run))
	for i := range flames {
		b.LayFlat(i * (apart - b.FixedShare(90)))
		way := b.gatehouse(flame+b.FixedShare(40), fence)
		b.Ground = b.Ground.To(way.X1, 0)
		way.X0, way.X1 = way.X0+b.FixedShare(20), way.X0+b.FixedShare(20)+flame
		b.AddFitted(challenges.Box(level.Hazard, "fire", way)).Damage = 1
		b.runOn(cert.Move, "fire", way.X1+sideRoom)
	}
	b.LayFlat(b.Span / 6)
	heart, ok := b.hangOverDanger("heart", nth)
	if ok {
		heart.Heals = int(flames)
	}
	return ok && flame+2*sideRoom+b.Overrun()+2*b.Body.Run < immunity*b.Body.Run
}
