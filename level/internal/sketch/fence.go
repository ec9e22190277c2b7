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
	l := &d.Level
	var covers []level.Rect
	for _, s := range l.Shapes {
		if r, ok := (Outline{Points: s.Points}).Rect(); ok && s.Kind == level.Solid {
			covers = append(covers, r)
		}
	}
	for _, room := range l.Source.Rooms {
		r, origin := room.Bounds, "the edge of room "+room.Name
		var left, right, bottom [][2]float64
		cover := func(c level.Rect) {
			if c.X0 <= r.X0 && r.X0 <= c.X1 {
				left = append(left, [2]float64{c.Y0, c.Y1})
			}
			if c.X0 <= r.X1 && r.X1 <= c.X1 {
				right = append(right, [2]float64{c.Y0, c.Y1})
			}
			if c.Y0 <= r.Y0 && r.Y0-l.Source.TileHeight <= c.Y1 {
				bottom = append(bottom, [2]float64{c.X0, c.X1})
			}
		}
		for _, c := range covers {
			cover(c)
		}
		for _, other := range l.Source.Rooms {
			if other != room {
				cover(other.Bounds)
			}
		}
		wall, pit := piece{tag: &Tag{}, Choice: Choice{Meaning: solid}, origin: origin}, piece{tag: &Tag{}, Choice: Choice{Meaning: meaning.Meaning{Kind: level.Hazard}}, origin: origin}
		for i, x := range [...]float64{r.X0, r.X1} {
			for _, gap := range gaps(r.Y0, r.Y1, [...][][2]float64{left, right}[i]) {
				if 0 < x && x < l.Width {
					d.addShape(wall, []level.Point{{X: x, Y: gap[0]}, {X: x, Y: gap[1]}})
				}
			}
		}
		for _, gap := range gaps(r.X0, r.X1, bottom) {
			if y := r.Y0 - l.Source.TileHeight; y > 0 {
				d.addShape(pit, []level.Point{{X: gap[0], Y: y}, {X: gap[1], Y: y}})
			}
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
	l, bounds, budget := &d.Level, d.boxes, 50_000_000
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
			if budget--; l.Shapes[i].Kind == level.Solid && place.Overlap(core, bounds[i]) {
				buried, budget = place.Meets(core, l.Shapes[i].Points), budget-len(l.Shapes[i].Points)
			}
		}
		if buried {
			at, rule := d.feet(p), d.sketch.ruleFor([]*Tag{p.tag}, "ignore")
			l.Unmodelled = append(l.Unmodelled, level.Unmodelled{What: "ladder through a solid", Origin: p.origin, X: at.X, Y: at.Y, MayHelp: true, Rule: rule})
		}
	}
}
