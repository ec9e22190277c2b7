package sweep

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Closure holds everything that a player can get to from some states, by any
// input at all, and perhaps more. What it leaves out is out of reach.
//
// It is found by a sweep, which gives the player more than the rules do: any
// horizontal speed up to the top one on every tick, the margin at each take-off,
// hazards that are smaller by the margin and seen only where a tick ends, and
// targets that can be bounced on for ever. It also gives what Godot does at the edges of the rules.
type Closure struct {
	// World is the one whose pieces the Ground is on. Perches bound the doors, platforms and ramps that might be stood on as well.
	World   *physics.World
	Ground  []physics.Span
	Perches []physics.Rect
	// Rides says that one of those is a moving platform.
	Rides bool
	// Touched says, for each shape that is a target or an item, whether it might be taken.
	Touched []bool
	// Boosts is those among them.
	Boosts physics.Stage
	// Goal and Death say whether the player might touch a goal, and might die.
	Goal, Death bool
	// Wedges lists the places between steep slopes where the player might lodge.
	Wedges []physics.Vec
	// LacksFlings says that the sweep was to leave out flings, and that some ceiling of its world might give one.
	LacksFlings bool

	origin origin
}

// MayWin reports whether the sweep leaves any hope of winning.
func (cl *Closure) MayWin() bool {
	for _, shape := range cl.World.Required {
		if !cl.Touched[shape] {
			return false
		}
	}
	return cl.Goal
}

// StandsIn reports whether the player might stand anywhere in a rectangle.
func (cl *Closure) StandsIn(r physics.Rect) bool {
	isInside := func(span physics.Span) bool { return !cl.World.On(span).Within(r).Empty() }
	return slices.ContainsFunc(cl.Perches, r.Meets) || slices.ContainsFunc(cl.Ground, isInside)
}

// MayPass reports whether the player might get to a segment's exit, and take all that it takes.
func (cl *Closure) MayPass(s *cert.Segment) bool {
	for i, shape := range cl.World.Level.Shapes {
		if !cl.Touched[i] && slices.Contains(s.Takes, shape.ID) {
			return false
		}
	}
	return cl.StandsIn(physics.FixedRect(s.Exit.Rect))
}

// MayPlay reports whether the player might touch a console, and so might die by losing its game.
func (cl *Closure) MayPlay() bool {
	l := cl.World.Level
	shapes := setting.Takeable(l)
	return slices.ContainsFunc(l.Encounters, func(e level.Encounter) bool { return cl.Touched[shapes[e.ID]] })
}

// MayDie reports whether the player might die, by the level's dangers or by losing an encounter.
func (cl *Closure) MayDie() bool { return cl.Death || cl.MayPlay() }

// MayEnd reports whether the player might touch a goal, or die of the level's dangers.
func (cl *Closure) MayEnd() bool { return cl.Goal || cl.Death }

// Ridden returns the indexes of the moving platforms that the player might stand on.
func (cl *Closure) Ridden() (platforms []int) {
	for i := range cl.World.Platforms {
		if slices.Contains(cl.Perches, cl.World.Body.Berth(&cl.World.Platforms[i])) {
			platforms = append(platforms, i)
		}
	}
	return platforms
}
