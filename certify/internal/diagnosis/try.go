package diagnosis

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// bestTry returns the path of the plainest try at a jump. It leaves early enough to have its summit at a
// landing that is too high, or to get over the near end of a hazard.
func (c *chart) bestTry(j jump) []physics.Vec {
	toSummit := int64(c.flight.Apex) * c.body.Run
	var early int64
	if j.low > 0 {
		early = max(toSummit-j.length(), 0)
	}
	path := c.fly(c.walkBack(j, early), j)
	for len(path) < c.flight.Apex/2 && early < toSummit {
		early += c.size.X
		path = c.fly(c.walkBack(j, early), j)
	}
	return path
}

// longestTry is the most ticks of a try that are shown.
const longestTry = 600

// fly plays a jump from a point, at top speed and with each air jump at a summit, and returns its path.
func (c *chart) fly(from physics.Vec, j jump) []physics.Vec {
	w := c.w
	way := heading(j.from, j.to)
	state := physics.State{X: from.X, Y: from.Y, Mode: w.Body.Standing(physics.Airborne, way*w.Body.Run)}
	state.VY = w.Body.Jump
	for _, under := range w.GroundIn(nil, between(from, from).Grown(physics.Seam)) {
		at := pointOn(w, under, from.X)
		state = physics.State{X: at.X, Y: at.Y, Mode: w.Body.Standing(under.Piece, way*w.Body.Run)}
	}
	run := physics.Right
	if way < 0 {
		run = physics.Left
	}
	path := []physics.Vec{from}
	lowest := min(j.from.Y, j.to.Y) - c.flight.Rise()
	for len(path) < longestTry {
		held := run | physics.Jump
		if state.JumpHeld && state.VY <= 0 {
			held = run
		}
		w.Move(&state, held)
		feet := physics.Vec{X: state.X, Y: state.Y}
		path = append(path, feet)
		slidesDownWall := state.VX == 0 && state.VY < 0 && state.AirJumps <= 0
		if state.Grounded() || slidesDownWall || feet.Y < lowest || c.touched(c.hazardsIn(between(feet, feet)), feet) != nil {
			break
		}
	}
	return path
}
