package prove

import (
	"cmp"
	"iter"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A place is a safe stretch of one surface. A player at rest on it can get to rest anywhere on it.
type place struct {
	physics.Rect
	// surface is negative for what is not on the ground map, such as the track of a moving platform.
	surface int
}

// trackSurface returns what stands for a surface in the place of a moving platform.
func trackSurface(platform int) int { return -1 - platform }

func (p *place) onGround() bool { return p.surface >= 0 }

// spansBetween returns the spans of a surface that reach between x0 and x1, uncut.
func (g *groundMap) spansBetween(surface int, x0, x1 int64) []physics.Span {
	spans := g.surfaces[surface].spans
	first, _ := slices.BinarySearchFunc(spans, x0, func(s physics.Span, x int64) int { return cmp.Compare(s.X1, x) })
	first = min(first, len(spans)-1)
	end := first + 1
	for end < len(spans) && spans[end].X0 <= x1 {
		end++
	}
	return spans[first:end]
}

// placeBetween returns the stretch of a surface from x0 to x1.
func (g *groundMap) placeBetween(surface int, x0, x1 int64) place {
	bounds := physics.Rect{X0: x0, Y0: 1 << 60, X1: x1, Y1: -1 << 60}
	for _, span := range g.spansBetween(surface, x0, x1) {
		bounds = bounds.Union(g.w.On(span).Between(x0, x1).Bounds())
	}
	return place{bounds, surface}
}

// pieceAt returns the ground of a place at the x nearest to the one given.
func (g *groundMap) pieceAt(p *place, x int64) (piece int32, y int64) {
	x = clamp(x, p.X0, p.X1)
	piece = g.spansBetween(p.surface, x, x)[0].Piece
	return piece, g.w.Pieces[piece].Height(x)
}

// heightAt returns the height of a place at the x nearest to the one given.
func (g *groundMap) heightAt(p *place, x int64) int64 {
	_, y := g.pieceAt(p, x)
	return y
}

// standingAt returns the state of rest at an x on a place.
func (g *groundMap) standingAt(p *place, x int64) physics.State {
	piece, y := g.pieceAt(p, x)
	return physics.State{X: x, Y: y, Mode: g.w.Body.Standing(piece, 0)}
}

// standingOn returns the state of rest in the middle of a place.
func (g *groundMap) standingOn(p *place) physics.Box {
	standing := g.standingAt(p, middle(p.Rect))
	return standing.Box()
}

// beyond says what a walker meets past one end of a place: a physics.Ledge, a physics.Wall, or the piece of more ground.
func (g *groundMap) beyond(p *place, direction int64) int32 {
	x := farEnd(p.Rect, direction)
	index, _ := g.pieceAt(p, x)
	piece := &g.w.Pieces[index]
	if piece.End(direction) == x {
		return piece.Next(direction)
	}
	return index
}

// goesOn reports whether there is more ground past one end of a place.
func (g *groundMap) goesOn(p *place, direction int64) bool { return g.beyond(p, direction) >= 0 }

// written returns a place's rectangle for a certificate. At a wall or a ledge,
// where there is no more ground to take in, it is rounded outward.
func (g *groundMap) written(p *place) level.Rect {
	r := physics.Rect{X0: p.X0, Y0: roundDown(p.Y0), X1: p.X1, Y1: roundUp(p.Y1)}
	if !g.goesOn(p, -1) {
		r.X0 = roundDown(r.X0)
	}
	if !g.goesOn(p, 1) {
		r.X1 = roundUp(r.X1)
	}
	return r.Pixels()
}

// placeOf returns the place on which all the states are at rest, given the targets that are gone.
func (g *groundMap) placeOf(states []physics.Box, gone setting.Taken) (place, bool) {
	if slices.ContainsFunc(states, func(b physics.Box) bool { return b.VX != 0 }) {
		return place{}, false
	}
	return g.placeUnder(states, gone)
}

// placeUnder returns the place on which all the states stand, at any speed.
func (g *groundMap) placeUnder(states []physics.Box, gone setting.Taken) (place, bool) {
	if !states[0].Grounded() {
		return place{}, false
	}
	index := g.surfaceOf[states[0].Piece]
	x0, x1 := states[0].X0, states[0].X1
	for _, b := range states {
		if index < 0 || !b.Grounded() || g.surfaceOf[b.Piece] != index {
			return place{}, false
		}
		x0 = min(x0, b.X0)
		x1 = max(x1, b.X1)
	}
	left, right := g.surfaces[index].ends()
	for _, b := range g.surfaces[index].blocks {
		if b.until != forGood && gone.Has(b.until) {
			continue
		}
		switch {
		case b.x1 < x0:
			left = max(left, b.x1+1)
		case b.x0 > x1:
			right = min(right, b.x0-1)
		default:
			return place{}, false
		}
	}
	if x0 < left || x1 > right {
		return place{}, false
	}
	return g.placeBetween(index, left, right), true
}

// widened returns a place as it is once some targets are gone, and no longer cut it short.
func (g *groundMap) widened(p *place, gone setting.Taken) (place, bool) {
	return g.placeOf([]physics.Box{g.standingOn(p)}, gone)
}

// placesOn yields the index of each of the map's places on a surface, and the place.
func (g *groundMap) placesOn(surface int) iter.Seq2[int, *place] {
	return func(yield func(int, *place) bool) {
		if surface < 0 {
			return
		}
		for i := g.surfaces[surface].firstPlace; i < g.surfaces[surface].endPlace; i++ {
			if !yield(i, &g.places[i]) {
				return
			}
		}
	}
}

// placesIn yields those of the map's places that lie in a place, which may be larger for the targets that are gone.
func (g *groundMap) placesIn(p *place) iter.Seq2[int, *place] {
	// To keep p itself would move the caller's state to the heap.
	surface, x0, x1 := p.surface, p.X0, p.X1
	return func(yield func(int, *place) bool) {
		for i, q := range g.placesOn(surface) {
			if x0 <= q.X0 && q.X1 <= x1 && !yield(i, q) {
				return
			}
		}
	}
}

// appendPlacesOn appends the indexes of the map's places that share some of a span. One across an edge that wraps stands for its original.
func (g *groundMap) appendPlacesOn(indexes []int, span physics.Span) []int {
	indexes = g.appendPlacesAtHome(indexes, span)
	wrap := g.w.Wrap.X
	if wrap == 0 || span.X0 >= 0 && span.X1 < wrap {
		return indexes
	}
	for _, shift := range [...]int64{-wrap, wrap} {
		area := g.w.On(span).Moved(shift, 0).Within(g.w.Home())
		if area.Empty() {
			continue
		}
		for _, original := range g.w.GroundIn(nil, area.Bounds()) {
			indexes = g.appendPlacesAtHome(indexes, original)
		}
	}
	return indexes
}

func (g *groundMap) appendPlacesAtHome(indexes []int, span physics.Span) []int {
	surface := g.surfaceOf[span.Piece]
	if surface < 0 {
		return indexes
	}
	s := &g.surfaces[surface]
	first, _ := slices.BinarySearchFunc(g.places[s.firstPlace:s.endPlace], span.X0, func(p place, x int64) int { return cmp.Compare(p.X1, x) })
	for i := s.firstPlace + first; i < s.endPlace && g.places[i].X0 <= span.X1; i++ {
		indexes = append(indexes, i)
	}
	return indexes
}

// isAlong reports whether one of the map's places is on a place's surface, with at most a few others between them, and none wider than some length.
func (g *groundMap) isAlong(p *place, index int, widest int64) bool {
	const few = 3
	q := &g.places[index]
	if q.surface != p.surface || gapAcross(p.Rect, q.Rect) == 0 {
		return false
	}
	s := &g.surfaces[p.surface]
	back := int(sign(p.X0 - q.X0))
	for between := index + back; s.firstPlace <= between && between < s.endPlace; between += back {
		other := g.places[between].Rect
		if gapAcross(other, p.Rect) == 0 {
			break
		}
		if (between-index)*back > few || width(other) > widest {
			return false
		}
	}
	return true
}

// reachedBy marks the map's places that have some of a closure's ground.
func (g *groundMap) reachedBy(closure *sweep.Closure) []bool {
	reached := make([]bool, len(g.places))
	var boxes []physics.Box
	for _, span := range closure.Ground {
		standing := physics.Box{Area: closure.World.On(span), Mode: physics.Mode{Piece: span.Piece}}
		boxes = g.w.Rebased(boxes[:0], closure.World, standing)
		for _, b := range boxes {
			for i, p := range g.placesOn(g.surfaceOf[b.Piece]) {
				if p.X0 <= b.X1 && b.X0 <= p.X1 {
					reached[i] = true
				}
			}
		}
	}
	return reached
}
