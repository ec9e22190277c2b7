package challenges

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Notch is the step of every slope of free polygons.
const Notch = fine / 16

// A Tiling is the grid that terrain lies on. The zero value is free polygons.
type Tiling struct {
	// Tile is the side of a cell.
	Tile int64
	// Ramps holds the slopes of the tiles that floors may have, the gentlest first.
	Ramps []int64
}

// SlopeTiles returns the slopes of the listed tiles, "2:1" and "1:1", the gentlest first.
func SlopeTiles[S ~string](listed []S) (slopes []int64) {
	if slices.Contains(listed, "2:1") {
		slopes = append(slopes, fine/2)
	}
	if slices.Contains(listed, "1:1") {
		slopes = append(slopes, fine)
	}
	return slopes
}

// Ramps returns the [SlopeTiles] that a body can walk, and that are no steeper than so many degrees.
func Ramps[S ~string](body *physics.Body, steepness float64, listed []S) []int64 {
	steepest := min(physics.SlopeOf(steepness), body.MaxSlope)
	return slices.DeleteFunc(SlopeTiles(listed), func(slope int64) bool { return slope > steepest })
}

// Cell returns the step of terrain: a tile, or else the grid.
func (j *Jumper) Cell() int64 { return max(j.Tile, j.Grid) }

// CellDown rounds down to the step of terrain.
func (j *Jumper) CellDown(v int64) int64 {
	if j.Tile == 0 {
		return j.RoundDown(v)
	}
	return v - (v%j.Tile+j.Tile)%j.Tile
}

// CellUp rounds up to the step of terrain.
func (j *Jumper) CellUp(v int64) int64 { return j.CellDown(v + j.Cell() - 1) }

// CellNear rounds to the nearest step of terrain.
func (j *Jumper) CellNear(v int64) int64 { return j.CellDown(v + j.Cell()/2) }

// Cells returns the whole cells, at least one, that are nearest to a length.
func (j *Jumper) Cells(length int64) int64 { return max(j.CellNear(length), j.Cell()) }

// Stair returns the most whole cells, but at least one, within so many hundredths of the jump's rise.
func (j *Jumper) Stair(percent int64) int64 { return max(j.CellDown(j.Share(percent)), j.Cell()) }

// SlopeWithin returns the steepest slope that the ground may have between level and the one given.
func (j *Jumper) SlopeWithin(slope int64) (within int64) {
	if j.Tile == 0 {
		return slope / Notch * Notch
	}
	for _, ramp := range j.Ramps {
		if ramp <= slope {
			within = ramp
		} else if ramp <= -slope {
			within = -ramp
		}
	}
	return within
}

// bendAfter returns the first place from x on where ground that leaves a row at from, at a slope, can bend again.
func (j *Jumper) bendAfter(from, x, slope int64) int64 {
	x = j.CellUp(x)
	if j.Tile > 0 && (x-from)*slope/fine%j.Tile != 0 {
		x += j.Tile
	}
	return x
}

// Extend returns the ground carried on at a slope, to the first place from x on where it can bend.
func (j *Jumper) Extend(g Ground, x, slope int64) Ground {
	return g.To(j.bendAfter(g.End().X, x, slope), slope)
}

// OnCells returns a spec whose jump is moved, and whose window is widened, to suit the whole cells that its obstacle gets.
// Without that, what is lost in rounding would make the jump easier than its certificate says.
func (j *Jumper) OnCells(from physics.Vec, spec Spec) Spec {
	if j.Tile == 0 || spec.Target != NoTarget || spec.Obstacle == Walker {
		return spec
	}
	// Rounding then errs both ways.
	cellTicks := j.Tile * Tick / j.Body.Run
	asked := spec
	spec.Window = max(spec.Window-cellTicks/2, j.NarrowestWindow())
	spec, extent := j.bestNudged(from, spec)
	if extent == 0 {
		return asked
	}
	for step := cellTicks / 2; step >= Tick/2; step /= 2 {
		wider := spec
		wider.Window += step
		if wider, got := j.bestNudged(from, wider); got >= extent {
			spec = wider
		}
	}
	return spec
}

// bestNudged returns the spec with the nudge that leaves room for the largest obstacle, and its extent, which is 0 if none fits.
func (j *Jumper) bestNudged(from physics.Vec, spec Spec) (best Spec, extent int64) {
	nudges := int64(4)
	if spec.Obstacle.IsPit() {
		nudges = 1
	}
	for i := range nudges {
		spec.nudge = j.Tile * i / nudges
		if site, ok := j.Fit(from, spec); ok && site.Extent > extent {
			best, extent = spec, site.Extent
		}
	}
	return best, extent
}
