package godot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// owners returns the node and those above it that make one thing with it: up
// to the highest that is a scene or has a script, short of a level.
func (n *node) owners() []*node {
	chain, top := []*node{n}, 1
	for at := n; len(at.scenes) == 0 || at.typeName == "Area2D"; {
		if at = at.parent; at == nil || at.parent == nil || at.hasTiles {
			break
		}
		if chain = append(chain, at); len(at.scenes) > 0 || at.script() != "" || at.isBody() {
			top = len(chain)
		}
	}
	return chain[:top]
}

// tagOf gathers what a node and its owners are called.
func (r *reader) tagOf(n *node) sketch.Tag {
	owners := n.owners()
	tag := sketch.Tag{Form: sketch.Drawn, Layer: r.layer(cmp.Or(owners[len(owners)-1].parent, n).path)}
	for _, owner := range owners {
		tag.Names, tag.IDs = append(tag.Names, owner.name), append(tag.IDs, owner.path)
		tag.Classes = append(tag.Classes, owner.scenes...)
		if script := owner.script(); script != "" {
			tag.Classes = append(tag.Classes, script)
		}
		for _, s := range owner.sections {
			for group := range s.header["groups"].items() {
				tag.Classes = append(tag.Classes, group.text())
			}
		}
		properties := owner.ownProperties()
		if owner != n && owner.isBody() { // what a body is said to be does not go for its sensors
			properties = slices.DeleteFunc(properties, func(p sketch.Property) bool { return p.Name == "surefoot" })
		}
		tag.Properties = sketch.Inherit(tag.Properties, properties)
	}
	return tag
}

// ownProperties returns the metadata and the script's variables, as far as they can be told from the engine's properties.
func (n *node) ownProperties() []sketch.Property {
	var list []sketch.Property
	scripted := n.script() != ""
	for _, key := range n.keys() {
		name, isMetadata := strings.CutPrefix(key, "metadata/")
		prefix, _, _ := strings.Cut(name, "_")
		builtIn := slices.Contains([]string{"", "collision", "platform", "floor", "wall", "slide", "light", "contact"}, prefix) && prefix != name
		switch v := n.get(key); {
		case !scripted && !isMetadata || builtIn:
		case strings.HasPrefix(string(v), "NodePath(") && v.text() != "":
			p := sketch.Property{Name: name, Value: "?", Refers: true}
			if target := n.find(v.text()); target != nil {
				p.Value = target.path
			}
			list = append(list, p)
		case name == "surefoot" || len(v) < 100 && !strings.ContainsAny(string(v), "([{"):
			list = append(list, sketch.Property{Name: name, Value: v.text()})
		}
	}
	return list
}

// findPlayer returns the body that is most clearly the player, or nil.
func (r *reader) findPlayer() (player *node, err error) {
	best := 0
	for _, n := range r.nodes {
		if n.typeName != "CharacterBody2D" && n.typeName != "RigidBody2D" {
			continue
		}
		tag, rank := r.tagOf(n), 0
		if err := r.Spend(tag.Weight()); err != nil {
			return nil, err
		}
		for _, name := range slices.Concat(tag.Names, tag.Classes) {
			rank = max(rank, 2*sketch.Suggests(name).Rank)
		}
		if slices.ContainsFunc(n.children, func(child *node) bool { return child.typeName == "Camera2D" }) {
			rank++
		}
		if rank > best {
			player, best = n, rank
		}
	}
	return player, nil
}

// finish completes a tag with the names that rules can use but that hold no clues, and records the object.
func (r *reader) finish(n *node, tag sketch.Tag, outlines []sketch.Outline) error {
	tag.Classes = append(slices.Clip(tag.Classes), n.typeName)
	tag.Names = slices.Clip(tag.Names)
	for _, owner := range n.owners() {
		tag.Names = append(tag.Names, owner.path)
	}
	if len(outlines) == 0 {
		tag.Form = sketch.Spot
		outlines = []sketch.Outline{{Points: []level.Point{n.place.Origin}}}
	}
	return r.AddObject("node "+n.path, tag, outlines...)
}

func (r *reader) addBody(n *node) error {
	tag := r.tagOf(n)
	tag.Intangible = n.typeName == "Area2D" || n.get("collision_layer").bits(1)&r.mask == 0
	if tag.Moves = n.any(func(at *node) bool { return at.drive.unasked }); tag.Moves && n != r.player {
		r.followRoute(n, &tag)
	}
	shapes, err := r.shapesOf(n)
	if err != nil {
		return err
	}
	all := slices.Concat(shapes[:]...)
	switch {
	case n == r.player:
		tag.Guess = sketch.Choice{Meaning: meaning.Meaning{Flags: meaning.Start}, Table: "name", Key: n.name, Rank: 3}
	case len(all) == 0 || n.isOff():
		tag.Guess = tag.Identity().Means(meaning.Meaning{})
		if r.isScripted(n) || n.moves() {
			tag.Guess.Meaning = sketch.Helper("body that is switched off")
		}
	case n.typeName == "Area2D":
		tag.Guess = r.guessArea(n, &tag)
	default:
		for side, outlines := range shapes {
			if tag.Guess = r.guessBody(n, &tag, facing(side)); outlines == nil {
				continue
			}
			own := tag
			if facing(side) != everySide {
				own.Properties = append(slices.Clip(tag.Properties), sketch.Property{Name: "one_way", Value: "true"})
			}
			if err := r.finish(n, own, outlines); err != nil {
				return err
			}
		}
		return nil
	}
	return r.finish(n, tag, all)
}

func (r *reader) isScripted(n *node) bool {
	return slices.ContainsFunc(n.owners(), func(owner *node) bool { return owner.script() != "" })
}

// clueFor returns the clue in what a thing is called, or else in what the nodes above it are called.
func clueFor(tag *sketch.Tag) sketch.Evidence {
	e := tag.Evidence()
	if _, plain := e.Plain(); plain || e.Harmless {
		return e
	}
	if above := tag.Layer.Evidence(); above.Sense != sketch.Spawn && above.Sense != sketch.Scenery {
		return above
	}
	return e
}

func (r *reader) guessArea(n *node, tag *sketch.Tag) sketch.Choice {
	e, owners := clueFor(tag), n.owners()
	m, plain := e.Plain()
	carried := slices.ContainsFunc(owners[1:], func(owner *node) bool { return owner.script() != "" })
	switch {
	case n.get("gravity_space_override").bits(0) != 0:
		return tag.Identity().Means(sketch.Helper("area with its own gravity"))
	case e.Harmless:
		return e.Means(meaning.Meaning{})
	case e.Label == "enemy" && tag.IsTimed() && !slices.ContainsFunc(owners[1:], (*node).isBody):
		m, _ = tag.Mover(m)
	case slices.ContainsFunc(owners[1:], (*node).isBody) && (!plain || m.Kind == level.OneWay || m.Kind == "" && m.Has(meaning.MayHelp)) && carried:
		return tag.Identity().Means(meaning.Meaning{}) // a sensor of a body that is listed itself
	case !plain || m.Kind == level.OneWay:
		return tag.Identity().Means(sketch.Helper("unrecognised area"))
	case isDeadly(tag, m) && tag.IsTimed():
		m, _ = tag.Mover(m)
	case m.Kind == level.Hazard && n.moves():
		m = meaning.Meaning{Flags: meaning.Unmodelled, Label: "moving hazard"}
	case m.Kind == level.Hazard && carried:
		m.Flags, m.Label = meaning.MayHelp, "hazard that a script may move"
	case n.moves() && (m.Kind == level.Ladder || m.Has(meaning.Goal)):
		m.Flags, m.Label = m.Flags|meaning.MayHelp, "moving area"
	}
	return e.Means(m)
}

// guessBody follows the physics wherever that is certain, and names only beyond it.
func (r *reader) guessBody(n *node, tag *sketch.Tag, side facing) sketch.Choice {
	e, scripted := clueFor(tag), r.isScripted(n)
	m, plain := e.Plain()
	blocks := n.get("collision_layer").bits(1)&r.mask != 0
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
	case n.moves() || drives && scripted:
		return tag.Identity().Means(sketch.Helper("moving body"))
	case loose:
		return tag.Identity().Means(sketch.Helper("loose body"))
	case m.Kind == level.Hazard || !blocks && plain && m.Kind != level.OneWay:
		return e.Means(m)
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
		c.Kind, c.Table, c.Key = level.OneWay, "property", "one_way"
	case e.Sense == sketch.Passable && scripted:
		c.Kind, c.Table, c.Key = level.OneWay, e.Table, e.Key
	}
	switch {
	case e.Sense == sketch.Springy:
		c.Flags, c.Label = meaning.MayHelp, e.Label
	case n.get("constant_linear_velocity").vector(0, 0) != level.Point{} || n.get("constant_angular_velocity").number(0) != 0:
		c.Flags, c.Label = meaning.MayHelp, "conveyor"
	case scripted:
		c.Flags, c.Label = meaning.MayHelp, "body that a script may change"
	}
	return c
}

// addMarker records a node with no shapes that may stand for something.
func (r *reader) addMarker(n *node) error {
	scripted, isMarker := n.script() != "", n.typeName == "Marker2D"
	isPlace := isMarker || n.typeName == "Node2D" && (scripted || len(n.scenes) > 0 || len(n.children) == 0)
	if n.typeName != "InstancePlaceholder" && (!isPlace || n.hasBodies || n.hasTiles || n.parent == nil || len(n.owners()) > 1) {
		return nil
	}
	tag := r.tagOf(n)
	e := tag.Evidence()
	m, _ := e.Plain()
	switch {
	case n.typeName == "InstancePlaceholder":
		tag.Guess = tag.Identity().Means(sketch.Helper("scene that a script loads"))
	case e.Sense == sketch.Spawn && e.Table != "property", e.Sense == sketch.Finish && isMarker, m.Has(meaning.MayHelp) && (scripted || isMarker):
		tag.Guess = e.Means(m)
	default:
		tag.Guess = tag.Identity().Means(meaning.Meaning{})
	}
	return r.finish(n, tag, nil)
}
