package studio

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// A tuning sets a key of the config, or one of the studio's own: "seed" and "kept".
type tuning struct {
	Key     string `json:"key"`
	Value   any    `json:"value"`
	Gesture string `json:"gesture"`
}

func (s *Studio) tune(t *tuning, chosen string) error {
	parts := strings.Split(t.Key, ".")
	label := "change " + strings.ReplaceAll(parts[len(parts)-1], "_", " ")
	return s.mayRegenerate(label, t.Gesture, chosen, func(d *document) error { return d.tune(s.ctx, t.Key, t.Value) })
}

func (d *document) tune(ctx context.Context, key string, value any) (err error) {
	aboutTheQuestion := strings.HasPrefix(key, "player.") || strings.HasPrefix(key, "proof.")
	if d.recipe == nil && !aboutTheQuestion {
		return &level.Error{Cause: "this level was not generated here, so it has no " + key, Hint: "open a config to tune the generator"}
	}
	if d.recipe == nil {
		return d.ask(key, value)
	}
	r := *d.recipe
	switch key {
	case "kept":
		d.kept = value == true
		if d.kept {
			return nil
		}
	case "seed":
		if r.seed, err = parseSeed(fmt.Sprint(value)); err != nil {
			return err
		}
	default:
		if r, err = r.with(key, value); err != nil {
			return err
		}
	}
	if d.kept && aboutTheQuestion {
		return d.follow(r)
	}
	if key == "preset" && r.text != d.recipe.text {
		d.choosePreset(fmt.Sprint(value))
	}
	return d.generate(ctx, r)
}

// choosePreset begins another config, so that it does not replace the file of the preset before it.
// The config that the user opened stays the same one, unless it is named after that preset.
func (d *draft) choosePreset(name string) {
	if d.configHome == d.openConfig {
		cfg, _ := d.recipe.config() // one that cannot be read has no preset to be named after
		file := strings.ToLower(filepath.Base(d.configHome.path))
		if strings.EqualFold(cfg.Preset, name) || !strings.HasPrefix(file, cfg.Preset) {
			return
		}
	}
	d.configHome = &configHome{}
	// With no file open, a preset alone is nothing to save.
	if d.openConfig == nil {
		d.configHome.text = tomlfile.Line("preset", name)
	}
}

// ask changes the player or the tolerances of a level that has no recipe.
func (d *document) ask(key string, value any) error {
	cfg, err := builtIn("preset", "hills")
	if key == "player.preset" {
		cfg, err = builtIn(key, value)
	} else {
		cfg.Player = d.file.Player
	}
	if err != nil {
		return err
	}
	slack := d.slack
	cfg.Proof = levelgen.Proof{Slack: &slack, Margin: d.margin}
	setting, err := tomlfile.Setting("", key+strings.TrimPrefix(tomlfile.Line("v", value), "v"))
	if err != nil {
		return err
	}
	if err := setting.Decode(&cfg); err != nil {
		return err
	}
	if err := cfg.Validate(); err != nil {
		return err
	}
	d.file.Player = cfg.Player
	d.slack = *cfg.Proof.Slack
	d.margin = cfg.Proof.Margin
	return nil
}

// settings returns the value of each key that can be tuned.
func (d *document) settings() map[string]any {
	values := map[string]any{}
	if d.recipe != nil {
		cfg, _ := d.recipe.config() // it was read when it was tuned
		values = settingsOf(cfg)
		// Packs are not shown here, and a plan has no set pieces or limits.
		maps.DeleteFunc(values, func(key string, _ any) bool {
			table, _, _ := strings.Cut(key, ".")
			notInPlans := table == "pieces" || table == "limits" || key == "level.length"
			return table == "endless" || d.design != nil && notInPlans
		})
		values["seed"] = strconv.FormatUint(d.recipe.seed, 10)
		values["kept"] = d.kept
	}
	maps.Copy(values, playerSettings(&d.file.Player))
	values["proof.slack"] = d.slack
	values["proof.margin"] = d.margin
	return values
}

// gallerySize is how many seeds one request is for.
const gallerySize = 12

// A card is one seed in the gallery.
type card struct {
	Level      level.Level `json:"level"`
	Challenges int         `json:"challenges"`
	// Narrowest is the narrowest take-off window, in ticks.
	Narrowest float64 `json:"narrowest"`
}

// gallery generates the seeds from one on.
func (s *Studio) gallery(ctx context.Context, p *page, first string) error {
	for range gallerySize {
		d := s.current().successor("", "")
		if err := d.tune(ctx, "seed", first); err != nil {
			return err
		}
		first = strconv.FormatUint(d.recipe.seed+1, 10)
		c := card{Level: d.file.Level}
		var segments []cert.Segment
		if d.file.Certificate != nil {
			segments = d.file.Certificate.Segments
		}
		for _, segment := range segments {
			if segment.Kind != cert.Move {
				c.Challenges++
			}
			if ticks := segment.Window.Ticks; ticks > 0 && (c.Narrowest == 0 || ticks < c.Narrowest) {
				c.Narrowest = ticks
			}
		}
		p.send(message{Card: &c})
	}
	return nil
}
