package levelgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn/placing"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

func generateFromRooms(ctx context.Context, cfg *Config, seed uint64) (*cert.File, error) {
	f, err := assemble(ctx, cfg, seed)
	if errors.Is(err, placing.ErrNoPlan) {
		return nil, explainJoins(ctx, cfg, seed)
	}
	return f, err
}

func assemble(ctx context.Context, cfg *Config, seed uint64) (f *cert.File, err error) {
	d := dice.New(seed, 0)
	wish := wishFor(cfg, seed)
	for range 8 {
		var draft *placing.Draft
		if draft, err = placing.Place(ctx, settings.Library(cfg), wish, d); err != nil {
			return nil, err
		}
		f = &cert.File{Format: cert.Format, Player: cfg.Player, Level: draft.Level, Certificate: &cert.Certificate{
			Verdict: cert.Proven, Model: cert.Model, Slack: settings.Slack(cfg), Margin: cfg.Proof.Margin, Segments: draft.Segments, Gates: draft.Gates,
		}}
		f.Level.Seed = strconv.FormatUint(seed, 10)
		f.Level.Name = cfg.Level.Name + "-" + f.Level.Seed
		err = build.Complete(ctx, f, &cfg.Camera)
		if _, isRejected := errors.AsType[*certify.Rejection](err); !isRejected {
			break
		}
		println(err.Error())
	}
	return f, err
}

// wishFor returns the plan that a config asks of its rooms.
func wishFor(cfg *Config, seed uint64) *placing.Wish {
	l, lib := &cfg.Level, settings.Library(cfg)
	wish := &placing.Wish{Layout: cmp.Or(l.Layout, Run), Size: image.Pt(int(l.Length)/lib.Cell, int(l.Height)/lib.Cell)}
	keys := physics.Fixed(cfg.Pieces.KeyGates)
	wish.Locks = int(keys / dice.Whole)
	if dice.New(seed, 1).Chance(keys % dice.Whole) {
		wish.Locks++
	}
	wish.Count(lib, l.Rooms)
	return wish
}

// explainJoins says why some rooms make no level, and finds a change to the config with which they do.
func explainJoins(ctx context.Context, cfg *Config, seed uint64) error {
	wish := wishFor(cfg, seed)
	lack, remedy := placing.Lack(ctx, settings.Library(cfg), wish)
	if lack == "" {
		lack, remedy = "however they are placed, they run out of doors or of space", "draw more rooms, or give them more doors"
	}
	key := "level.layout"
	for _, change := range changesFor(cfg, wish) {
		trial := *cfg
		change.apply(&trial)
		if _, err := assemble(ctx, &trial, seed); err == nil {
			key, remedy = change.key, fmt.Sprintf("set %s, or %s", change.says, remedy)
			break
		}
	}
	return cmp.Or(ctx.Err(), error(&level.Error{Key: key, Cause: fmt.Sprintf("the rooms cannot be joined into a %s: %s", wish.Layout, lack), Hint: remedy}))
}

// A change is one that may let some rooms be joined.
type change struct {
	key, says string
	apply     func(*Config)
}

// changesFor lists the changes to try, those that keep the most of what was asked for first.
func changesFor(cfg *Config, wish *placing.Wish) (changes []change) {
	add := func(key string, value any, apply func(*Config)) {
		changes = append(changes, change{key, fmt.Sprintf("%s to %#v", key, value), apply})
	}
	rooms := min(max(cfg.Level.Rooms, 1), settings.MostRooms)
	if cfg.Level.Height != 0 {
		add("level.height", 0, func(c *Config) { c.Level.Height, c.Level.Rooms = 0, rooms })
	}
	if cfg.Level.Length != 0 {
		add("level.length", 0, func(c *Config) { c.Level.Length, c.Level.Rooms = 0, rooms })
	}
	if cfg.Level.Length != 0 && cfg.Level.Height != 0 {
		changes = append(changes, change{"level.length", "level.length and level.height to 0", func(c *Config) { c.Level.Length, c.Level.Height, c.Level.Rooms = 0, 0, rooms }})
	}
	for locks := wish.Locks / 2; cfg.Pieces.KeyGates > 0; locks /= 2 {
		add("pieces.key_gates", locks, func(c *Config) { c.Pieces.KeyGates = float64(locks) })
		if locks == 0 {
			break
		}
	}
	fewer := func(least int) {
		for n := wish.Rooms / 2; n >= least; n /= 2 {
			add("level.rooms", n, func(c *Config) { c.Level.Rooms = n })
		}
	}
	const few = 4
	fewer(few)
	for _, layout := range []Heading{Run, Descent, Climb} {
		if layout != wish.Layout {
			add("level.layout", string(layout), func(c *Config) { c.Level.Layout = layout })
		}
	}
	for n := min(wish.Rooms, few) - 1; n > 0; n-- {
		add("level.rooms", n, func(c *Config) { c.Level.Rooms = n })
	}
	return changes
}
