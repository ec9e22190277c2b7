package testworld

import (
	"math"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/level"
)

// The size of a random level and of its tiles, in pixels.
const (
	Width  = 640
	Height = 480
	tile   = 16
)

// Add appends a shape, under an id of its own, and returns it.
func Add(l *level.Level, kind level.Kind, points ...level.Point) *level.Shape {
	l.Shapes = append(l.Shapes, level.Shape{ID: string(kind) + "-" + strconv.Itoa(len(l.Shapes)), Kind: kind, Points: points})
	return &l.Shapes[len(l.Shapes)-1]
}

// Box returns the corners of a rectangle.
func Box(x0, y0, x1, y1 float64) []level.Point {
	return level.Rect{X0: x0, Y0: y0, X1: x1, Y1: y1}.Points()
}

// Path returns the points whose coordinates are listed in pairs.
func Path(xy ...float64) []level.Point {
	var points []level.Point
	for pair := range slices.Chunk(xy, 2) {
		points = append(points, level.Point{X: pair[0], Y: pair[1]})
	}
	return points
}

// Flat returns a level that is only a floor, 64 px high, with the start on its middle.
func Flat() *level.Level {
	l := &level.Level{Width: Width, Height: Height, Edges: level.DefaultEdges(), Start: level.Point{X: Width / 2, Y: 64}}
	Add(l, level.Solid, Box(0, 0, Width, 64)...)
	return l
}

// Level returns a valid level with every kind of shape and edge, from nearly bare to crowded.
func (s Source) Level() level.Level {
	l := level.Level{
		Width: Width, Height: Height, Edges: level.DefaultEdges(),
		Start: level.Point{X: s.Between(50, Width-50), Y: s.Between(100, 300)},
	}
	if s.OneIn(2) {
		edge := func() level.Edge { return Pick(s, level.Wall, level.Wall, level.Open, level.Death) }
		l.Edges = level.Edges{Left: edge(), Right: edge(), Top: edge(), Bottom: edge()}
	}
	if s.OneIn(5) {
		l.Edges.Left, l.Edges.Right = level.Wrap, level.Wrap
	}
	if s.OneIn(6) {
		l.Edges.Top, l.Edges.Bottom = level.Wrap, level.Wrap
	}
	s.ground(&l)
	if s.OneIn(3) {
		Add(&l, level.Solid, s.skyline(0, Width, Height, 260, 400)...).Ceiling = true
	}
	for range Pick(s, 0, 3, 8, 25) {
		s.clutter(&l)
	}
	for i := range l.Shapes {
		if s.OneIn(2) {
			slices.Reverse(l.Shapes[i].Points)
		}
	}
	return l
}

// ground lays tiles, some of them slopes, or else hills with or without a pit.
func (s Source) ground(l *level.Level) {
	switch s.IntN(4) {
	case 0:
		for x, y := 0.0, 4.0*tile; x < Width; x += tile {
			next := min(max(y+Pick[float64](s, 0, 0, 0, 0, tile, -tile), tile), 8*tile)
			if !s.OneIn(12) {
				Add(l, level.Solid, Box(x, 0, x+tile, min(y, next))...)
			}
			if next != y && !s.OneIn(3) {
				Add(l, level.Solid, Path(x, y, x+tile, next, Pick(s, x, x+tile), min(y, next))...)
			}
			y = next
		}
	case 1:
		pit := s.Between(100, Width-200)
		Add(l, level.Solid, s.skyline(0, pit, 0, 30, 120)...)
		Add(l, level.Solid, s.skyline(pit+s.Between(0, 100), Width, 0, 30, 120)...)
	case 2:
		Add(l, level.Solid, s.skyline(0, Width, 0, 30, 120)...)
	default:
		Add(l, level.Solid, Box(0, 0, Width, 64)...)
	}
}

// skyline returns a polygon between a level base and a line of flats, slopes and cliffs.
func (s Source) skyline(x0, x1, base, low, high float64) []level.Point {
	y := s.Between(low, high)
	points := Path(x0, base, x0, y)
	for x, cliff := x0, true; x < x1; {
		run := Pick(s, tile, s.Between(0.01, 8), s.Between(20, 200), s.Between(20, 200))
		rise := run * Pick(s, 0, 0, 1, -1, s.Between(-1, 1), s.Between(-0.3, 0.3), s.Between(-4, 4))
		if cliff = !cliff && s.OneIn(8); cliff {
			run, rise = 0, Pick(s, s.Between(-40, 40), s.Between(-0.06, 0.06))
		}
		x, y = min(x+run, x1), min(max(y+rise, low), high)
		points = append(points, level.Point{X: x, Y: y})
	}
	return append(points, level.Point{X: x1, Y: base})
}

// star returns a polygon, most often concave, that every ray from its middle leaves once.
func (s Source) star(x, y float64) []level.Point {
	points := make([]level.Point, 4+s.IntN(7))
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + s.Between(0, 0.9)) / float64(len(points)))
		radius := s.Between(4, 70)
		points[i] = level.Point{X: x + math.Round(radius*cos*64)/64, Y: y + math.Round(radius*sin*64)/64}
	}
	return points
}

// clutter adds one shape.
func (s Source) clutter(l *level.Level) {
	x, y := s.Between(0, Width-40), s.Between(30, 280)
	w, h := s.Between(4, 100), s.Between(4, 60)
	if s.OneIn(2) {
		x, y, w, h = math.Floor(x/tile)*tile, math.Floor(y/tile)*tile, math.Ceil(w/tile)*tile, math.Ceil(h/tile)*tile
	}
	kind := Pick(s, level.Solid, level.Solid, level.Solid, level.OneWay, level.OneWay, level.Hazard)
	switch s.IntN(10) {
	case 0, 1:
		Add(l, kind, Box(x, y, x+w, y+h)...)
	case 2:
		Add(l, kind, Box(x, y-h, x+Pick(s, 0.001, 0.1, 1), y+h)...)
	case 3, 4:
		Add(l, kind, s.star(x, y)...)
	case 5:
		Add(l, kind, Path(x, y, x+Pick(s, 0, w, w, w), y+Pick(s, 0, h, -h))...)
	case 6:
		Add(l, kind, Path(x, y, x+w, y, x+Pick(s, 0, w/2, w), y+Pick(s, h, -h))...)
	case 7:
		Add(l, level.Ladder, Box(x, y-60, x+Pick(s, tile, w), y+h)...)
	case 8:
		Add(l, level.Target, Box(x, y, x+w/2, y+h/2)...).Harmful = s.OneIn(2)
	default:
		Add(l, level.Item, Box(x, y, x+w/2, y+h/2)...)
	}
}
