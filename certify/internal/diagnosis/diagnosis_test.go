package diagnosis_test

import (
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
)

// The start is right over the goal, and the way leads away from it, over a pit and back.
func TestASearchIsStuckWhereTheWayLeavesItsGround(t *testing.T) {
	t.Parallel()
	text := `
#..................................#
#..................................#
#..................................#
#.S................................#
################....##########...###
################^^^^##########...###
##############################...###
#..................................#
#.G................................#
####################################`
	reading, err := ascii.Read(strings.NewReader(text[1:]), "drawn.txt", nil)
	if err != nil {
		t.Fatal(err)
	}
	player := level.DefaultPlayer()
	w, err := physics.NewWorld(&reading.Level, &player)
	if err != nil {
		t.Fatal(err)
	}
	reached := []physics.Rect{physics.FixedRect(level.Rect{X0: 28, Y0: 95, X1: 268, Y1: 97})}
	o, found := diagnosis.Find(t.Context(), diagnosis.OfSearch(w, reached, nil), &player, nil)
	from, to := physics.Pixels(o.Place.X), physics.Pixels(o.Beyond.X)
	if !found || from < 240 || from > 256 || to < 320 || to > 336 {
		t.Errorf("it is stuck between x %g and %g, and the pit is from 256 to 320", from, to)
	}
}

// The edges wrap, so the near way to the goal is over the pit on the left.
func TestAnObstacleMayBeAcrossAnEdgeThatWraps(t *testing.T) {
	t.Parallel()
	player := level.DefaultPlayer()
	floor := func(id string, x0, x1 float64) level.Shape {
		return level.Shape{ID: id, Kind: level.Solid, Points: level.Rect{X0: x0, X1: x1, Y1: 32}.Points()}
	}
	l := level.Level{
		Width: 3000, Height: 400, Start: level.Point{X: 300, Y: 32},
		Edges:  level.Edges{Left: level.Wrap, Right: level.Wrap, Top: level.Open, Bottom: level.Death},
		Goals:  []level.Rect{{X0: 2600, Y0: 32, X1: 2630, Y1: 90}},
		Shapes: []level.Shape{floor("near", 200, 400), floor("far", 2500, 2800)},
	}
	w, err := physics.NewWorld(&l, &player)
	if err != nil {
		t.Fatal(err)
	}
	reached := []physics.Rect{physics.FixedRect(level.Rect{X0: 180, Y0: 31, X1: 420, Y1: 33})}
	o, found := diagnosis.Find(t.Context(), diagnosis.OfSearch(w, reached, nil), &player, nil)
	// The gap is 400 px, of which the body spans 24 and a jump 255.
	if short := physics.Pixels(o.Short); !found || o.Kind != diagnosis.Gap || o.To.X > o.From.X || short < 115 || short > 130 {
		t.Errorf("%+v", o)
	}
}

// A chart that covered all of such a goal would be too coarse to show the fence.
func TestAGoalThatGoesOnForEverLeavesTheChartFine(t *testing.T) {
	t.Parallel()
	player := level.DefaultPlayer()
	l := level.Level{
		Width: 9000, Height: 400, Start: level.Point{X: 50, Y: 32}, Edges: level.DefaultEdges(),
		Goals: []level.Rect{{X0: 8990, Y0: -level.MaxSize, X1: 9000, Y1: level.MaxSize}},
		Shapes: []level.Shape{
			{ID: "floor", Kind: level.Solid, Points: level.Rect{X1: 9000, Y1: 32}.Points()},
			{ID: "fence", Kind: level.Solid, Points: level.Rect{X0: 500, Y0: 32, X1: 502, Y1: 132}.Points()},
		},
	}
	w, err := physics.NewWorld(&l, &player)
	if err != nil {
		t.Fatal(err)
	}
	reached := []physics.Rect{physics.FixedRect(level.Rect{Y0: 31, X1: 490, Y1: 33})}
	o, found := diagnosis.Find(t.Context(), diagnosis.OfSearch(w, reached, nil), &player, nil)
	if !found || o.Kind != diagnosis.HighWall || o.Shape != 1 {
		t.Errorf("%+v", o)
	}
}
