package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

// These levels shipped, so they can be won and their items taken. Each game's SOURCE.txt says what its code does.
func TestRealGamesGetOnlyTrueVerdicts(t *testing.T) {
	for _, game := range []struct {
		folder, arguments string
		// verdicts has one for each level in the file.
		verdicts string
	}{
		{"flixel", "level.tmx --player player.toml", "proven"},
		{"heart", "level_one.tscn --goal items", "unknown"},
		{"heart", "level_two.tscn --goal items --player player.toml", "proven"},
		{"love-platformer", "level1.tmx --player player.toml", "proven"},
		{"love-platformer", "level2.tmx --player player.toml", "proven"},
		{"nuclear-blaze", "world.ldtk --player player.toml", strings.Repeat("unknown ", 10)},
		{"penguin", "game.tmx --goal items --player player.toml --start editor:1085,560", "proven"},
		{"quilly", "map1.tmx --player player.toml --checks reach", "proven"},
		{"quilly", "map2.tmx --player player.toml --checks reach", "unknown"},
		{"starter-kit", "Scenes/Levels/Level_01.tscn --player player.toml", "proven"},
		{"starter-kit", "Scenes/Levels/Level_02.tscn --player player.toml", "unknown"},
	} {
		t.Run(game.folder, func(t *testing.T) {
			t.Parallel()
			reports := certifyAsUser(t, testenv.Corpus(t, "games", game.folder), append(strings.Fields(game.arguments), "--no-repairs")...)
			var verdicts []string
			for _, r := range reports {
				verdicts = append(verdicts, string(r.Verdict))
				saysWhatWouldSettleIt := slices.ContainsFunc(r.Findings, func(f certify.Finding) bool { return f.Rule != "" || f.Kind == certify.NoGoal })
				if len(r.Assumes) == 0 || r.Verdict == cert.Unknown && !saysWhatWouldSettleIt {
					t.Errorf("%s %s assumes %q, and has the findings %+v", game.arguments, r.Room, r.Assumes, r.Findings)
				}
			}
			if !slices.Equal(verdicts, strings.Fields(game.verdicts)) {
				t.Errorf("%s: got %q, want %q", game.arguments, verdicts, game.verdicts)
			}
			if hasFinding(reports, "softlock") || hasFinding(reports, "unreachable") {
				t.Errorf("%s: something is called impossible: %+v", game.arguments, reports)
			}
		})
	}
}
