package certify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A stranding is what stood in the way of showing that a level has no dead end.
type stranding struct {
	// why is the checker's first objection.
	why   *check.Rejection
	spots []spot
}

// A spot is a state of rest from which no recovery was found.
type spot struct {
	physics.Box
	stage physics.Stage
	gone  check.Taken
}

// The limits of the search for dead ends: the work of all its sweeps, and how many things it tries leaving behind.
const (
	deadEndWork = check.MaxWork / 2
	mostShunned = 6
)

// findRecoveries adds the recoveries to the certificate if they hold everywhere. Otherwise it says where they do not.
func (s *session) findRecoveries() *stranding {
	c, unhurried, first := s.Certificate, check.Unhurried(s.w), s.closure
	if unhurried != s.w {
		first = nil
	}
	var left stranding
	var recoveries []cert.Segment
	// Each of these has one budget for every stage, as it will when the certificate is checked.
	sweeper, exact := check.New(s.ctx, unhurried, 0, physics.Fixed(c.Margin)), check.New(s.ctx, unhurried, 0, 0)
	// So have the searches, or a level with many stages and a dead end in each would take long.
	prover := prove.New(s.ctx, unhurried, 0, 0, check.Winning)
	err := sweeper.Stages(first, func(closure *check.Closure) error {
		rescue := prover.Rescue(closure)
		rescue.Run(s.scaled(prove.Effort{Tries: brisk.Tries, Work: dogged.Work}))
		rescue.Run(s.scaled(dogged))
		for _, at := range rescue.Stuck() {
			left.spots = append(left.spots, spot{at, closure.World.Stage, rescue.Gone()})
		}
		recoveries = append(recoveries, rescue.Recoveries()...)
		if left.why == nil {
			left.why, _ = errors.AsType[*check.Rejection](exact.Recoveries(recoveries, closure))
		}
		return nil
	})
	if left.why == nil && err != nil {
		left.why = &check.Rejection{Place: physics.Vec{X: s.w.Start.X, Y: s.w.Start.Y}, Reason: "there is too much to sweep within the budget"}
	}
	if left.why != nil {
		return &left
	}
	c.Recoveries = recoveries
	return nil
}

// A trapSearch looks for dead ends among the spots with no recovery.
type trapSearch struct {
	*session
	sweeper *check.Checker
	toured  func() *prove.Tour
	// shunning holds, for a required shape, a tour that leaves it where it is.
	shunning map[int]*prove.Tour
	found    []deadEnd
}

// A deadEnd is a claim that the checker has accepted, with all that can be reached from there.
type deadEnd struct {
	cert.DeadEnd
	trap *check.Closure
}

// findDeadEnds reports the dead ends that it can prove, or else that the matter is undecided. Softlocks must have been looked for.
func (s *session) findDeadEnds(left *stranding, toured func() *prove.Tour) {
	c := s.Certificate
	t := trapSearch{session: s, sweeper: check.New(s.ctx, s.w, 0, physics.Fixed(c.Margin)), toured: toured, shunning: map[int]*prove.Tour{}}
	t.sweeper.Work = deadEndWork
	for _, at := range left.spots {
		if t.sweeper.Work > 0 && !t.isExplained(at) {
			t.examine(at)
		}
	}
	for _, d := range t.found {
		c.DeadEnds = append(c.DeadEnds, d.DeadEnd)
		s.reportDeadEnd(&d.DeadEnd)
	}
	if len(c.DeadEnds)+len(c.Softlocks) == 0 {
		at, why := pointOf(left.why.Place), left.why.Reason
		if len(left.spots) > 0 {
			at, why = middleOf(left.spots[0].Bounds().Pixels()), "no sure way to win from there was found"
		}
		s.find(Undecided, at, "undecided whether there is a dead end at %s: %s", s.at(at), why)
	}
}

// isExplained reports whether a spot is in a softlock or a dead end that is already known.
func (t *trapSearch) isExplained(at spot) bool {
	inGround := func(r level.Rect) bool { return physics.FixedRect(r).Meets(at.Bounds()) }
	return slices.ContainsFunc(t.Certificate.Softlocks, func(s cert.Softlock) bool { return slices.ContainsFunc(s.Ground, inGround) }) ||
		slices.ContainsFunc(t.found, func(d deadEnd) bool { return slices.ContainsFunc(d.Ground, inGround) })
}

// examine sweeps from a spot, and looks for a way there on which the player has lost their chance.
func (t *trapSearch) examine(at spot) {
	missed := func(cl *check.Closure) (shapes []int) {
		return slices.DeleteFunc(slices.Clone(t.w.Required), func(shape int) bool { return cl.Touched[shape] || at.gone.Has(shape) })
	}
	t.sweeper.Enter(at.gone)
	trap, err := t.sweeper.Sweep([]physics.Box{at.Box}, func(cl *check.Closure) bool { return cl.Goal && len(missed(cl)) == 0 })
	if err != nil {
		return
	}
	if !trap.Goal {
		t.claim(at, t.toured(), "")
		return
	}
	// The nearest thing is the one that a player would think of going back for.
	shapes := missed(trap)
	distanceTo := func(shape int) int64 {
		middle := middleOf(t.w.Level.Shapes[shape].Bounds())
		return physics.Abs(physics.Fixed(middle.X)-at.X0) + physics.Abs(physics.Fixed(middle.Y)-at.Bounds().Y0)
	}
	slices.SortStableFunc(shapes, func(a, b int) int { return cmp.Compare(distanceTo(a), distanceTo(b)) })
	for _, shape := range shapes {
		if tour := t.tourWithout(shape); tour != nil && t.claim(at, tour, t.w.Level.Shapes[shape].ID) {
			return
		}
	}
}

// tourWithout returns a tour that keeps off a shape, or nil if too many have been made.
func (t *trapSearch) tourWithout(shape int) *prove.Tour {
	if t.shunning[shape] == nil && len(t.shunning) < mostShunned {
		tour := prove.New(t.ctx, check.Shunning(t.w, shape), 0, 0, check.Visiting).Tour(t.closure, false, t.Certificate.Segments)
		tour.Run(t.scaled(brisk))
		tour.Run(t.scaled(patient))
		t.shunning[shape] = tour
	}
	return t.shunning[shape]
}

// claim has the checker try a tour's way to a spot as a dead end, and keeps it if it is one.
func (t *trapSearch) claim(at spot, tour *prove.Tour, misses string) bool {
	way, ok := tour.Visits(at.stage, at.Box)
	if !ok {
		return false
	}
	d := cert.DeadEnd{Misses: misses, Way: tour.WayTo(way)}
	trap, err := t.sweeper.DeadEnd(&d)
	if err != nil {
		return false
	}
	// Of the places along the way that are as bad, the first is where it goes wrong.
	for len(d.Way) > 1 {
		before := cert.DeadEnd{Misses: misses, Way: d.Way[:len(d.Way)-1]}
		if !trap.StandsIn(physics.FixedRect(before.Way[len(before.Way)-1].Exit.Rect)) {
			break
		}
		wider, err := t.sweeper.DeadEnd(&before)
		if err != nil {
			break
		}
		d, trap = before, wider
	}
	d.Ground = listed(trap)
	// A dead end that leads into others is one with them.
	t.found = slices.DeleteFunc(t.found, func(other deadEnd) bool {
		return trap.StandsIn(physics.FixedRect(other.Way[len(other.Way)-1].Exit.Rect))
	})
	t.found = append(t.found, deadEnd{d, trap})
	return true
}

func (s *session) reportDeadEnd(d *cert.DeadEnd) {
	last := len(d.Way) - 1
	at := middleOf(d.Way[last].Exit.Rect)
	loss := "can then only die"
	if d.Misses != "" {
		missed := &s.w.Level.Shapes[check.Takeable(s.w.Level)[d.Misses]]
		loss = fmt.Sprintf("cannot get back to the required %s at %s", nameOf(missed), s.at(middleOf(missed.Bounds())))
	}
	s.find(DeadEnd, at, "dead end at %s: a player gets there %s, and %s%s", s.at(at), s.howBy(&d.Way[last]), loss, s.unlessHelped())
	s.Findings[len(s.Findings)-1].Path = s.pathOf(d.Way, last)
}
