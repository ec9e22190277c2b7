package levelgen

import (
	"context"
	"fmt"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A Room is one that a designer has drawn, as a reader such as package level/ascii gives it.
//
//	Name       string      // for reports and errors
//	Level      level.Level // its first goal, if it has any, is where a level may end
//	MarksStart bool        // a level may begin at its start
type Room = drawn.Drawing

// Rooms is a set of them, for a config's Rooms. It keeps what has been proven of
// each, so give the same set to every call. Goroutines may share it.
type Rooms = drawn.Set

// NewRooms checks that some rooms can stand in one level. It proves nothing yet. Its errors are [*level.Error].
func NewRooms(rooms []Room) (*Rooms, error) { return drawn.NewSet(rooms) }

// A RoomReport says what a room can be used for.
//
//	Name     string
//	Doors    []string // such as "left (rows 9 to 11)"
//	Fault    string   // why the room is not used at all, or nothing
//	Notes    []string // what of the drawing was changed or passed over
//	Passages []Passage
//	Rules    []string // lines of a rules file that would settle what failed passages hang on
type RoomReport = drawn.Report

// A Passage is a way through a room, and what is known of it.
//
//	From, To string // such as "left", "top" or "start"
//	Verdict  PassageVerdict
//	Why      string // empty if it is proven
type Passage = drawn.Trial

// A PassageVerdict is what is known of a passage. Levels are made only of those that are proven.
type PassageVerdict = drawn.Verdict

// The verdicts of a passage.
const (
	PassageProven     = drawn.Proven     // it holds at the slack and the margin, and a player who strays from it can still get there
	PassageImpossible = drawn.Impossible // no input gets there
	PassageStrands    = drawn.Strands    // it holds, but a player who strays from it may never get there
	PassageNotProven  = drawn.NotProven  // none of those was shown
)

// ProveRoom proves one of a config's rooms from door to door, for its player, slack and margin.
// [Generate] does as much when it needs to, so this is only for the report.
func ProveRoom(ctx context.Context, cfg Config, index int) (RoomReport, error) {
	if err := cfg.Validate(); err != nil {
		return RoomReport{}, err
	}
	if cfg.Rooms == nil || index < 0 || index >= cfg.Rooms.Len() {
		return RoomReport{}, fmt.Errorf("the config has no room %d", index)
	}
	return settings.Library(&cfg).Rooms[index].Report(ctx)
}
