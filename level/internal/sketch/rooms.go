package sketch

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// findLevels names the rooms that are levels, if several rooms each have a start and an exit.
func (d *draft) findLevels() {
	if len(d.Source.Rooms) < 2 || d.with.Start != "" {
		return
	}
	// These goals mean something in any room.
	everyRoomEnds := slices.Contains([]string{"right", "top", "items"}, strings.ToLower(d.with.Goal))
	starts := d.roomsWith(meaning.Start)
	goals := d.roomsWith(meaning.Goal)
	var names []string
	whole := 0
	for i, room := range d.Source.Rooms {
		if starts[i] || goals[i] {
			names = append(names, room.Name)
		}
		ends := everyRoomEnds || (goals[i] && d.with.Goal == "")
		if starts[i] && ends {
			whole++
		}
	}
	if whole > 1 {
		d.levels = names
	}
}

func (d *draft) roomsAreLevels() bool { return d.levels != nil }

// roomsWith says for each room whether a start, or a goal, is in it. An exit often lies across the room's edge.
func (d *draft) roomsWith(flag meaning.Flags) []bool {
	const mostMarks = 10_000
	has := make([]bool, len(d.Source.Rooms))
	marks := chosen(d.pieces, flag)
	for _, p := range atMost(mostMarks, marks) {
		middle := middleOf(d.rect(Bounds(p.outlines...)))
		nearest := 0
		least := math.Inf(1)
		for i, room := range d.Source.Rooms {
			b := room.Bounds
			if outside := max(b.X0-middle.X, middle.X-b.X1, b.Y0-middle.Y, middle.Y-b.Y1); outside < least {
				nearest = i
				least = outside
			}
		}
		has[nearest] = true
	}
	return has
}

// manyLevels returns the doubt that keeps a world of separate levels from having one verdict.
func (d *draft) manyLevels(at level.Point) level.Doubt {
	says := fmt.Sprintf("%d of the rooms are levels, with starts and exits of their own, so each needs its own verdict: choose one with --room", len(d.levels))
	return level.Doubt{
		About: level.AboutStart,
		Bars:  level.BarsVerdict,
		Says:  says,
		Rule:  rules.Line("", "room", d.levels[0]),
		X:     at.X,
		Y:     at.Y,
	}
}
