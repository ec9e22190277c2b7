package grid

import "github.com/surefoot-pcg/surefoot/level"

// JoinOf returns the directions in which tiles of a kind can be joined without changing the game.
func JoinOf(kind level.Kind) Join {
	switch kind {
	case level.Solid, level.Hazard, level.Door, level.Zone:
		return Across | Down
	case level.OneWay: // each row carries the player
		return Across
	case level.Ladder: // only the very top carries the player
		return Down
	case level.Target, level.Item: // each is taken on its own
	}
	return 0
}
