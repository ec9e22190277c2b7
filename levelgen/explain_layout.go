package levelgen

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A retreat is a change that asks less of a layout.
type retreat struct {
	key, value string
	apply      func(*Config)
}

// explainLayout refuses a climb, a descent or a maze that could not be made. It offers the first
// retreat with which the level can be made, or else all of them together.
func explainLayout(ctx context.Context, cfg *Config, seed uint64, why string) error {
	works := func(retreats []retreat) bool {
		trial := *cfg
		for _, r := range retreats {
			r.apply(&trial)
		}
		_, err := generate(ctx, &trial, seed)
		return err == nil
	}
	refusal := &level.Error{
		Key: "level.layout", Cause: fmt.Sprintf("level.layout %q cannot be built for this player: %s", cfg.Level.Layout, why),
		Hint: `set level.layout to "run"`,
	}
	all := retreatsFrom(cfg, seed)
	offered := all
	if i := slices.IndexFunc(all, func(r retreat) bool { return works([]retreat{r}) }); i >= 0 {
		offered = all[i : i+1]
	} else if len(all) < 2 || !works(all) {
		return cmp.Or(ctx.Err(), error(refusal))
	}
	var changes []string
	for _, r := range offered {
		changes = append(changes, r.key+" to "+r.value)
	}
	refusal.Key, refusal.Hint = offered[0].key, "set "+strings.Join(changes, ", and ")
	return refusal
}

// retreatsFrom lists the changes that are worth trying, the least costly to the designer first.
func retreatsFrom(cfg *Config, seed uint64) (retreats []retreat) {
	add := func(isOpen bool, key string, value any, apply func(*Config)) {
		if isOpen {
			retreats = append(retreats, retreat{key, fmt.Sprint(value), apply})
		}
	}
	l, rooms := &cfg.Level, min(max(cfg.Level.Rooms, 12), settings.MostRooms)
	const few = 24
	add(l.Length != 0, "level.length", 0, func(c *Config) { c.Level.Length, c.Level.Rooms = 0, rooms })
	add(l.Height != 0, "level.height", 0, func(c *Config) { c.Level.Height, c.Level.Rooms = 0, rooms })
	add(l.Rooms > few, "level.rooms", few, func(c *Config) { c.Level.Rooms = few })
	add(l.TileSize > 1, "level.tile_size", l.TileSize/2, func(c *Config) { c.Level.TileSize = l.TileSize / 2 })
	add(cfg.Challenges.Platforms == 0, "challenges.platforms", 1, func(c *Config) { c.Challenges.Platforms = 1 })
	for _, kind := range settings.PieceKinds {
		isAsked := false
		for _, piece := range build.ChoosePieces(&cfg.Pieces, seed) {
			isAsked = isAsked || piece.Key == kind.Key
		}
		add(isAsked, "pieces."+kind.Key, 0, func(c *Config) { *kind.Field(&c.Pieces) = 0 })
	}
	slack, margin := settings.Slack(cfg)/2, math.Floor(cfg.Proof.Margin/2)
	add(settings.Slack(cfg) > 0, "proof.slack", slack, func(c *Config) { c.Proof.Slack = &slack })
	add(cfg.Proof.Margin > 0, "proof.margin", margin, func(c *Config) { c.Proof.Margin = margin })
	return retreats
}
