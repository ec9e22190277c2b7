package levelfile

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// WriteRules writes what a level's things were taken for as a rules file to
// edit. It works even on a level that cannot be opened for want of rules.
func (o *Opener) WriteRules(w io.Writer, path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	switch formatOf(path, text) {
	case own:
		return &level.Error{File: path, Cause: "is not a hand-made level, so it needs no rules", Hint: "give a text level, or a file of Tiled, LDtk or Godot"}
	case drawing:
		if o.rulesFile == "" {
			if _, err := fmt.Fprintf(w, "base = %q\n\n", cmp.Or(o.options.Rules, "plain")); err != nil {
				return err
			}
		}
		return rules.Write(w, o.guessCharacters(string(text)))
	}
	file, err := o.Open(path)
	if err != nil && len(file.Guesses) == 0 {
		return err
	}
	return rules.Write(w, file.Guesses)
}

func (o *Opener) guessCharacters(text string) []rules.Guess {
	counts := map[rune]int{}
	for _, c := range text {
		if !unicode.IsControl(c) {
			counts[c]++
		}
	}
	var guesses []rules.Guess
	for _, c := range slices.Sorted(maps.Keys(counts)) {
		// Until someone says what it is, it must not lead to a refutation.
		guess := rules.Guess{Table: "char", Key: string(c), Meaning: "may_help: unknown", What: fmt.Sprintf("%d in the file", counts[c])}
		for chars, meaning := range o.rules.Char {
			if strings.ContainsRune(chars, c) {
				guess.Meaning, guess.FromRules = meaning, true
			}
		}
		guesses = append(guesses, guess)
	}
	return guesses
}
