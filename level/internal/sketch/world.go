package sketch

import (
	"fmt"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

const (
	// MaxRooms is the most that a world may have.
	MaxRooms = 2000
	// IslandGap keeps rooms that are not neighbours in the game more than a jump apart.
	IslandGap = 1024
)

// DistinctNames returns the names of rooms, with a number after each that repeats an earlier one in any letter case.
func DistinctNames(names []string) []string {
	own := map[string]bool{}
	given := map[string]bool{}
	for _, name := range names {
		own[strings.ToLower(name)] = true
	}
	distinct := make([]string, len(names))
	last := map[string]int{}
	for i, name := range names {
		stem := strings.ToLower(name)
		key := stem
		distinct[i] = name
		for key == "" || given[key] || (key != stem && own[key]) {
			last[stem] = max(last[stem], 1) + 1
			distinct[i] = fmt.Sprintf("%s-%d", name, last[stem])
			key = strings.ToLower(distinct[i])
		}
		given[key] = true
	}
	return distinct
}

// ChooseRoom returns the index of the room that has a name, in any letter case.
func ChooseRoom(names []string, name string) (int, error) {
	for i, candidate := range names {
		if strings.EqualFold(candidate, name) {
			return i, nil
		}
	}
	return 0, &level.Error{
		Key:   "room",
		Cause: fmt.Sprintf("there is no room called %q", name),
		Hint:  "use one of " + strings.Join(names, ", "),
	}
}

// DoubtIslands keeps a level from being refuted if one of its rooms was set apart, since the game may well lead there.
// Because says how that room differs from the first.
func DoubtIslands(l *level.Level, room, because string) {
	for _, r := range l.Source.Rooms {
		if r.Name == room {
			l.Doubts = append(l.Doubts, level.Doubt{
				About: level.AboutThings, Bars: level.BarsRefutation, X: r.Bounds.X0, Y: r.Bounds.Y0,
				Says: fmt.Sprintf("room %s %s, so it is set apart, but the game may lead there", room, because),
				Rule: fmt.Sprintf("room = %q", l.Source.Rooms[0].Name),
			})
		}
	}
}
