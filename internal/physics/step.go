package physics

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
	from := Vec{s.X, s.Y}
	// Fatigue matters only to a jump that starts now.
	tired := w
	if in&Jump != 0 && !s.JumpHeld {
		tired = w.Tired(w.Fatigue.At(p.Age))
	}
	p.Clock++
	p.Age++
	p.Immune = max(p.Immune-1, 0)

	var contact Contact
	if s.Riding != 0 {
		contact = w.carry(s, p.Clock)
	}
	contact |= tired.Move(s, in)
	if len(w.Platforms) > 0 {
		contact |= w.board(s, from, p.Clock)
	}
	to := Vec{s.X, s.Y}
	covered := w.Body.Covering(between(from, to))
	if w.Body.meetsFill(w.Fills.NearRect(covered), from, to) {
		contact |= Trespassed
	}

	killed := false
	if hazards := w.Hazards.NearRect(covered); len(hazards)+len(w.Roamers) > 0 {
		killed = w.meetHazards(hazards, from, to, p)
	}
	if targets := w.Targets.NearRect(covered); len(targets) > 0 {
		killed = w.meetTargets(targets, s, from, p) || killed
	}
	leftLevel := !w.Alive.Holds(s.X, s.Y)
	outOfTime := w.TimeLimit > 0 && p.Clock > w.TimeLimit
	if killed || leftLevel || outOfTime {
		return Died, contact
	}

	// Engines see items and goals only where a tick ends.
	if items := w.Items.NearRect(covered); len(items) > 0 {
		w.takeItems(items, s, p)
	}
	won := w.AtGoal(s.X, s.Y) && p.hasTaken(w.Required)
	w.WrapState(s)
	if p.Stage != w.Stage && s.Grounded() {
		s.Piece = w.pieceAtStage(s, p.Stage)
	}
	if won {
		return Won, contact
	}
	return Playing, contact
}

// pieceAtStage returns the piece that a standing body is on in another stage's world, or Airborne if it was a door that has opened.
func (w *World) pieceAtStage(s *State, stage Stage) int32 {
	same := w.At(stage).Rebased(nil, w, s.Box())
	if len(same) == 0 {
		return Airborne
	}
	return same[0].Piece
}
