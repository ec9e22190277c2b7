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
}

// A stage is a set of things taken, which moments share.
type stage struct {
	taken     []bool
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
	// A coarse search crosses a level quickly, and a fine one finds what needs the last pixel.
	for _, blur := range [...]int64{s.w.Body.Run, s.w.Body.Run / 4} {
		if trace := s.trace(max(blur, 1), budget/2); trace != nil {
			return trace
		}
	}
	return nil
}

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
		x, y, vx, vy, stage int32
		physics.Mode
	}
	seen, visits := map[likeness]bool{}, map[[3]int32]int64{}
	scratch, stages := make([]bool, len(w.Level.Shapes)), map[string]*stage{}
	moments := []moment{{State: w.Start, parent: -1, stage: s.stageOf(stages, scratch, &w.Start)}}
	open := frontier{[]int32{0}, []int64{0}}
	for open.Len() > 0 && len(moments) < budget && (len(moments)&1023 != 0 || s.ctx.Err() == nil) {
		index := open.moments[0]
		heap.Pop(&open)
		for _, in := range inputs {
			next := moment{moments[index].State, index, in, moments[index].stage}
			copy(scratch, next.stage.taken)
			switch outcome, _ := w.Step(&next.State, in, &physics.Progress{Taken: scratch}); outcome {
			case physics.Won:
				return phasesOf(append(moments, next))
			case physics.Died:
				continue
			case physics.Playing:
			}
			if !slices.Equal(scratch, next.stage.taken) {
				next.stage = s.stageOf(stages, scratch, &next.State)
			}
			key := likeness{int32(next.X / blur), int32(next.Y / blur), int32(next.VX * 4 / blur), int32(next.VY * 4 / blur), int32(next.stage.number), next.Mode}
			// The jump button matters only while letting go or pressing it would do something.
			key.VX, key.VY, key.JumpHeld = 0, 0, next.JumpHeld && (next.VY > 0 || next.Grounded() || next.AirJumps+next.Coyote > 0)
			if seen[key] {
				continue
			}
			seen[key] = true
			// A place that has been tried often costs more, which is what gets the search out of dead ends.
			area := [3]int32{int32(next.X / s.span * 2), int32(next.Y / (s.best.Rise() + px)), key.stage}
			visits[area]++
			cost := next.stage.owed<<44 + distance(next.Box().Bounds(), next.stage.objective) + visits[area]*blur/16
			moments = append(moments, next)
			open.moments, open.costs = append(open.moments, int32(len(moments)-1)), append(open.costs, cost)
			heap.Push(&open, nil)
		}
	}
	return nil
}

// stageOf returns the stage for a set of things taken. Items that are not required change nothing, and are forgotten.
func (s *Search) stageOf(stages map[string]*stage, taken []bool, at *physics.State) *stage {
	var key []byte
	progress := state{owed: len(s.w.Required)}
	for shape := range taken {
		thing := &s.w.Level.Shapes[shape]
		if taken[shape] = taken[shape] && (thing.Required || thing.Kind == level.Target); taken[shape] {
			key, progress.gone = append(key, byte(shape), byte(shape>>8), byte(shape>>16)), progress.gone.With([]int{shape})
			progress.owed -= pick(thing.Required, 1, 0)
		}
	}
	if stages[string(key)] == nil {
		stages[string(key)] = &stage{slices.Clone(taken), len(stages), int64(progress.owed), s.nextObjective(&progress, at.Box().Bounds()).Rect}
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
