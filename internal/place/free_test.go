package place_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestFree(t *testing.T) {
	solid := func(points ...level.Point) level.Shape { return level.Shape{Kind: level.Solid, Points: points} }
	l := level.Level{Width: 400, Height: 200, Edges: level.DefaultEdges(), Shapes: []level.Shape{
		solid(level.Rect{X1: 400, Y1: 50}.Points()...),
		solid(level.Rect{X0: 100, Y0: 82, X1: 200, Y1: 200}.Points()...),
		solid(level.Point{X: 250, Y: 50}, level.Point{X: 350, Y: 50}, level.Point{X: 350, Y: 100}),
		solid(level.Point{X: 60, Y: 50}, level.Point{X: 60, Y: 200}),
	}}
	player := level.DefaultPlayer()
	for name, c := range map[string]struct {
		from, to level.Point
		free     bool
	}{
		"standing":                        {level.Point{X: 30.5, Y: 50}, level.Point{X: 30.5, Y: 50}, true},
		"sunk in the floor":               {level.Point{X: 30.5, Y: 46.2}, level.Point{X: 30.5, Y: 50}, true},
		"at the centre of a low corridor": {level.Point{X: 150, Y: 66}, level.Point{X: 150, Y: 50}, true},
		"with its middle on a slope":      {level.Point{X: 300, Y: 75}, level.Point{X: 300, Y: 81}, true},
		"against the level's side":        {level.Point{X: 4, Y: 50}, level.Point{X: 12, Y: 50}, true},
		"left of a thin wall":             {level.Point{X: 58, Y: 50}, level.Point{X: 48, Y: 50}, true},
		"buried":                          {level.Point{X: 30, Y: 5}, level.Point{X: 30, Y: 5}, false},
	} {
		l.Start = c.from
		if got, free := place.Free(&l, &player); got != c.to || free != c.free {
			t.Errorf("%s: got %v, %v; want %v, %v", name, got, free, c.to, c.free)
		}
	}
}
