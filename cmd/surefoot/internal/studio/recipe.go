package studio

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// unnamedConfig stands for the name of a config that is in no file.
const unnamedConfig = "the config"

// A recipe is a config and a seed. The config is kept as text, so that saving it keeps its comments.
type recipe struct {
	name, text string
	seed       uint64
}

func (r recipe) config() (levelgen.Config, error) {
	plan, err := r.plan()
	return plan.Config, err
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, &level.Error{Key: "seed", Cause: fmt.Sprintf("the seed %q is not valid", text), Hint: "a seed is a whole number from 0 up, with no comma or point"}
	}
	return seed, nil
}

// with sets one key. Choosing a preset or a player also resets the keys that would hide it.
func (r recipe) with(key string, value any) (recipe, error) {
	values := map[string]any{key: value}
	if key == "preset" || key == "player.preset" {
		document, err := tomlfile.Read(strings.NewReader(r.text), r.name)
		if err != nil {
			return r, err
		}
		chosen, err := builtIn(key, value)
		if err != nil {
			return r, err
		}
		choosesPlayer := key == "player.preset"
		for name, setting := range configSettings(chosen) {
			isPlayers := strings.HasPrefix(name, "player.")
			if document.Sets(name) && !strings.HasPrefix(name, "proof.") && isPlayers == choosesPlayer {
				values[name] = setting
			}
		}
	}
	return r.withAll(values)
}

func (r recipe) withAll(values map[string]any) (_ recipe, err error) {
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(values))) {
		value := values[key]
		if list, ok := value.([]any); ok && len(list) == 1 && key != leavesOut && key != "level.slopes" {
			value = list[0]
		}
		if r.text, err = tomlfile.With(r.text, r.name, key, value); err != nil {
			return r, err
		}
	}
	return r, nil
}

// overridden applies the command's flags.
func (r recipe) overridden(o *Options) (_ recipe, err error) {
	if o.Preset != "" {
		if r, err = r.with("preset", o.Preset); err != nil {
			return r, err
		}
	}
	values := map[string]any{}
	if o.Reading.Player != nil {
		values = playerSettings(o.Reading.Player)
	}
	if o.Slack != nil {
		values["proof.slack"] = *o.Slack
	}
	if o.Margin != nil {
		values["proof.margin"] = *o.Margin
	}
	return r.withAll(values)
}

// builtIn returns the config that has nothing set but a preset or a player.
func builtIn(key string, name any) (cfg levelgen.Config, err error) {
	var stack config.Stack
	if err := stack.AddSetting(fmt.Sprintf("%s=%v", key, name)); err != nil {
		return cfg, err
	}
	err = stack.Decode(&cfg, "")
	return cfg, err
}

// settingsOf lists the values in a struct by their dotted keys.
func settingsOf(tables any) map[string]any {
	var tree map[string]any
	text, _ := json.Marshal(tables) // configs hold only numbers, text and lists
	_ = json.Unmarshal(text, &tree)
	flat := map[string]any{}
	var walk func(prefix string, table map[string]any)
	walk = func(prefix string, table map[string]any) {
		for key, value := range table {
			if inner, ok := value.(map[string]any); ok {
				walk(prefix+key+".", inner)
			} else if value != nil {
				flat[prefix+key] = value
			}
		}
	}
	walk("", tree)
	return flat
}

// leavesOut is the one key that JSON omits when it is empty.
const leavesOut = "player.leaves_out"

func playerSettings(p *level.Player) map[string]any {
	values := map[string]any{leavesOut: []any{}}
	maps.Copy(values, settingsOf(map[string]any{"player": p}))
	return values
}

func configSettings(cfg levelgen.Config) map[string]any {
	values := settingsOf(cfg)
	maps.Copy(values, playerSettings(&cfg.Player))
	return values
}

// follow takes a recipe's player and tolerances, and leaves the level as it is.
func (d *draft) follow(r recipe) error {
	cfg, err := r.config()
	if err != nil {
		return err
	}
	d.recipe = &r
	d.file.Player = cfg.Player
	d.slack = cert.DefaultSlack(cfg.Player.TickRate)
	d.margin = cfg.Proof.Margin
	if cfg.Proof.Slack != nil {
		d.slack = *cfg.Proof.Slack
	}
	return nil
}

// generate replaces the level with the recipe's.
func (d *document) generate(ctx context.Context, r recipe) error {
	cfg, err := r.config()
	if err != nil {
		return err
	}
	if cfg.Endless.Grades > 0 {
		return &level.Error{File: r.name, Cause: "asks for a pack of chunks, and the studio shows one level", Hint: "set endless.grades to 0"}
	}
	next := draft{levelHome: &levelHome{}, configHome: d.configHome, openConfig: d.openConfig}
	if err := next.follow(r); err != nil {
		return err
	}
	var f *cert.File
	if r.isPlan() {
		if next.design, err = r.design(ctx); err != nil {
			return err
		}
		f = next.design.Blueprint.File
	} else {
		if f, err = levelgen.Generate(ctx, cfg, r.seed); err != nil {
			return err
		}
	}
	next.file = *f
	if f.Certificate != nil {
		next.camera = f.Certificate.Camera
	}
	next.begin()
	d.draft = next
	return nil
}
