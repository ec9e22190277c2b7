package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// This file is a short cut for the commonest tick, in which a box meets nothing. It gives just what tickBox would.

// glide plays a tick in place, if the box stays whole and comes near nothing. Otherwise it returns false, and the box is spoilt.
// The margin adds nothing to such a tick, since it acts only at take-offs, landings, walls and one-way floors.
func (c *Checker) glide(t *tracked, in physics.Buttons) bool {
	w := c.World
	var swept physics.Rect
	var ok bool
	if t.Riding == 0 {
		swept, ok = w.Glide(&t.Box, in, physics.Vec{})
	} else {
		swept, ok = c.glideAboard(t, in)
	}
	isLate := w.TimeLimit > 0 && c.elapsed(t) > w.TimeLimit
	if !ok || isLate || !c.isAlone(t, swept) {
		return false
	}
	f := &c.run.Figures
	f.Tube = f.Tube.Union(swept)
	if w.Sloped && t.Grounded() {
		f.Steepest = max(f.Steepest, physics.Abs(w.Pieces[t.Piece].Slope))
	}
	return true
}

// glideAboard is [physics.World.Glide] for riders who all stay on their platform.
func (c *Checker) glideAboard(t *tracked, in physics.Buttons) (swept physics.Rect, ok bool) {
	b := &c.World.Body
	z := &c.World.Platforms[t.Riding-1]
	before, after, ok := t.offsets(z.Mover)
	if !ok || !b.Deck(z, before).Contains(t.Bounds()) {
		return swept, false
	}
	swept, ok = c.World.Glide(&t.Box, in, after.Minus(before))
	t.Mode = b.Boarded(t.Mode, z.Index)
	return swept, ok && t.Slope == 0 && b.Deck(z, after).Contains(t.Bounds())
}

// A neighbourhood is a window on a world, with every thing that can matter to a body whose feet stay in it.
// The window is inside the level's edges.
type neighbourhood struct {
	world      *physics.World
	window     physics.Rect
	neighbours []neighbour
}

// A neighbour is a thing that changes nothing for a motion whose feet keep out of a rectangle.
type neighbour struct {
	*physics.Zone
	// ever is that rectangle at any time. For a thing that moves, atHome is the one for when it is there.
	ever, atHome physics.Rect
	// riding is the Riding of those who ride it, or -1 if it is no platform.
	riding int
}

const (
	// windowReach is how far a window reaches from the motion for which it is made.
	windowReach = 128 * physics.Pixel
	// mostNeighbours is where looking at each of them stops being a short cut.
	mostNeighbours = 32
)

// isAlone reports whether a box's motion keeps inside the level, and away from every thing but the platform that it rides.
func (c *Checker) isAlone(t *tracked, swept physics.Rect) bool {
	here := &c.neighbourhood
	if here.world != c.World || !here.window.Contains(swept) {
		c.survey(swept.Grown(windowReach))
		if !here.window.Contains(swept) {
			return false
		}
	}
	if len(here.neighbours) > mostNeighbours {
		return false
	}
	looks := 0
	isAlone := true
	for i := 0; i < len(here.neighbours) && isAlone; i++ {
		if n := &here.neighbours[i]; n.ever.Meets(swept) && n.riding != int(t.Riding) {
			looks += int(t.spread) + 1
			isAlone = !c.mayMeet(n, t, swept)
		}
	}
	c.Work.Pay(work.Comparison, looks)
	return isAlone
}

// mayMeet reports whether a box's motion comes near a neighbour, as far as the box knows where that is.
func (c *Checker) mayMeet(n *neighbour, t *tracked, swept physics.Rect) bool {
	switch m := n.Mover; {
	case m != nil && m.Period == 0:
		left, right := m.Reach(c.elapsed(t))
		return n.atHome.X0+left <= swept.X1 && swept.X0 <= n.atHome.X1+right
	case m != nil && t.knowsClock(m.Period):
		for late := range int64(t.spread) + 1 {
			before, after := m.Move(int64(t.phase) + late)
			if n.atHome.Moved(before).Union(n.atHome.Moved(after)).Meets(swept) {
				return true
			}
		}
		return false
	}
	return true
}

// survey makes the neighbourhood of as much of a window as is inside the level. It serves
// for the rest of the segment, in which the clearance can only fall.
func (c *Checker) survey(window physics.Rect) {
	w := c.World
	here := &c.neighbourhood
	here.world = w
	here.window = window.Within(w.Alive.Grown(-c.Margin)).Within(w.Home())
	here.neighbours = here.neighbours[:0]
	c.addNeighbours(w.Hazards, c.run.Clearance)
	for _, things := range [...]physics.Zones{w.Targets, w.Goals, w.Ladders, w.Fields, w.Fills, w.Snags} {
		c.addNeighbours(things, c.Margin)
	}
	if c.mindsItems() {
		c.addNeighbours(w.Items, c.Margin)
	}
	first := len(here.neighbours)
	c.addNeighbours(w.Platforms, c.Margin+w.MostHoist)
	for i := first; i < len(here.neighbours); i++ {
		here.neighbours[i].riding = here.neighbours[i].Index + 1
	}
	for i := range w.Roamers {
		c.addNeighbour(&w.Roamers[i], c.run.Clearance)
	}
	c.Work.Pay(work.Scan, len(w.Roamers))
}

// addNeighbours adds those of some things that a body in the window may come within a distance of.
func (c *Checker) addNeighbours(things physics.Zones, distance int64) {
	near := things.NearRect(c.World.Body.Covering(c.neighbourhood.window).Grown(distance))
	for i := range near {
		c.addNeighbour(&near[i], distance)
	}
	c.Work.Pay(work.Comparison, len(near))
}

func (c *Checker) addNeighbour(z *physics.Zone, distance int64) {
	here := &c.neighbourhood
	b := &c.World.Body
	// One unit more takes in a body that only abuts it.
	n := neighbour{Zone: z, ever: b.Touching(z.Rect).Grown(distance + 1), riding: -1}
	if !n.ever.Meets(here.window) || len(here.neighbours) > mostNeighbours {
		return
	}
	if z.Mover != nil {
		n.atHome = b.Touching(z.Home.Rect).Grown(distance + 1)
	}
	here.neighbours = append(here.neighbours, n)
}
