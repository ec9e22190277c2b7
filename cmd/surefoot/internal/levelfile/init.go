package levelfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"unicode"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// WriteRules writes what a level's things were taken for as a rules file to edit, with all
// of the rules that it was read by. It works even on a level that cannot be opened for want of rules.
func (o *Opener) WriteRules(w io.Writer, path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	var guesses []rules.Guess
	base := o.options.Rules
	switch formatOf(path, text) {
	case own:
		return &level.Error{File: path, Cause: "is not a hand-made level, so it needs no rules", Hint: "give a text level, or a file of Tiled, LDtk or Godot"}
	case drawing:
		base = cmp.Or(base, "plain")
		if guesses, err = o.guessCharacters(string(text)); err != nil {
			return err
		}
	default:
		file, err := o.Open(path)
		if err != nil && len(file.Guesses) == 0 {
			return err
		}
		guesses = file.Guesses
	}
	if o.rulesFile != "" {
		if guesses, err = withRules(guesses, o.rules); err != nil {
			return err
		}
	} else if base != "" {
		if _, err := fmt.Fprintf(w, "base = %q\n\n", base); err != nil {
			return err
		}
	}
	return rules.Write(w, guesses)
}

func (o *Opener) guessCharacters(text string) ([]rules.Guess, error) {
	known, err := o.rules.Characters()
	if err != nil {
		return nil, err
	}
	counts := map[rune]int{}
	meanings := map[rune]string{}
	for _, c := range text {
		if !unicode.IsControl(c) {
			counts[c]++
		}
	}
	for chars, meaning := range known {
		for _, c := range chars {
			meanings[c] = meaning
		}
	}
	var guesses []rules.Guess
	for _, c := range slices.Sorted(maps.Keys(counts)) {
		guesses = append(guesses, rules.Guess{
			Table: "char",
			Key:   string(c),
			// Until someone says what it is, it must not lead to a refutation.
			Meaning:   cmp.Or(meanings[c], "may_help: unknown"),
			What:      fmt.Sprintf("%d in the file", counts[c]),
			FromRules: meanings[c] != "" && len(o.rules.Char) > 0,
		})
	}
	return guesses, nil
}

// withRules puts the user's own rules, as they were given, in the place of what they decided. Those that
// decided nothing stay too, since one file often serves many levels.
func withRules(guesses []rules.Guess, r rules.Rules) ([]rules.Guess, error) {
	r.Base = "" // what it holds is in the other fields by now
	text, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	var fields map[string]any
	if err := json.Unmarshal(text, &fields); err != nil {
		return nil, err
	}
	var given []rules.Guess
	setting := func(key string, value any) {
		if value != nil && value != "" && value != 0.0 {
			// For numbers, text and lists of text, JSON is also TOML.
			text, _ := json.Marshal(value) // it came from JSON
			given = append(given, rules.Guess{Table: "level", Key: key, Meaning: string(text), What: "your rules", FromRules: true})
		}
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		table, isTable := fields[field].(map[string]any)
		if !isTable {
			setting(field, fields[field])
		}
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if field == "edges" || field == "health" || field == "fatigue" {
				setting(field+"."+key, table[key])
			} else {
				given = append(given, rules.Guess{Table: field, Key: key, Meaning: fmt.Sprint(table[key]), What: "from your rules", FromRules: true})
			}
		}
	}
	return append(given, slices.DeleteFunc(guesses, func(g rules.Guess) bool { return g.FromRules })...), nil
}
