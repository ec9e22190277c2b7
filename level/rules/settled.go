package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// Line returns one rule as a line that can stand at the top of any rules file. The table is empty for a key such as "start".
func Line(table, key, value string) string {
	if table == "" {
		return key + " = " + quote(value)
	}
	return "settled." + table + "." + quote(key) + " = " + quote(value)
}

// applySettled moves the settled lines into their tables.
func (r *Rules) applySettled() *level.Error {
	tables := map[string]*map[string]string{
		"char":     &r.Char,
		"id":       &r.ID,
		"name":     &r.Name,
		"tile":     &r.Tile,
		"property": &r.Property,
		"class":    &r.Class,
		"layer":    &r.Layer,
	}
	for _, name := range slices.Sorted(maps.Keys(r.Settled)) {
		lines := r.Settled[name]
		table := tables[strings.ToLower(name)]
		if table == nil {
			return &level.Error{
				Key:   "settled." + name,
				Cause: fmt.Sprintf("settled.%s is not a table of rules", name),
				Hint:  "use char, id, name, tile, property, class or layer",
			}
		}
		for _, key := range slices.Sorted(maps.Keys(lines)) {
			if _, err := meaning.Parse(lines[key]); err != nil {
				return &level.Error{Key: "settled." + name + "." + key, Cause: fmt.Sprintf("%s %q: %v", name, key, err), Hint: meaning.Hint}
			}
		}
		if table == &r.Char {
			r.Char = overChars(r.Char, lines)
		} else {
			*table = overKeys(*table, lines)
		}
	}
	r.Settled = nil
	return nil
}

// overKeys returns some rules, with others put over those that have their keys in any letter case.
func overKeys(under, over map[string]string) map[string]string {
	replaced := map[string]bool{}
	for key := range over {
		replaced[strings.ToLower(key)] = true
	}
	merged := maps.Clone(over)
	for key, text := range under {
		if !replaced[strings.ToLower(key)] {
			merged[key] = text
		}
	}
	return merged
}
