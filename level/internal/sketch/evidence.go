package sketch

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// Evidence is a clue, and where it was found.
type Evidence struct {
	Clue
	Table, Key string
}

var noEvidence = Evidence{Clue: Clue{Sense: Unknown}}

func (e *Evidence) weigh(clue Clue, table, key string) {
	if clue.Sense < e.Sense || (clue.Sense == e.Sense && clue.Rank > e.Rank) {
		*e = Evidence{clue, table, key}
	}
}

// Means returns the choice of a meaning for this reason.
func (e Evidence) Means(m meaning.Meaning) Choice {
	return Choice{Meaning: m, Table: e.Table, Key: e.Key, Rank: e.Rank}
}

// The labels of things that may be where the player comes in.
const (
	doorOrTrigger = "door or trigger"
	spawner       = "spawner"
)

// Helper returns the meaning of something that is left out of the model and might help the player.
func Helper(what string) meaning.Meaning { return meaning.Meaning{Flags: meaning.MayHelp, Label: what} }

// Plain returns the meaning of a clue that has the same one everywhere.
func (c Clue) Plain() (meaning.Meaning, bool) {
	m := meaning.Meaning{Label: c.Label}
	switch c.Sense {
	case Active, Springy:
		m.Flags = meaning.MayHelp
	case Deadly:
		m.Kind = level.Hazard
	case Climbable:
		m.Kind = level.Ladder
	case Passable:
		m.Kind = level.OneWay
	case Finish:
		m.Flags = meaning.Goal
	case Pickup:
		m.Kind = level.Item
	case Door:
		m = Helper(doorOrTrigger)
	case Spawn:
		m.Flags = meaning.Start
	default:
		return m, false
	}
	return m, true
}

func (p Property) isOn() bool {
	return slices.Contains([]string{"true", "1", "yes", ""}, strings.ToLower(p.Value))
}

func (p Property) isOff() bool {
	return slices.Contains([]string{"false", "0", "no", "none", "null"}, strings.ToLower(p.Value))
}

// saysKind reports whether the property's value says what the thing is.
func (p Property) saysKind() bool {
	return slices.Contains([]string{"type", "kind", "class", "tag", "body", "bodytype"}, Squash(p.Name))
}

// Evidence returns the strongest clue in the thing's own classes, names and properties.
func (t *Tag) Evidence() Evidence {
	best := noEvidence
	for _, class := range t.Classes {
		best.weigh(Suggests(class), "class", class)
	}
	for _, name := range t.Names {
		best.weigh(Suggests(name), "name", name)
	}
	if best.Sense == mainLayer {
		best = noEvidence
	}
	if best.Rank < 2 { // a player's properties say what it can do, not what it is
		e := evidenceIn(t.Properties)
		best.weigh(e.Clue, e.Table, e.Key)
	}
	_, leadsToAnotherLevel := find(t.Properties, "to", "map", "level", "scene", "next", "nextlevel", "nextmap", "nextscene",
		"targetmap", "targetlevel", "targetscene", "destinationmap")
	if best.Sense == Door && leadsToAnotherLevel {
		best.Sense = Finish
	}
	return best
}

func evidenceIn(properties []Property) Evidence {
	best := noEvidence
	for _, p := range properties {
		clue := Suggests(p.Name)
		key := p.Name
		name := Squash(p.Name)
		switch {
		case p.isOff() || p.Refers:
			continue
		case name == "floating" && p.isOn(): // Solar2D's word
			clue.Sense = Passable
		case p.isOn():
		case clue.Sense == Blocking || p.saysKind():
			clue = Suggests(p.Value)
			key = p.Name + "=" + p.Value
			if strings.EqualFold(p.Value, "static") {
				clue.Sense = Blocking
			}
		case clue.Sense != Springy: // a number such as "bounce" is the only kind that says what a thing is
			continue
		}
		saysNothing := clue.Sense == Unknown || clue.Sense == mainLayer || (clue.Sense == Scenery && !clue.hollow)
		if !saysNothing {
			best.weigh(clue, "property", key)
		}
	}
	return best
}

// denial returns the property that says that a thing is not solid.
func denial(properties []Property) (Evidence, bool) {
	for _, p := range properties {
		if p.isOff() && Suggests(p.Name).Sense == Blocking {
			return Evidence{Table: "property", Key: p.Name + "=" + p.Value}, true
		}
	}
	return noEvidence, false
}

// find returns the first property that is set and has one of the squashed names.
func find(properties []Property, names ...string) (Property, bool) {
	for _, p := range properties {
		if !p.isOff() && p.Value != "" && slices.Contains(names, Squash(p.Name)) {
			return p, true
		}
	}
	return Property{}, false
}

// Evidence returns the clue in the layer's properties, or else in its class, its name or the nearest group's name.
func (l *Layer) Evidence() Evidence {
	clue := evidenceIn(l.Properties).Clue
	_, denied := denial(l.Properties)
	if denied && clue.Sense == Unknown {
		clue.Sense = Scenery
	}
	for _, name := range slices.Backward(append(strings.Split(l.Path, "/"), l.Class)) {
		named := Suggests(name)
		// A layer of spikes may be marked as colliding too.
		if clue.Sense == Unknown || (clue.Sense == Blocking && named.Sense < Platform) {
			clue = named
		}
	}
	return Evidence{clue, "layer", l.Path}
}

// Identity returns the rule that best picks out the thing: its class, its name, or else its layer.
func (t *Tag) Identity() Evidence {
	switch {
	case len(t.Classes) > 0:
		return Evidence{Table: "class", Key: t.Classes[0]}
	case len(t.Names) > 0:
		return Evidence{Table: "name", Key: t.Names[0]}
	}
	return Evidence{Table: "layer", Key: t.Layer.Path}
}

// exact returns the choice for an object whose class is one of Surefoot's own words.
func (t *Tag) exact() (Choice, bool) {
	if t.Form == Cell || !t.hasOurClass() || evidenceIn(t.Properties).Sense < Platform {
		return Choice{}, false
	}
	text := t.Classes[0]
	for _, flag := range [...]string{"ceiling", "harmful", "required"} {
		p, found := find(t.Properties, flag)
		if !found || !p.isOn() {
			continue
		}
		if _, err := meaning.Parse(text + " " + flag); err == nil {
			text += " " + flag
		}
	}
	m, err := meaning.Parse(text)
	switch {
	case m.Kind == level.Item && t.hasEffect(false):
		m.Flags |= meaning.PowerUp
	case m.CanMove() && t.saysItMoves():
		m.Flags |= meaning.Moving
	}
	look := slices.IndexFunc(t.Properties, func(p Property) bool { return p.Name == "look" })
	if look >= 0 {
		m.Label = t.Properties[look].Value
	} else if m.Has(unmodelled) && len(t.Names) > 0 {
		m.Label = t.Names[0]
	}
	return Choice{Meaning: m, Table: "class", Key: t.Classes[0], Rank: 3, Exact: true}, err == nil
}

// withLook gives ground the look of an exported tile, and what its layer says of that.
func (t *Tag) withLook(c Choice) Choice {
	own, hasLook := find(t.Properties, "look")
	if t.Form != Cell || !hasLook || !t.hasOurClass() || !isGround(c.Kind) || c.Flags != 0 {
		return c
	}
	c.Label = own.Value
	if i := slices.IndexFunc(t.Layer.Properties, func(p Property) bool { return p.Name == "look" }); i >= 0 {
		c.Label = t.Layer.Properties[i].Value
	}
	if p, found := find(t.Layer.Properties, "ceiling"); found && p.isOn() && c.Kind == level.Solid {
		c.Flags |= meaning.Ceiling
	}
	return c
}

// hasOurClass reports whether the thing's first class is one of Surefoot's own words.
func (t *Tag) hasOurClass() bool {
	if len(t.Classes) == 0 {
		return false
	}
	switch t.Classes[0] {
	case "solid", "one_way", "hazard", "ladder", "target", "item", "start", "goal", "unmodelled", "may_help":
		return true
	// Games have doors and zones of their own, which do other things.
	case "door":
		_, hasLock := t.lock()
		return hasLock
	case "zone":
		return t.hasEffect(false)
	}
	return false
}

func (t *Tag) saysItMoves() bool {
	return t.followsRoute() || t.spells(meaning.MoveX, meaning.MoveY, false) || t.spells(meaning.Period, meaning.Period, false)
}

// Inherit appends to a thing's own properties those of base that they do not replace.
func Inherit(own, base []Property) []Property {
	if len(own) == 0 {
		return base
	}
	replaced := make(map[string]bool, len(own))
	for _, p := range own {
		replaced[p.Name] = true
	}
	for _, p := range base {
		if !replaced[p.Name] {
			own = append(own, p)
		}
	}
	return own
}
