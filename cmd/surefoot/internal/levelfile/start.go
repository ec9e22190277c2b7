package levelfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// freeStarts moves the start of each reading a little, if the player overlaps a wall there. A reading that leaves
// the player no room is not the game's, and is dropped. If that is the first, it stays for the physics to refuse.
func (o *Opener) freeStarts(file *File) {
	l, player := &file.Level, new(o.PlayerOf(file))
	if player.Validate() != nil {
		return
	}
	free, _ := freeStart(l, player)
	var kept []level.Alternative
	for _, a := range l.Alternatives {
		other := l.ReadAs(&a)
		own, fits := freeStart(&other, player)
		if a.Start = nil; own != free {
			a.Start = &own
		}
		if fits {
			kept = append(kept, a)
		}
	}
	if free != l.Start {
		file.Notes = append(file.Notes, fmt.Sprintf("the player did not fit at the start, %s, so it was moved %s", l.Source.Locate(l.Start), describeMove(l.Start, free)))
	}
	l.Start, l.Alternatives = free, kept
}

// freeStart returns the start, or the nearest place to it where the player fits, and whether there is one.
func freeStart(l *level.Level, player *level.Player) (level.Point, bool) {
	free, found := place.Free(l, player)
	if found && free == l.Start {
		return free, true
	}
	// The physics rounds, so it may accept a start that overlaps a slope by a hair.
	if _, err := physics.NewWorld(l, player); err == nil {
		return l.Start, true
	}
	return free, found
}

func describeMove(from, to level.Point) string {
	var text string
	for _, move := range [...]struct {
		distance  float64
		direction string
	}{{to.Y - from.Y, "up"}, {from.Y - to.Y, "down"}, {to.X - from.X, "right"}, {from.X - to.X, "left"}} {
		if move.distance <= 0 {
			continue
		}
		if text != "" {
			text += " and "
		}
		text += fmt.Sprintf("%.3g px %s", move.distance, move.direction)
	}
	return text
}

// Explain adds to an error about the start what the reader made of the file, since a wrong guess is its likeliest cause.
func (f *File) Explain(err error) error {
	fault, ok := errors.AsType[*level.Error](err)
	if !ok || fault.Key != "start" && fault.Key != "level.start" {
		return err
	}
	const mostGuesses = 12
	var lines []string
	for _, d := range f.Level.Doubts {
		if d.About == level.AboutStart {
			lines = append(lines, d.Says)
		}
	}
	// Those of the start and of the ground come first.
	guesses := slices.Clone(f.Guesses)
	bears := func(g rules.Guess) bool {
		return strings.Contains(g.Meaning, "start") || strings.Contains(g.Meaning, "solid")
	}
	guesses = slices.Concat(slices.DeleteFunc(slices.Clone(guesses), func(g rules.Guess) bool { return !bears(g) }), slices.DeleteFunc(guesses, bears))
	for _, g := range guesses[:min(len(guesses), mostGuesses)] {
		lines = append(lines, "read "+g.String())
	}
	for _, line := range lines {
		fault.Cause += "\n  " + line
	}
	return err
}
