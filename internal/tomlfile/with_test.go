package tomlfile_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
)

func TestWithChangesOneKeyAndKeepsTheRest(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text, key string
		value     any
		want      string
	}{
		{"# mine\n[level]\nrest = 0.5   # pauses\n", "level.rest", 0.25, "# mine\n[level]\nrest = 0.25   # pauses\n"},
		{"[Level]\r\nName = \"a # b\" # c\r\n", "level.name", "d", "[Level]\r\nName = \"d\" # c\r\n"},
		{"[level] # here\nrest = 1\n", "level.difficulty", []any{0.2, 0.9}, "[level] # here\nrest = 1\ndifficulty = [0.2, 0.9]\n"},
		{"preset = 'sky' # c\n[level]\ndifficulty = [0, 1] # d\n", "level.difficulty", 0.5, "preset = 'sky' # c\n[level]\ndifficulty = 0.5 # d\n"},
		{"preset = 'sky' # c\n", "preset", "caves", "preset = \"caves\" # c\n"},
		{"# mine\n", "proof.slack", 3, "# mine\n\n[proof]\nslack = 3\n"},
		{"[proof]\nslack = 3\n", "preset", "sky", "preset = \"sky\"\n[proof]\nslack = 3\n"},
		{"level.rest = 1 # dotted\n", "level.rest", 0, "level.rest = 0 # dotted\n"},
		{"Level.rest = 1 # dotted\n", "level.items", 0, "Level.items = 0\nLevel.rest = 1 # dotted\n"},
		{"[player]\nleaves_out = ['a]', 'b#'] # c\n", "player.leaves_out", []string{"d"}, "[player]\nleaves_out = [\"d\"] # c\n"},
		{"[level]\ndifficulty = [\n0, # c\n1]\n", "level.difficulty", 0, "[level]\n# difficulty = [\n# 0, # c\n# 1]\ndifficulty = 0\n"},
		{"[level]\ndifficulty = [\n0, # c\n]\n", "level.rest", 0, "[level]\ndifficulty = [\n0, # c\n]\nrest = 0\n"},
		{"level = {rest = 1, items = 0}\n", "level.rest", 0, "[level]\nitems = 0\nrest = 0\n"},
		{"", "level.name", "x\"\n[player]", "[level]\nname = \"x\\\"\\n[player]\"\n"},
	} {
		if got, err := tomlfile.With(c.text, "my.toml", c.key, c.value); err != nil || got != c.want {
			t.Errorf("setting %s in %q gave %q, %v", c.key, c.text, got, err)
		}
	}
}
