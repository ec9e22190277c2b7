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
	l := &file.Level
	player := new(o.PlayerOf(file))
	if player.Validate() != nil {
		return
	}
	free, _ := freeStart(l, player)
	var kept []level.Alternative
	for _, a := range l.Alternatives {
		other := l.ReadAs(&a)
		own, fits := freeStart(&other, player)
		a.Start = nil
		if own != free {
			a.Start = &own
		}
		if fits {
			kept = append(kept, a)
		}
	}
	if free != l.Start {
		file.Notes = append(file.Notes, fmt.Sprintf("the player did not fit at the start, %s, so it was moved %s", l.Source.Locate(l.Start), describeMove(l.Start, free)))
	}
	l.Start = free
	l.Alternatives = kept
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
	var moves []string
	add := func(distance float64, direction string) {
		if distance > 0 {
			moves = append(moves, fmt.Sprintf("%.3g px %s", distance, direction))
		}
	}
	add(to.Y-from.Y, "up")
	add(from.Y-to.Y, "down")
	add(to.X-from.X, "right")
	add(from.X-to.X, "left")
	return strings.Join(moves, " and ")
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
	for i, g := range startAndGroundFirst(f.Guesses) {
		if i == mostGuesses {
			break
		}
		lines = append(lines, "read "+g.String())
	}
	for _, line := range lines {
		fault.Cause += "\n  " + line
	}
	return err
}

func startAndGroundFirst(guesses []rules.Guess) []rules.Guess {
	var first, rest []rules.Guess
	for _, g := range guesses {
		if strings.Contains(g.Meaning, "start") || strings.Contains(g.Meaning, "solid") {
			first = append(first, g)
		} else {
			rest = append(rest, g)
		}
	}
	return slices.Concat(first, rest)
}
