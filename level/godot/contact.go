package godot

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// A contact holds the collision layers through which the player and the level meet.
type contact struct {
	// stops holds the layers that stop the player, and mayStop those that would stop another player than the assumed one.
	stops, mayStop uint32
	// body and areas hold the layers that the player's body and its own areas are on.
	body, areas uint32
	// seesBodies and seesAreas hold the layers that its areas and rays watch.
	seesBodies, seesAreas uint32
	// assumed says that the scene has no player.
	assumed bool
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

// contactOf takes the areas and rays that are switched off too, since a player's script switches them.
func contactOf(player *node) contact {
	c := contact{stops: player.mask(), body: player.layer()}
	for n := range player.subtree {
		switch {
		case n.typeName == "Area2D":
			c.areas |= n.layer()
			c.seesBodies |= n.mask()
			c.seesAreas |= n.mask()
		case n.isRay():
			if n.get("collide_with_bodies") != "false" {
				c.seesBodies |= n.mask()
			}
			if n.get("collide_with_areas") == "true" {
				c.seesAreas |= n.mask()
			}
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
				count(tiles.set.layers(), len(tiles.cells))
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

// layers returns the collision layers that the set's polygons may be on.
func (set *tileSet) layers() uint32 {
	var all uint32
	for _, key := range set.section.keys {
		if strings.HasPrefix(key, "physics_layer_") && strings.HasSuffix(key, "/collision_layer") {
			all |= set.properties[key].bits(1)
		}
	}
	return all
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
	return c.blocks(layers) != never || layers&c.seesBodies != 0
}

// fires says whether an area reports the player, or the player's own areas and rays report it.
func (c contact) fires(area *node) likelihood {
	watches := area.mask()&(c.body|c.areas) != 0
	shows := area.layer()&c.seesAreas != 0
	monitoring, monitorable := area.get("monitoring") != "false", area.get("monitorable") != "false"
	if watches && monitoring || shows && monitorable {
		return surely
	}
	if c.assumed {
		watches, shows = area.mask() != 0, area.layer() != 0
	}
	switchable := area.maySwitch()
	if watches && (monitoring || switchable) || shows && (monitorable || switchable) || area.isRewired() {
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
	return runs && (n.mask()&(c.body|c.areas) != 0 || c.assumed && n.mask() != 0)
}

func (n *node) isRay() bool { return n.typeName == "RayCast2D" || n.typeName == "ShapeCast2D" }

// maySwitch reports whether a script or an animation is at hand to switch the node on.
func (n *node) maySwitch() bool {
	return n.any(func(at *node) bool { return at.moved || at.script() != "" })
}

// isRewired reports whether an animation that cannot be followed changes the node, and so perhaps its collision layers.
func (n *node) isRewired() bool { return n.moved && n.drive.erratic }
