package godot

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// A contact holds the collision layers through which the player and the level meet.
type contact struct {
	// stops holds the layers that stop the player, and mayStop those that would stop another player than the assumed one.
	stops, mayStop uint32
	// body holds the layers that the player's body is on.
	body uint32
	// awake describes the player's own areas and rays that are switched on, and all those too that a script may switch on.
	awake, all sensors
	// assumed says that the scene has no player.
	assumed bool
}

// Sensors holds the layers that some areas are on, and those that they and some rays watch.
type sensors struct{ on, seeBodies, seeAreas uint32 }

// add counts an area or a ray, as it is saved or else whatever its switches say.
func (s *sensors) add(n *node, asSaved bool) {
	isOn := func(key string) bool { return !asSaved || n.get(key) != "false" }
	switch {
	case n.isRay() && isOn("enabled"):
		if n.get("collide_with_bodies") != "false" {
			s.seeBodies |= n.mask()
		}
		if n.get("collide_with_areas") == "true" {
			s.seeAreas |= n.mask()
		}
	case n.typeName == "Area2D":
		hasShape := slices.ContainsFunc(n.children, func(child *node) bool { return child.isShape() && child.get("disabled") != "true" })
		if asSaved && (!hasShape || n.isOff()) {
			return
		}
		if isOn("monitorable") {
			s.on |= n.layer()
		}
		if isOn("monitoring") {
			s.seeBodies |= n.mask()
			s.seeAreas |= n.mask()
		}
	}
}

// A likelihood says whether something happens.
type likelihood uint8

const (
	never likelihood = iota
	perhaps
	surely
)

func (n *node) layer() uint32 { return n.get("collision_layer").bits(1) }
func (n *node) mask() uint32  { return n.get("collision_mask").bits(1) }

func contactOf(player *node) contact {
	c := contact{stops: player.mask(), body: player.layer()}
	for n := range player.subtree {
		if n.isRay() || n.typeName == "Area2D" {
			c.awake.add(n, true)
			c.all.add(n, !n.maySwitch())
		}
	}
	return c
}

// assumedContact is for a scene with no player, and takes Godot's default: layer 1.
// If no ground is on that, no player could have that mask, and it takes the layer with the most ground.
func (r *reader) assumedContact() contact {
	var ground [32]int
	count := func(layers uint32, amount int) {
		for ; layers != 0; layers &= layers - 1 {
			ground[bits.TrailingZeros32(layers)] += amount
		}
	}
	for _, n := range r.nodes {
		if n.frame != r.home {
			continue
		}
		if n.typeName == "StaticBody2D" && !n.isOff() {
			count(n.layer(), 1)
		}
		for _, tiles := range r.tileLayers[n] {
			if tiles.enabled && tiles.collides {
				count(tiles.set.layers, len(tiles.cells))
			}
		}
	}
	index := 0
	if ground[0] == 0 {
		index = slices.Index(ground[:], slices.Max(ground[:]))
	}
	if index != 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("the scene has no player and no ground on collision layer 1, so layer %d is taken to stop the player", index+1))
	}
	return contact{stops: 1 << index, mayStop: math.MaxUint32, body: 1, assumed: true}
}

// blocks says whether a body or a tile on some layers stops the player.
func (c contact) blocks(layers uint32) likelihood {
	switch {
	case layers&c.stops != 0:
		return surely
	case layers&c.mayStop != 0:
		return perhaps
	}
	return never
}

// meets reports whether a body or a tile on some layers may stop the player, or be seen by it.
func (c contact) meets(layers uint32) bool {
	return c.blocks(layers) != never || layers&c.all.seeBodies != 0
}

// fires says whether an area reports the player, or the player's own areas and rays report it.
func (c contact) fires(area *node) likelihood {
	monitoring := area.get("monitoring") != "false"
	monitorable := area.get("monitorable") != "false"
	seesPlayer := monitoring && area.mask()&(c.body|c.awake.on) != 0
	seenByPlayer := monitorable && area.layer()&c.awake.seeAreas != 0
	if seesPlayer || seenByPlayer {
		return surely
	}
	watches := area.mask()&(c.body|c.all.on) != 0
	shows := area.layer()&c.all.seeAreas != 0
	if c.assumed {
		watches = area.mask() != 0
		shows = area.layer() != 0
	}
	switchable := area.maySwitch()
	maySee := watches && (monitoring || switchable)
	mayBeSeen := shows && (monitorable || switchable)
	if maySee || mayBeSeen || area.isRewired() {
		return perhaps
	}
	return never
}

// touches reports whether anything in the scene can come of the player's touching a body or an area.
func (c contact) touches(n *node) bool {
	if n.typeName == "Area2D" {
		return c.fires(n) != never
	}
	if c.meets(n.layer()) || n.isRewired() {
		return true
	}
	return c.isWatchedBy(n) || slices.ContainsFunc(n.children, func(child *node) bool { return child.isRay() && c.isWatchedBy(child) })
}

// isWatchedBy reports whether a ray, or a body that moves by itself, notices the player when it runs into them.
func (c contact) isWatchedBy(n *node) bool {
	runs := n.isRay() || n.typeName == "CharacterBody2D" || n.typeName == "RigidBody2D"
	return runs && (n.mask()&(c.body|c.all.on) != 0 || (c.assumed && n.mask() != 0))
}

func (n *node) isRay() bool { return n.typeName == "RayCast2D" || n.typeName == "ShapeCast2D" }

// maySwitch reports whether a script or an animation is at hand to switch the node on.
func (n *node) maySwitch() bool {
	return n.any(func(at *node) bool { return at.moved || at.script() != "" })
}

// isRewired reports whether an animation that cannot be followed changes the node, and so perhaps its collision layers.
func (n *node) isRewired() bool { return n.moved && n.drive.erratic }
