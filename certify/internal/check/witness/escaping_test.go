package witness

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A spike splits the runs of an escape in two, in the tick that takes some of the first part over an edge that wraps.
func TestEachPartOfAnEscapeKeepsItsGround(t *testing.T) {
	t.Parallel()
	l, p := testworld.Flat(), level.DefaultPlayer()
	l.Edges.Left, l.Edges.Right = level.Wrap, level.Wrap
	l.Start.X = 150
	l.Shapes[0].Points = testworld.Box(0, 0, 200, 64)
	testworld.Add(l, level.Solid, testworld.Box(500, 0, testworld.Width, 64)...)
	testworld.Add(l, level.Hazard, testworld.Box(60, 64, 70, 74)...)
	w := testworld.Build(t, l, &p)
	c := New(t.Context(), w, 0, 0)
	c.Purpose = Escaping
	step := cert.Phase{Hold: "L", Until: cert.Ticks, At: 1}
	entry := cert.Footing{Rect: level.Rect{X0: 0, Y0: 64, X1: 150, Y1: 64}}
	_, ends, err := c.Play(&cert.Segment{To: []int{1}, Entry: entry, Phases: []cert.Phase{step}}, nil, nil)
	if err != nil || len(ends) != 3 {
		t.Fatalf("got %+v and %v, want one box over the edge and one on each side of the spike", ends, err)
	}
	for _, end := range ends {
		if piece := &w.Pieces[end.Piece]; end.X0 < piece.X0 || piece.X1 < end.X1 {
			t.Errorf("runs at x %g stand on ground that begins at %g", physics.Pixels(end.X0), physics.Pixels(piece.X0))
		}
	}
}
