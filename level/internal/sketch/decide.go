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
		add("tile", t.Tile, t.Tile[strings.LastIndexByte(t.Tile, ':')+1:])
	}
	for _, p := range t.Properties {
		if add("property", p.Name+"="+p.Value); !p.isOff() {
			add("property", p.Name)
		}
	}
	add("class", t.Classes...)
	for group := t.Layer.Path; ; group = group[:strings.LastIndexByte(group, '/')] {
		if add("layer", group, path.Base(group)); !strings.Contains(group, "/") {
			return
		}
	}
}

// A book holds the user's rules.
type book struct {
	exact map[selector]Choice
	// patterns are the rules with wildcards, the longest first.
	patterns []Choice
	unused   map[selector]string
}

func newBook(with *rules.Rules) (*book, error) {
	if err := with.Validate(); err != nil {
		return nil, err
	}
	b := &book{exact: map[selector]Choice{}, unused: map[selector]string{}}
	for table, entries := range map[string]map[string]string{"id": with.ID, "name": with.Name, "tile": with.Tile, "property": with.Property, "class": with.Class, "layer": with.Layer} {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			m, _ := meaning.Parse(entries[key]) // it was validated
			rule := Choice{Meaning: m, Table: table, Key: key, Rank: 4, fromRules: true}
			b.exact[rule.selector()], b.unused[rule.selector()] = rule, fmt.Sprintf("the rule for %s %q decides nothing", table, key)
			if strings.Contains(key, "*") {
				b.patterns = append(b.patterns, rule)
			}
		}
	}
	slices.SortFunc(b.patterns, func(a, b Choice) int { return cmp.Or(len(b.Key)-len(a.Key), strings.Compare(a.Key, b.Key)) })
	return b, nil
}

// decide returns what the strongest rule makes of a thing, or else the guess.
func (b *book) decide(t *Tag) Choice {
	selectors := t.selectors()
	for len(selectors) > 0 {
		n := 1
		for n < len(selectors) && selectors[n].table == selectors[0].table {
			n++
		}
		if rule, found := b.match(selectors[:n]); found {
			delete(b.unused, rule.selector())
			t.ruled = true
			return t.under(rule)
		}
		selectors = selectors[n:]
	}
	return t.Guess
}

// match finds a rule for selectors of one table.
func (b *book) match(selectors []selector) (Choice, bool) {
	for _, s := range selectors {
		if rule, found := b.exact[s]; found {
			return rule, true
		}
	}
	for _, rule := range b.patterns {
		if rule.Table == selectors[0].table && slices.ContainsFunc(selectors, func(s selector) bool { return glob(rule.selector().key, s.key) }) {
			return rule, true
		}
	}
	return Choice{}, false
}

// glob matches text against a pattern that has at least one star. Unlike
// [path.Match] it gives no meaning to brackets or slashes, which names hold.
func glob(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	text, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		var found bool
		_, text, found = strings.Cut(text, part)
		ok = ok && found
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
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
	switch {
	case rule.Ignored() && rule.Size.X > 0 && guess.Ignored():
		return guess
	case rule.Ignored() && rule.Size.X > 0:
		size := rule.Size
		rule.Meaning, rule.Rank = guess.Meaning, guess.Rank
		rule.Size = size
	case rule.Table == "layer" && rule.Kind == level.Solid && (guess.Table != "layer" || guess.Bare) && !strings.HasPrefix(guess.Label, unrecognised):
		return guess // a solid layer still has its spikes and its one-way tiles
	case rule.Meaning == guess.Meaning:
		rule.Exact, rule.Rank = guess.Exact, guess.Rank
	}
	return rule
}

// realisable leaves out of the model a shape that is only a point, because the game's code gives it its size.
func (t *Tag) realisable(c Choice) Choice {
	if c = t.complete(c); t.Form != Spot || c.Size.X > 0 {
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
	s.beWary()
	for _, t := range s.tags {
		t.acts = t.Route != nil && !t.Route.Bodiless || slices.ContainsFunc(t.Properties, Property.acts)
		guess, err := t.promoted()
		t.Guess = t.furnished(guess)
		t.chosen = b.decide(t)
		if fault, found := errors.AsType[*level.Error](cmp.Or(err, t.checkFigures())); found {
			fault.Cause = s.originOf(t) + ": " + fault.Cause
			return nil, fault
		}
		t.chosen = t.realisable(t.chosen)
	}
	return &rules.Reading{Guesses: s.account(), Notes: append(slices.Sorted(maps.Values(b.unused)), s.Notes...)}, nil
}

func (s *Sketch) originOf(t *Tag) string {
	if i := slices.IndexFunc(s.Objects, func(o Object) bool { return o.Tag == t }); i >= 0 {
		return s.Objects[i].Origin
	}
	return fmt.Sprintf("tile %s on layer %q", t.Tile, t.Layer.Path)
}

// account groups the things that were taken for the same thing for the same reason.
func (s *Sketch) account() []rules.Guess {
	type group struct {
		Choice
		cells, objects int
		partial        bool
		doubtful       bool
	}
	var groups []*group
	bySelector := map[selector][]*group{}
	for _, t := range s.tags {
		c := t.chosen
		if c.Exact && (c.Kind != "" || t.Guess.Kind == "") { // one line for the class, whatever the looks and switches
			c.Label, c.Flags = "", c.Flags&^(meaning.Ceiling|meaning.Harmful|meaning.Required)
		}
		siblings := bySelector[c.selector()]
		i := slices.IndexFunc(siblings, func(g *group) bool { return g.Meaning == c.Meaning && g.Bare == c.Bare })
		if i < 0 {
			i, siblings = len(siblings), append(siblings, &group{Choice: c, partial: !c.fromRules && strings.Contains(c.Key, "*")})
			bySelector[c.selector()], groups = siblings, append(groups, siblings[i])
		}
		siblings[i].doubtful = siblings[i].doubtful || t.doubtful && !c.fromRules
		if t.Form == Cell {
			siblings[i].cells += t.count
		} else {
			siblings[i].objects += t.count
		}
	}
	for _, t := range s.tags {
		for _, selector := range t.selectors() {
			for _, g := range bySelector[selector] {
				g.partial = g.partial || t.realisable(t.under(g.Choice)).Meaning != t.chosen.Meaning
			}
		}
	}
	guesses := make([]rules.Guess, len(groups))
	for i, g := range groups {
		what := strings.Join(slices.Concat(counted(g.cells, "tile"), counted(g.objects, "object")), " and ")
		if g.Bare {
			what += " with no collision shape"
		}
		guesses[i] = rules.Guess{Table: g.Table, Key: g.Key, Meaning: g.String(), What: what, FromRules: g.fromRules, Partial: g.partial, Doubtful: g.doubtful}
	}
	return guesses
}

func counted(n int, noun string) []string {
	switch n {
	case 0:
		return nil
	case 1:
		return []string{"1 " + noun}
	}
	return []string{fmt.Sprintf("%d %ss", n, noun)}
}
