package witness_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// cycle is a number of ticks that every period in these tests divides.
const cycle = 24

// A crowd plays phases from every phase of the clock, with every delay, and with each
// adversary going either way at top speed or keeping still on every tick. It shares no code with the checker.
type crowd struct {
	testworld.Source
	slack   int
	figures *witness.Figures
	fault   error
	met     [len(events)]bool
}

type crowdKey struct {
	physics.State
	clock, age, wounds, immune int64
	taken                      string
	foes                       [2]int64
}

// thinned drops the runs that are the same as another, and then some more if there are too many.
func (c *crowd) thinned(runs []*replay.Run) (kept []*replay.Run) {
	index := map[crowdKey]int{}
	for _, r := range runs {
		k := crowdKey{r.State, r.Clock % cycle, r.Age * r.World.Fatigue.Steps, r.Wounds, r.Immune, takenKey(r.Taken), [2]int64{}}
		copy(k.foes[:], r.Foes)
		if i, twice := index[k]; !twice {
			index[k], kept = len(kept), append(kept, r)
		} else if r.Ticks > kept[i].Ticks {
			kept[i] = r
		}
	}
	c.Shuffle(len(kept), func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
	return kept[:min(len(kept), int(testenv.Count(40, 100)))]
}

func (c *crowd) tick(runs []*replay.Run, in physics.Buttons) (after []*replay.Run) {
	for i, r := range runs {
		for wills := range []int{1, 3, 9}[len(r.Foes)] {
			next := *r
			next.Progress, next.Adversary = r.Clone(), func(*replay.Run) {}
			for foe := range next.Wills {
				next.Wills[foe], wills = int64(wills%3-1)<<40, wills/3
			}
			next.Tick(in)
			if i%8 == 0 {
				c.note(r, &next)
			}
			if f := c.figures; next.Outcome == physics.Died || next.Contacts&(physics.Glanced|physics.Shoved) != 0 || next.Wounds > f.Wounds || next.Ticks > f.Ticks || !f.Tube.Holds(next.X, next.Y) && r.World.Wrap == (physics.Vec{}) {
				c.fault = fmt.Errorf("a run goes from %+v %+v to %+v %+v, with outcome %d and contacts %b", r.State, r.Progress, next.State, next.Progress, next.Outcome, next.Contacts)
				return nil
			}
			after = append(after, &next)
		}
	}
	return c.thinned(after)
}

// note records what a tick has met.
func (c *crowd) note(r, next *replay.Run) {
	w := r.World
	inTrack := func(z physics.Zone) bool {
		return z.Mover != nil && z.Damage == 0 && w.Body.Touching(z.Rect).Holds(r.X, r.Y)
	}
	for i, happened := range [len(events)]bool{
		next.Riding != 0, next.Wounds > r.Wounds, next.Wounds < r.Wounds, next.Stage != r.Stage,
		next.Stage != r.Stage && r.Grounded() && next.Y == r.Y && !next.Grounded(), r.Stands() && next.VY > 0 && w.Fatigue.At(r.Age) > 0,
		slices.ContainsFunc(w.Fields, func(z physics.Zone) bool { return z.Holds(r.X, r.Y) }),
		slices.ContainsFunc(w.Targets, func(z physics.Zone) bool { return z.Mover != nil && next.Taken[z.Shape] && !r.Taken[z.Shape] }),
		slices.ContainsFunc(w.Hazards, inTrack), slices.ContainsFunc(w.Roamers, inTrack),
	} {
		c.met[i] = c.met[i] || happened
	}
}

var events = [...]string{"a ride", "a hit", "a healing", "a boost", "a fall from a door", "a tired jump", "a zone", "a moving target", "a hazard's track", "a guard's range"}

func (c *crowd) play(waiting []*replay.Run, phase cert.Phase) (begun []*replay.Run) {
	in := physics.ParseButtons(phase.Hold)
	var fired []*replay.Run
	for ticks := 1; len(waiting) > 0; ticks++ {
		waiting = slices.DeleteFunc(c.tick(waiting, in), func(r *replay.Run) bool {
			if r.Holds(phase, ticks) {
				fired = append(fired, r)
			}
			return r.Holds(phase, ticks)
		})
	}
	for delay := 0; ; delay++ {
		if begun = append(begun, fired...); delay == c.slack {
			return c.thinned(begun)
		}
		fired = c.tick(c.thinned(fired), in)
	}
}

// enter returns runs in a footing, for every phase of the clock and any counters up to those given.
func (c *crowd) enter(w *physics.World, f cert.Footing, before witness.Counters) (runs []*replay.Run) {
	for i := range 3 * int64(cycle) {
		r := replay.New(w)
		if !r.StandAt(f, c.Among(physics.Fixed(f.X0), physics.Fixed(f.X1))) {
			return nil
		}
		r.Clock, r.JumpHeld = max(before.Ticks-i%cycle-c.Among(0, 3)*cycle, 0), c.OneIn(3)
		r.Age, r.Wounds, r.Immune = c.Among(0, before.Age), c.Among(0, before.Wounds), c.Among(0, w.Immunity)
		for foe, z := range w.Roamers {
			r.Foes[foe] = c.Among(z.Mover.Reach(r.Clock))
		}
		runs = append(runs, r)
	}
	return runs
}

// watchful adds guards on the clock and on an adversary's distance to a draft's phases.
func (d *draft) watchful() (phases []cert.Phase) {
	r := d.run
	for range 1 + d.IntN(2) {
		if d.OneIn(4) || len(phases) == 0 && len(r.Foes) == 0 {
			period := testworld.Pick(d.Source, cycle, cycle, cycle, cycle/2, 2*cycle, 7)
			phases = append(phases, cert.Phase{Hold: testworld.Pick(d.Source, "", "", "", "R"), Until: cert.Clock, At: float64(d.IntN(period)), Period: period, Width: testworld.Pick(d.Source, 1, 1, 3, period)})
			d.follow(phases[len(phases)-1])
		}
		if len(r.Foes) > 0 && !d.OneIn(3) {
			way := min(max(r.World.Distance(0, r.X, r.Foes[0]), -1), 1)
			run := map[bool]string{true: "R", false: "L"}[way > 0]
			near := cert.Phase{Hold: run, Until: cert.DistanceAtLeast, At: float64(way) * d.Between(0, 150), Of: d.level.Shapes[r.World.Roamers[0].Shape].ID}
			if way > 0 {
				near.Until = cert.DistanceAtMost
			}
			phases = append(phases, near, cert.Phase{Hold: run + "J", Until: cert.Grounded})
			d.follow(near)
			d.follow(phases[len(phases)-1])
		} else {
			phases = append(phases, d.phases()...)
		}
	}
	if r.Riding != 0 {
		phases = append(phases, cert.Phase{Hold: testworld.Pick(d.Source, "L", "R"), Until: cert.Ticks, At: 40}, cert.Phase{Until: cert.Rest})
		d.follow(phases[len(phases)-2])
		d.follow(phases[len(phases)-1])
	}
	return phases
}

func TestAcceptedSegmentsHoldForEveryClockAndAdversary(t *testing.T) {
	t.Parallel()
	accepted := tally{}
	for seed := range testworld.Rounds(int(testenv.Count(300, 1000))) {
		d := newDraft(t, seed|seed>>1&1)
		kinds := d.Some(testworld.AllKinds)
		if d.level.Edges.Left == level.Wrap || d.level.Edges.Top == level.Wrap {
			kinds &^= testworld.Moving
		}
		w := d.Furnish(t, &d.level, &d.player, testworld.Mechanics{Kinds: kinds, Most: 2, Cycle: cycle})
		for try := 0; w != nil && try < 4; try++ {
			if ground := w.GroundIn(nil, w.Start.Box().Bounds().Grown(testworld.Pick[int64](d.Source, px, 150*px))); len(ground) > 0 {
				span := testworld.Pick(d.Source, ground...)
				s := d.standAt(w, d.Among(span.X0, span.X1), span.Piece)
				s.Phases = d.watchful()
				d.tryMechanics(t, w, s, accepted)
			}
		}
	}
	t.Log(accepted)
	if err := accepted.short(2, "a hit", "a healing", "a boost", "a tired jump", "a zone", "a guard's range"); err != nil {
		t.Error(err)
	}
}

// Things that move at random are seldom where a jump ends, so this puts them there.
func TestAcceptedMeetingsWithMovingThingsHold(t *testing.T) {
	t.Parallel()
	accepted := tally{}
	for seed := range testworld.Rounds(int(testenv.Count(400, 1500))) {
		d := newDraft(t, 2*seed+1)
		w := d.run.World
		s := d.standAt(w, w.Start.X, w.Start.Piece)
		s.Phases = []cert.Phase{
			{Until: cert.Clock, At: float64(d.IntN(cycle)), Period: cycle, Width: testworld.Pick(d.Source, 1, 1, 2)},
			{Hold: testworld.Pick(d.Source, "LJ", "RJ"), Until: cert.Grounded},
		}
		for range 1 + d.IntN(2) {
			d.intercept(w, s)
		}
		if w = testworld.Build(t, &d.level, &d.player); w == nil {
			continue
		}
		d.standAt(w, w.Start.X, w.Start.Piece)
		for _, phase := range s.Phases {
			d.follow(phase)
		}
		if d.run.Riding != 0 {
			s.Phases = append(s.Phases, cert.Phase{Until: cert.Rest})
			d.follow(s.Phases[2])
			s.Phases = append(s.Phases, d.watchful()...)
		} else if d.run.Y > w.Start.Y {
			s.Phases = append(s.Phases, cert.Phase{Hold: s.Phases[1].Hold, Until: cert.Ticks, At: 30}, cert.Phase{Until: cert.Rest})
			d.follow(s.Phases[2])
		}
		d.tryMechanics(t, w, s, accepted)
	}
	t.Log(accepted)
	if err := accepted.short(3, "a ride", "a moving target", "a hazard's track", "a fall from a door"); err != nil {
		t.Error(err)
	}
}

// intercept adds something that is about where one run of a segment is, late in its flight.
func (d *draft) intercept(w *physics.World, s *cert.Segment) {
	var flight []replay.Run
	r := replay.New(w)
	r.Watch = func(r *replay.Run) { flight = append(flight, *r) }
	r.Play(s.Phases)
	flight = slices.DeleteFunc(flight, func(r replay.Run) bool { return r.VY >= 0 })
	if len(flight) == 0 {
		return
	}
	at, tick := testworld.Pick(d.Source, flight...), 1/float64(d.player.TickRate)
	kind, box := testworld.Pick(d.Source, level.OneWay, level.OneWay, level.Solid, level.Target, level.Hazard, level.Door), d.inTheWay(at.State)
	reach := testworld.Pick(d.Source, 3, 15, 60.0)
	if kind != level.Target {
		box.X0, box.X1 = box.X0-d.Between(0, 30), box.X1+d.Between(0, 30)
	}
	shape := testworld.Add(&d.level, kind, box.Points()...)
	if kind == level.Door {
		shape.Key = shape.ID + "-key"
		x := physics.Pixels(at.X) + math.Copysign(d.player.Width/2+d.Between(10, 40), float64(at.VX))
		// It begins under the landing, or the jump would meet it from below.
		near := physics.Pixels(at.X)
		far := x + math.Copysign(200, float64(at.VX))
		shape.Points = testworld.Box(min(near, far), box.Y1-1, max(near, far), box.Y1)
		testworld.Add(&d.level, level.Item, testworld.Box(x, box.Y1, x+2, box.Y1+10)...).ID = shape.Key
		return
	}
	motion := &level.Motion{Period: cycle * tick, Phase: float64((cycle-at.Clock%cycle+d.Among(0, 2))%cycle) * tick, Path: []level.Waypoint{{}}}
	for _, when := range testworld.Pick(d.Source, []float64{cycle / 2}, []float64{5, 5, 17}, []float64{8, cycle}) {
		motion.Path = append(motion.Path, level.Waypoint{T: when * tick, X: d.Between(-reach, reach), Y: testworld.Pick(d.Source, 0, d.Between(-reach, reach))})
	}
	if shape.Motion, shape.Harmful = motion, kind == level.Target && d.OneIn(2); kind == level.Hazard {
		// It has only just gone, or is just about to come.
		motion.Phase = float64(d.IntN(cycle)) * tick
		motion.Path[1].Y += testworld.Pick(d.Source, -200, 200.0)
	}
}

// standAt puts the draft's run on the ground, and returns a segment whose entry is around it.
func (d *draft) standAt(w *physics.World, x int64, piece int32) *cert.Segment {
	s := &cert.Segment{To: []int{1}, Entry: cert.Footing{Rect: d.around(x, w.Pieces[piece].Height(x), 10)}}
	d.run = replay.New(w)
	// The draft's own run cannot die, so that it suggests phases however it fares.
	d.run.Watch = func(r *replay.Run) { r.Outcome, r.Stage = physics.Playing, r.World.Stage }
	d.run.StandAt(s.Entry, x)
	return s
}

// tryMechanics gives a segment to the checker and, if it is accepted, holds every run to what was measured.
func (d *draft) tryMechanics(t *testing.T, w *physics.World, s *cert.Segment, accepted tally) {
	t.Helper()
	before := witness.Counters{Ticks: testworld.Pick[int64](d.Source, 0, 30, 1000), Age: d.Among(0, 60), Wounds: d.Among(0, max(w.Health-1, 0)) / 2}
	var takes []int
	for shape, taken := range d.run.Taken {
		if taken && !d.OneIn(12) {
			takes = append(takes, shape)
		}
	}
	checker := witness.New(t.Context(), w, min(d.slack, 2), d.margin)
	checker.Work.Reset(8000)
	checker.Before = before
	figures, ends, err := checker.Play(s, nil, takes)
	if err != nil {
		return
	}
	c := crowd{Source: d.Source, slack: min(d.slack, 2), figures: &figures}
	runs := c.enter(w, s.Entry, before)
	for _, phase := range s.Phases {
		runs = c.play(runs, phase)
	}
	for _, r := range runs {
		mayStayHeld := func(b physics.Box) bool {
			b.JumpHeld = r.JumpHeld
			return b.Mode == r.Mode && b.Holds(r.X, r.Y)
		}
		steps := w.Fatigue.At
		if !slices.ContainsFunc(ends, mayStayHeld) || r.Wounds > figures.After.Wounds || steps(r.Age) > steps(figures.After.Age) || r.Clock > figures.After.Ticks ||
			r.Stage != w.StageOf(setting.Taken{}.With(takes).Has) || slices.ContainsFunc(takes, func(shape int) bool { return !r.Taken[shape] }) {
			c.fault = fmt.Errorf("a run ends at %+v with %+v", r.State, r.Progress)
		}
	}
	for i, met := range c.met {
		if met {
			accepted[events[i]]++
		}
	}
	if accepted["segments"]++; c.fault != nil {
		t.Fatalf("seed %d, slack %d, margin %d: %v\ntakes %v, before %+v\n%+v\n%+v\n%+v", d.seed, d.slack, d.margin, c.fault, takes, before, *s, figures, d.player)
	}
}
