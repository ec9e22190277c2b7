package course

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Thing is a shape of the level, in units.
type Thing struct {
	physics.Rect
	Kind level.Kind
	Look string
	// Points, if not nil, are the outline of a solid that does not fill its rectangle.
	Points []physics.Vec
	// IsGround marks a solid that is part of the terrain, and so has the terrain's look.
	IsGround bool
	// A thing that moves goes By an offset and back in each Period, and is Phase ticks into that as the level begins.
	By            physics.Vec
	Period, Phase int64
	Harmful       bool
	// Acts marks an item that no hop may touch but the one that takes it.
	Acts   bool
	Effect *level.Effect
	// ID is given by [Course.Shapes], if it is empty. Key is the id of what opens a door.
	ID, Key string

	// Shape, if not nil, is the thing as it goes into the level. The rest then only says what room it takes.
	Shape *level.Shape

	// isGone says that the route has taken it.
	isGone bool
}

// Track bounds all the places where a thing may be.
func (t *Thing) Track() physics.Rect { return t.Union(t.Moved(t.By)) }

// End returns a thing's last x in a direction.
func (t *Thing) End(direction int64) int64 { return Stand{X0: t.X0, X1: t.X1}.End(direction) }

// Moves reports whether a thing does.
func (t *Thing) Moves() bool {
	return t.Period > 0 || t.Shape != nil && (t.Shape.Motion != nil || t.Shape.Roams != nil)
}

// at returns where a thing is once so many ticks have been played.
func (t *Thing) at(clock int64) physics.Rect {
	time := (clock + t.Phase) % t.Period
	out := 2 * min(time, t.Period-time)
	return t.Moved(physics.Vec{X: t.By.X * out / t.Period, Y: t.By.Y * out / t.Period})
}

// bears reports whether a thing has a top that only a falling body meets.
func (t *Thing) bears() bool { return t.Kind == level.OneWay || t.Kind == level.Ladder }

// isShunned reports whether a hop that is not about the thing must keep off it.
func (t *Thing) isShunned() bool {
	return !t.isGone && (t.Kind == level.Hazard || t.Kind == level.Target || t.Acts)
}

// Overlap reports whether two rectangles share more than an edge.
func Overlap(a, b physics.Rect) bool { return a.X0 < b.X1 && b.X0 < a.X1 && a.Y0 < b.Y1 && b.Y0 < a.Y1 }

// Put adds a thing and returns its index. It returns false if the thing is out of bounds, or in the way of anything.
func (c *Course) Put(t Thing) (int, bool) {
	if !c.Fits(&t) {
		return 0, false
	}
	return c.Force(t), true
}

// Force adds a thing that is known to be in nobody's way, wherever it is.
func (c *Course) Force(t Thing) int {
	c.Things = append(c.Things, t)
	return len(c.Things) - 1
}

// Fits reports whether [Course.Put] would take a thing.
func (c *Course) Fits(t *Thing) bool {
	track := t.Track()
	return track.X0 >= c.Bounds.X0 && track.X1 <= c.Bounds.X1 && track.Y1 >= c.Bounds.Y0 && track.Y1 <= c.Bounds.Y1 && c.isClear(t)
}

// isClear reports whether a thing is out of the way of all others, and free.
func (c *Course) isClear(t *Thing) bool {
	track := t.Track()
	for i := c.horizon.things; i < len(c.Things); i++ {
		other := &c.Things[i]
		isThrough := t.Kind == level.Ladder && other.Kind == level.OneWay || other.Kind == level.Ladder && (t.Kind == level.OneWay || t.Moves())
		if !isThrough && Overlap(track, other.Track()) {
			return false
		}
	}
	return c.IsFree(t)
}

// IsFree reports whether a thing is out of the way of every hop, stand and pit.
func (c *Course) IsFree(t *Thing) bool {
	track := t.Track()
	for _, aisle := range c.Aisles[c.horizon.aisles:] {
		if Overlap(track, aisle) && c.blocks(t, aisle.Y0) {
			return false
		}
	}
	for _, pit := range c.Pits[c.horizon.pits:] {
		if c.Bottom != Open && Overlap(track, pit) {
			return false
		}
	}
	for i := c.horizon.tubes; i < len(c.Tubes); i++ {
		if c.meets(&c.Tubes[i], t) {
			return false
		}
	}
	return true
}

// blocks reports whether a thing would be in the way of a player who stands in it, at a height. A tall one walks through a plank that is a step up.
func (c *Course) blocks(t *Thing, floor int64) bool {
	return t.Kind != level.Ladder && t.Kind != level.Item && (t.Kind != level.OneWay || t.Y1 < floor+c.Step)
}

// A Tube is the hull of a hop's runs.
type Tube struct {
	// Rect bounds the feet.
	physics.Rect
	// Parts follow one another in time. The first is the run to the take-off.
	Parts []Part
}

// A Part of a tube bounds the feet for a tick or two.
type Part struct {
	physics.Rect
	// Falls says that some run is not rising, so that a one-way platform would catch it.
	Falls bool
}

// meets reports whether a thing would change a run of a tube, or might.
func (c *Course) meets(tube *Tube, t *Thing) bool {
	// This is where the feet must not be.
	r := c.Body.Touching(t.Track())
	pad := c.pad()
	switch {
	case t.isShunned():
		r = r.Grown(pad)
	case t.bears():
		r = physics.Rect{X0: r.X0 - pad, X1: r.X1 + pad, Y0: t.Y1 - 2*physics.UsualLift, Y1: t.Y1 - 1}
	case t.Kind == level.Solid || t.Kind == level.Door:
		r = physics.Rect{X0: r.X0 - pad, X1: r.X1 + pad, Y0: r.Y0 - px, Y1: t.Y1 - 1}
	default:
		return false
	}
	if !tube.Meets(r) {
		return false
	}
	for i := range tube.Parts {
		if part := &tube.Parts[i]; (part.Falls || !t.bears()) && part.Meets(r) {
			return true
		}
	}
	return false
}
