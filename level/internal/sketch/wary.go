package sketch

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// The labels of things whose names say nothing.
const (
	unrecognised       = "unrecognised"
	unrecognisedTiles  = unrecognised + " tiles"
	unrecognisedObject = unrecognised + " object"
)

// harmfulGround is what a thing is taken for that may be ground or may kill. No proof touches it, and a sweep stands on it.
func harmfulGround(kind level.Kind) meaning.Meaning {
	return meaning.Meaning{Kind: kind, Flags: meaning.Unmodelled | meaning.Avoid, Label: "ground that may harm"}
}

// beWary takes back the guesses that a proof could go wrong on, in every format.
func (s *Sketch) beWary() {
	for _, t := range s.tags {
		if !t.Guess.Exact {
			t.Guess.Meaning = t.warily()
		}
	}
	lowestTile := math.Inf(-1)
	s.eachCell(func(middle level.Point, t *Tag) {
		if isGround(t.Guess.Kind) {
			lowestTile = max(lowestTile, middle.Y)
		}
	})
	for _, o := range s.Objects {
		t, box := o.Tag, Bounds(o.Outlines...)
		switch {
		// A floor that is drawn under all the tiles is there to catch a player who falls.
		case t.Guess.terrain && t.Guess.Meaning == solid && box.Y0 > lowestTile && !math.IsInf(lowestTile, -1):
			t.Guess.Meaning = harmfulGround(level.Solid)
		// A place to respawn at is no larger than a player. A region of that name sends them back.
		case t.Guess.Ignored() && t.Guess.Table != "layer" && hasWord(t.Guess.Key, "respawn") && max(box.X1-box.X0, box.Y1-box.Y0) > 3*s.tileSide():
			t.Guess.Meaning = Helper(unrecognisedObject)
		// A nameless picture that is far larger than a creature is a backdrop.
		case t.Form == Picture && !t.Shaped && t.Guess.Table == "layer" && t.Guess.Label == unrecognisedObject && max(box.X1-box.X0, box.Y1-box.Y0) > 4*s.tileSide():
			t.Guess.Meaning = ignored
		}
	}
	pictures := slices.DeleteFunc(slices.Clone(s.tags), func(t *Tag) bool { return t.count == 0 || !t.isUnrecognisedPicture() })
	for _, t := range s.paintedOnGround(byLayer(pictures)) {
		t.Guess.Flags |= meaning.Harmless
	}
}

// warily returns the guess, unless the thing's names also say that it may do more.
func (t *Tag) warily() meaning.Meaning {
	m := t.Guess.Meaning
	switch {
	case m.Has(meaning.Moving):
	case isGround(m.Kind) && m.Has(meaning.MayHelp) && slices.Contains(throwsOrDrops, m.Label):
		m.Flags |= meaning.Avoid
	case isGround(m.Kind) && t.saysHarm():
		harmful := harmfulGround(m.Kind)
		harmful.Flags |= m.Flags & meaning.MayHelp
		return harmful
	case m.Kind == level.Hazard && m.Flags == 0 && !t.Intangible && t.Route == nil && namesGround(t.Guess.Key):
		return harmfulGround(level.Solid)
	}
	return m
}

// saysHarm reports whether something that was taken for ground has a name or a property that speaks of harm.
func (t *Tag) saysHarm() bool {
	// Beyond its first, a Godot node's names are those of the nodes above it.
	names := slices.Concat(t.Names[:min(len(t.Names), 1)], t.Classes)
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
	return t.Form == Cell && !t.Layer.Logical && !t.Shaped && t.Guess.Label == unrecognisedTiles && t.Guess.Table == "layer" &&
		!namesHarm(t.Layer.name())
}
