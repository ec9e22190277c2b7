package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// keyGate puts a key a detour away from the door that it opens or, in a plain level, in sight of it.
func (b *Builder) keyGate(int) bool {
	fence := b.newFence()
	key, ok := b.loftKey()
	if !ok {
		key, ok = b.hangPrize("key", nil)
	}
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
	floor := b.Ground.End().Y
	reach := b.Reach(b.Rise)
	lintel := b.CellUp(floor + max(b.Body.Height*3/2+2*b.Margin+px, b.FixedShare(70)))
	top := b.CellUp(max(floor+reach.Height()+b.Share(12), lintel+b.FixedShare(45)))
	notch := b.FixedShare(11)
	if b.isLane || b.Config.Level.Style == settings.DoublySloped {
		top = b.Height
	}
	b.LayFlat(b.raiseFence(f, b.Ground.End().X, top))
	x0 := b.Ground.End().X
	x1 := x0 + b.CellUp(width)
	points := challenges.Corners(x0, lintel, x1, top)
	if top < b.Height && b.Tile == 0 {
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
