package godot

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// outOfTheWay lets a proof pass through a thing that is not modelled, because nothing can come of touching it.
func outOfTheWay(m meaning.Meaning) meaning.Meaning {
	if m.InTheWay() {
		m.Flags |= meaning.Harmless
	}
	return m
}

// guessGroup returns what some shapes of a body or an area are. Off says that they are out of the physics, as saved.
func (r *reader) guessGroup(n *node, tag *sketch.Tag, group shapeGroup, off bool) sketch.Choice {
	var c sketch.Choice
	if n.typeName == "Area2D" {
		c = r.guessArea(n, tag)
	} else {
		c = r.guessBody(n, tag, group.side)
	}
	var doubt string
	switch {
	case group.outlines == nil && !r.isScripted(n) && !n.moves(),
		off && !n.maySwitch(),
		r.isElsewhere(n) && !n.frame.mayShare(r.home):
		return tag.Identity().Means(meaning.Meaning{})
	case c.Ignored() && group.outlines != nil:
		return c
	case off:
		doubt = "body that is switched off"
	case r.isElsewhere(n):
		doubt = "body in another viewport"
	case r.isAdrift(n):
		doubt = "body that the camera or a layout moves"
	case group.tangled:
		doubt = tangledPolygon
	case group.swollen && (c.Kind == level.Solid || c.Kind == level.OneWay || c.Kind == level.Hazard):
		doubt = "skewed or stretched shape"
	default:
		return c
	}
	return tag.Identity().Means(sketch.Helper(doubt))
}

const (
	tangledPolygon = "polygon that Godot does not take as it is drawn"
	otherLayer     = "ground on a collision layer that may not stop the player"
)

func (r *reader) isScripted(n *node) bool {
	return slices.ContainsFunc(n.owners(), func(owner *node) bool { return owner.script() != "" })
}

// clueFor returns the clue in what a thing is called, or else in what the nodes above it are called.
func clueFor(tag *sketch.Tag) sketch.Evidence {
	e := tag.Evidence()
	if _, plain := e.Plain(); plain || e.Harmless {
		return e
	}
	above := tag.Layer.Evidence()
	if above.Sense != sketch.Spawn && above.Sense != sketch.Scenery {
		return above
	}
	return e
}

// guessArea goes by an area's names, as far as it can notice the player or be noticed.
func (r *reader) guessArea(n *node, tag *sketch.Tag) sketch.Choice {
	c := r.guessAreaByName(n, tag)
	fires := r.contact.fires(n)
	// An exit that is locked until a script wakes it is still seen by the player's own areas. A coin is often left to them.
	asleep := n.get("monitoring") == "false" && c.Kind != level.Item
	if asleep && n.maySwitch() {
		fires = min(fires, perhaps)
	}
	if c.Ignored() || fires == surely {
		return c
	}
	if fires == never {
		// A script can still measure its distance to the player, or ask the physics what is at a point.
		queried := n.layer() != 0 && r.driver != ""
		if queried || r.isScripted(n) {
			return tag.Identity().Means(sketch.Helper("area that does not detect the player"))
		}
		return tag.Identity().Means(meaning.Meaning{})
	}
	switch {
	case c.Has(meaning.MayHelp):
	case c.Kind == level.Hazard:
		c.Flags |= meaning.MayHelp
		c.Label = "hazard that may not detect the player"
	case asleep || !r.contact.assumed: // a goal or a coin is there to be reached by the player that the scene lacks
		return tag.Identity().Means(sketch.Helper("area that is switched off"))
	}
	return c
}

func (r *reader) guessAreaByName(n *node, tag *sketch.Tag) sketch.Choice {
	e := clueFor(tag)
	owners := n.owners()
	m, plain := e.Plain()
	carried := slices.ContainsFunc(owners[1:], func(owner *node) bool { return owner.script() != "" })
	onBody := slices.ContainsFunc(owners[1:], (*node).isBody)
	unrecognised := !plain || m.Kind == level.OneWay
	unmodelled := m.Kind == "" && m.Has(meaning.MayHelp)
	switch {
	case n.get("gravity_space_override").bits(0) != 0:
		return tag.Identity().Means(sketch.Helper("area with its own gravity"))
	case e.Harmless:
		return e.Means(meaning.Meaning{})
	case e.Label == "enemy" && tag.IsTimed() && !onBody:
		m, _ = tag.Mover(m)
	case onBody && carried && (unrecognised || unmodelled):
		if !r.contact.touches(n) || slices.ContainsFunc(owners[1:], (*node).isExplained) {
			return tag.Identity().Means(meaning.Meaning{})
		}
		return tag.Identity().Means(sketch.Helper("sensor of a scripted body"))
	case unrecognised:
		return tag.Identity().Means(sketch.Helper("unrecognised area"))
	case isDeadly(tag, m) && tag.IsTimed():
		m, _ = tag.Mover(m)
	case m.Kind == level.Hazard && n.moves():
		m = meaning.Meaning{Flags: meaning.Unmodelled, Label: "moving hazard"}
	case m.Kind == level.Hazard && carried:
		m.Flags = meaning.MayHelp
		m.Label = "hazard that a script may move"
	case n.moves() && (m.Kind == level.Ladder || m.Has(meaning.Goal)):
		m.Flags |= meaning.MayHelp
		m.Label = "moving area"
	}
	return e.Means(m)
}

// isExplained reports whether a body's properties say what it does, and so what its sensors are for.
func (n *node) isExplained() bool {
	return n.isBody() && slices.ContainsFunc(n.ownProperties(), func(p sketch.Property) bool {
		return p.Name == "surefoot" || (p.Refers && strings.Contains(sketch.Squash(p.Name), "key"))
	})
}

// guessBody follows the physics wherever that is certain, and names only beyond it.
func (r *reader) guessBody(n *node, tag *sketch.Tag, side facing) sketch.Choice {
	e := clueFor(tag)
	scripted := r.isScripted(n)
	m, plain := e.Plain()
	stops := r.contact.blocks(n.layer())
	blocks := stops == surely
	drives := n.typeName == "CharacterBody2D" || n.typeName == "AnimatableBody2D"
	loose := (n.typeName == "RigidBody2D" || n.typeName == "PhysicalBone2D") && n.get("freeze") != "true"
	if mover, moves := r.guessMover(tag, e, side); moves {
		return tag.Identity().Means(mover)
	}
	switch {
	case e.Sense == sketch.Active && (scripted || loose || n.moves()):
		return e.Means(m)
	case m.Kind == level.Item && (loose || !blocks):
		return e.Means(m)
	case n.moves() || (drives && scripted):
		return tag.Identity().Means(sketch.Helper("moving body"))
	case loose:
		return tag.Identity().Means(sketch.Helper("loose body"))
	case m.Kind == level.Hazard && !r.contact.touches(n):
		return e.Means(meaning.Meaning{Kind: m.Kind, Flags: meaning.MayHelp, Label: "hazard that may not detect the player"})
	case m.Kind == level.Hazard || (!blocks && plain && m.Kind != level.OneWay):
		return e.Means(m)
	case stops == perhaps:
		return tag.Identity().Means(sketch.Helper(otherLayer))
	case !blocks && r.contact.touches(n) && !scripted:
		return tag.Identity().Means(sketch.Helper("body that only the player's sensors meet"))
	case !blocks && !scripted:
		return tag.Identity().Means(meaning.Meaning{})
	case !blocks:
		return tag.Identity().Means(sketch.Helper("scripted body that does not block the player"))
	}
	c := sketch.Choice{Meaning: meaning.Meaning{Kind: level.Solid}, Table: "class", Key: n.typeName}
	if len(tag.Classes) > 0 {
		c.Key = tag.Classes[0]
	}
	switch {
	case side == fromAside:
		return tag.Identity().Means(sketch.Helper("one-way wall"))
	case side == fromAbove:
		c.Kind = level.OneWay
		c.Table = "property"
		c.Key = "one_way"
	case e.Sense == sketch.Passable && scripted:
		c.Kind = level.OneWay
		c.Table = e.Table
		c.Key = e.Key
	}
	switch {
	case e.Sense == sketch.Springy:
		c.Flags = meaning.MayHelp
		c.Label = e.Label
	case n.get("constant_linear_velocity").vector(0, 0) != level.Point{} || n.get("constant_angular_velocity").number(0) != 0:
		c.Flags = meaning.MayHelp
		c.Label = "conveyor"
	case scripted:
		c.Flags = meaning.MayHelp
		c.Label = "body that a script may change"
	}
	return c
}
