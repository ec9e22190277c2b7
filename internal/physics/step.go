package physics

// A State is the body at the end of a tick.
type State struct {
	X, Y int64
	Mode
}

// Box returns the set that holds only this state.
func (s *State) Box() Box { return Box{AreaOf(Rect{s.X, s.Y, s.X, s.Y}), s.Mode} }

// An Outcome says whether a run goes on.
type Outcome uint8

// The outcomes of a tick.
const (
	Playing Outcome = iota
	Won
	Died
)

// Step plays one tick. taken has an entry for each of the level's shapes, and
// records the targets and items that are gone.
func (w *World) Step(s *State, in Buttons, taken []bool) (Outcome, Contact) {
	b, from := &w.Body, Vec{s.X, s.Y}
	contact := w.Move(s, in)
	to := Vec{s.X, s.Y}
	x0, x1 := min(from.X, to.X)-b.HalfWidth, max(from.X, to.X)+b.HalfWidth

	dead := !w.Alive.Holds(s.X, s.Y)
	for zones, i := w.Hazards.Near(x0, x1), 0; i < len(zones); i++ {
		dead = dead || !b.Clears(&zones[i], from, to, 0)
	}
	for zones, i := w.Targets.Near(x0, x1), 0; i < len(zones); i++ {
		switch z := &zones[i]; {
		case taken[z.Shape] || b.Clears(z, from, to, 0):
		case from.Y >= z.Y1:
			taken[z.Shape], s.Mode = true, b.Bounced(s.Mode)
		case z.Harmful:
			dead = true
		}
	}
	if dead {
		return Died, contact
	}
	// Engines see items and goals only where a tick ends.
	for zones, i := w.Items.Near(x0, x1), 0; i < len(zones); i++ {
		if b.Touching(zones[i].Rect).Holds(s.X, s.Y) {
			taken[zones[i].Shape] = true
		}
	}
	won := w.AtGoal(s.X, s.Y)
	for i := 0; won && i < len(w.Required); i++ {
		won = taken[w.Required[i]]
	}
	w.WrapState(s)
	if won {
		return Won, contact
	}
	return Playing, contact
}

// AtGoal reports whether the body touches a goal.
func (w *World) AtGoal(x, y int64) bool {
	for zones, i := w.Goals.Near(x-w.Body.HalfWidth, x+w.Body.HalfWidth), 0; i < len(zones); i++ {
		if w.Body.Touching(zones[i].Rect).Holds(x, y) {
			return true
		}
	}
	return false
}

// WrapState brings a state back that has passed an edge that wraps.
func (w *World) WrapState(s *State) {
	if w.wrapping(s.X, s.Y) != (Vec{}) {
		for _, b := range w.Wrapped(nil, s.Box()) {
			*s = State{b.X0, b.Bounds().Y1, b.Mode}
		}
	}
}
