//go:build full

package calibrate

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// Each exam has all the numbers fitted again, which is slow.
func TestAControllerThatKeepsWeakeningIsRefused(t *testing.T) {
	t.Parallel()
	tiring := level.DefaultPlayer()
	_, err := measureModel(t, func() level.Player {
		tiring.JumpSpeed -= 0.03
		return tiring
	})
	if err == nil || !strings.Contains(err.Error(), "no steady rule") {
		t.Errorf("got %v", err)
	}
}

func TestThePlayersOfTheAddonsGame(t *testing.T) {
	t.Parallel()
	game := addonsGame(t)
	for scene, want := range map[string]level.Player{"plain.tscn": level.DefaultPlayer(), "nimble.tscn": testworld.Nimble()} {
		got, err := measureGame(t, filepath.Join(game, scene))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got.Player); diff != "" || got.Margin != 1 || len(got.Unmodelled) > 0 {
			t.Errorf("%s: %s%s", scene, diff, got.TOML())
		}
	}
}
