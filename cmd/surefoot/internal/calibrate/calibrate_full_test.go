//go:build full

package calibrate

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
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

// The margin keeps a proof's take-offs that far from where the box would leave a ledge.
func TestTheMarginCoversARoundBodyLeavingALedge(t *testing.T) {
	t.Parallel()
	scene := newGame(t)
	round := strings.NewReplacer("RectangleShape2D", "CircleShape2D", "size = Vector2(14, 24)", "radius = 20.0", "floor_snap_length = 8.0", "")
	put(t, scene, round.Replace(textOf(t, scene)))
	p, err := measureGame(t, scene)
	if err != nil {
		t.Fatal(err)
	}
	e, err := openEngine(t.Context(), Options{Godot: testenv.Tool(t, "GODOT", "godot"), Scene: scene})
	if err != nil {
		t.Fatal(err)
	}
	defer e.close()
	fall := planner{&p.Player}.offLedge(100, 100, "")
	if _, err := e.play(t.Context(), []*trial{fall}); err != nil {
		t.Fatal(err)
	}
	early := fall.ledge + p.Player.Width/2 - fall.Ticks[fall.takeOff()-1].X
	if early < p.Player.Width/4 || p.Margin < early || !slices.Contains(p.Player.LeavesOut, "rounding corners") {
		t.Errorf("it last stands %g px short of the box's brink, and got\n%s", early, p.TOML())
	}
}
