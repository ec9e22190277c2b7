package prove

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Trace searches single states, best first, for one run that wins. It finds what
// no segment may do, such as a glancing contact, and what needs the last pixel.
// It returns nil if it has found none after so many states.
func (s *Search) Trace(budget int) []cert.Phase {
	s.Prover = s.forStage(0)
	if len(s.w.Roamers) > 0 {
		return nil
	}
	// A coarse search crosses a level quickly, and a fine one finds what needs the last pixel.
	for _, blur := range [...]int64{s.w.Body.Run, s.w.Body.Run / 4} {
		trace := newTracer(s, max(blur, 1)).run(budget / 2)
		if trace != nil {
			return trace
		}
	}
	return nil
}

// patience is how many moments the search may keep without getting nearer. A jump that
// is just too long would otherwise use up the whole budget, which is meant for long levels.
const patience = 150_000

// A tracer is one search for an exact run.
type tracer struct {
	*Search
	// Moments that are within blur of each other, and move alike, are taken to be the same.
	blur    int64
	moments []moment
	// open holds the indexes of the moments that have yet to be played on from.
	open        cheapestFirst[int32]
	seen        map[likeness]bool
	visits      map[region]int64
	inventories map[string]*inventory
	// taken is what the last moment played has taken. holds is the inventory that it is a copy of, or nil if it has taken more.
	taken []bool
	holds *inventory
	// nearest is the least way that has been left to go, and nearestAt how many moments there were then.
	nearest   int64
	nearestAt int
}

// A moment is the state of one run after one tick.
type moment struct {
	physics.State
	// in is the buttons that lead here from the moment whose index is parent.
	parent    int32
	in        physics.Buttons
	inventory *inventory
	// These are the run's counters.
	clock, age, wounds, immune int32
}

func (m *moment) feet() physics.Rect { return physics.Rect{X0: m.X, Y0: m.Y, X1: m.X, Y1: m.Y} }

// An inventory is a set of things taken, which moments share.
type inventory struct {
	number    int32
	taken     []bool
	stage     physics.Stage
	owed      int64
	objective physics.Rect
}

// A likeness is a moment, blurred.
type likeness struct {
	x, y, vx, vy, inventory, time, wounds int32
	mode                                  physics.Mode
}

// A region is a part of the level about the size of a jump, with one inventory.
type region struct{ x, y, inventory int32 }

func newTracer(s *Search, blur int64) *tracer {
	t := &tracer{
		Search:      s,
		blur:        blur,
		seen:        map[likeness]bool{},
		visits:      map[region]int64{},
		inventories: map[string]*inventory{},
		taken:       make([]bool, len(s.w.Level.Shapes)),
		nearest:     farAway,
	}
	t.moments = []moment{{State: s.w.Start, parent: -1, inventory: t.inventoryAt(&s.w.Start)}}
	t.open.put(0, 0)
	return t
}

// usefulInputs lists every set of buttons that is worth holding in a world.
func usefulInputs(w *physics.World) []physics.Buttons {
	plain := []physics.Buttons{physics.Right, physics.Left, 0}
	if len(w.Ladders) > 0 {
		plain = append(plain, physics.Up, physics.Down)
	}
	inputs := slices.Clone(plain)
	for _, in := range plain {
		inputs = append(inputs, in|physics.Jump)
	}
	return inputs
}

func (t *tracer) run(budget int) []cert.Phase {
	inputs := usefulInputs(t.w)
	for t.goesOn(budget) {
		parent := t.open.take()
		for _, in := range inputs {
			if in&physics.Jump != 0 && t.isIdle(&t.moments[parent], in) {
				continue
			}
			next := t.moments[parent]
			next.parent = parent
			next.in = in
			outcome := t.step(&next)
			if outcome == physics.Won {
				return t.phasesTo(next)
			}
			if outcome != physics.Died {
				t.keepIfNew(&next)
			}
		}
	}
	return nil
}

// isIdle reports whether holding the jump button with some others would do just what leaving it up does, and be no more use later.
func (t *tracer) isIdle(m *moment, in physics.Buttons) bool {
	w := t.w.At(m.inventory.stage)
	held, up := m.State, m.State
	w.Control(&held, in)
	w.Control(&up, in&^physics.Jump)
	held.JumpHeld = false
	return held.Mode == up.Mode && w.Body.Unbounded() == ""
}

func (t *tracer) goesOn(budget int) bool {
	kept := len(t.moments)
	if kept%1024 == 0 && t.ctx.Err() != nil {
		return false
	}
	return t.open.Len() > 0 && kept < budget && kept < t.nearestAt+patience
}

// step plays a moment's buttons. A run that a moving solid shoves, or that touches a fill, is as good as lost.
func (t *tracer) step(m *moment) physics.Outcome {
	if t.holds != m.inventory {
		copy(t.taken, m.inventory.taken)
		t.holds = m.inventory
	}
	progress := physics.Progress{
		Taken:  t.taken,
		Stage:  m.inventory.stage,
		Clock:  int64(m.clock),
		Age:    int64(m.age),
		Wounds: int64(m.wounds),
		Immune: int64(m.immune),
	}
	outcome, contact := t.w.Step(&m.State, m.in, &progress)
	if len(progress.Latest) > 0 {
		t.holds = nil
	}
	m.clock = int32(progress.Clock)
	m.age = int32(progress.Age)
	m.wounds = int32(progress.Wounds)
	m.immune = int32(progress.Immune)
	if contact&(physics.Shoved|physics.Trespassed) != 0 {
		return physics.Died
	}
	return outcome
}

// keepIfNew queues the moment that has just been played, unless one like it has been seen.
func (t *tracer) keepIfNew(m *moment) {
	if t.holds == nil {
		m.inventory = t.inventoryAt(&m.State)
	}
	key := t.likenessOf(m)
	if t.seen[key] {
		return
	}
	t.seen[key] = true

	remaining := m.inventory.owed*costPerLack + distance(m.feet(), m.inventory.objective)
	if remaining < t.nearest-t.jumpLength/4 {
		t.nearest = remaining
		t.nearestAt = len(t.moments)
	}
	// A region that has been tried often costs more, which is what gets the search out of dead ends.
	here := region{
		x:         int32(m.X / t.jumpLength * 2),
		y:         int32(m.Y / (t.anyFlight.Rise() + px)),
		inventory: m.inventory.number,
	}
	t.visits[here]++
	t.open.put(int32(len(t.moments)), remaining+t.visits[here]*t.blur/16)
	t.moments = append(t.moments, *m)
}

func (t *tracer) likenessOf(m *moment) likeness {
	key := likeness{
		x:         int32(m.X / t.blur),
		y:         int32(m.Y / t.blur),
		vx:        int32(m.VX * 4 / t.blur),
		vy:        int32(m.VY * 4 / t.blur),
		inventory: m.inventory.number,
		wounds:    m.wounds,
		mode:      m.Mode,
	}
	key.mode.VX, key.mode.VY = 0, 0
	// The jump button matters only while letting go or pressing it would do something.
	mayJump := m.Stands() || m.AirJumps+m.Coyote > 0 || m.inventory.stage != 0
	if m.VY <= 0 && !mayJump {
		key.mode.JumpHeld = false
	}
	period := t.periodNear(1, m.feet(), m.feet())
	if period > 1 {
		key.time = m.clock % int32(period) / 4
	}
	return key
}

// inventoryAt returns the inventory for what has just been taken. Items that change nothing are forgotten.
func (t *tracer) inventoryAt(at *physics.State) *inventory {
	var key []byte
	var gone setting.Taken
	owed := len(t.w.Required)
	for shape := range t.taken {
		if !t.taken[shape] {
			continue
		}
		thing := &t.w.Level.Shapes[shape]
		matters := thing.Required || thing.Kind == level.Target || t.acting[shape] != nil
		if !matters {
			t.taken[shape] = false
			continue
		}
		key = append(key, byte(shape), byte(shape>>8), byte(shape>>16))
		gone = gone.With([]int{shape})
		if thing.Required {
			owed--
		}
	}
	if known := t.inventories[string(key)]; known != nil {
		return known
	}
	fresh := &inventory{
		number:    int32(len(t.inventories)),
		taken:     slices.Clone(t.taken),
		stage:     t.w.StageOf(gone.Has),
		owed:      int64(owed),
		objective: t.nextObjective(gone, owed, at.Box().Bounds()).Rect,
	}
	t.inventories[string(key)] = fresh
	return fresh
}

// phasesTo returns the inputs that lead to a moment.
func (t *tracer) phasesTo(last moment) (phases []cert.Phase) {
	for m := last; m.parent >= 0; m = t.moments[m.parent] {
		hold := m.in.String()
		if len(phases) == 0 || phases[len(phases)-1].Hold != hold {
			phases = append(phases, cert.Phase{Hold: hold, Until: cert.Ticks})
		}
		phases[len(phases)-1].At++
	}
	slices.Reverse(phases)
	return phases
}
