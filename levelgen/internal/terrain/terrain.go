// Package terrain shapes the ground, the undersides of islands and the roofs of caves. It knows nothing of the witness
// but how high it flies.
package terrain

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

const (
	px    = physics.Pixel
	whole = dice.Whole
)

// A Terrain is the ground of a level that is being laid from left to right.
type Terrain struct {
	*space.Space
	dice.Dice
	relief relief
	Ground challenges.Ground
	// Standing holds the highest place to stand, or to bounce from, in each cell
	// along the level, and flying the highest that the witness's feet get there.
	Standing, Flying skyline
	// walls holds, by x, how low the sides of islands must go.
	walls map[int64]int64
	// roofGaps are where other rock hangs from the roof.
	roofGaps [][2]int64
}

// New draws a relief. The terrain has no ground yet.
func New(s *space.Space, d dice.Dice) Terrain {
	t := Terrain{Space: s, Dice: d, Standing: newSkyline(s), Flying: newSkyline(s)}
	t.relief = t.newRelief()
	return t
}

// Bare returns level ground that ends at x 0, with no relief, and one cell for all its length.
func Bare(s *space.Space, floor int64) Terrain {
	return Terrain{
		Space:    s,
		Ground:   challenges.Ground{{X: -px, Y: floor}, {Y: floor}},
		Standing: skyline{s.Length, []int64{0}},
		Flying:   skyline{s.Length, []int64{0}},
	}
}

// LayEasy lays ground that asks nothing of the player up to x.
func (t *Terrain) LayEasy(x int64) {
	if t.Steepest == 0 {
		t.layStepped(x)
	} else {
		t.layRolling(x)
	}
}

// layRolling lays easy ground up to x, in short pieces that bend gently.
func (t *Terrain) layRolling(x int64) {
	slope := t.Ground.Slope(t.Ground.End().X)
	bend := int64(5 * challenges.Notch)
	if t.Tile > 0 {
		bend = t.Ramps[0]
	}
	for from := t.Ground.End(); from.X < x; from = t.Ground.End() {
		length := t.CellUp(max(t.Span*t.Between(22, 36)/100, 2*t.Body.HalfWidth, 2*t.Tile))
		if x-from.X < length*3/2 {
			length = x - from.X
		}
		wish := t.slopeToward(from, t.Span, t.Steepest, t.Steepest)
		slope = t.limitSlope(from, length, min(max(wish, slope-bend), slope+bend), t.Steepest, t.Steepest)
		if t.Tile > 0 && length*slope/physics.Fine%t.Tile != 0 {
			// A gentle slope takes its tiles in pairs.
			t.Ground = t.Ground.To(from.X+length-t.Tile, slope)
			slope = 0
		}
		t.Ground = t.Ground.To(from.X+length, slope)
	}
}

// layStepped lays flat ground up to x, with a step down in it if the relief asks for one and there is room.
func (t *Terrain) layStepped(x int64) {
	from := t.Ground.End()
	drop := t.CellDown(min(from.Y-t.WantedHeight(x), t.Stair(60)))
	edge := t.CellUp(from.X + t.Span/8)
	if drop >= t.Share(20) && edge+t.DropLength(drop)+t.Overrun()+t.Body.HalfWidth <= x {
		t.Ground = t.Ground.To(edge, 0).Cliff(from.Y - drop)
		t.NoteFlight(edge, edge+t.DropLength(drop), from.Y)
	}
	t.Ground = t.Ground.To(x, 0)
}

// LayFlat carries the ground on, flat, for at least a length.
func (t *Terrain) LayFlat(length int64) { t.LayFlatTo(t.Ground.End().X + length) }

// LayFlatTo carries the ground on, flat, at least as far as x.
func (t *Terrain) LayFlatTo(x int64) { t.Ground = t.Extend(t.Ground, x, 0) }

// NoteFlight notes that the witness's feet may be this high from x0 to x1.
func (t *Terrain) NoteFlight(x0, x1, y int64) { t.Flying.Raise(x0, x1, y) }
