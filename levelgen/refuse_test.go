package levelgen_test

import (
	"errors"
	"regexp"
	"strconv"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// Each refusal must name the key at fault, and the value in its hint must work.
func TestRefusalsOfferAValueThatWorks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		key string
		bad float64
		set func(*levelgen.Config, float64)
	}{
		{"level.height", 96, func(c *levelgen.Config, v float64) { c.Level.Height = v }},
		{"level.length", 300, func(c *levelgen.Config, v float64) { c.Level.Length = v }},
		{"level.tile_size", 96, func(c *levelgen.Config, v float64) { c.Level.TileSize = int(v) }},
		{"proof.slack", 60, func(c *levelgen.Config, v float64) { slack := int(v); c.Proof.Slack = &slack }},
		{"proof.margin", 64, func(c *levelgen.Config, v float64) { c.Proof.Margin = v }},
		{"player.jump_speed", 0, func(c *levelgen.Config, v float64) { c.Player.JumpSpeed = v }},
		{"player.jump_speed", 70, func(c *levelgen.Config, v float64) { c.Player.JumpSpeed = v }},
	} {
		for _, name := range presets {
			cfg := preset(t, name)
			cfg.Level.TileSize = 0
			c.set(&cfg, c.bad)
			_, err := levelgen.Generate(t.Context(), cfg, 1)
			var refusal *level.Error
			if !errors.As(err, &refusal) || refusal.Key != c.key {
				t.Errorf("%s with %s = %v: got %v", name, c.key, c.bad, err)
				continue
			}
			value, _ := strconv.ParseFloat(regexp.MustCompile(`\d+`).FindString(refusal.Hint), 64)
			c.set(&cfg, value)
			for seed := range uint64(20) {
				if len(challengesOf(generate(t, cfg, seed))) == 0 {
					t.Errorf("%s with %s = %v has no challenges at seed %d", name, c.key, value, seed)
				}
			}
		}
	}
}
