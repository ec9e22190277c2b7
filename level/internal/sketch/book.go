package sketch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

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
	tables := map[string]map[string]string{
		"id":       with.ID,
		"name":     with.Name,
		"tile":     with.Tile,
		"property": with.Property,
		"class":    with.Class,
		"layer":    with.Layer,
	}
	for table, entries := range tables {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			m, _ := meaning.Parse(entries[key]) // it was validated
			rule := Choice{Meaning: m, Table: table, Key: key, Rank: 4, fromRules: true}
			b.exact[rule.selector()] = rule
			b.unused[rule.selector()] = fmt.Sprintf("the rule for %s %q decides nothing", table, key)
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
		matches := func(s selector) bool { return glob(rule.selector().key, s.key) }
		if rule.Table == selectors[0].table && slices.ContainsFunc(selectors, matches) {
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
