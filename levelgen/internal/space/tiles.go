package space

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// TilingOf returns the grid that a config asks for.
func TilingOf(cfg *settings.Config, body *physics.Body) challenges.Tiling {
	tiling := challenges.Tiling{Tile: int64(cfg.Level.TileSize) * px}
	if tiling.Tile > 0 && cfg.Level.Style != settings.Flat {
		tiling.Ramps = challenges.Ramps(body, cfg.Level.Steepness, cfg.Level.Slopes)
	}
	return tiling
}

// CheckTileSize refuses tiles that the player cannot be sure to jump onto, with a size that works.
func CheckTileSize(cfg *settings.Config) error {
	s := Measure(cfg)
	if s.JumpFlight.Heights == nil || !s.hasTallTiles() {
		return nil
	}
	return settings.Refuse("level.tile_size",
		fmt.Sprintf("%d is too tall for a player who jumps %.0f px, and must get onto a tile with room to spare", cfg.Level.TileSize, physics.Pixels(s.Share(10_000))/100),
		fmt.Sprintf("set level.tile_size to %d, or raise player.jump_speed", s.smallerTile()))
}

func (s *Space) hasTallTiles() bool { return s.Tile > s.Share(80) }

// smallerTile returns a smaller size at which the player climbs a tile, and every kind of challenge fits. At last that is 0.
func (s *Space) smallerTile() int {
	trial := *s.Config
	size := &trial.Level.TileSize
	for *size = min(*size-1, int(s.Share(50)/px)); *size > 0; *size = *size * 7 / 8 {
		if fault := Measure(&trial).FindFault(); fault != noAvoidFits && fault != noAttackFits {
			break
		}
	}
	return *size
}

// explainTiles refuses tiles that leave no room for a kind of challenge, if smaller ones do.
func (s *Space) explainTiles(kind string) error {
	if s.Tile == 0 {
		return nil
	}
	size := s.smallerTile()
	if size == 0 {
		return nil
	}
	return settings.Refuse("level.tile_size", fmt.Sprintf("%d is too coarse for any %s challenge within a jump of %.0f px", s.Config.Level.TileSize, kind, physics.Pixels(s.Span)),
		fmt.Sprintf("set level.tile_size to %d, or challenges.%s to 0", size, kind))
}

// CheckCells refuses a level that has more cells than a grid can hold.
func (s *Space) CheckCells() error {
	if s.Tile == 0 || s.Length/s.Tile*(s.Height/s.Tile) <= tiles.MostCells {
		return nil
	}
	need := math.Ceil(math.Sqrt(physics.Pixels(s.Length)*physics.Pixels(s.Height)/tiles.MostCells) * 1.1)
	return settings.Refuse("level.tile_size", fmt.Sprintf("%d makes more than %d cells in a level of this size", s.Config.Level.TileSize, tiles.MostCells),
		fmt.Sprintf("set level.tile_size to %.0f or more, or make the level smaller", need))
}
