package physics_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// tower returns a world with an item and a ledge, which may slope, for each of so many rows. A few of the items are very tall.
func tower(t *testing.T, s testworld.Source, rows int) *physics.World {
	t.Helper()
	l := testworld.Flat()
	l.Height = float64(16*rows + 400)
	for range rows {
		x, y := s.Between(0, 300), s.Between(300, l.Height-100)
		height := 16.0
		if s.OneIn(50) {
			height = s.Between(16, 900)
		}
		testworld.Add(l, level.Item, testworld.Box(x, y, x+16, y+height)...)
		rise := testworld.Pick(s, 0, s.Between(-5, 30))
		testworld.Add(l, level.Solid, testworld.Path(x, y-10, x+40, y-10, x+40, y+rise, x, y)...)
	}
	return testworld.Build(t, l, new(testworld.Nimble()))
}

func someRect(s testworld.Source, w *physics.World, tallest int64) physics.Rect {
	x, y := s.Among(-20*px, 320*px), s.Among(-600*px, physics.Fixed(w.Level.Height)+1500*px)
	return physics.Rect{X0: x, Y0: y, X1: x + s.Among(0, 60*px), Y1: y + s.Among(0, tallest)}
}

// meeting returns the shapes of the zones that meet a rectangle.
func meeting(zones physics.Zones, r physics.Rect) (shapes []int) {
	for i := range zones {
		if zones[i].Meets(r) {
			shapes = append(shapes, zones[i].Shape)
		}
	}
	return shapes
}

func TestNearRectHasEveryZoneThatMeetsItInOrder(t *testing.T) {
	s := testworld.Seeded(1)
	for _, rows := range []int{1, 20, 100, 600} {
		w := tower(t, s, rows)
		changed := slices.Clone(w.Items)
		changed[len(changed)-1].Y0 = -1000 * px
		for _, zones := range []physics.Zones{w.Items, w.Items[:len(w.Items)/2], changed} {
			for range 1000 {
				r := someRect(s, w, testworld.Pick[int64](s, 0, 300*px, 2000*px))
				if got, want := meeting(zones.NearRect(r), r), meeting(zones, r); !slices.Equal(got, want) {
					t.Fatalf("%d rows: near %+v are %v, not %v", rows, r, got, want)
				}
			}
		}
	}
}

func TestNearRectGivesNoMoreZonesInATallerLevel(t *testing.T) {
	s := testworld.Seeded(2)
	found := func(rows int) (count int) {
		w := tower(t, s, rows)
		for range 1000 {
			count += len(w.Items.NearRect(someRect(s, w, 40*px)))
		}
		return count
	}
	// Some of the rectangles miss the tower, and more of them miss the lower one.
	if low, tall := found(200), found(2000); tall > 2*low {
		t.Errorf("%d zones in 200 rows, and %d in 2,000", low, tall)
	}
}

func TestGroundInListsEachPieceInTheRectangleOnce(t *testing.T) {
	s := testworld.Seeded(3)
	w := tower(t, s, 200)
	for range 2000 {
		r := someRect(s, w, testworld.Pick[int64](s, 0, 10*px, 300*px))
		var want []physics.Span
		for i := range w.Pieces {
			whole := physics.Span{Piece: int32(i), X0: w.Pieces[i].X0, X1: w.Pieces[i].X1}
			if inside := w.On(whole).Within(r); !inside.Empty() {
				want = append(want, physics.Span{Piece: whole.Piece, X0: inside.X0, X1: inside.X1})
			}
		}
		got := w.GroundIn(nil, r)
		slices.SortFunc(got, func(a, b physics.Span) int { return int(a.Piece - b.Piece) })
		if !slices.Equal(got, want) {
			t.Fatalf("the ground in %+v is %v, not %v", r, got, want)
		}
	}
}
