package sweep

import (
	"math"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A key makes the sweep loose, so that a fall from the upper floor is one box down to the lower. That box has
// the doorway in it, and the air over the far wall, but no path in it goes through the one and up to the other.
func TestAFallDoesNotFloodThroughADoorwayAndUpTheFarSide(t *testing.T) {
	t.Parallel()
	for wall, mayWin := range map[float64]bool{140: true, 240: false} {
		l, p := testworld.Flat(), level.DefaultPlayer()
		l.Width, l.Height = 900, 600
		l.Start = level.Point{X: 100, Y: 320}
		l.Goals = []level.Rect{{X0: 660, Y0: wall, X1: 690, Y1: wall + 30}}
		l.Shapes[0].Points = testworld.Box(0, 0, 900, 64)
		for _, solid := range []level.Rect{
			{X0: 0, Y0: 288, X1: 300, Y1: 320}, // the long floor, on either side of the shaft
			{X0: 380, Y0: 288, X1: 900, Y1: 320},
			{X0: 380, Y0: 128, X1: 420, Y1: 288}, // the wall over the doorway
			{X0: 560, Y0: 64, X1: 900, Y1: wall},
		} {
			testworld.Add(l, level.Solid, solid.Points()...)
		}
		key := testworld.Add(l, level.Item, testworld.Box(140, 320, 150, 330)...).ID
		testworld.Add(l, level.Door, testworld.Box(200, 320, 220, 600)...).Key = key
		w := testworld.Build(t, l, &p)
		// The outlook would drop that fall in so bare a level, where nothing else is left for it to find.
		s := New(t.Context(), w, physics.Pixel).newSweep(1, denial{zone: noZone}, nil, 0)
		s.outlook.due = math.MinInt
		s.begin([]physics.Box{w.Start.Box()}, false)
		if err := s.run((*Closure).MayWin); err != nil {
			t.Fatal(err)
		}
		closure := &s.found
		if closure.MayWin() != mayWin || !closure.StandsIn(physics.FixedRect(level.Rect{X0: 500, Y0: 64, X1: 510, Y1: 64})) {
			t.Errorf("with a wall up to %g, the sweep says %t of a win, and stands on %v", wall, closure.MayWin(), closure.Ground)
		}
	}
}
