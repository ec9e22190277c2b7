package sketch

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// The labels of things whose names say nothing.
const (
	unrecognised       = "unrecognised"
	unrecognisedTiles  = unrecognised + " tiles"
	unrecognisedObject = unrecognised + " object"
	mayBePassable      = "ground that may be passable"
)

// harmfulGround is what a thing is taken for that may be ground or may kill. No proof touches it, and a sweep stands on it.
func harmfulGround(kind level.Kind) meaning.Meaning {
	return meaning.Meaning{Kind: kind, Flags: meaning.Unmodelled | meaning.Avoid, Label: "ground that may harm"}
}

// beWary takes back the guesses that a proof could go wrong on, in every format.
func (s *Sketch) beWary(hasHealth bool) {
	for _, t := range s.tags {
		t.Layer.hasGround = t.Layer.hasGround || isGround(t.Guess.Kind)
	}
	for _, t := range s.tags {
		if !t.Guess.Exact {
			t.Guess.Meaning = t.warily(hasHealth)
		}
	}
	lowest := s.lowestGroundTiles()
	for _, o := range s.Objects {
		t := o.Tag
		box := Bounds(o.Outlines...)
		size := max(box.X1-box.X0, box.Y1-box.Y0)
		byLayer := t.Guess.Table == "layer"
		isBarePicture := t.Form == Picture && !t.Shaped
		switch {
		// A floor that is drawn under the lowest tiles, and not between them as a bridge is, is there to catch a player who falls.
		case t.Guess.terrain && t.Guess.Meaning == solid && s.runsUnder(box, lowest):
			t.Guess.Meaning = harmfulGround(level.Solid)
		// A place to respawn at is no larger than a player. A region of that name sends them back.
		case t.Guess.Ignored() && !byLayer && hasWord(t.Guess.Key, "respawn") && size > 3*s.tileSide():
			t.Guess.Meaning = Helper(unrecognisedObject)
		// A nameless picture that is far larger than a creature is a backdrop.
		case isBarePicture && byLayer && t.Guess.Label == unrecognisedObject && size > 4*s.tileSide():
			t.Guess.Meaning = ignored
		}
	}
	pictures := slices.DeleteFunc(slices.Clone(s.tags), func(t *Tag) bool { return t.count == 0 || !t.isUnrecognisedPicture() })
	for _, t := range s.paintedOnGround(byLayer(pictures)) {
		t.Guess.Flags |= meaning.Harmless
	}
}

// warily returns the guess, unless the thing's names also say that it may do more.
func (t *Tag) warily(hasHealth bool) meaning.Meaning {
	m := t.Guess.Meaning
	isStillHazard := m.Kind == level.Hazard && m.Flags == 0 && t.Route == nil
	switch {
	case m.Has(meaning.Moving):
	case isGround(m.Kind) && m.Has(meaning.MayHelp) && slices.Contains(throwsOrDrops, m.Label):
		m.Flags |= meaning.Avoid
	case isGround(m.Kind) && t.saysHarm():
		harmful := harmfulGround(m.Kind)
		harmful.Flags |= m.Flags & meaning.MayHelp
		return harmful
	case isStillHazard && !t.Intangible && namesGround(t.Guess.Key):
		return harmfulGround(level.Solid)
	case m.Kind == level.Solid && m.Flags == 0 && hasWord(t.Guess.Key, notForEveryone...):
		m.Flags = meaning.MayHelp
		m.Label = mayBePassable
	case isStillHazard && t.Form != Spot && !t.saysItRoams():
		return t.warilyOfHazard(m)
	case t.mayBeACreature():
		return Helper(unrecognisedObject)
	case m.Kind == level.Item && m.Flags == 0 && t.mayGiveAMove():
		m.Flags = meaning.MayHelp
		m.Label = "item that may be a power-up"
	case m.Kind == level.Item && m.Flags == 0 && hasHealth && t.mayHeal():
		m.Flags = meaning.MayHelp
		m.Label = "item that may heal"
	case m.InTheWay() && t.isDecoration():
		m.Flags |= meaning.Harmless
	}
	return m
}

// warilyOfHazard returns the guess, unless the hazard may be only a picture, or be safe at times.
func (t *Tag) warilyOfHazard(m meaning.Meaning) meaning.Meaning {
	isTimed := slices.ContainsFunc(t.Properties, func(p Property) bool {
		return !p.isOff() && hasWord(p.Name, "interval", "time", "timer", "delay", "duration", "cycle", "cooldown")
	})
	if isTimed {
		m.Flags = meaning.MayHelp
		m.Label = "hazard that may be safe at times"
	} else if t.Layer.isDecoration() {
		return meaning.Meaning{Flags: meaning.Unmodelled, Label: "hazard on a layer of scenery"}
	}
	return m
}

// mayBeACreature reports whether an object that was taken for scenery, or for an item by its layer alone, has the figures or the name of something that fights.
func (t *Tag) mayBeACreature() bool {
	if t.Form == Cell || (t.Intangible && t.Guess.Kind == "") {
		return false
	}
	byLayer := t.Guess.Table == "layer" && !t.Layer.Backdrop
	ignoredAsScenery := t.Guess.Ignored() && (byLayer || Suggests(t.Guess.Key).Sense == Scenery)
	isScenery := ignoredAsScenery || t.Guess.Has(meaning.Harmless)
	isItem := t.Guess.Kind == level.Item
	isItemByLayer := isItem && byLayer
	if !isScenery && !isItemByLayer {
		return false
	}
	fights := slices.ContainsFunc(t.Properties, func(p Property) bool {
		return !p.isOff() && hasWord(p.Name, "damage", "dmg", "attack", "hp")
	})
	return fights || (isItem && namesHarm(t.Identity().Key))
}

// mayGiveAMove reports whether an item has a word that is not known, as a "DoubleJumpPickup" has, or an item called "Jetpack".
func (t *Tag) mayGiveAMove() bool {
	_, heals := find(t.Properties, "heals", "restores")
	if heals || t.hasEffect(false) || t.hasWord("key", "coin", "coins") {
		return false
	}
	names := slices.Concat(atMost(1, t.Names), atMost(1, t.Classes))
	for _, p := range t.Properties {
		if p.saysKind() {
			names = append(names, p.Value)
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return !isPlainName(name) })
}

// mayHeal reports whether an item is called a heart, and does not say by how much it heals.
func (t *Tag) mayHeal() bool {
	_, says := find(t.Properties, "heals")
	return !says && (hasWord(t.Guess.Key, "heart", "hearts") || t.hasWord("heart", "hearts"))
}

// isDecoration reports whether something that is not modelled is named like a backdrop, or is a harmless sort of thing on a layer of them.
func (t *Tag) isDecoration() bool {
	label := t.Guess.Label
	isTrigger := label == doorOrTrigger && !t.hasWord("door", "gate", "portal")
	if namesBackdrop(t.Guess.Key) && (isTrigger || strings.HasPrefix(label, unrecognised)) {
		return true
	}
	return t.Layer.isDecoration() && slices.Contains([]string{"loose body", "water", "rope", doorOrTrigger}, label)
}

// saysHarm reports whether something that was taken for ground has a name or a property that speaks of harm.
func (t *Tag) saysHarm() bool {
	// Beyond its first, a Godot node's names are those of the nodes above it.
	names := slices.Concat(atMost(1, t.Names), t.Classes)
	for _, p := range t.Properties {
		switch {
		case p.isOff() || p.Refers || p.Value == "0.0":
		case p.saysKind():
			names = append(names, p.Value)
		default:
			names = append(names, p.Name)
		}
	}
	if t.Guess.Table == "layer" && namesGround(t.Layer.name()) {
		names = append(names, t.Layer.name())
	}
	return slices.ContainsFunc(names, namesHarm)
}

func (t *Tag) isUnrecognisedPicture() bool {
	isBarePicture := t.Form == Cell && !t.Layer.Logical && !t.Shaped
	byLayerAlone := t.Guess.Label == unrecognisedTiles && t.Guess.Table == "layer"
	return isBarePicture && byLayerAlone && !namesHarm(t.Layer.name())
}

func (l *Layer) isDecoration() bool { return !l.hasGround && namesDecoration(l.name()) }
