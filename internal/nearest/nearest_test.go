package nearest_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/nearest"
)

func TestKey(t *testing.T) {
	known := []string{"level", "level.height", "level.length", "player", "player.height", "player.gravity", "player.fall_gravity", "player.coyote_ticks"}
	for typed, want := range map[string]string{
		"level.lenght": "level.length", "player.hieght": "player.height", "level.hieght": "level.height", "level.gravity": "player.gravity",
		"GRAVITY": "player.gravity", "player.coyote": "player.coyote_ticks", "player.fallGravity": "player.fall_gravity", "levels": "level",
	} {
		if got := nearest.Key(typed, known); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestWord(t *testing.T) {
	if got := nearest.Word("jewel.", []string{"flag", "jewel"}); got != "jewel" {
		t.Errorf("got %s", got)
	}
}
