package calibrate

import (
	"fmt"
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

	// name says what the player does, and suspect what a large error there points to.
	name, suspect string
	// untilLanding leaves the landing out of the comparison. Godot slides a landing on a slope, and levels allow for that.
	untilLanding bool
	ticks        []tick
}

// A step holds buttons for some ticks, or until the body is "grounded", "airborne" or three ticks from "landing".
type step struct {
	Hold  string `json:"hold"`
	Ticks int    `json:"ticks"`
	Until string `json:"until"`
}

// A tick is what was held, and where that left the feet.
type tick struct {
	level.Point
	Buttons  physics.Buttons `json:"buttons"`
	Grounded bool            `json:"grounded"`
}

// A course is every trial, by what is read from it.
type course struct {
	run, jump, fall, drift, airJumps *trial
	// coyote[i] presses jump on the tick i+1 after leaving a ledge.
	coyote, hops, uphill, slopeJumps, others []*trial
}

// checks returns the trials by which the fit is judged.
func (c *course) checks() []*trial {
	return slices.Concat([]*trial{c.run, c.jump}, c.hops, c.uphill, c.slopeJumps, c.others)
}

func (c *course) all() []*trial {
	return slices.Concat(c.checks(), []*trial{c.fall, c.drift, c.airJumps}, c.coyote)
}

const (
	// reach is how far the ground goes. Single precision is good to 1/1000 px there.
	reach = 8000
	// mostAirJumps is the most that a player may have.
	mostAirJumps = 8
)

func solid(points ...level.Point) level.Shape {
	return level.Shape{Kind: level.Solid, Points: points}
}

func box(x0, y0, x1, y1 float64) level.Shape {
	return solid(level.Rect{X0: x0, Y0: y0, X1: x1, Y1: y1}.Points()...)
}

func until(hold, guard string) step { return step{Hold: hold, Until: guard} }

// A planner sizes trials for a body and a tick rate.
type planner struct{ *level.Player }

func (p planner) hold(hold string, seconds float64) step {
	return step{Hold: hold, Ticks: max(int(math.Round(seconds*float64(p.TickRate))), 1)}
}

// on returns a trial that begins by standing still at the origin.
func (p planner) on(solids []level.Shape, name, suspect string, steps ...step) *trial {
	return &trial{Solids: solids, Steps: append([]step{p.hold("", 0.5)}, steps...), name: name, suspect: suspect}
}

func newCourse(player *level.Player) *course {
	p := planner{player}
	floor := []level.Shape{box(-reach, -64, reach, 0)}
	c := &course{
		run:   p.on(floor, "running and stopping", "speed may ease in or out along a curve", p.hold("R", 3), p.hold("", 2)),
		jump:  p.on(floor, "a full jump", "gravity may change near the apex, or the jump may push for as long as it is held", until("J", "airborne"), until("J", "grounded"), p.hold("", 0.1)),
		fall:  &trial{Steps: []step{p.hold("", 3)}},
		drift: &trial{Steps: []step{p.hold("", 0.1), p.hold("R", 1.5), p.hold("", 1.5)}},
	}
	for _, seconds := range []float64{0.05, 0.15} {
		c.hops = append(c.hops, p.on(floor, fmt.Sprintf("a jump let go after %g s", seconds),
			"letting go may raise gravity or cap the speed, where the model multiplies the speed once", p.hold("J", seconds), until("", "grounded")))
	}
	c.others = p.manoeuvres(floor)
	p.addLedges(c)
	p.addSlopes(c)
	return c
}

func (p planner) manoeuvres(floor []level.Shape) []*trial {
	const air = "steering in the air may follow another rule"
	wall := append(slices.Clone(floor), box(p.Width*0.75, -64, reach, reach))
	ceiling := append(slices.Clone(floor), box(-reach, p.Height*1.4, reach, reach))
	return []*trial{
		p.on(floor, "running left", "the two directions may differ", p.hold("L", 1), p.hold("", 1)),
		p.on(floor, "turning round", "turning may have a rate of its own", p.hold("R", 1.5), p.hold("L", 1)),
		p.on(floor, "a running jump", "the jump may depend on the running speed", p.hold("R", 1.5), until("RJ", "airborne"), until("RJ", "grounded"), p.hold("R", 0.2)),
		p.on(floor, "steering a standing jump", air, p.hold("J", 0.1), until("RJ", "grounded")),
		p.on(floor, "letting go in the air", air, p.hold("R", 1.5), p.hold("RJ", 0.1), until("J", "grounded")),
		p.on(floor, "turning in the air", air, p.hold("R", 1.5), p.hold("RJ", 0.1), until("LJ", "grounded")),
		p.on(floor, "holding jump through a landing", "holding may jump again", until("J", "airborne"), until("J", "grounded"), p.hold("J", 0.4)),
		p.on(floor, "pressing jump just before landing", "there may be a jump buffer, which the model lacks",
			until("J", "airborne"), until("J", "landing"), step{Ticks: 1}, p.hold("J", 0.4)),
		p.on(wall, "jumping against a wall", "there may be a wall slide or a wall jump", p.hold("R", 0.5), p.hold("RJ", 0.2), p.hold("R", 0.05), until("RJ", "grounded")),
		p.on(ceiling, "jumping under a ceiling", "the body may cling to ceilings", until("J", "airborne"), until("J", "grounded")),
	}
}

func (p planner) addLedges(c *course) {
	// The odd length keeps a round speed from ending a tick exactly on the brink.
	ledge := []level.Shape{box(-reach, -64, 2*p.Width+0.37, 0)}
	terrace := append(slices.Clone(ledge), box(-reach, -4*p.Height-64, reach, -4*p.Height))
	c.others = append(c.others, p.on(terrace, "running off a ledge", "gravity may act while the body stands", until("R", "airborne"), until("R", "grounded")))

	var presses []step
	for range mostAirJumps + 2 {
		presses = append(presses, step{Hold: "RJ", Ticks: 3}, step{Hold: "R", Ticks: 3})
	}
	// A start on the brink makes the first press a jump from the ground, and the rest jumps over nothing.
	c.airJumps = p.on([]level.Shape{box(-reach, -64, 0.5-p.Width/2, 0)}, "", "", presses...)
	for wait := range min(p.TickRate/2, 100) {
		c.coyote = append(c.coyote, p.on(ledge, "", "", append([]step{until("R", "airborne"), {Hold: "R", Ticks: wait}}, presses...)...))
	}
}

func (p planner) addSlopes(c *course) {
	// At the very limit, single precision turns ground into a wall now and then. The monitor warns of a route that steep.
	steepest := min(p.MaxSlope-2, 60)
	for _, share := range []float64{1.0 / 3, 2.0 / 3, 1} {
		degrees := math.Floor(steepest * share)
		if degrees <= 0 {
			continue
		}
		slope := math.Floor(math.Tan(degrees*math.Pi/180)*1024) / 1024
		// The body's right corner stands on the ramp.
		const half = reach / 2
		corner := p.Width / 2
		ramp := []level.Shape{solid(level.Point{X: corner - half, Y: -half * slope}, level.Point{X: corner + half, Y: -half * slope}, level.Point{X: corner + half, Y: half * slope})}
		name := fmt.Sprintf("a slope of %g degrees", degrees)
		c.uphill = append(c.uphill, p.on(ramp, "running up "+name, "slopes may change the speed by another rule", p.hold("R", 1.5)))
		c.others = append(c.others, p.on(ramp, "running down "+name, "the body may leave the ground, or slide", p.hold("L", 1.5)))
		if share < 0.5 {
			jump := p.on(ramp, "a jump up "+name, "the slope may change the jump by another rule", p.hold("R", 1.5), until("RJ", "airborne"), until("RJ", "grounded"))
			jump.untilLanding = true
			c.slopeJumps = append(c.slopeJumps, jump)
		}
	}
}
