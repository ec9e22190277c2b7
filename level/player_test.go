package level_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
)

func TestOnlyARetimingIsNoMissingMove(t *testing.T) {
	missing := []string{"wall jump", "jump buffer and dash", "buffer", "jump buffer + 冲刺", "no such move"}
	player := level.Player{LeavesOut: append([]string{"jump buffer", "Jump_Buffering", " jump-repeat "}, missing...)}
	if got := player.MissingMoves(); !slices.Equal(got, missing) {
		t.Errorf("got %q", got)
	}
}

func TestLeavesOutHasLimits(t *testing.T) {
	longest := strings.Repeat("é", level.MaxLeftOutLength)
	player := level.DefaultPlayer()
	player.LeavesOut = slices.Repeat([]string{longest}, level.MaxLeftOut)
	if err := player.Validate(); err != nil {
		t.Error(err)
	}
	for want, moves := range map[string][]string{
		"has 65 entries":                        append(player.LeavesOut, "dash"),
		"has 201 characters":                    {longest + "e"},
		"entry 2 of player.leaves_out is empty": {"dash", " "},
		"control character":                     {"dash\nproven"},
	} {
		player.LeavesOut = moves
		fault, ok := errors.AsType[*level.Error](player.Validate())
		if !ok || fault.Key != "player.leaves_out" || !strings.Contains(fault.Cause, want) {
			t.Errorf("got %v, want %q", fault, want)
		}
	}
}
