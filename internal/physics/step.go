package physics

import "slices"

// A State is the body at the end of a tick.
type State struct {
	X, Y int64
	Mode
}

// Box returns the set that holds only this state.
func (s *State) Box() Box { return Box{AreaOf(Rect{s.X, s.Y, s.X, s.Y}), s.Mode} }

// Progress is everything about a run but its body.
type Progress struct {
	// Taken has an entry for each of the level's shapes, and records the targets and items that are gone.
	Taken []bool
	// Latest lists those that Step has taken, in order. The caller may empty it.
	Latest []int
	// Stage is the boosts among them. The body's Piece is one of that stage's world.
	Stage Stage
	// Clock counts the ticks played, and Age those since the jump was last restored.
	Clock, Age int64
	// Wounds is the health that has been lost, and Immune the ticks until more can be.
	Wounds, Immune int64
	// Foes holds each adversary's offset. Wills holds the moves that they would like to
	// make next, which the caller chooses and Step keeps within their limits.
	Foes, Wills []int64
}

// Begin returns the progress of a run that has not played a tick.
func (w *World) Begin() Progress {
	return Progress{Taken: make([]bool, len(w.Level.Shapes)), Foes: make([]int64, len(w.Roamers)), Wills: make([]int64, len(w.Roamers))}
}

// Clone returns a copy that shares nothing.
func (p Progress) Clone() Progress {
	p.Taken, p.Latest, p.Foes, p.Wills = slices.Clone(p.Taken), slices.Clone(p.Latest), slices.Clone(p.Foes), slices.Clone(p.Wills)
	return p
}

func (p *Progress) take(z *Zone) {
	p.Taken[z.Shape], p.Latest, p.Stage, p.Wounds = true, append(p.Latest, z.Shape), p.Stage|z.Boost, max(p.Wounds-z.Heals, 0)
	if z.Restores {
		p.Age = 0
	}
}

// An Outcome says whether a run goes on.
type Outcome uint8

// The outcomes of a tick.
const (
	Playing Outcome = iota
	Won
	Died
)

// Step plays one tick. It may be called on the world of any stage.
func (w *World) Step(s *State, in Buttons, p *Progress) (Outcome, Contact) {
	w = w.At(p.Stage)
	from, mover := Vec{s.X, s.Y}, w
	if in&Jump != 0 && !s.JumpHeld {
		mover = w.Tired(w.Fatigue.At(p.Age))
	}
	p.Clock, p.Age, p.Immune = p.Clock+1, p.Age+1, max(p.Immune-1, 0)
	var contact Contact
	if s.Riding != 0 {
		contact = w.carry(s, p.Clock)
	}
	if contact |= mover.Move(s, in); len(w.Platforms) > 0 {
		contact |= w.board(s, from, p.Clock)
	}
	to := Vec{s.X, s.Y}
	if w.meetsFill(from, to) {
		contact |= Trespassed
	}
	killed := w.meetHazards(from, to, p)
	if killed = w.meetTargets(s, from, p) || killed; killed || !w.Alive.Holds(s.X, s.Y) || w.TimeLimit > 0 && p.Clock > w.TimeLimit {
		return Died, contact
	}
	// Engines see items and goals only where a tick ends.
	for zones, i := w.Items.Near(s.X-w.Body.HalfWidth, s.X+w.Body.HalfWidth), 0; i < len(zones); i++ {
		if z := &zones[i]; !p.Taken[z.Shape] && w.Body.Touching(z.Rect).Holds(s.X, s.Y) {
			p.take(z)
		}
	}
	won := w.AtGoal(s.X, s.Y)
	for i := 0; won && i < len(w.Required); i++ {
		won = p.Taken[w.Required[i]]
	}
	if w.WrapState(s); p.Stage != w.Stage && s.Grounded() {
		same := w.At(p.Stage).Rebased(nil, w, s.Box())
		if s.Piece = Airborne; len(same) > 0 {
			s.Piece = same[0].Piece
		}
	}
	if won {
		return Won, contact
	}
	return Playing, contact
}

// framed returns a zone's outline, and the body's move in the frame where that stands still.
func framed(z *Zone, from, to Vec, clock int64) (*Zone, Vec, Vec) {
	if z.Mover == nil {
		return z, from, to
	}
	return z.Home, from.Minus(z.Mover.Offset(clock - 1)), to.Minus(z.Mover.Offset(clock))
}

// meetHazards moves the adversaries, and reports whether they or the hazards have killed the player.
func (w *World) meetHazards(from, to Vec, p *Progress) (killed bool) {
	b, damage := &w.Body, int64(0)
	meet := func(z *Zone, from, to Vec) {
		if !b.Clears(z, from, to, 0) {
			killed, damage = killed || z.Damage == 0, max(damage, z.Damage)
		}
	}
	for zones, i := w.Hazards.Near(min(from.X, to.X)-b.HalfWidth, max(from.X, to.X)+b.HalfWidth), 0; i < len(zones); i++ {
		meet(framed(&zones[i], from, to, p.Clock))
	}
	for i := range w.Roamers {
		z := &w.Roamers[i]
		m, before := z.Mover, p.Foes[i]
		if p.Clock > m.Waits {
			p.Foes[i] = min(max(before+min(max(p.Wills[i], -m.Speed.X), m.Speed.X), m.Range.X0), m.Range.X1)
		}
		meet(z.Home, from.Minus(Vec{X: before}), to.Minus(Vec{X: p.Foes[i]}))
	}
	if damage > 0 && p.Immune == 0 {
		p.Wounds, p.Immune = p.Wounds+damage, w.Immunity
	}
	return killed || damage > 0 && p.Wounds >= w.Health
}

// meetTargets takes the targets that a move has come down on, and reports whether another has killed the player.
func (w *World) meetTargets(s *State, from Vec, p *Progress) (killed bool) {
	b := &w.Body
	for zones, i := w.Targets.Near(min(from.X, s.X)-b.HalfWidth, max(from.X, s.X)+b.HalfWidth), 0; i < len(zones); i++ {
		switch z, from, to := framed(&zones[i], from, Vec{s.X, s.Y}, p.Clock); {
		case p.Taken[z.Shape] || b.Clears(z, from, to, 0):
		case from.Y >= z.Y1:
			p.take(z)
			s.Mode = b.Bounced(s.Mode)
		case z.Harmful:
			killed = true
		}
	}
	return killed
}

// Chase sets each adversary's will to go for the body. It is how they behave in play; proofs cover every other way too.
func (w *World) Chase(s *State, p *Progress) {
	for i := range w.Roamers {
		p.Wills[i] = -w.Distance(i, s.X, p.Foes[i])
	}
}

// RoamerNamed returns the index of the adversary with an id, or -1.
func (w *World) RoamerNamed(id string) int {
	return slices.IndexFunc(w.Roamers, func(z Zone) bool { return w.Level.Shapes[z.Shape].ID == id })
}

// Distance returns how far to the right of x the middle of an adversary is, at an offset.
func (w *World) Distance(foe int, x, offset int64) int64 {
	home := w.Roamers[foe].Home
	return (home.X0+home.X1)>>1 + offset - x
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
