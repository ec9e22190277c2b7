package config_test

import (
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
