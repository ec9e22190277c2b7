package certify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// mostTours is how many tours the search for dead ends may make.
const mostTours = 8

// A trapSearch looks for dead ends among the spots with no recovery.
type trapSearch struct {
	*session
	sweeper *sweep.Sweeper
	tours   map[tourKey]*prove.Tour
	found   []deadEnd
}

// A tourKey names a tour that takes no boosts but a stage's, and leaves a required shape where it is.
type tourKey struct {
	stage  physics.Stage
	misses int
}

// missesNothing is the shape of a tour that may take every required thing.
const missesNothing = -1

// A deadEnd is a claim that the checker has accepted, with all that can be reached from there.
type deadEnd struct {
	cert.DeadEnd
	trap *sweep.Closure
}

// findDeadEnds reports the dead ends that it can prove. Softlocks must have been looked for.
func (s *session) findDeadEnds(left *stranding) {
	s.begin("looking for dead ends")
	c := s.Certificate
	t := trapSearch{session: s, sweeper: sweep.New(s.ctx, s.w, physics.Fixed(c.Margin)), tours: map[tourKey]*prove.Tour{}}
	t.sweeper.Work.Reset(t.sweeper.Work.Limit() / 2)
	for _, at := range left.spots {
		if t.sweeper.Work.Left() > 0 && !t.isExplained(at) {
			t.examine(at)
		}
	}
	left.ranOut = left.ranOut || t.sweeper.Work.Spent()
	for _, d := range t.found {
		c.DeadEnds = append(c.DeadEnds, d.DeadEnd)
		s.reportDeadEnd(&d)
	}
	drafting.ShareWays(c.DeadEnds)
}

// isExplained reports whether a spot is in a softlock or a dead end that is already known.
func (t *trapSearch) isExplained(at spot) bool {
	return slices.ContainsFunc(t.Certificate.Softlocks, func(s cert.Softlock) bool { return meetsAny(s.Ground, at.Bounds()) }) ||
		slices.ContainsFunc(t.found, func(d deadEnd) bool { return meetsAny(d.Ground, at.Bounds()) })
}

// examine sweeps from a spot, and looks for a way there on which the player has lost their chance.
func (t *trapSearch) examine(at spot) {
	mayTake := func(cl *sweep.Closure, shape int) bool { return cl.Touched[shape] || at.gone.Has(shape) }
	t.sweeper.Enter(at.gone)
	trap := at.havens.sweepForTrap(t.sweeper, at.Box, func(cl *sweep.Closure) bool {
		return cl.Goal && !slices.ContainsFunc(t.w.Required, func(shape int) bool { return !mayTake(cl, shape) })
	})
	if trap == nil {
		return
	}
	if !trap.Goal {
		t.claim(at, missesNothing)
		return
	}
	// The nearest thing is the one that a player would think of going back for.
	shapes := slices.DeleteFunc(slices.Clone(t.w.Required), func(shape int) bool { return mayTake(trap, shape) })
	distanceTo := func(shape int) int64 {
		middle := middleOf(t.w.Level.Shapes[shape].Bounds())
		return physics.Abs(physics.Fixed(middle.X)-at.X0) + physics.Abs(physics.Fixed(middle.Y)-at.Bounds().Y0)
	}
	slices.SortStableFunc(shapes, func(a, b int) int { return cmp.Compare(distanceTo(a), distanceTo(b)) })
	for _, shape := range shapes {
		if t.claim(at, shape) {
			return
		}
	}
}

// tour returns a tour, or nil if too many have been made. A tour does not go where it has been with more boosts, so it is kept off those.
func (t *trapSearch) tour(key tourKey) *prove.Tour {
	if t.tours[key] != nil || len(t.tours) == mostTours {
		return t.tours[key]
	}
	shunned := []int{key.misses}
	for i, boost := range t.w.Boosts {
		if key.stage>>i&1 == 0 {
			shunned = append(shunned, boost.Shape)
		}
	}
	tour := prove.New(t.ctx, deadend.Shunning(t.w, shunned...), 0, 0, witness.Visiting).Tour(t.closure, false, t.Certificate.Segments)
	tour.Run(t.scaled(brisk))
	tour.Run(t.scaled(patient))
	t.tours[key] = tour
	return tour
}

// claim has the checker try a way to a spot, which misses a shape, as a dead end. It keeps it if it is one.
func (t *trapSearch) claim(at spot, misses int) bool {
	tour := t.tour(tourKey{at.stage, misses})
	if tour == nil {
		return false
	}
	way, ok := tour.Visits(at.stage, at.Box)
	if !ok {
		return false
	}
	d := cert.DeadEnd{Way: tour.WayTo(way)}
	if misses != missesNothing {
		d.Misses = t.w.Level.Shapes[misses].ID
	}
	trap, err := t.check(d)
	if err != nil {
		return false
	}
	// Of the places along the way that are as bad, the first is where it goes wrong.
	for len(d.Way) > 1 {
		before := cert.DeadEnd{Misses: d.Misses, Way: d.Way[:len(d.Way)-1]}
		if !trap.StandsIn(physics.FixedRect(before.Way[len(before.Way)-1].Exit.Rect)) {
			break
		}
		wider, err := t.check(before)
		if err != nil {
			break
		}
		d, trap = before, wider
	}
	d.Ground = drafting.Ground(trap)
	// A dead end that leads into others is one with them.
	t.found = slices.DeleteFunc(t.found, func(other deadEnd) bool {
		return trap.StandsIn(physics.FixedRect(other.Way[len(other.Way)-1].Exit.Rect))
	})
	t.found = append(t.found, deadEnd{d, trap})
	return true
}

// check has the checker try one dead end, and returns all that can be reached from there.
func (t *trapSearch) check(d cert.DeadEnd) (trap *sweep.Closure, err error) {
	err = deadend.Check(t.sweeper, []cert.DeadEnd{d}, func(_ *cert.DeadEnd, closure *sweep.Closure) error {
		trap = closure
		return nil
	})
	return trap, err
}

func (s *session) reportDeadEnd(d *deadEnd) {
	last := len(d.Way) - 1
	at := middleOf(d.Way[last].Exit.Rect)
	kind := DeadEnd
	name := "dead end"
	fate := "can then only die"
	if !d.trap.MayDie() {
		kind = Softlock
		name = "softlock"
		fate = "can then neither win nor die"
	}
	if d.Misses != "" {
		missed := &s.w.Level.Shapes[setting.Takeable(s.w.Level)[d.Misses]]
		fate += fmt.Sprintf(", having left the required %s at %s behind", nameOf(missed), s.at(middleOf(missed.Bounds())))
	}
	s.find(kind, at, "%s at %s: a player gets there %s, and %s", name, s.at(at), s.howBy(&d.Way[last]), fate)
	s.Findings[len(s.Findings)-1].Path = s.pathOf(d.Way, last)
}
