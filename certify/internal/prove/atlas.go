package prove

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

const (
	px = physics.Pixel
	// grain is the step of the figures that the prover writes. It prints in a few decimals, exactly.
	grain = px / 16
)

func down(v int64) int64 { return v &^ (grain - 1) }
func up(v int64) int64   { return down(v + grain - 1) }

// Outward returns a rectangle of short figures that holds r.
func Outward(r physics.Rect) level.Rect {
	return physics.Rect{X0: down(r.X0), Y0: down(r.Y0), X1: up(r.X1), Y1: up(r.Y1)}.Pixels()
}

// A surface is ground that can be walked from end to end and back.
type surface struct {
	spans []physics.Span
	// blocks are the stretches where a walker must not go, in order of x0.
	blocks []block
	// places is the range of the atlas's places that lie on it.
	firstPlace, endPlace int
}

type block struct {
	x0, x1 int64
	// target is the shape that blocks until it is gone, or forGood.
	target int
}

const forGood = -1

// A Place is a safe stretch of one surface. A player at rest on it can get to rest anywhere on it.
type Place struct {
	physics.Rect
	// surface is negative for the track of a moving platform, which is no place of the atlas.
	surface int
}

// An atlas holds a world's surfaces, and the places on them while every target is there.
type atlas struct {
	w      *physics.World
	margin int64
	// dynamic says that some ground is blocked by what moves or can be survived, and so may be walked through.
	dynamic  bool
	surfaces []surface
	// surfaceOf is indexed by piece. It is -1 for ground that cannot be stood on alive.
	surfaceOf []int
	places    []Place
	// byX holds the indexes of the places in order of X0, and reach the greatest X1 up to each.
	byX   []int
	reach []int64
}

func newAtlas(w *physics.World, margin int64, purpose witness.Purpose) *atlas {
	a := &atlas{w: w, margin: margin, surfaceOf: make([]int, len(w.Pieces))}
	a.surfaces, a.places = make([]surface, 0, len(w.Pieces)), make([]Place, 0, len(w.Pieces))
	spans, bounds := make([]physics.Span, 0, len(w.Pieces)), w.Alive.Grown(-margin)
	for i := range a.surfaceOf {
		a.surfaceOf[i] = -1
	}
	// Pieces are numbered from left to right, so each surface is met at its left end.
	for i := range w.Pieces {
		first := len(spans)
		for at := int32(i); a.surfaceOf[at] < 0; {
			p := &w.Pieces[at]
			area := w.On(physics.Span{Piece: at, X0: p.X0, X1: p.X1}).Within(bounds).Within(w.Home())
			if area.Empty() || len(spans) > first && area.X0 > p.X0 {
				break
			}
			spans, a.surfaceOf[at] = append(spans, physics.Span{Piece: at, X0: area.X0, X1: area.X1}), len(a.surfaces)
			next := p.Next(1)
			if next < 0 || area.X1 < p.X1 || w.Pieces[next].Next(-1) != at || w.Pieces[next].X0 != p.X1+1 {
				break
			}
			at = next
		}
		if len(spans) > first {
			a.addSurface(surface{spans: spans[first:]}, purpose)
		}
	}
	for i := range a.places {
		a.byX = append(a.byX, i)
	}
	slices.SortStableFunc(a.byX, func(i, j int) int { return cmp.Compare(a.places[i].X0, a.places[j].X0) })
	reach := int64(-1 << 60)
	for _, i := range a.byX {
		reach = max(reach, a.places[i].X1)
		a.reach = append(a.reach, reach)
	}
	return a
}

func (a *atlas) addSurface(s surface, purpose witness.Purpose) {
	b := &a.w.Body
	for _, span := range s.spans {
		if purpose == witness.Escaping {
			break
		}
		area, x0, x1 := a.w.On(span), span.X0-b.HalfWidth-a.margin, span.X1+b.HalfWidth+a.margin
		for zones, i := a.w.Hazards.Near(x0, x1), 0; i < len(zones); i++ {
			s.blocks = a.blocked(s.blocks, &zones[i], area, forGood)
		}
		for zones, i := a.w.Fills.Near(x0, x1), 0; i < len(zones); i++ {
			s.blocks = a.blocked(s.blocks, &zones[i], area, forGood)
		}
		for zones, i := a.w.Snags.Near(span.X0, span.X1), 0; a.margin > 0 && i < len(zones); i++ {
			if in := area.Within(zones[i].Rect); !in.Empty() {
				s.blocks = append(s.blocks, block{down(in.X0-px/2) + 1, up(in.X1+px/2) - 1, forGood})
			}
		}
		for zones, i := a.w.Targets.Near(x0, x1), 0; i < len(zones); i++ {
			if z := &zones[i]; (z.Harmful || z.Acts() || b.Bounce > 0) && area.Bounds().Y0 < z.Y1 {
				s.blocks = a.blocked(s.blocks, z, area, z.Shape)
			}
		}
		for zones, i := a.w.Items.Near(x0, x1), 0; i < len(zones); i++ {
			if z := &zones[i]; z.Acts() {
				s.blocks = a.blocked(s.blocks, z, area, z.Shape)
			}
		}
		for i := range a.w.Roamers {
			if z := &a.w.Roamers[i]; !deadend.Pursues(a.w, z) {
				s.blocks = a.blocked(s.blocks, z, area, forGood)
			}
		}
		for zones, i := a.w.Platforms.Near(x0, x1), 0; i < len(zones); i++ {
			// Any part of a tick's path counts, and on a slope that is higher and lower than the ground.
			if in := area.Within(b.Berth(&zones[i]).Grown(a.margin + pick(span.X0 < span.X1 && area.Slope != 0, b.Run, 0))); !in.Empty() {
				s.blocks, a.dynamic = append(s.blocks, block{down(in.X0-px/2) + 1, up(in.X1+px/2) - 1, forGood}), true
			}
		}
		for zones, i := a.w.Goals.Near(x0, x1), 0; purpose == witness.Visiting && i < len(zones); i++ {
			s.blocks = a.blocked(s.blocks, &zones[i], area, forGood)
		}
	}
	slices.SortStableFunc(s.blocks, func(p, q block) int { return cmp.Compare(p.x0, q.x0) })
	s.firstPlace = len(a.places)
	a.surfaces = append(a.surfaces, s)
	index, x, end := len(a.surfaces)-1, s.spans[0].X0, s.spans[len(s.spans)-1].X1
	for _, blk := range s.blocks {
		if x1 := min(blk.x0-1, end); x1 >= x {
			a.places = append(a.places, a.place(index, x, x1))
		}
		x = max(x, blk.x1+1)
	}
	if x <= end {
		a.places = append(a.places, a.place(index, x, end))
	}
	a.surfaces[index].endPlace = len(a.places)
}

// blocked appends the stretches of an area on the ground that come within the margin of a zone.
func (a *atlas) blocked(blocks []block, z *physics.Zone, area physics.Area, target int) []block {
	b := &a.w.Body
	// A walker's path cuts the corners of sloped ground, which may bring it up into a target overhead.
	room := a.margin + pick(a.w.Sloped && target != forGood, b.Run/2, 0)
	area = area.Within(b.Touching(z.Rect).Grown(room))
	if area.Empty() || b.Gap(z, area, area, room) >= room {
		return blocks
	}
	a.dynamic = a.dynamic || z.Mover != nil || z.Damage > 0
	c := area.Corners()
	if area.X1-area.X0 <= px || !b.Clears(z, c[0], c[0], room) && !b.Clears(z, c[1], c[1], room) {
		return append(blocks, block{down(area.X0-px/2) + 1, up(area.X1+px/2) - 1, target})
	}
	middle := (area.X0 + area.X1) / 2
	return a.blocked(a.blocked(blocks, z, area.Between(area.X0, middle), target), z, area.Between(middle+1, area.X1), target)
}

// spansOf returns the spans of a surface that reach between x0 and x1, uncut.
func (a *atlas) spansOf(surface int, x0, x1 int64) []physics.Span {
	spans := a.surfaces[surface].spans
	first, _ := slices.BinarySearchFunc(spans, x0, func(s physics.Span, x int64) int { return cmp.Compare(s.X1, x) })
	first = min(first, len(spans)-1)
	end := first + 1
	for end < len(spans) && spans[end].X0 <= x1 {
		end++
	}
	return spans[first:end]
}

func (a *atlas) place(surface int, x0, x1 int64) Place {
	p := Place{physics.Rect{X0: x0, Y0: 1 << 60, X1: x1, Y1: -1 << 60}, surface}
	for _, span := range a.spansOf(surface, x0, x1) {
		p.Rect = p.Union(a.w.On(span).Between(x0, x1).Bounds())
	}
	return p
}

// pieceAt returns the ground of a place at the x nearest to the one given.
func (a *atlas) pieceAt(p *Place, x int64) (piece int32, y int64) {
	x = min(max(x, p.X0), p.X1)
	piece = a.spansOf(p.surface, x, x)[0].Piece
	return piece, a.w.Pieces[piece].Height(x)
}

// endsIn says what a walker meets past one end of a place: a physics.Ledge, a physics.Wall, or something else.
func (a *atlas) endsIn(p *Place, direction int64) int32 {
	x := pick(direction > 0, p.X1, p.X0)
	piece, _ := a.pieceAt(p, x)
	if ground := &a.w.Pieces[piece]; ground.End(direction) == x {
		return ground.Next(direction)
	}
	return piece
}

// written returns a place's rectangle for a certificate. At a wall or a ledge,
// where there is no more ground to take in, it is rounded outward.
func (a *atlas) written(p *Place) level.Rect {
	r := physics.Rect{X0: p.X0, Y0: down(p.Y0), X1: p.X1, Y1: up(p.Y1)}
	if a.endsIn(p, -1) < 0 {
		r.X0 = down(r.X0)
	}
	if a.endsIn(p, 1) < 0 {
		r.X1 = up(r.X1)
	}
	return r.Pixels()
}

// placeOf returns the place that holds all the states, given the targets that are gone.
func (a *atlas) placeOf(states []physics.Box, gone setting.Taken) (Place, bool) {
	if !states[0].Grounded() {
		return Place{}, false
	}
	index, x0, x1 := a.surfaceOf[states[0].Piece], states[0].X0, states[0].X1
	for _, b := range states {
		if index < 0 || a.surfaceOf[b.Piece] != index || b.VX != 0 {
			return Place{}, false
		}
		x0, x1 = min(x0, b.X0), max(x1, b.X1)
	}
	s := &a.surfaces[index]
	left, right := s.spans[0].X0, s.spans[len(s.spans)-1].X1
	for _, blk := range s.blocks {
		switch {
		case blk.target != forGood && gone.Has(blk.target):
		case blk.x1 < x0:
			left = max(left, blk.x1+1)
		case blk.x0 > x1:
			right = min(right, blk.x0-1)
		default:
			return Place{}, false
		}
	}
	if x0 < left || x1 > right {
		return Place{}, false
	}
	return a.place(index, left, right), true
}

// covered yields the atlas's places that lie in a place, which may be larger for the targets that are gone.
func (a *atlas) covered(p *Place) func(func(int) bool) {
	return func(yield func(int) bool) {
		if p.surface < 0 {
			return
		}
		for i := a.surfaces[p.surface].firstPlace; i < a.surfaces[p.surface].endPlace; i++ {
			if q := &a.places[i]; p.X0 <= q.X0 && q.X1 <= p.X1 && !yield(i) {
				return
			}
		}
	}
}

// adjoins reports whether one of the atlas's places is on a place's surface, with at most a few others between them.
func (a *atlas) adjoins(p *Place, index int) bool {
	const few = 3
	q := &a.places[index]
	if q.surface != p.surface {
		return false
	}
	if s := &a.surfaces[p.surface]; q.X0 > p.X1 {
		return index-few <= s.firstPlace || a.places[index-few-1].X0 <= p.X1
	} else if q.X1 < p.X0 {
		return index+few+1 >= s.endPlace || a.places[index+few+1].X1 >= p.X0
	}
	return false
}

// near returns the indexes of places that include all those between x0 and x1.
func (a *atlas) near(x0, x1 int64) []int {
	first, _ := slices.BinarySearch(a.reach, x0)
	end := first
	for end < len(a.byX) && a.places[a.byX[end]].X0 <= x1 {
		end++
	}
	return a.byX[first:end]
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func sign(v int64) int64 { return min(max(v, -1), 1) }

// apart returns how far two rectangles are from each other, across and up.
func apart(p, q physics.Rect) (dx, dy int64) {
	return max(p.X0-q.X1, q.X0-p.X1, 0), max(p.Y0-q.Y1, q.Y0-p.Y1, 0)
}
