package prove

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A groundMap holds a world's surfaces, and the places on them while every target is there.
//
//	 place    block     place
//	_________^^^^^^^_____________    one surface
type groundMap struct {
	w      *physics.World
	margin int64
	// passable says that some ground is blocked by what moves or can be survived, and so may be walked through.
	passable bool
	surfaces []surface
	// surfaceOf is indexed by piece. It is -1 for ground that cannot be stood on alive.
	surfaceOf []int
	places    []place
	air       *airspace
}

// A surface is ground that can be walked from end to end and back.
type surface struct {
	spans []physics.Span
	// blocks are in order of x0.
	blocks []block
	// The map's places from firstPlace up to endPlace lie on it.
	firstPlace, endPlace int
}

// ends returns the least and the greatest x on the surface.
func (s *surface) ends() (left, right int64) { return s.spans[0].X0, s.spans[len(s.spans)-1].X1 }

// A block is a stretch of a surface where a walker must not go.
type block struct {
	x0, x1 int64
	// until is the shape that blocks until it is gone, or forGood.
	until int
}

const forGood = -1

// blockOver returns a block that covers an area, with half a pixel to spare at each end.
func blockOver(area physics.Area, until int) block {
	return block{x0: roundDown(area.X0-px/2) + 1, x1: roundUp(area.X1+px/2) - 1, until: until}
}

func newGroundMap(w *physics.World, margin int64, purpose witness.Purpose) *groundMap {
	g := &groundMap{
		w:         w,
		margin:    margin,
		surfaces:  make([]surface, 0, len(w.Pieces)),
		surfaceOf: slices.Repeat([]int{-1}, len(w.Pieces)),
		places:    make([]place, 0, len(w.Pieces)),
		air:       newAirspace(w),
	}
	spans := make([]physics.Span, 0, len(w.Pieces))
	// Pieces are numbered from left to right, so each surface is met at its left end.
	for piece := range w.Pieces {
		first := len(spans)
		spans = g.walkRight(spans, int32(piece))
		if len(spans) > first {
			g.addSurface(spans[first:], purpose)
		}
	}
	return g
}

// walkRight appends the spans of the surface that begins at a piece, and marks their pieces as the next surface's.
func (g *groundMap) walkRight(spans []physics.Span, first int32) []physics.Span {
	w := g.w
	alive := w.Alive.Grown(-g.margin)
	for at := first; g.surfaceOf[at] < 0; {
		piece := &w.Pieces[at]
		area := w.On(physics.Span{Piece: at, X0: piece.X0, X1: piece.X1}).Within(alive).Within(w.Home())
		cutOffFromLast := at != first && area.X0 > piece.X0
		if area.Empty() || cutOffFromLast {
			break
		}
		spans = append(spans, physics.Span{Piece: at, X0: area.X0, X1: area.X1})
		g.surfaceOf[at] = len(g.surfaces)

		next := piece.Next(1)
		if next < 0 || area.X1 < piece.X1 {
			break
		}
		leadsBack := w.Pieces[next].Next(-1) == at && w.Pieces[next].X0 == piece.X1+1
		if !leadsBack {
			break
		}
		at = next
	}
	return spans
}

// addSurface adds a surface, and the places between its blocks.
func (g *groundMap) addSurface(spans []physics.Span, purpose witness.Purpose) {
	s := surface{spans: spans, firstPlace: len(g.places)}
	// To die is one way to escape, so nothing blocks an escape.
	if purpose != witness.Escaping {
		for _, span := range spans {
			s.blocks = g.appendBlocksOn(s.blocks, span, purpose)
		}
	}
	slices.SortStableFunc(s.blocks, func(p, q block) int { return cmp.Compare(p.x0, q.x0) })
	index := len(g.surfaces)
	g.surfaces = append(g.surfaces, s)

	x, end := s.ends()
	for _, b := range s.blocks {
		lastFree := min(b.x0-1, end)
		if lastFree >= x {
			g.places = append(g.places, g.placeBetween(index, x, lastFree))
		}
		x = max(x, b.x1+1)
	}
	if x <= end {
		g.places = append(g.places, g.placeBetween(index, x, end))
	}
	g.surfaces[index].endPlace = len(g.places)
}

// appendBlocksOn appends a block for all that a walker on a span must keep clear of.
func (g *groundMap) appendBlocksOn(blocks []block, span physics.Span, purpose witness.Purpose) []block {
	w, body := g.w, &g.w.Body
	area := w.On(span)
	x0 := span.X0 - body.HalfWidth - g.margin
	x1 := span.X1 + body.HalfWidth + g.margin

	for z := range each(w.Hazards.Near(x0, x1)) {
		blocks = g.appendBlocksNear(blocks, z, area, forGood)
	}
	for z := range each(w.Fills.Near(x0, x1)) {
		blocks = g.appendBlocksNear(blocks, z, area, forGood)
	}
	if g.margin > 0 {
		for z := range each(w.Snags.Near(span.X0, span.X1)) {
			snagged := area.Within(z.Rect)
			if !snagged.Empty() {
				blocks = append(blocks, blockOver(snagged, forGood))
			}
		}
	}
	for z := range each(w.Targets.Near(x0, x1)) {
		if g.targetMatters(z) && area.Bounds().Y0 < z.Y1 {
			blocks = g.appendBlocksNear(blocks, z, area, z.Shape)
		}
	}
	for z := range each(w.Items.Near(x0, x1)) {
		if z.Acts() {
			blocks = g.appendBlocksNear(blocks, z, area, z.Shape)
		}
	}
	for z := range each(w.Roamers) {
		if !deadend.Pursues(w, z) {
			blocks = g.appendBlocksNear(blocks, z, area, forGood)
		}
	}
	for z := range each(w.Platforms.Near(x0, x1)) {
		room := g.margin
		if span.X0 < span.X1 && area.Slope != 0 {
			// Any part of a tick's path counts, and on a slope that is higher and lower than the ground.
			room += body.Run
		}
		swept := area.Within(body.Berth(z).Grown(room))
		if !swept.Empty() {
			blocks = append(blocks, blockOver(swept, forGood))
			g.passable = true
		}
	}
	if purpose == witness.Visiting {
		// A visit must not end the level.
		for z := range each(w.Goals.Near(x0, x1)) {
			blocks = g.appendBlocksNear(blocks, z, area, forGood)
		}
	}
	return blocks
}

// targetMatters reports whether touching a target does anything to the player.
func (g *groundMap) targetMatters(z *physics.Zone) bool {
	return z.Harmful || z.Acts() || g.w.Body.Bounce > 0
}

// appendBlocksNear appends the stretches of an area on the ground that come within the margin of a zone.
func (g *groundMap) appendBlocksNear(blocks []block, z *physics.Zone, area physics.Area, until int) []block {
	body := &g.w.Body
	room := g.margin
	if g.w.Sloped && until != forGood {
		// A walker's path cuts the corners of sloped ground, which may bring it up into a target overhead.
		room += body.Run / 2
	}
	area = area.Within(body.Touching(z.Rect).Grown(room))
	if area.Empty() || body.Gap(z, area, area, room) >= room {
		return blocks
	}
	if z.Mover != nil || z.Damage > 0 {
		g.passable = true
	}
	if area.X1-area.X0 <= px {
		return append(blocks, blockOver(area, until))
	}
	corners := area.Corners()
	left, right := corners[0], corners[1]
	if !body.Clears(z, left, left, room) && !body.Clears(z, right, right, room) {
		return append(blocks, blockOver(area, until))
	}
	half := (area.X0 + area.X1) / 2
	blocks = g.appendBlocksNear(blocks, z, area.Between(area.X0, half), until)
	return g.appendBlocksNear(blocks, z, area.Between(half+1, area.X1), until)
}
