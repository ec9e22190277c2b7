package calibrate

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// A course is the trials that the numbers are first read from.
type course struct {
	running, jump, drop, fall, drift, airJumps *trial
	// coyote[i] presses jump on the tick i+1 after leaving a ledge.
	coyote, hops, uphill, downhill, slopeJumps []*trial
}

// checks returns those of the trials that the model must also be able to follow.
func (c *course) checks() []*trial {
	return slices.Concat([]*trial{c.running, c.jump, c.drop}, c.hops, c.uphill, c.downhill, c.slopeJumps)
}

func (c *course) all() []*trial {
	return slices.Concat(c.checks(), []*trial{c.fall, c.drift, c.airJumps}, c.coyote)
}

// mostAirJumps is the most that a player may have.
const mostAirJumps = 8

// tapTicks is how long the button is down, and then up, when jumps are counted.
const tapTicks = 3

// The names that both the course and the exams use.
const (
	shortHop  = "a short hop"
	ledgeFall = "a fall from a ledge"
)

func newCourse(player *level.Player) *course {
	p := planner{player}
	c := &course{
		running: p.on(floor(), "a run and a stop", p.hold("R", 3), p.hold("", 2)),
		jump:    p.on(floor(), "a standing jump", until("J", "airborne"), until("J", "grounded")),
		drop:    p.offLedge(2*p.Width+brink, 4*p.Height, ledgeFall, until("R", "grounded")),
		fall:    &trial{Steps: []step{p.hold("", 3)}},
		drift:   &trial{Steps: []step{p.hold("", 0.1), p.hold("R", 1.5), p.hold("", 1.5)}},
	}
	for _, seconds := range []float64{0.05, 0.15} {
		hop := p.on(floor(), shortHop, p.hold("J", seconds), until("", "grounded"))
		c.hops = append(c.hops, hop.using(uses{cut: true}))
	}
	p.addLedges(c)
	p.addSlopes(c)
	return c
}

func (p planner) addLedges(c *course) {
	presses := slices.Repeat([]step{during("RJ", tapTicks), during("R", tapTicks)}, mostAirJumps+2)
	// A start on the brink makes the first press a jump from the ground, and the rest jumps over nothing.
	c.airJumps = p.on([]level.Shape{box(-reach, -64, brink, 0)}, "", presses...)
	ledge := []level.Shape{box(-reach, -64, 2*p.Width+brink, 0)}
	for wait := range min(p.TickRate/2, 100) {
		c.coyote = append(c.coyote, p.on(ledge, "", append([]step{until("R", "airborne"), during("R", wait)}, presses...)...))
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
		onRamp := func(what string, steps ...step) *trial {
			return p.on(ramp, fmt.Sprintf("%s a slope of %g degrees", what, degrees), steps...).using(uses{slope: degrees})
		}
		c.uphill = append(c.uphill, onRamp("a run up", p.hold("R", 1.5)))
		down := onRamp("a run down", p.hold("L", 1.5))
		down.downhill = true
		c.downhill = append(c.downhill, down)
		if share < 0.5 {
			jump := onRamp("a jump up", p.hold("R", 1.5), until("RJ", "airborne"), until("RJ", "grounded"))
			jump.untilLanding = true
			c.slopeJumps = append(c.slopeJumps, jump)
		}
	}
}
