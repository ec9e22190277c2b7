package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/output"
)

// copies returns the contents that have been kept of files that were replaced on a guess.
func (w workspace) copies() (texts []string) {
	for name, text := range w.files() {
		if strings.Contains(name, output.CopiesFolder+"/") {
			texts = append(texts, text)
		}
	}
	return texts
}

// replacesOnAGuess runs a command that must replace a file, keep its old content, and say so once.
func (w workspace) replacesOnAGuess(args, file string) {
	w.t.Helper()
	before := w.files()[file]
	said := w.run(exitOK, args)
	if after := w.files()[file]; after == before || after == "" {
		w.t.Errorf("%s: %s is not replaced", args, file)
	}
	if !slices.Contains(w.copies(), before) || strings.Count(said, output.CopiesFolder) != 1 {
		w.t.Errorf("%s: %s is lost, or its copy is not spoken of once:\n%s", args, file, said)
	}
}

func TestCopiesAreNotTakenForLevels(t *testing.T) {
	t.Parallel()
	w := workspace{t, t.TempDir()}
	w.describe("one", 1)
	w.removeLedgers()
	w.replacesOnAGuess("generate one.toml --set level.length=1700 --picture none -o one/", "one/hills-1.json")
	if said := w.run(exitOK, "export tiled one -o maps"); !strings.Contains(said, "exported 1 level ") {
		t.Error(said)
	}
}

func TestChoicesCertifiedInPlaceAreTheUsers(t *testing.T) {
	t.Parallel()
	start := workspace{t, t.TempDir()}
	start.describe("one", 1)
	start.write("fast.toml", "[player]\nrun_speed = 301\n")
	const file = "one/hills-1.json"
	const certify = "certify " + file + " --checks reach -o " + file
	const generate = "generate one.toml --set level.length=1700 --picture none -o one/"
	for flags, isChoice := range map[string]bool{
		"": false, "--player one.toml": false, "--margin 1": false,
		"--start 60,500": true, "--goal 120,400": true, "--player fast.toml": true, "--slack 2": true,
	} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			w := start.cloneFor(t)
			w.run(exitOK, certify+" "+flags)
			w.run(exitOK, certify)
			if isChoice {
				w.refuses(generate, file, "holds edits")
			} else {
				w.replaces(generate, file)
			}
		})
	}
}
