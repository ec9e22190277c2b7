package config_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestTheGodotFileIsTheDefaultPlayer(t *testing.T) {
	if cfg, err := read(""); err != nil || !reflect.DeepEqual(cfg.Player, level.DefaultPlayer()) {
		t.Errorf("got %+v, %v", cfg.Player, err)
	}
}

func TestTemplatesSayWhatThePresetsDo(t *testing.T) {
	for _, preset := range config.Names(config.Presets) {
		for _, player := range config.Names(config.Players) {
			text, err := config.Template(preset, player)
			if err != nil {
				t.Fatal(err)
			}
			got, err := read(string(text))
			want, _ := read("preset = '" + preset + "'\nplayer.preset = '" + player + "'")
			if got.Preset = preset; err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s for %s: got %+v, %v", preset, player, got, err)
			}
			for _, key := range valueKeys() {
				if _, name, inTable := strings.Cut(key, "."); inTable && !strings.Contains(string(text), name+" = ") {
					t.Errorf("the template lacks %s", key)
				}
			}
		}
	}
}

func TestLaterSourcesWinAndTakeTheBlame(t *testing.T) {
	var stack config.Stack
	for _, setting := range []string{"preset=sky", "level.rest=0.1", "level.rest=2", "level.items=0.2"} {
		if err := stack.AddSetting(setting); err != nil {
			t.Fatal(err)
		}
	}
	var cfg levelgen.Config
	if err := stack.Decode(&cfg, "caves"); err != nil || cfg.Preset != "caves" || cfg.Level.Style != levelgen.DoublySloped || cfg.Level.Items != 0.2 {
		t.Errorf("got %+v, %v", cfg, err)
	}
	if err := stack.Place(cfg.Validate()); err == nil || !strings.HasPrefix(err.Error(), "--set level.rest=2: ") {
		t.Errorf("got %v", err)
	}
}

func TestUnknownPresetsHaveALine(t *testing.T) {
	for text, want := range map[string]string{
		"\npreset = 'cave'":                 `test.toml:2: there is no built-in preset "cave"`,
		"\n[player]\npreset = '../presets'": `test.toml:3: there is no built-in player "../presets"`,
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAPlayerFileSuppliesItsProof(t *testing.T) {
	file := func(text string) string {
		name := filepath.Join(t.TempDir(), "settings.toml")
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return name
	}
	const base = "[proof]\nslack = 9\nmargin = 2\n"
	for _, c := range []struct {
		player, setting string
		slack           int
		margin          float64
	}{
		{"[player]\n", "level.rest=0", 9, 2},
		{"[Proof]\nmargin = 5\n", "level.rest=0", 9, 5},
		{"[proof]\nslack = 30\nmargin = 5\n", "proof.margin=7", 30, 7},
	} {
		var stack config.Stack
		var cfg levelgen.Config
		err := errors.Join(stack.AddFile(file(base)), stack.AddPlayer(file(c.player)), stack.AddSetting(c.setting), stack.Decode(&cfg, ""))
		if err != nil || *cfg.Proof.Slack != c.slack || cfg.Proof.Margin != c.margin {
			t.Errorf("%q: got %+v, %v", c.player, cfg.Proof, err)
		}
	}
	var stack config.Stack
	if err := stack.AddPlayer(file("proof.slack = 30")); err != nil || !stack.Sets("proof.slack") || stack.Sets("proof.margin") {
		t.Errorf("only the slack was given: %v", err)
	}
}
