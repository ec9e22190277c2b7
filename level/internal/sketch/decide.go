package sketch

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// A selector is the left side of a rule, with its key in lower case.
type selector struct{ table, key string }

func (c Choice) selector() selector { return selector{c.Table, strings.ToLower(c.Key)} }

// selectors lists the rules without wildcards that would match the thing, the strongest first.
func (t *Tag) selectors() []selector {
	var list []selector
	t.eachKey(func(table, key string) { list = append(list, selector{table, strings.ToLower(key)}) })
	return list
}

// keys is selectors, as the file spells them.
func (t *Tag) keys() []Choice {
	var list []Choice
	t.eachKey(func(table, key string) { list = append(list, Choice{Table: table, Key: key}) })
	return list
}

func (t *Tag) eachKey(visit func(table, key string)) {
	add := func(table string, keys ...string) {
		for _, key := range keys {
			visit(table, key)
		}
	}
	add("id", t.IDs...)
	add("name", t.Names...)
	if t.Tile != "" {
		number := t.Tile[strings.LastIndexByte(t.Tile, ':')+1:]
		add("tile", t.Tile, number)
	}
	for _, p := range t.Properties {
		add("property", p.Name+"="+p.Value)
		if !p.isOff() {
			add("property", p.Name)
		}
	}
	add("class", t.Classes...)
	group := t.Layer.Path
	for {
		add("layer", group, path.Base(group))
		slash := strings.LastIndexByte(group, '/')
		if slash < 0 {
			return
		}
		group = group[:slash]
	}
}

// under returns what a rule makes of the thing. One that gives only a size keeps the guess, which is already furnished.
func (t *Tag) under(rule Choice) Choice { return overrule(t.Guess, t.furnished(rule)) }

// reason returns why the thing means what it does. A rule that only repeats the guess is not the reason, and changes nothing.
func (t *Tag) reason() Choice {
	if t.realisable(t.Guess).Meaning == t.chosen.Meaning {
		return t.Guess
	}
	return t.chosen
}

// overrule returns what a rule makes of a guess.
func overrule(guess, rule Choice) Choice {
	givesOnlySize := rule.Ignored() && rule.Size.X > 0
	makesLayerSolid := rule.Table == "layer" && rule.Kind == level.Solid
	hasOwnReason := (guess.Table != "layer" || guess.Bare) && !strings.HasPrefix(guess.Label, unrecognised)
	switch {
	case givesOnlySize && guess.Ignored():
		return guess
	case givesOnlySize:
		size := rule.Size
		rule.Meaning = guess.Meaning
		rule.Rank = guess.Rank
		rule.Size = size
	case makesLayerSolid && hasOwnReason:
		return guess // a solid layer still has its spikes and its one-way tiles
	case rule.Meaning == guess.Meaning:
		rule.Exact = guess.Exact
		rule.Rank = guess.Rank
	}
	return rule
}

// realisable leaves out of the model a shape that is only a point, because the game's code gives it its size.
func (t *Tag) realisable(c Choice) Choice {
	c = t.complete(c)
	if t.Form != Spot || c.Size.X > 0 {
		return c
	}
	switch c.Kind {
	case level.Hazard:
		c.Meaning = meaning.Meaning{Flags: meaning.Unmodelled | c.Flags&meaning.MayHelp, Label: "hazard with no size"}
	case level.Solid, level.OneWay, level.Ladder:
		c.Meaning = Helper("platform with no size")
	case level.Door, level.Zone:
		c.Meaning = Helper(string(c.Kind) + " with no size")
	}
	return c
}

// decide gives every tag its meaning, and returns the account of them.
func (s *Sketch) decide(with *rules.Rules) (*rules.Reading, error) {
	b, err := newBook(with)
	if err != nil {
		return nil, err
	}
	s.beWary(s.hasHealth(with))
	for _, t := range s.tags {
		t.acts = t.followsRoute() || slices.ContainsFunc(t.Properties, Property.acts)
		guess, err := t.promoted()
		t.Guess = t.furnished(guess)
		t.chosen = b.decide(t)
		err = cmp.Or(err, t.checkFigures())
		if fault, found := errors.AsType[*level.Error](err); found {
			fault.Cause = s.originOf(t) + ": " + fault.Cause
			return nil, fault
		}
		t.chosen = t.realisable(t.chosen)
	}
	unusedRules := slices.Sorted(maps.Values(b.unused))
	return &rules.Reading{Guesses: s.account(), Notes: append(unusedRules, s.Notes...)}, nil
}

func (s *Sketch) originOf(t *Tag) string {
	if i := slices.IndexFunc(s.Objects, func(o Object) bool { return o.Tag == t }); i >= 0 {
		return s.Objects[i].Origin
	}
	return fmt.Sprintf("tile %s on layer %q", t.Tile, t.Layer.Path)
}
