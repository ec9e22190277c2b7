package prove

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// steerButtons are those that run, and climbButtons those that work a ladder. Of each pair, one is held at a time.
const (
	steerButtons = physics.Left | physics.Right
	climbButtons = physics.Up | physics.Down
)

// answers reports whether any of the player's moves would act otherwise in a state, if one more button were pressed.
// It asks the moves' own rules, so a new move offers its actions without a line here.
func answers(w *physics.World, same physics.State, held, button physics.Buttons) bool {
	same.JumpHeld = held&physics.Jump != 0
	changed := same
	w.Control(&same, held)
	w.Control(&changed, held|button)
	changed.JumpHeld = same.JumpHeld
	return changed.Mode != same.Mode
}

// willHaveMoveInAir reports whether some buttons take the pilot off the ground or keep it so, with a button that would then do something if it were pressed anew.
func (p *pilot) willHaveMoveInAir(in physics.Buttons) bool {
	next := p.State
	p.World.Control(&next, in)
	if next.Stands() {
		return false
	}
	for button := physics.Up; button&physics.AllButtons != 0; button <<= 1 {
		if answers(p.World, next, in&^button, button) {
			return true
		}
	}
	return false
}

// drawButtons chooses what the scout holds next: a direction, and for each other button whether to change it.
func (s *scout) drawButtons(held physics.Buttons) physics.Buttons {
	in := held&^steerButtons | toward(s.drawDirection(held))
	for button := physics.Up; button&physics.AllButtons != 0; button <<= 1 {
		if s.changes(in, button) {
			in ^= button
		}
	}
	if in&climbButtons == climbButtons {
		in &^= held & climbButtons
	}
	return in
}

// drawDirection mostly heads for the mark, and lets go or turns back once the body is going that way.
func (s *scout) drawDirection(held physics.Buttons) int64 {
	ahead := s.markX + s.pilot.wrapShift - s.pilot.stopsAt(false)
	direction := sign(ahead)
	// The odds are those of heading for the mark, of letting go and of turning away.
	odds := [...]int{11, 3, 2}
	switch {
	case !s.pilot.Stands() && physics.Abs(ahead) > s.jumpLength:
		odds = [...]int{30, 1, 1}
	case physics.Abs(ahead) < s.body.Run || held&steerButtons == toward(direction) && s.oneIn(2):
		odds = [...]int{3, 11, 2}
	}
	switch draw := s.random.IntN(odds[0] + odds[1] + odds[2]); {
	case draw < odds[0]:
		return direction
	case draw < odds[0]+odds[1]:
		return 0
	}
	return -direction
}

// changes decides whether to press a button that is up, or to let go of one that is down.
func (s *scout) changes(in, button physics.Buttons) bool {
	isDown := in&button != 0
	switch {
	case button&climbButtons != 0 && s.to.ladder != nil:
		// A ladder is caught by holding the button before it does anything.
		isWanted := (button == physics.Up) == (s.markY > s.pilot.Y)
		return (isWanted != isDown) != s.oneIn(5)
	case isDown && s.pilot.Stands():
		return true
	case isDown && answers(s.pilot.World, s.pilot.State, in&^button, button):
		// It has to be let go before it can be pressed again.
		return !s.oneIn(3)
	case isDown:
		return s.oneIn(8)
	case !answers(s.pilot.World, s.pilot.State, in, button):
		return false
	case s.pilot.Stands():
		return !s.oneIn(8)
	}
	return !s.oneIn(3)
}
