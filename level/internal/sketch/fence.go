package sketch

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// fenceRooms gives each room the edges of a level wherever it is open and has
// no neighbour: walls at the sides, and death a tile below. Otherwise the
// player could travel through the space between rooms.
func (d *draft) fenceRooms() {
	var solids []level.Rect
	for _, s := range d.Shapes {
		r, isRect := Outline{Points: s.Points}.Rect()
		if isRect && s.Kind == level.Solid {
			solids = append(solids, r)
		}
	}
	for _, room := range d.Source.Rooms {
		d.fenceRoom(room, solids)
	}
}

func (d *draft) fenceRoom(room level.Room, solids []level.Rect) {
	r := room.Bounds
	pitY := r.Y0 - d.Source.TileHeight
	// These are the spans of each side that need no fence.
	var left, right, bottom [][2]float64
	cover := func(c level.Rect) {
		if c.X0 <= r.X0 && r.X0 <= c.X1 {
			left = append(left, [2]float64{c.Y0, c.Y1})
		}
		if c.X0 <= r.X1 && r.X1 <= c.X1 {
			right = append(right, [2]float64{c.Y0, c.Y1})
		}
		if c.Y0 <= r.Y0 && pitY <= c.Y1 {
			bottom = append(bottom, [2]float64{c.X0, c.X1})
		}
	}
	for _, c := range solids {
		cover(c)
	}
	for _, other := range d.Source.Rooms {
		if other != room {
			cover(other.Bounds)
		}
	}

	addLine := func(kind level.Kind, from, to level.Point) {
		p := piece{Choice: Choice{Meaning: meaning.Meaning{Kind: kind}}, tag: &Tag{}, origin: "the edge of room " + room.Name}
		d.addShape(p, []level.Point{from, to})
	}
	addWalls := func(x float64, covered [][2]float64) {
		if 0 < x && x < d.Width {
			for _, gap := range gaps(r.Y0, r.Y1, covered) {
				addLine(level.Solid, level.Point{X: x, Y: gap[0]}, level.Point{X: x, Y: gap[1]})
			}
		}
	}
	addWalls(r.X0, left)
	addWalls(r.X1, right)
	if pitY > 0 {
		for _, gap := range gaps(r.X0, r.X1, bottom) {
			addLine(level.Hazard, level.Point{X: gap[0], Y: pitY}, level.Point{X: gap[1], Y: pitY})
		}
	}
}

// gaps returns what the spans leave uncovered between two ends.
func gaps(from, to float64, spans [][2]float64) [][2]float64 {
	slices.SortFunc(spans, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	var open [][2]float64
	for _, span := range append(spans, [2]float64{to, to}) {
		if end := min(span[0], to); from < end {
			open = append(open, [2]float64{from, end})
		}
		from = max(from, span[1])
	}
	return open
}

// listBuriedLadders lists the ladders that run through solids. The model stops
// the player there, but a game that draws them so usually does not.
func (d *draft) listBuriedLadders() {
	l := &d.Level
	bounds := d.boxes
	budget := 50_000_000
	for _, p := range d.pieces {
		if p.Kind != level.Ladder || p.Exact {
			continue
		}
		// Its ends and its sides may sink into the walls a little.
		r := d.rect(Bounds(p.outlines...))
		inset := min(r.X1-r.X0, r.Y1-r.Y0) * 0.375
		core := level.Rect{X0: r.X0 + inset, Y0: r.Y0 + inset, X1: r.X1 - inset, Y1: r.Y1 - inset}
		// Past the budget, every ladder is in doubt.
		buried := budget < 0
		for i := 0; !buried && i < len(bounds); i++ {
			budget--
			if l.Shapes[i].Kind == level.Solid && place.Overlap(core, bounds[i]) {
				buried = place.Meets(core, l.Shapes[i].Points)
				budget -= len(l.Shapes[i].Points)
			}
		}
		if buried {
			at := d.feet(p)
			rule := d.sketch.ruleFor([]*Tag{p.tag}, "ignore")
			l.Unmodelled = append(l.Unmodelled, level.Unmodelled{
				What:    "ladder through a solid",
				Origin:  p.origin,
				X:       at.X,
				Y:       at.Y,
				MayHelp: true,
				Rule:    rule,
			})
		}
	}
}
