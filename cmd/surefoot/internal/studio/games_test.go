package studio

import (
	"context"
	"testing"
	"time"

	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rooms"
)

// duelAfter plays a duel by hand in step with its frames, and returns it as it is a few ticks in.
// The keys change on the given frames, where 0 is the first that no longer says to get ready.
func duelAfter(t *testing.T, onEntry string, changes map[int]string) duel.State {
	t.Helper()
	l := rooms.Build("duel", []level.Encounter{{ID: "a", Kind: level.DuelEncounter, Duel: &level.Duel{Stack: []int{1, 2, 30, 40}, Depth: 2}}})
	world, err := physics.NewWorld(&l, new(level.DefaultPlayer()))
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	run, keys, pace := replay.New(world), make(chan physics.Buttons, 1), make(chan time.Time)
	show := performance{
		ctx: ctx, page: &page{outbox: make(chan message, 4), close: stop}, pace: pace,
		sent: make([]bool, len(run.Taken)), keys: keys, held: physics.ParseButtons(onEntry),
	}
	go show.encounter(run, &l.Encounters[0])
	for played := 0; ; pace <- (time.Time{}) {
		g := (<-show.page.outbox).Frame.Game
		if hold, ok := changes[played-g.Ready]; ok {
			keys <- physics.ParseButtons(hold)
		}
		if g.Ready == 0 {
			played++
		}
		if played == 8 {
			return *g.Duel
		}
	}
}

func TestADuelTakesEveryPressFromItsFirstTickAndNoneFromBefore(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		onEntry string
		changes map[int]string
		taken   int
	}{
		"right on the first tick":           {"R", map[int]string{-9: "", 0: "R", 1: ""}, 2},
		"left on the first tick":            {"", map[int]string{0: "L"}, 1},
		"left while right is still held":    {"R", map[int]string{0: "LR"}, 1},
		"right on the second tick":          {"", map[int]string{1: "R"}, 2},
		"held since the way in":             {"R", nil, 0},
		"pressed while getting ready":       {"", map[int]string{-1: "R"}, 0},
		"let go and pressed as play begins": {"R", map[int]string{-1: "", 0: "R"}, 2},
	} {
		if got := duelAfter(t, c.onEntry, c.changes); got.Next != c.taken {
			t.Errorf("%s: %d numbers were taken, and not %d", name, got.Next, c.taken)
		}
	}
}
