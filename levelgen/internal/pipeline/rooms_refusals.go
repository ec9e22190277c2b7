package pipeline

import (
	"context"
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn/placing"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// explainJoins says why some rooms make no level, and finds a change to the config with which they do.
// The rejection is the checker's last, or nil if no plan got that far.
func explainJoins(ctx context.Context, cfg *settings.Config, seed uint64, rejection *certify.Rejection) error {
	wish := wishFor(cfg, seed)
	lack, remedy := placing.Lack(ctx, settings.Library(cfg), wish)
	switch {
	case rejection != nil:
		lack, remedy = "the checker does not accept the whole, since "+rejection.Reason, "keep what moves or sticks out inside each room"
		if rejection.Claim == "work" {
			remedy = "use smaller rooms"
		}
	case lack == "":
		lack, remedy = "however they are placed, they run out of doors or of space", "draw more rooms, or give them more doors"
	}
	key := "level.layout"
	for _, change := range changesFor(cfg, wish, rejection != nil) {
		trial := *cfg
		change.apply(&trial)
		if _, err := assemble(ctx, &trial, seed); err == nil {
			key, remedy = change.key, fmt.Sprintf("set %s, or %s", change.says, remedy)
			break
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return &level.Error{Key: key, Cause: fmt.Sprintf("the rooms cannot be joined into a %s: %s", wish.Layout, lack), Hint: remedy}
}

// A change is one that may let some rooms be joined.
type change struct {
	key, says string
	apply     func(*settings.Config)
}

// changesFor lists the changes to try, those that keep the most of what was asked for first.
func changesFor(cfg *settings.Config, wish *placing.Wish, isRejected bool) (changes []change) {
	add := func(key string, value any, apply func(*settings.Config)) {
		changes = append(changes, change{key, fmt.Sprintf("%s to %#v", key, value), apply})
	}
	rooms := min(max(cfg.Level.Rooms, 1), settings.MostRooms)
	if cfg.Level.Height != 0 {
		add("level.height", 0, func(c *settings.Config) { c.Level.Height, c.Level.Rooms = 0, rooms })
	}
	if cfg.Level.Length != 0 {
		add("level.length", 0, func(c *settings.Config) { c.Level.Length, c.Level.Rooms = 0, rooms })
	}
	if cfg.Level.Length != 0 && cfg.Level.Height != 0 {
		changes = append(changes, change{"level.length", "level.length and level.height to 0", func(c *settings.Config) { c.Level.Length, c.Level.Height, c.Level.Rooms = 0, 0, rooms }})
	}
	for locks := wish.Locks / 2; cfg.Pieces.KeyGates > 0; locks /= 2 {
		add("pieces.key_gates", locks, func(c *settings.Config) { c.Pieces.KeyGates = float64(locks) })
		if locks == 0 {
			break
		}
	}
	const few = 4
	for n := wish.Rooms / 2; n >= few; n /= 2 {
		add("level.rooms", n, func(c *settings.Config) { c.Level.Rooms = n })
	}
	if cfg.Level.Generated == 0 && !isRejected {
		add("level.generated", 0.5, func(c *settings.Config) { c.Level.Generated = 0.5 })
	}
	for _, layout := range []settings.Heading{settings.Run, settings.Descent, settings.Climb} {
		if layout != wish.Layout {
			add("level.layout", string(layout), func(c *settings.Config) { c.Level.Layout = layout })
		}
	}
	for n := min(wish.Rooms, few) - 1; n > 0; n-- {
		add("level.rooms", n, func(c *settings.Config) { c.Level.Rooms = n })
	}
	return changes
}
