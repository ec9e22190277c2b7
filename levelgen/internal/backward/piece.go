package backward

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
)

// A piece is a thing of a plan, or one edge of a zone, with what the player needs to pass it.
type piece struct {
	*Thing
	x int64
	// leaving marks the right edge of a zone, and entry is then its left edge.
	leaving bool
	entry   *piece

	// effect is the thing's own, or the one that was worked out for it.
	effect level.Effect
	// held are the power-ups that the player has on arriving, and then the zone that they are in.
	held []*piece
	// key opens a door.
	key *piece
	// setPiece is set for one of the generator's set pieces.
	setPiece *build.SetPiece
	// before and after are the player on arriving and on leaving. They are nil for one who cannot jump.
	before, after *challenges.Jumper
	// tap is the length of a tap outside any zone, which is what the checker holds an approach to.
	tap int64
	// site is as small as the proof allows. It begins at y 0, and has the thing's left side at x 0.
	site challenges.Site
	fits bool
	// rejection is why the checker refused the piece although it seemed to fit, as when that is too much work.
	rejection string
}

// begin and end bound the piece's buffer zone.
func (p *piece) begin() int64 { return p.x + p.site.Ground[0].X }
func (p *piece) end() int64   { return p.x + p.site.Ground.End().X }

var (
	plannedObstacles = map[ThingKind]challenges.Obstacle{kindSpikes: challenges.Spikes, kindPit: challenges.Pit, kindBlock: challenges.Block, kindCliff: challenges.NoObstacle}
	plannedAttacks   = map[ThingKind]rhythm.Idea{kindEnemy: rhythm.Enemies, kindJewel: rhythm.Jewels, kindPlatform: rhythm.Platforms}
)

// isJump reports whether the thing is passed by a running jump.
func (t *Thing) isJump() bool {
	_, avoided := plannedObstacles[t.Kind]
	_, attacked := plannedAttacks[t.Kind]
	return attacked || avoided && (t.Kind != kindCliff || t.Height >= 0)
}

// units rounds one of a plan's lengths to the grid.
func (s *survey) units(pixels float64) int64 { return s.RoundDown(physics.Fixed(pixels) + s.Grid/2) }

// cells rounds one of a plan's places or sizes of terrain to the nearest cell. Only 0 becomes 0.
func (s *survey) cells(pixels float64) int64 {
	switch {
	case pixels > 0:
		return s.Cells(physics.Fixed(pixels))
	case pixels < 0:
		return -s.Cells(physics.Fixed(-pixels))
	}
	return 0
}

// look returns the generator's look for a pickup.
func (p *piece) look() string {
	switch {
	case p.Kind == kindKey:
		return "key"
	case p.effect.AirJumps > 0:
		return "wings"
	case p.effect.RunSpeed > 0:
		return "bolt"
	}
	return "boots"
}
