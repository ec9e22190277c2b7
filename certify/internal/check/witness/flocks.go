package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// This file is a short cut for a pool in which many boxes share a mode, as those that differ only in the clock do.
//
// Such boxes make the same move for as long as they meet nothing. So if one box that holds them all glides, each of them does.

// A flock is the smallest box that holds some boxes of one mode, with the worst of their counters and all their readings of the clock.
type flock struct {
	tracked
	world *physics.World
	// home is the corner of its bounds as it was gathered.
	home physics.Vec
}

const (
	// smallestFlock is the fewest boxes to a flock, on average, for which gathering them pays.
	smallestFlock = 4
	// mostFlocks keeps the cost of gathering small.
	mostFlocks = 16
	// flockEvery is the number of ticks from one try to the next.
	flockEvery = 4
)

// glideInFlocks plays a pool in place for as long as all of it glides, and none of it passes a sieve. It returns the
// number of ticks that it played, given the number of the first. The pool may then be read, but not added to.
func (c *Checker) glideInFlocks(p *pool, in physics.Buttons, s *sieve, first int64) (played int64) {
	if c.run.watched != noAdversary || !c.gather(p) {
		return 0
	}
	for i := range c.flocks {
		f := &c.flocks[i]
		f.world = c.worldOf(&f.tracked)
		if c.Work.Spent() {
			return 0
		}
		f.putOnGround(f.world)
	}
	for first+played < longestPhase && c.glideFlocks(in, s, first+played) {
		played++
		c.Work.Pay(work.Step, len(c.flocks))
		c.Work.Pay(work.Scan, len(p.boxes))
	}
	if played == 0 {
		return 0
	}
	for i := range p.boxes {
		if t := &p.boxes[i]; !t.Empty() {
			t.follow(&c.flocks[c.flockOf[i]], played)
		}
	}
	return played
}

// follow moves a box as its flock has moved in some ticks.
func (t *tracked) follow(f *flock, ticks int64) {
	corner := f.Bounds()
	t.Area = t.Moved(corner.X0-f.home.X, corner.Y0-f.home.Y)
	t.Mode = f.Mode
	t.putOnGround(f.world)
	for range ticks {
		t.advance()
	}
}

// putOnGround gives a box that stands the heights of its piece.
func (t *tracked) putOnGround(w *physics.World) {
	if t.Grounded() {
		t.Area = w.On(physics.Span{Piece: t.Piece, X0: t.X0, X1: t.X1})
	}
}

// glideFlocks plays one tick of every flock, or else returns false and leaves them as they were.
func (c *Checker) glideFlocks(in physics.Buttons, s *sieve, ticks int64) bool {
	c.movedFlocks = append(c.movedFlocks[:0], c.flocks...)
	for i := range c.movedFlocks {
		t := &c.movedFlocks[i].tracked
		c.World = c.movedFlocks[i].world
		t.advance()
		if c.Work.Spent() || t.pressesJump(in) || !c.glide(t, in) || s.passes(t, ticks) {
			return false
		}
		// One that has stopped may be stuck, which the whole tick finds out.
		if t.Box == c.flocks[i].Box {
			return false
		}
	}
	c.flocks, c.movedFlocks = c.movedFlocks, c.flocks
	return true
}

// gather puts each box of a pool in a flock. It returns false if some cannot be in one, or there would be too many.
func (c *Checker) gather(p *pool) bool {
	most := min(len(p.boxes)/smallestFlock, mostFlocks)
	c.flocks = c.flocks[:0]
	c.flockOf = c.flockOf[:0]
	for i := range p.boxes {
		t := &p.boxes[i]
		index := 0
		for index < len(c.flocks) && !c.flocks[index].suits(t) {
			index++
		}
		c.flockOf = append(c.flockOf, index)
		switch {
		case t.Empty():
		case index < len(c.flocks):
			c.flocks[index].admit(t)
		case index == most || t.Riding != 0:
			// Riders move as their own reading of the clock has it.
			return false
		default:
			c.flocks = append(c.flocks, flock{tracked: *t})
			c.flocks[index].admit(t)
		}
	}
	// Each reading of a flock is looked at, so there must not be more of those than boxes.
	isTooWide := func(f flock) bool { return int(f.spread) > len(p.boxes) }
	return len(c.flocks) > 0 && !slices.ContainsFunc(c.flocks, isTooWide)
}

func (f *flock) suits(t *tracked) bool {
	return f.VY == t.VY && f.Mode == t.Mode && f.taken == t.taken && f.period == t.period
}

// admit grows a flock to hold a box.
func (f *flock) admit(t *tracked) {
	bounds := f.Bounds().Union(t.Bounds())
	f.Area = physics.AreaOf(bounds)
	f.home = physics.Vec{X: bounds.X0, Y: bounds.Y0}
	f.usage = f.join(t.usage)
	if f.period == 0 {
		return
	}
	// The range of readings grows at whichever end is nearer.
	ahead := (t.phase - f.phase + f.period) % f.period
	behind := f.period - ahead
	switch {
	case ahead <= f.spread:
	case ahead-f.spread <= behind:
		f.spread = ahead
	default:
		f.phase = t.phase
		f.spread += behind
	}
}
