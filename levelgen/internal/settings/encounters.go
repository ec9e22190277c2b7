package settings

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/level"
)

// Encounters is the [encounters] table. The difficulty chooses any number that is 0.
type Encounters struct {
	RallyReturns    int `json:"rally_returns"`
	DuelNumbers     int `json:"duel_numbers"`
	DuelMargin      int `json:"duel_margin"`
	DuelDepth       int `json:"duel_depth"`
	SkirmishEnemies int `json:"skirmish_enemies"`
	SkirmishPacks   int `json:"skirmish_packs"`
}

func (e *Encounters) validate() error {
	values := []struct {
		key              string
		value, low, high int
	}{
		{"rally_returns", e.RallyReturns, 1, 100},
		{"duel_numbers", e.DuelNumbers, 5, 40},
		{"duel_margin", e.DuelMargin, 1, 100},
		{"duel_depth", e.DuelDepth, 1, 12},
		{"skirmish_enemies", e.SkirmishEnemies, 1, level.MaxFighters},
		{"skirmish_packs", e.SkirmishPacks, 1, level.MaxFighters},
	}
	for _, v := range values {
		if v.value != 0 && (v.value < v.low || v.value > v.high) {
			return Refuse("encounters."+v.key, fmt.Sprintf("%d is out of range", v.value), fmt.Sprintf("use a value from %d to %d, or 0 to go by the difficulty", v.low, v.high))
		}
	}
	return nil
}
