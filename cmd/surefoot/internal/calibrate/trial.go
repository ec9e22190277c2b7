package calibrate

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A trial is a fresh player, some ground and the buttons to press.
type trial struct {
	Solids []level.Shape `json:"solids,omitempty"`
	Start  level.Point   `json:"start"`
	Steps  []step        `json:"steps"`
	run    `json:"-"`

	// name says what the player does, as a noun. Trials that differ only in their timing share one.
	name string
	uses uses
	// ledge is where the ground ends, in a trial that runs off it.
	ledge float64
	// untilLanding leaves the landing out of the comparison. Godot slides a landing on a slope, and levels allow for that.
	untilLanding bool
	// downhill marks a trial that needs the floor snap.
	downhill bool
}

// uses says which of the moves that a profile can do without are in a trial.
type uses struct {
	cut bool
	// coyote is the tick after leaving a ledge on which jump is pressed.
	coyote   int
	airJumps int
	// slope is in degrees.
	slope float64
}

// A step holds buttons for some ticks, or until the body is "grounded", "airborne" or three ticks from "landing".
type step struct {
	Hold  string `json:"hold"`
	Ticks int    `json:"ticks"`
	Until string `json:"until"`
}

// A run is what the controller did in a trial.
type run struct {
	Ticks    []tick `json:"ticks"`
	Survived bool   `json:"survived"`
	// Width and Height are the most that the body measured.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// A tick is what was held, and where that left the feet.
type tick struct {
	level.Point
	Buttons  physics.Buttons `json:"buttons"`
	Grounded bool            `json:"grounded"`
}

// heading is 1, -1 or 0 as right, left or neither is held.
func (k tick) heading() float64 {
	switch {
	case k.Buttons&physics.Right != 0:
		return 1
	case k.Buttons&physics.Left != 0:
		return -1
	}
	return 0
}

// firstPress returns the first tick that holds a button.
func (r *run) firstPress() int {
	return max(slices.IndexFunc(r.Ticks, func(k tick) bool { return k.Buttons != 0 }), 0)
}

// takeOff returns the first tick in the air after the first press, or -1.
func (r *run) takeOff() int {
	for i := max(r.firstPress(), 1); i < len(r.Ticks); i++ {
		if !r.Ticks[i].Grounded {
			return i
		}
	}
	return -1
}

func (t *trial) leavesLedge() bool { return t.ledge != 0 && t.takeOff() > 0 }

// plainJump is the move of a trial that jumps from level ground, and holds one direction at most.
const plainJump = "a jump"

// move names the kind of movement that a trial is about.
func (t *trial) move() string {
	turn, _ := t.lastHeading()
	u := t.uses
	switch {
	case u.slope > 0:
		return "movement on slopes"
	case u != uses{}:
		return t.name
	case t.takeOff() < 0:
		return "running"
	case t.ledge != 0:
		return ledgeFall
	case turn > 0 || t.lastStop() > 0:
		return "steering in the air"
	case t.Ticks[len(t.Ticks)-1].Y < -1:
		return "a jump to lower ground"
	}
	return plainJump
}

// jumpPresses returns the ticks on which the jump button goes down.
func (r *run) jumpPresses() (presses []int) {
	for i := 1; i < len(r.Ticks); i++ {
		if r.Ticks[i].Buttons&^r.Ticks[i-1].Buttons&physics.Jump != 0 {
			presses = append(presses, i)
		}
	}
	return presses
}

// reach is how far the ground goes. Single precision is good to 1/1000 px there.
const reach = 8000

func solid(points ...level.Point) level.Shape {
	return level.Shape{Kind: level.Solid, Points: points}
}

func box(x0, y0, x1, y1 float64) level.Shape {
	return solid(level.Rect{X0: x0, Y0: y0, X1: x1, Y1: y1}.Points()...)
}

// floor returns level ground under the origin, with other solids.
func floor(others ...level.Shape) []level.Shape {
	return append(others, box(-reach, -64, reach, 0))
}

// terrace returns ground that ends at a ledge, over a floor that is some depth lower.
func terrace(ledge, depth float64) []level.Shape {
	return []level.Shape{box(-reach, -depth, ledge, 0), box(-reach, -depth-64, reach, -depth)}
}

// brink is a ledge just past the middle of the body, so that a round one stands there too. The odd
// length keeps a round speed from ending a tick exactly on it.
const brink = 0.37

func until(hold, guard string) step { return step{Hold: hold, Until: guard} }

func during(hold string, ticks int) step { return step{Hold: hold, Ticks: ticks} }

// A planner sizes trials for a player.
type planner struct{ *level.Player }

func (p planner) hold(hold string, seconds float64) step {
	return during(hold, max(int(math.Round(seconds*float64(p.TickRate))), 1))
}

// on returns a trial that begins by standing still at the origin.
func (p planner) on(solids []level.Shape, name string, steps ...step) *trial {
	return &trial{Solids: solids, Steps: append([]step{p.hold("", 0.5)}, steps...), name: name}
}

// offLedge returns a trial that begins by running off a terrace.
func (p planner) offLedge(ledge, depth float64, name string, steps ...step) *trial {
	t := p.on(terrace(ledge, depth), name, append([]step{until("R", "airborne")}, steps...)...)
	t.ledge = ledge
	return t
}

// wall returns a floor with a wall of some height, a little to the right of the body.
func (p planner) wall(height float64) []level.Shape {
	return floor(box(p.Width*0.75, -64, reach, height))
}

// riseTime is how many seconds a jump rises for, and rise how far.
func (p planner) riseTime() float64 { return min(p.JumpSpeed/p.Gravity, 3) }

func (p planner) rise() float64 { return p.JumpSpeed * p.riseTime() / 2 }

func (t *trial) using(moves uses) *trial {
	t.uses = moves
	return t
}
