package prove

import (
	"container/heap"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A moment is one state of the search for an exact run.
type moment struct {
	physics.State
	parent int32
	in     physics.Buttons
	stage  *stage
	// These are the run's counters.
	clock, age, wounds, immune int32
}

// A stage is a set of things taken, which moments share.
type stage struct {
	taken     []bool
	boosts    physics.Stage
	number    int
	owed      int64
	objective physics.Rect
}

type frontier struct {
	moments []int32
	costs   []int64
}

func (f *frontier) Len() int           { return len(f.moments) }
func (f *frontier) Less(i, j int) bool { return f.costs[i] < f.costs[j] }
func (f *frontier) Push(any)           {}

func (f *frontier) Swap(i, j int) {
	f.moments[i], f.moments[j], f.costs[i], f.costs[j] = f.moments[j], f.moments[i], f.costs[j], f.costs[i]
}

func (f *frontier) Pop() any {
	f.moments, f.costs = f.moments[:len(f.moments)-1], f.costs[:len(f.costs)-1]
	return nil
}

// Trace searches single states, best first, for one run that wins. It finds what
// the search from rest to rest cannot: speed kept across landings, and glancing
// contacts. It returns nil if it has found none after so many states.
func (s *Search) Trace(budget int) []cert.Phase {
	if s.Prover = s.at(0); len(s.w.Roamers) > 0 {
		return nil
	}
	// A coarse search crosses a level quickly, and a fine one finds what needs the last pixel.
	for _, blur := range [...]int64{s.w.Body.Run, s.w.Body.Run / 4} {
		if trace := s.trace(max(blur, 1), budget/2); trace != nil {
			return trace
		}
	}
	return nil
}

// patience is how many states the search may keep without getting nearer. A jump that
// is just too long would otherwise use up the whole budget, which is meant for long levels.
const patience = 200_000

// trace takes states that are within blur of each other, and move alike, to be the same.
func (s *Search) trace(blur int64, budget int) []cert.Phase {
	w := s.w
	inputs := []physics.Buttons{physics.Right, physics.Left, 0}
	if len(w.Ladders) > 0 {
		inputs = append(inputs, physics.Up, physics.Down)
	}
	for _, in := range inputs {
		inputs = append(inputs, in|physics.Jump)
	}
	type likeness struct {
		x, y, vx, vy, stage, time, wounds int32
		physics.Mode
	}
	seen, visits := map[likeness]bool{}, map[[3]int32]int64{}
	scratch, stages := make([]bool, len(w.Level.Shapes)), map[string]*stage{}
	moments := []moment{{State: w.Start, parent: -1, stage: s.stageOf(stages, scratch, &w.Start)}}
	open := frontier{[]int32{0}, []int64{0}}
	// nearest is the least way that has been left, and gained how many states there were then.
	nearest, gained := int64(1<<62), 0
	for open.Len() > 0 && len(moments) < min(budget, gained+patience) && (len(moments)&1023 != 0 || s.ctx.Err() == nil) {
		index := open.moments[0]
		heap.Pop(&open)
		for _, in := range inputs {
			next := moments[index]
			next.parent, next.in = index, in
			switch next.step(w, scratch) {
			case physics.Won:
				return phasesOf(append(moments, next))
			case physics.Died:
				continue
			case physics.Playing:
			}
			if !slices.Equal(scratch, next.stage.taken) {
				next.stage = s.stageOf(stages, scratch, &next.State)
			}
			key := likeness{int32(next.X / blur), int32(next.Y / blur), int32(next.VX * 4 / blur), int32(next.VY * 4 / blur), int32(next.stage.number), 0, next.wounds, next.Mode}
			if period := s.periodNear(1, next.Box().Bounds(), next.Box().Bounds()); period > 1 {
				key.time = next.clock % int32(period) / 4
			}
			// The jump button matters only while letting go or pressing it would do something.
			key.VX, key.VY, key.JumpHeld = 0, 0, next.JumpHeld && (next.VY > 0 || next.Stands() || next.AirJumps+next.Coyote > 0 || next.stage.boosts != 0)
			if seen[key] {
				continue
			}
			seen[key] = true
			// A place that has been tried often costs more, which is what gets the search out of dead ends.
			area := [3]int32{int32(next.X / s.span * 2), int32(next.Y / (s.best.Rise() + px)), key.stage}
			visits[area]++
			left := next.stage.owed<<44 + distance(next.Box().Bounds(), next.stage.objective)
			if left < nearest-s.span/4 {
				nearest, gained = left, len(moments)
			}
			cost := left + visits[area]*blur/16
			moments = append(moments, next)
			open.moments, open.costs = append(open.moments, int32(len(moments)-1)), append(open.costs, cost)
			heap.Push(&open, nil)
		}
	}
	return nil
}

// step plays the moment's buttons. A run that a moving solid shoves, or that touches a fill, is as good as lost.
func (m *moment) step(w *physics.World, taken []bool) physics.Outcome {
	copy(taken, m.stage.taken)
	p := physics.Progress{Taken: taken, Stage: m.stage.boosts, Clock: int64(m.clock), Age: int64(m.age), Wounds: int64(m.wounds), Immune: int64(m.immune)}
	outcome, contact := w.Step(&m.State, m.in, &p)
	m.clock, m.age, m.wounds, m.immune = int32(p.Clock), int32(p.Age), int32(p.Wounds), int32(p.Immune)
	if contact&(physics.Shoved|physics.Trespassed) != 0 {
		return physics.Died
	}
	return outcome
}

// stageOf returns the stage for a set of things taken. Items that change nothing are forgotten.
func (s *Search) stageOf(stages map[string]*stage, taken []bool, at *physics.State) *stage {
	var key []byte
	progress := state{owed: len(s.w.Required)}
	for shape := range taken {
		thing := &s.w.Level.Shapes[shape]
		if taken[shape] = taken[shape] && (thing.Required || thing.Kind == level.Target || s.acting[shape] != nil); taken[shape] {
			key, progress.gone = append(key, byte(shape), byte(shape>>8), byte(shape>>16)), progress.gone.With([]int{shape})
			progress.owed -= pick(thing.Required, 1, 0)
		}
	}
	if stages[string(key)] == nil {
		stages[string(key)] = &stage{slices.Clone(taken), s.w.StageOf(progress.gone.Has), len(stages), int64(progress.owed), s.nextObjective(&progress, at.Box().Bounds()).Rect}
	}
	return stages[string(key)]
}

// phasesOf returns the inputs that lead to the last moment.
func phasesOf(moments []moment) (phases []cert.Phase) {
	for m := &moments[len(moments)-1]; m.parent >= 0; m = &moments[m.parent] {
		if hold := m.in.String(); len(phases) == 0 || phases[len(phases)-1].Hold != hold {
			phases = append(phases, cert.Phase{Hold: hold, Until: cert.Ticks})
		}
		phases[len(phases)-1].At++
	}
	slices.Reverse(phases)
	return phases
}
