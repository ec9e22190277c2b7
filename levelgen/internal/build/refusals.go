package build

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// explainPieces refuses a config whose set pieces do not fit. They differ from seed to seed, so the value that it offers suits many.
func explainPieces(cfg *settings.Config, seed uint64, bad space.Fault, blamed *SetPiece) error {
	cures := func(trial *settings.Config) bool {
		for other := range uint64(8) {
			s := space.Measure(trial)
			if s.FindFault() != space.NoFault {
				return false
			}
			_, got, _ := layOut(s, ChoosePieces(&trial.Pieces, seed+other), seed+other, Plain)
			if got == bad {
				return false
			}
		}
		return true
	}
	trial := *cfg
	sized := space.Measure(cfg).Config.Level
	trial.Level.Length, trial.Level.Height = sized.Length, sized.Height
	// grown raises a setting until it cures the fault, and then by a quarter, for the seeds that were not tried.
	grown := func(value *float64, most float64) bool {
		for *value < most {
			*value = min(math.Ceil(*value*1.15), most)
			if cures(&trial) {
				*value = min(math.Ceil(*value*1.25), most)
				return true
			}
		}
		return false
	}
	switch {
	case bad == space.TooShort && grown(&trial.Level.Length, level.MaxSize):
		return settings.Refuse("level.length", fmt.Sprintf("%.10g is too short for the set pieces", cfg.Level.Length),
			fmt.Sprintf("set level.length to %.0f or more, or ask for fewer in [pieces]", trial.Level.Length))
	case bad == space.TooShort:
		return settings.Refuse("level.length", fmt.Sprintf("cannot be over %d, which is too short for the set pieces", level.MaxSize), "ask for fewer in [pieces]")
	case bad == space.TooLow && grown(&trial.Level.Height, settings.MaxHeight):
		return settings.Refuse("level.height", fmt.Sprintf("%.10g leaves no room for the set pieces, and for the jumps that their power-ups allow", cfg.Level.Height),
			fmt.Sprintf("set level.height to %.0f or more, or ask for fewer in [pieces]", trial.Level.Height))
	}
	key := "pieces." + blamed.Key
	trial = *cfg
	for size := cfg.Level.TileSize * 3 / 4; size > 0 && bad == space.NoPieceFits; size = size * 3 / 4 {
		trial.Level.TileSize = size
		if cures(&trial) {
			return settings.Refuse(key, fmt.Sprintf("cannot be built for this player on tiles of %d px", cfg.Level.TileSize),
				fmt.Sprintf("set level.tile_size to %d, or %s to 0", size, key))
		}
	}
	trial = *cfg
	for slack := settings.Slack(cfg) * 3 / 4; slack < settings.Slack(cfg) && bad == space.NoPieceFits; slack = slack * 3 / 4 {
		trial.Proof.Slack = &slack
		if cures(&trial) {
			return settings.Refuse(key, fmt.Sprintf("cannot be built for this player at a slack of %d", settings.Slack(cfg)),
				fmt.Sprintf("set proof.slack to %d or less, or %s to 0", slack, key))
		}
		if slack == 0 {
			break
		}
	}
	return settings.Refuse(key, "cannot be built for this player", "set "+key+" to 0")
}
