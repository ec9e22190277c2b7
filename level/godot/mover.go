package godot

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// followRoute gives the tag of a body that moves its route, if the files hold all of that.
func (r *reader) followRoute(n *node, tag *sketch.Tag) {
	// A body that is synchronised with the physics heeds only its own transform, and is left behind by its parent.
	synchronised := n.typeName == "AnimatableBody2D" && n.get("sync_to_physics") != "false"
	leftBehind := synchronised && n.parent != nil && n.parent.moves()
	simulated := n.typeName == "RigidBody2D" || n.typeName == "PhysicalBone2D"
	if leftBehind || simulated {
		return
	}
	route, leaps := r.routeOf(n)
	if route == nil {
		return
	}
	m, _ := clueFor(tag).Plain()
	tag.Route = route
	route.Sure = true
	if tag.Intangible || isDeadly(tag, m) || m.Label == "enemy" {
		// A script of its own is what makes it hurt, but one above it may well drive it.
		route.Sure = !slices.ContainsFunc(n.owners()[1:], func(owner *node) bool { return owner.script() != "" })
		return
	}
	// A StaticBody2D that is moved carries nobody.
	route.Sure = !r.isScripted(n) && !leaps && n.typeName != "StaticBody2D"
}

// isDeadly reports whether a thing is a hazard, even one whose name says first that it moves.
func isDeadly(tag *sketch.Tag, still meaning.Meaning) bool {
	m, _ := tag.Mover(still)
	return m.Kind == level.Hazard && !m.Has(meaning.MayHelp)
}

// guessMover returns what a body with a timed route is, unless it is better left out.
func (r *reader) guessMover(tag *sketch.Tag, e sketch.Evidence, side facing) (meaning.Meaning, bool) {
	still, _ := e.Plain()
	if isDeadly(tag, still) || still.Label == "enemy" {
		return tag.Mover(still)
	}
	if !tag.IsTimed() || tag.Intangible || side == fromAside || e.Sense == sketch.Springy {
		return still, false
	}
	kind := level.Solid
	if side == fromAbove {
		kind = level.OneWay
	}
	m, _ := tag.Mover(meaning.Meaning{Kind: kind})
	const doNothing = "2"
	if r.player != nil && r.player.get("platform_on_leave") == doNothing {
		m.Flags = meaning.Moving
		m.Label = ""
	} else if !slices.Contains(r.Notes, inheritedSpeed) {
		r.Notes = append(r.Notes, inheritedSpeed)
	}
	return m, true
}

const inheritedSpeed = "a proof that rides a platform holds in Godot only if the player's platform_on_leave is Do Nothing: by default a jump gets the platform's speed"
