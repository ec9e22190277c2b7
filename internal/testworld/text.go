package testworld

import (
	"cmp"
	"os"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// TextLevel reads a text level by some built-in rules, and moves its start clear of any wall, as the program does.
func TextLevel(tb testing.TB, path, rulesName string, player *level.Player) level.Level {
	tb.Helper()
	with, err := rules.Builtin(cmp.Or(rulesName, "plain"))
	if err != nil {
		tb.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	reading, err := ascii.Read(file, path, with)
	if err != nil {
		tb.Fatal(err)
	}
	l := reading.Level
	if _, err := physics.NewWorld(&l, player); err != nil {
		l.Start, _ = place.Free(&l, player)
	}
	return l
}
