package certify_test

import (
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A whole is all of a run that bears on its future, in a toy level.
type whole struct {
	physics.State
	taken                      uint32
	clock, age, wounds, immune int16
	foe                        int64
}

func wholeOf(w *physics.World, s physics.State, p *physics.Progress) whole {
	// Once the adversary is loose and no limit runs, only the phase of the clock matters.
	clock, counted := p.Clock, w.TimeLimit
	k := whole{State: s, age: int16(min(p.Age, w.Fatigue.Every*w.Fatigue.Steps)), wounds: int16(p.Wounds), immune: int16(p.Immune)}
	for i, z := range w.Roamers {
		k.foe, counted = p.Foes[i], max(counted, z.Mover.Waits)
	}
	if clock > counted {
		clock = counted + (clock-counted)%cycleOf(w)
	}
	for shape, taken := range p.Taken {
		if taken {
			k.taken |= 1 << shape
		}
	}
	k.clock = int16(clock)
	return k
}

// cycleOf returns the period that all the level's paths share.
func cycleOf(w *physics.World) int64 {
	for _, zones := range [...]physics.Zones{w.Platforms, w.Hazards, w.Targets} {
		for i := range zones {
			if zones[i].Mover != nil {
				return zones[i].Mover.Period
			}
		}
	}
	return 1
}

func (k *whole) restore(w *physics.World, p *physics.Progress) physics.State {
	p.Clock, p.Age, p.Wounds, p.Immune = int64(k.clock), int64(k.age), int64(k.wounds), int64(k.immune)
	for shape := range p.Taken {
		p.Taken[shape] = k.taken>>shape&1 != 0
	}
	for i := range p.Foes {
		p.Foes[i] = k.foe
	}
	p.Stage = w.StageOf(func(shape int) bool { return p.Taken[shape] })
	return k.State
}

// willsOf lists an adversary's moves on the toy's grid: either way, or none.
func willsOf(w *physics.World) []int64 {
	return []int64{0, -1 << 40, 1 << 40}[:1+2*len(w.Roamers)]
}

// A game is the graph of every state that any input and any adversary reach.
type game struct {
	states []whole
	// next has, for each state, each input and each will in turn, the state that follows.
	next  []int32
	wills int
	// taken holds all that is taken in any run.
	taken uint32
}

// The first states stand for the ends of a run.
const won, died, first = 0, 1, 2

var toyInputs = [...]physics.Buttons{0, physics.Left, physics.Right, physics.Jump, physics.Left | physics.Jump, physics.Right | physics.Jump}

func playOut(t *testing.T, w *physics.World) *game {
	t.Helper()
	p, wills := w.Begin(), willsOf(w)
	g := &game{states: []whole{first: wholeOf(w, w.Start, &p)}, wills: len(wills), next: make([]int32, first*len(toyInputs)*len(wills))}
	index := map[whole]int32{g.states[first]: first}
	for i := first; i < len(g.states); i++ {
		if i > 3_000_000 {
			t.Fatal("the level has too many states")
		}
		for move := range len(toyInputs) * len(wills) {
			s := g.states[i].restore(w, &p)
			for foe := range p.Wills {
				p.Wills[foe] = wills[move%len(wills)]
			}
			outcome, _ := w.Step(&s, toyInputs[move/len(wills)], &p)
			k, to := wholeOf(w, s, &p), int32(died)
			switch outcome {
			case physics.Won:
				to, g.taken = won, g.taken|k.taken
			case physics.Playing:
				if to, g.taken = index[k], g.taken|k.taken; to == 0 {
					to = int32(len(g.states))
					index[k], g.states = to, append(g.states, k)
				}
			case physics.Died:
			}
			g.next = append(g.next, to)
		}
	}
	return g
}

const never = math.MaxInt32

// ticksTo returns, for each state, the fewest ticks in which a player gets to one of some ends, if the adversary helps or if it does its worst.
func (g *game) ticksTo(helped bool, ends ...int32) []int32 {
	// Each input waits for all its replies, or for one, to be known to get there.
	heads, links := make([]int32, len(g.states)), make([]int32, len(g.next))
	for edge := first * len(toyInputs) * g.wills; edge < len(g.next); edge++ {
		links[edge], heads[g.next[edge]] = heads[g.next[edge]], int32(edge)
	}
	ticks, replies := slices.Repeat([]int32{never}, len(g.states)), make([]int, len(g.next)/g.wills)
	for _, end := range ends {
		ticks[end] = 0
	}
	for queue := ends; len(queue) > 0; queue = queue[1:] {
		for edge := heads[queue[0]]; edge != 0; edge = links[edge] {
			input := int(edge) / g.wills
			from := input / len(toyInputs)
			if replies[input]++; ticks[from] == never && (helped || replies[input] == g.wills) {
				ticks[from], queue = ticks[queue[0]]+1, append(queue, int32(from))
			}
		}
	}
	return ticks
}

// standsOutside returns a state that stands in none of the rectangles, if there is one.
func (g *game) standsOutside(ground []level.Rect) *whole {
	for i, k := range g.states[first:] {
		if k.Stands() && !slices.ContainsFunc(ground, k.standsIn) {
			return &g.states[first+i]
		}
	}
	return nil
}

func (k *whole) standsIn(r level.Rect) bool {
	return k.Stands() && physics.FixedRect(r).Holds(k.X, k.Y)
}

// A trial plays a route with every delay and against every adversary.
type trial struct {
	*testing.T
	slack int
	// The worst of the runs that have won.
	ticks  int
	wounds int64
}

// distinct keeps, of the runs that have the same future, the one that has taken longest.
func distinct(runs []replay.Run) (kept []replay.Run) {
	index := map[whole]int{}
	for _, r := range runs {
		k := wholeOf(r.World, r.State, &r.Progress)
		if i, twice := index[k]; !twice {
			index[k], kept = len(kept), append(kept, r)
		} else if r.Ticks > kept[i].Ticks {
			kept[i] = r
		}
	}
	return kept
}

func (t *trial) tick(runs []replay.Run, hold string) (after []replay.Run) {
	for _, r := range runs {
		for _, will := range willsOf(r.World) {
			next := r
			next.Progress, next.Adversary = r.Clone(), func(r *replay.Run) { copy(r.Wills, []int64{will}) }
			next.Tick(physics.ParseButtons(hold))
			if next.Outcome == physics.Died || next.Contacts&physics.Shoved != 0 || next.Ticks > 2000 {
				t.Fatalf("a run of the route is lost at %+v, %+v", next.State, next.Progress)
			}
			if t.ticks, t.wounds = max(t.ticks, next.Ticks), max(t.wounds, next.Wounds); next.Outcome == physics.Playing {
				after = append(after, next)
			}
		}
	}
	return distinct(after)
}

func (t *trial) play(runs []replay.Run, phases []cert.Phase) []replay.Run {
	for _, phase := range phases {
		var fired []replay.Run
		for ticks := 1; len(runs) > 0; ticks++ {
			runs = slices.DeleteFunc(t.tick(runs, phase.Hold), func(r replay.Run) bool {
				if r.Holds(phase, ticks) {
					fired = append(fired, r)
				}
				return r.Holds(phase, ticks)
			})
		}
		for range t.slack {
			runs, fired = append(runs, fired...), t.tick(fired, phase.Hold)
		}
		runs = distinct(append(runs, fired...))
	}
	return runs
}

// enter returns the runs with which a segment may begin after one has ended, and false if that is not where it did.
func (t *trial) enter(r replay.Run, s *cert.Segment) (runs []replay.Run, ok bool) {
	k := wholeOf(r.World, r.State, &r.Progress)
	if k.standsIn(s.Entry.Rect) && r.VX == r.World.Body.Speed(s.Entry.VX) {
		return []replay.Run{r}, true
	}
	if !k.standsIn(s.Approach) || r.VX != 0 || !r.StandAt(s.Entry, r.X) {
		return nil, false
	}
	// An approach takes any time.
	waiting := []replay.Run{r}
	for range 3 * toyCycle {
		waiting = t.tick(waiting, "")
		runs = append(runs, waiting...)
	}
	return runs, true
}

func (t *trial) route(w *physics.World, segments []cert.Segment) {
	arrived := map[int][]replay.Run{}
	handOver := func(runs []replay.Run, to []int) {
		for _, r := range runs {
			if !slices.ContainsFunc(segments, func(s cert.Segment) bool {
				if !slices.Contains(to, s.From) {
					return false
				}
				entered, ok := t.enter(r, &s)
				arrived[s.From] = append(arrived[s.From], entered...)
				return ok
			}) {
				t.Fatalf("a run ends at %+v, in the entry of none of the nodes %v", r.State, to)
			}
		}
	}
	settled := []replay.Run{*replay.New(w)}
	if !w.Start.Grounded() {
		settled = t.play(settled, []cert.Phase{{Until: cert.Rest}})
	}
	handOver(settled, []int{segments[0].From})
	for _, s := range segments {
		handOver(t.play(distinct(arrived[s.From]), s.Phases), s.To)
	}
}

func shapeNamed(l *level.Level, id string) int {
	return slices.IndexFunc(l.Shapes, func(s level.Shape) bool { return s.ID == id })
}

// holdToGame checks every claim of a result against the whole game, and names the kinds that were made.
func holdToGame(t *testing.T, f *cert.File, r *certify.Result) (made []string) {
	t.Helper()
	w, c := testworld.Build(t, &f.Level, &f.Player), r.Certificate
	g := playOut(t, w)
	claim := func(name string, claimed, holds bool) {
		t.Helper()
		if claimed {
			if made = append(made, name); !holds {
				t.Errorf("the claim %q is false", name)
			}
		}
	}
	forced := g.ticksTo(false, won)[first]
	claim("refuted", c.Verdict == cert.Refuted, g.ticksTo(true, won)[first] == never)
	claim("won", c.Verdict == cert.Proven || c.Verdict == cert.Tight, forced != never)
	if len(c.Segments) > 0 {
		runs := trial{T: t, slack: c.Slack}
		runs.route(w, c.Segments)
		claim("par", r.Ticks != 0, int(forced) <= runs.ticks && runs.ticks <= r.Ticks && (c.Par == 0 || runs.ticks <= c.Par))
		claim("health", c.Health != 0, w.Health-runs.wounds >= int64(c.Health))
	}
	claim("closed", c.Closed != nil, c.Closed == nil || g.standsOutside(c.Closed) == nil)
	for _, id := range c.Unreachable {
		claim("unreachable", true, g.taken>>shapeNamed(&f.Level, id)&1 == 0)
	}
	for _, way := range c.Ways {
		for _, id := range way.Takes {
			claim("way", true, g.taken>>shapeNamed(&f.Level, id)&1 != 0)
		}
	}
	claim("softlock-free", slices.Contains(r.Claims, "softlock-free"), !slices.Contains(g.ticksTo(false, won, died), never))
	for _, trap := range c.Softlocks {
		stuck := false
		for i, ticks := range g.ticksTo(true, won, died) {
			stuck = stuck || ticks == never && slices.ContainsFunc(trap.Ground, g.states[i].standsIn)
		}
		claim("softlock", true, stuck)
	}
	for _, gate := range c.Gates {
		l := f.Level
		l.Shapes = slices.Clone(l.Shapes)
		l.Shapes[shapeNamed(&l, gate.Needs)].Points = testworld.Box(0, -80, 1, -79)
		without := playOut(t, testworld.Build(t, &l, &f.Player))
		gated := c.Segments[slices.IndexFunc(c.Segments, func(s cert.Segment) bool { return s.From == gate.Node })]
		passes := slices.ContainsFunc(without.states, func(k whole) bool {
			return k.standsIn(gated.Exit.Rect) && !slices.ContainsFunc(gated.Takes, func(id string) bool { return k.taken>>shapeNamed(&l, id)&1 == 0 })
		})
		claim("gate", true, !passes && without.ticksTo(true, won)[first] == never && without.standsOutside(gate.Closed) == nil)
	}
	return made
}

func TestClaimsAboutMechanicsAgreeWithTheWholeGame(t *testing.T) {
	t.Parallel()
	made := map[string]int{}
	for seed := range testworld.Rounds(int(testenv.Count(2, 8)) * len(toyParts)) {
		f, name := toyLevel(seed)
		t.Run(name, func(t *testing.T) {
			r := certified(t, f, certify.Options{Slack: seed / len(toyParts) % 2, Softlocks: true, Items: true})
			if r.Certificate == nil {
				return
			}
			for _, claim := range holdToGame(t, f, r) {
				made[claim]++
			}
		})
	}
	t.Log(made)
	for _, claim := range []string{"refuted", "won", "par", "health", "closed", "unreachable", "way", "softlock-free", "softlock", "gate"} {
		if made[claim] == 0 {
			t.Errorf("no level made the claim %q", claim)
		}
	}
}
