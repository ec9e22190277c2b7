package sketch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// ruleFor returns lines of a rules file that give some things a meaning, and as far as possible no others.
func (s *Sketch) ruleFor(tags []*Tag, text string) string {
	lines, _ := s.linesFor(tags, text)
	return strings.Join(lines, "\n")
}

// linesFor is ruleFor. It reports whether the lines leave all other things as they are.
func (s *Sketch) linesFor(tags []*Tag, text string) (lines []string, exact bool) {
	const mostLines = 20
	wanted := map[*Tag]bool{}
	covered := map[*Tag]bool{}
	for _, t := range tags {
		wanted[t] = true
	}
	exact = true
	for _, t := range tags {
		if covered[t] {
			continue
		}
		if len(lines) == mostLines {
			return lines, false
		}
		choice, found := s.singleOut(t, func(other *Tag) bool { return wanted[other] })
		exact = exact && found
		lines = append(lines, rules.Line(choice.Table, choice.Key, text))
		for _, other := range s.selected(choice.selector()) {
			covered[other] = true
		}
	}
	return lines, exact
}

// singleOut returns the plainest rule that selects a thing, and only others that may go with it.
// If there is none, it returns one that selects more.
func (s *Sketch) singleOut(t *Tag, goesWith func(*Tag) bool) (Choice, bool) {
	selectsOthers := func(c Choice) bool {
		return slices.ContainsFunc(s.selected(c.selector()), func(other *Tag) bool { return !goesWith(other) })
	}
	// The user has a line to change, unless that is about other things too. Then only a name or an id is sure to beat it.
	ruled := t.chosen.fromRules
	if ruled && (!selectsOthers(t.chosen) || len(t.Names)+len(t.IDs) == 0) {
		return t.chosen, false
	}
	candidates := slices.DeleteFunc(t.keys(), func(c Choice) bool {
		beatsAnyRule := c.Table == "name" || c.Table == "id"
		return c.Key == "" || (ruled && !beatsAnyRule)
	})
	order := []string{"class", "name", "layer", "property", "tile", "id"}
	slices.SortStableFunc(candidates, func(a, b Choice) int {
		return cmp.Compare(slices.Index(order, a.Table), slices.Index(order, b.Table))
	})
	reason := slices.IndexFunc(candidates, func(c Choice) bool { return c.selector() == t.chosen.selector() })
	if reason > 0 && t.chosen.Table != "property" {
		candidates = slices.Insert(candidates, 0, candidates[reason])
	}
	for _, c := range candidates {
		if !selectsOthers(c) {
			return c, true
		}
	}
	return t.Identity().Means(t.chosen.Meaning), false
}

// selected returns the tags in use that a rule with no wildcard matches.
func (s *Sketch) selected(by selector) []*Tag {
	if s.bySelector == nil {
		s.bySelector = map[selector][]*Tag{}
		for _, t := range s.tags {
			for _, one := range t.selectors() {
				if t.count > 0 {
					s.bySelector[one] = append(s.bySelector[one], t)
				}
			}
		}
	}
	return s.bySelector[by]
}

// ruleForUnmodelled returns the line that says of an unmodelled thing, and of its like, that there is no more to it than is modelled.
func (s *Sketch) ruleForUnmodelled(t *Tag) string {
	like := likeness{t.Identity().Table, t.Identity().Key, t.chosen.selector(), t.chosen.Meaning}
	if rule, known := s.settling[like]; known {
		return rule
	}
	choice, _ := s.singleOut(t, func(other *Tag) bool { return other.chosen.Meaning == t.chosen.Meaning })
	rule := rules.Line(choice.Table, choice.Key, t.chosen.Modelled().String())
	// A rule that selects this thing by less than its likeness may not select the next one.
	byReason := choice.selector() == like.reason
	byIdentity := choice.Table == like.table && choice.Key == like.key
	if byReason || byIdentity {
		if s.settling == nil {
			s.settling = map[likeness]string{}
		}
		s.settling[like] = rule
	}
	return rule
}

// A likeness is what unmodelled things share if one rule settles them.
type likeness struct {
	table, key string
	reason     selector
	meaning    meaning.Meaning
}
