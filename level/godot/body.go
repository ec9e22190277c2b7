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
	chain := []*node{n}
	top := 1
	for at := n; len(at.scenes) == 0 || at.typeName == "Area2D"; {
		at = at.parent
		if at == nil || at.parent == nil || at.hasTiles {
			break
		}
		chain = append(chain, at)
		if len(at.scenes) > 0 || at.script() != "" || at.isBody() {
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
		tag.Names = append(tag.Names, owner.name)
		tag.IDs = append(tag.IDs, owner.path)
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
		v := n.get(key)
		switch {
		case (!scripted && !isMetadata) || builtIn:
		case strings.HasPrefix(string(v), "NodePath(") && v.text() != "":
			p := sketch.Property{Name: name, Value: "?", Refers: true}
			if target := n.find(v.text()); target != nil {
				p.Value = target.path
			}
			list = append(list, p)
		case name == "surefoot" || (len(v) < 100 && !strings.ContainsAny(string(v), "([{")):
			list = append(list, sketch.Property{Name: name, Value: v.text()})
		}
	}
	return list
}

// finish completes a tag with the names that rules can use but that hold no clues, and records the object.
func (r *reader) finish(n *node, tag sketch.Tag, outlines []sketch.Outline) error {
	// A script may put the player at a marked start, wherever the scene has them.
	if r.player != nil && tag.Guess.Has(meaning.Start) && namesAStart(n.name) {
		tag.Guess.Rank = max(tag.Guess.Rank, rankOfPlayer)
	}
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

// rankOfPlayer is the rank among starts of the scene's own player.
const rankOfPlayer = 3

// namesAStart reports whether a name is that of a place where the player begins, as "PlayerSpawn" and "StartZone" are.
func namesAStart(name string) bool {
	squashed := sketch.Squash(name)
	return sketch.Suggests(name).Sense == sketch.Spawn && (strings.Contains(squashed, "spawn") || strings.Contains(squashed, "start"))
}

func (r *reader) addPlayer(n *node) error {
	hull, err := r.hullOf(n)
	if err != nil {
		return err
	}
	r.describePlayer(hull)
	tag := r.tagOf(n)
	tag.Guess = sketch.Choice{Meaning: meaning.Meaning{Flags: meaning.Start}, Table: "name", Key: n.name, Rank: rankOfPlayer}
	return r.finish(n, tag, hull)
}

// addBody records a body or an area, as one thing for each manner in which its shapes act.
func (r *reader) addBody(n *node) error {
	tag := r.tagOf(n)
	tag.Intangible = n.typeName == "Area2D" || r.contact.blocks(n.layer()) != surely
	tag.Moves = n.any(func(at *node) bool { return at.drive.unasked })
	if tag.Moves {
		r.followRoute(n, &tag)
	}
	off := n.isOff()
	// An animation may enable a shape.
	groups, err := r.shapesOf(n, func(shape *node) bool { return shape.get("disabled") != "true" || shape.moved })
	if err == nil && groups == nil {
		off = true
		groups, err = r.shapesOf(n, func(*node) bool { return true })
	}
	if err != nil {
		return err
	}
	if groups == nil {
		groups = []shapeGroup{{}}
	}
	for _, group := range groups {
		own := tag
		own.Guess = r.guessGroup(n, &tag, group, off)
		own.OneWayMargin = group.margin
		if tag.Route == nil {
			own.Passage = r.passageOf(n, group.outlines)
		}
		// An enemy may strike by distance alone.
		if r.isElsewhere(n) || (!r.contact.touches(n) && own.Guess.Label != "enemy") {
			own.Guess.Meaning = outOfTheWay(own.Guess.Meaning)
		}
		if group.side != everySide {
			own.Properties = append(slices.Clip(tag.Properties), sketch.Property{Name: "one_way", Value: "true"})
		}
		if err := r.finish(n, own, group.outlines); err != nil {
			return err
		}
	}
	return nil
}

// addMarker records a node with no shapes that may stand for something.
func (r *reader) addMarker(n *node) error {
	isPlaceholder := n.typeName == "InstancePlaceholder"
	if !isPlaceholder && !n.isOnlyAPlace() {
		return nil
	}
	isMarker := n.typeName == "Marker2D"
	tag := r.tagOf(n)
	e := tag.Evidence()
	m, _ := e.Plain()
	switch {
	case isPlaceholder:
		tag.Guess = tag.Identity().Means(sketch.Helper("scene that a script loads"))
	case e.Sense == sketch.Spawn && e.Table != "property",
		e.Sense == sketch.Finish && isMarker,
		m.Has(meaning.MayHelp) && (isMarker || n.script() != ""):
		tag.Guess = e.Means(m)
	default:
		tag.Guess = tag.Identity().Means(meaning.Meaning{})
	}
	return r.finish(n, tag, nil)
}

// isOnlyAPlace reports whether a node marks a spot, and is neither a group of things nor a part of one.
func (n *node) isOnlyAPlace() bool {
	if n.hasBodies || n.hasTiles || n.parent == nil {
		return false
	}
	isGroup := len(n.children) > 0 && n.script() == "" && len(n.scenes) == 0
	isPlace := n.typeName == "Marker2D" || (n.typeName == "Node2D" && !isGroup)
	owners := n.owners()
	// A marker in a thing belongs to it, as a cannon's spawn does, unless the thing is the start.
	marksTheStart := namesAStart(n.name) && namesAStart(owners[len(owners)-1].name)
	return isPlace && (len(owners) == 1 || marksTheStart)
}
