package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// loftKey puts a key on a loft that the player has run under, so that it takes a climb and a way back to get it.
// It returns false, and lays nothing, if the player cannot do that.
func (b *Builder) loftKey() (prize, bool) {
	if !b.hasDepth() {
		return prize{}, false
	}
	for range mostDraws {
		d, ok := b.newDetour(b.Span*5/4 + 2*b.coursePlayer().Tread)
		d.TwoWay = false
		if !ok || !climbToKey(d.Course) {
			continue
		}
		taken := len(d.Steps)
		if !dropFromLoft(d) || b.Care == Checking && !b.passesAlone(d) {
			continue
		}
		first := len(b.Segments) + 1
		b.adopt(d)
		b.leadTheEye(d.Course)
		for i := range d.Things[1:] {
			b.lookouts = append(b.lookouts, physics.Vec{X: d.Things[i+1].X1, Y: d.Things[i+1].Y1})
		}
		// One segment goes from the ground to the key, so that a player who has walked back can be held to it.
		taking := b.joinSegments(first, first+taken, cert.Move, "key")
		if !b.IsTimed() {
			taking.Entry.Rect = d.entry()
		}
		key := prize{taking.Takes[0], first}
		b.setOff(d.At.X1)
		b.runOn(cert.Move, "rest", b.Ground.End().X)
		return key, true
	}
	return prize{}, false
}

func climbToKey(c *course.Course) bool {
	if !c.Next(course.Leap{Footing: course.Plank, Gap: c.Unit, LeastGap: c.Unit, Climb: c.Step, Width: c.Width() + c.Unit}) {
		return false
	}
	c.Heading = -1
	for range c.Between(0, 1) {
		if !c.Next(course.Leap{Footing: course.Plank, Gap: c.Unit, LeastGap: c.Unit, Climb: c.Step, Width: c.Width()}) {
			return false
		}
	}
	if !c.Next(course.Leap{Footing: course.Block, Gap: 2 * c.Unit, LeastGap: c.Unit, Climb: c.Step, Width: c.Tread + 2*c.Unit}) {
		return false
	}
	key := c.Item("key", physics.Vec{X: c.Ahead(-c.Unit), Y: c.On.Y}, c.Share(14))
	key.Acts = true
	thing, ok := c.Put(key)
	return ok && c.Hop(course.Link{To: c.On, Style: course.Walking, Aim: (key.X0 + key.X1) / 2, Takes: []int{thing}})
}

// dropFromLoft goes off the loft's far end, and carries the ground on under all that was climbed.
func dropFromLoft(d *detour) bool {
	d.Remove(len(d.Things) - 1)
	floor := d.Links[0].From
	if !d.Hop(course.Link{To: floor, Direction: -1}) {
		return false
	}
	d.Heading = 1
	return runsClear(d.Course)
}
