// Package tally finds the least that a win can cost, in ticks or in damage, and what a player can hold at once.
//
// Like a sweep, it follows sets of states and gives the player more than the rules do, so what it finds is a lower bound. Unlike a
// sweep, it moves them a tick at a time, and keeps an [account] with each. The player is always on a [rail] or in a flight from one.
// Rails are visited cheapest first, and each part of one only once: whatever moves is taken to be anywhere on its track when that
// helps, and nowhere when it does not, so to come later or more hurt is never better.
package tally

import (
	"cmp"
	"math"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Measure is what a run pays in.
type Measure int

// The measures.
const (
	Nothing Measure = iota // every run is free, so only the order in which things can be taken counts
	Ticks                  // the ticks that it has played
	Damage                 // the most health that it has been without
)

// A Question asks for the cheapest win that costs less than some figure.
type Question struct {
	Measure Measure
	Below   int64
	// Follows lists up to 32 required things and heals, by shape. Power-ups and keys are always followed.
	// A win is excused every other required thing, and is given every other heal at the start.
	Follows []int
	// Soars asks for a weaker bound on Ticks, which is far cheaper in a large level.
	Soars bool
}

// An Answer is what a tally has shown.
type Answer struct {
	// Least is a cost that no win is below. It is the question's own figure if no win was found.
	Least int64
	// Holdings lists the sets of things that a player might hold. It is complete only if no win was found.
	Holdings []Holding
}

// A Holding is a set of things that have been taken.
type Holding struct {
	Stage physics.Stage
	// Followed has a bit for each entry of the question's Follows.
	Followed uint32
	// Goal says that a player who holds just these might touch a goal.
	Goal bool
}

type tally struct {
	*setting.Setting
	Question
	things
	agenda
	// least is the cost of the cheapest win so far.
	least  int64
	held   map[holding]int
	answer Answer
	// fault is why the level cannot be tallied.
	fault error

	// gait is that of the stage in hand.
	gait  *gait
	gaits map[physics.Stage]*gait
	// These are scratch space, kept to spare the allocator.
	ends, flying []strip
	cells        []cell
	outcomes     []outcome
}

// Run answers a question about a setting's level. If the budget runs out, the answer that comes with the error is still true.
func Run(s *setting.Setting, q Question) (Answer, error) {
	start := s.Root.Start.Box().Bounds()
	if err := claim.NeedsBounds(s.Root, claim.Argument); err != nil {
		return Answer{}, err
	}
	if s.Root.Wrap.Y != 0 || len(s.Root.OneWayRamps) > 0 {
		return Answer{}, claim.Reject(claim.Argument, start, "nothing bounds a run in a level that wraps from top to bottom, or has a one-way ramp that is too steep")
	}
	defer func(w *physics.World) { s.World = w }(s.World)
	t := newTally(s, q)
	if q.Soars {
		return t.soar()
	}
	t.begin()
	return t.run()
}

func newTally(s *setting.Setting, q Question) *tally {
	t := &tally{Setting: s, Question: q, agenda: newAgenda(), least: q.Below, held: map[holding]int{}, gaits: map[physics.Stage]*gait{}}
	t.things = t.findThings()
	return t
}

// begin goes on from the start, which has not been through the end of a tick: no hazard or goal may stop it.
func (t *tally) begin() {
	start := t.Root.Start
	first := t.opening()
	t.enter(first.stage)
	t.hold(first.holding)
	from := railOf(hanging, start.Box().Bounds())
	if start.Grounded() {
		from = t.ground(start.Piece)
	}
	for _, r := range append(t.railsAt(start.Box().Area), from) {
		t.leave(r, start.Box().Area, first)
	}
}

func (t *tally) run() (Answer, error) {
	// Until a heal is followed, no account ever falls, so every cheaper win has been found by the time that a stop comes up.
	isOrdered := t.heals == 0
	settled := int64(0)
	for {
		if err := cmp.Or(t.fault, t.Work.Spend(work.Step, 1, t.Root.Start.Box().Bounds())); err != nil {
			return Answer{Least: settled}, err
		}
		next := t.pop()
		if next == nil || t.least < t.Below && (!isOrdered || t.cost(next.account) >= t.least) {
			break
		}
		if isOrdered {
			settled = min(t.cost(next.account), t.least)
		}
		t.visit(next)
	}
	t.answer.Least = t.least
	if t.least < t.Below && !isOrdered {
		// The tally has stopped at the first win, which a later heal might have beaten, so nothing is known.
		t.answer.Least = math.MinInt32
	}
	return t.answer, nil
}

// enter takes a stage in hand.
func (t *tally) enter(stage physics.Stage) {
	if t.gait != nil && t.gait.stage == stage {
		return
	}
	if t.gaits[stage] == nil {
		t.gaits[stage] = t.newGait(stage)
	}
	t.gait = t.gaits[stage]
	t.World = t.gait.world
}

// hold returns the answer's entry for some things, and makes it if they are new.
func (t *tally) hold(h holding) *Holding {
	index, known := t.held[h]
	if !known {
		// Each of some things that lie together doubles the holdings, so they are dear in order to bound the memory.
		t.Work.Pay(work.Band, 4)
		index = len(t.answer.Holdings)
		t.held[h] = index
		t.answer.Holdings = append(t.answer.Holdings, Holding{Stage: h.stage, Followed: h.followed})
	}
	return &t.answer.Holdings[index]
}

// refuse ends the tally, since it has no bound for what happens at a place.
func (t *tally) refuse(place physics.Rect, why string) {
	if t.fault == nil {
		t.fault = claim.Reject(claim.Argument, place, "nothing bounds a run that %s", why)
	}
}

// stopped reports whether the answer is going to be thrown away, so that loops may be cut short.
func (t *tally) stopped() bool { return t.fault != nil || t.Work.Spent() }
