package sweep

import (
	"math"
	"sort"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A cell is one layer of one slab.
type cell struct{ slab, layer int }

// An atlas numbers the cells of a world, and holds what is asked about each on every move.
type atlas struct {
	slabs []physics.Slab
	// first has the number of each slab's lowest cell, and then the count of them all.
	first  []int
	bounds []cellBounds
	// recent has the layer that was last looked up in each slab, which is likely to be the next.
	recent []int
	// glancing says that some cell has a steep floor or a sloped ceiling.
	glancing bool
	// shove is the most that a lift moves a body across.
	shove int64
}

type cellBounds struct {
	// lowest is the cell's least fine height, and highest is the greatest of it and of those under it.
	lowest, highest int64
	// exact says that they are its extent at every x.
	exact bool
	// A body that stays over floor and under roof meets nothing, and is not lifted.
	floor, roof int64
}

func newAtlas(w *physics.World) *atlas {
	a := &atlas{slabs: w.Slabs, first: make([]int, len(w.Slabs)+1), recent: make([]int, len(w.Slabs))}
	a.shove = setting.Shove(w)
	for at := range w.Slabs {
		a.first[at+1] = a.first[at] + len(w.Slabs[at].Layers)
	}
	a.bounds = make([]cellBounds, 0, a.first[len(w.Slabs)])
	for at := range w.Slabs {
		slab := &w.Slabs[at]
		highest := int64(math.MinInt64)
		for i := range slab.Layers {
			leftLow, leftHigh := extent(slab, i, slab.X0, slab.X0)
			rightLow, rightHigh := extent(slab, i, slab.X1, slab.X1)
			highest = max(highest, leftHigh, rightHigh)
			a.bounds = append(a.bounds, cellBounds{
				lowest:  min(leftLow, rightLow),
				highest: highest,
				exact:   leftLow == rightLow && leftHigh == highest && rightHigh == highest,
				floor:   heightOf(max(leftLow, rightLow)) + 2*physics.Seam + 1,
				roof:    heightOf(min(leftHigh, rightHigh)) - 2*physics.Seam - 1 - w.MostLift,
			})
			a.glancing = a.glancing || glances(&slab.Layers[i])
		}
	}
	return a
}

func (a *atlas) number(c cell) int { return a.first[c.slab] + c.layer }

// clears reports whether a body that stays in a rectangle meets nothing of a cell.
func (b *cellBounds) clears(r physics.Rect) bool { return b.floor < r.Y0 && r.Y1 < b.roof }

// near returns a range of a slab's layers that has all those which meet the fine heights from low to high.
func (a *atlas) near(at int, low, high int64) (first, end int) {
	layers := a.bounds[a.first[at]:a.first[at+1]]
	first = firstUpTo(layers, low, a.recent[at])
	a.recent[at] = first
	end = first
	for end < len(layers) && layers[end].lowest <= high {
		end++
	}
	return first, end
}

// isOverLowest reports whether a fine height is over all of a slab's lowest cell.
func (a *atlas) isOverLowest(at int, height int64) bool {
	return a.first[at] < a.first[at+1] && a.bounds[a.first[at]].highest < height
}

// firstUpTo returns the index of the first of some layers that reaches up to a fine height, or their count.
// It looks around a guess first, so that a tall level costs no more than a low one.
func firstUpTo(layers []cellBounds, height int64, guess int) int {
	const mostSteps = 4
	for range mostSteps {
		switch {
		case guess < len(layers) && layers[guess].highest < height:
			guess++
		case guess > 0 && layers[guess-1].highest >= height:
			guess--
		default:
			return guess
		}
	}
	return sort.Search(len(layers), func(i int) bool { return layers[i].highest >= height })
}

// clearing returns the cell of a slab that clears a rectangle, if there is one.
func (a *atlas) clearing(at int, r physics.Rect) (c cell, found bool) {
	c = cell{at, a.recent[at]}
	if n := a.number(c); n < a.first[at+1] && a.bounds[n].clears(r) {
		return c, true
	}
	first, end := a.near(at, r.Y0*physics.Fine, r.Y0*physics.Fine)
	c.layer = first
	return c, first < end && a.bounds[a.number(c)].clears(r)
}

// meets reports whether a cell that is near the fine heights from low to high meets them between x0 and x1.
func (a *atlas) meets(c cell, x0, x1, low, high int64) bool {
	if a.bounds[a.number(c)].exact {
		return true
	}
	bottom, top := extent(&a.slabs[c.slab], c.layer, x0, x1)
	return bottom <= high && low <= top
}

// at returns the extent of a cell at one x.
func (a *atlas) at(c cell, x int64) (low, high int64) {
	if b := &a.bounds[a.number(c)]; b.exact {
		return b.lowest, b.highest
	}
	return extent(&a.slabs[c.slab], c.layer, x, x)
}

// isHall reports whether, in each slab, all of a rectangle is between the level floor and the level top of one cell. No level move in it meets a wall.
func (a *atlas) isHall(w *physics.World, r physics.Rect) bool {
	low, high := r.Y0*physics.Fine, r.Y1*physics.Fine
	for at := w.SlabAt(r.X0); at < len(a.slabs) && a.slabs[at].X0 <= r.X1; at++ {
		first, end := a.near(at, low, high)
		if first == end {
			return false
		}
		if b := &a.bounds[a.number(cell{at, first})]; !b.exact || low < b.lowest+fineSeam || high > b.highest-fineSeam {
			return false
		}
	}
	return true
}

func isSteep(layer *physics.Layer) bool {
	return layer.Piece == physics.Airborne && layer.Floor.Slope != 0
}

// glances reports whether a body may slip along a layer's floor or ceiling.
func glances(layer *physics.Layer) bool { return isSteep(layer) || layer.Ceiling.Slope != 0 }

const fineSeam = physics.Seam * physics.Fine

// extent returns the fine heights, from x0 to x1, at which a body counts as being in a layer.
func extent(slab *physics.Slab, i int, x0, x1 int64) (low, high int64) {
	return bottomOf(&slab.Layers[i], x0, x1), topOf(slab, i, x0, x1)
}

func bottomOf(layer *physics.Layer, x0, x1 int64) int64 {
	return min(layer.Floor.At(x0), layer.Floor.At(x1)) - fineSeam
}

func topOf(slab *physics.Slab, i int, x0, x1 int64) int64 {
	top := &slab.Layers[i].Ceiling
	lift := int64(fineSeam)
	if i+1 < len(slab.Layers) && slab.Layers[i+1].OneWay {
		top = &slab.Layers[i+1].Floor
		lift = -fineSeam - 1
	}
	return max(top.At(x0), top.At(x1)) + lift
}

// heightOf rounds a fine height down to units.
func heightOf(fine int64) int64 { return physics.Line{Y: fine}.Height(0) }
