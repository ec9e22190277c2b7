package merge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

// objects holds the x of each of an editor's objects, or 0 for one that is not there.
type objects []float64

// read numbers the shapes in the order given, as a reader does.
func (o objects) read(order []int) *level.Level {
	l := &level.Level{Width: 1000, Height: 100}
	for _, i := range order {
		if o[i] != 0 {
			l.Shapes = append(l.Shapes, o.shape(i, fmt.Sprint("solid-", len(l.Shapes))))
		}
	}
	return l
}

func (o objects) shape(i int, id string) level.Shape {
	box := level.Rect{X0: o[i], Y0: float64(i), X1: o[i] + 8, Y1: float64(i) + 1}
	return level.Shape{ID: id, Kind: level.Solid, Origin: fmt.Sprint("object ", i), Points: box.Points()}
}

// changed moves, deletes or adds about a third of the objects.
func (o objects) changed(random *rand.Rand, movedTo float64) objects {
	next := slices.Clone(o)
	for i := range next {
		if random.IntN(3) == 0 {
			next[i] = movedTo * float64(random.IntN(2))
		}
	}
	return next
}

func TestEachChangeIsCarriedOverOrNamed(t *testing.T) {
	const count = 12
	for seed := range testenv.Count(200, 1000) {
		random := rand.New(rand.NewPCG(seed, 1))
		base := slices.Repeat(objects{100}, count).changed(random, 100)
		ours, theirs := base.changed(random, 200), base.changed(random, 300)
		before := base.read(random.Perm(count))

		// The studio keeps the ids that it read, and may give a new shape one that the file will use too.
		var put []level.Shape
		var remove []string
		want := slices.Clone(theirs)
		clashes := 0
		var added []level.Shape
		for i := range base {
			at := slices.IndexFunc(before.Shapes, func(s level.Shape) bool { return s.Points[0].Y == float64(i) })
			switch {
			case ours[i] == base[i]:
				continue
			case at < 0:
				added = append(added, ours.shape(i, fmt.Sprint("solid-", len(before.Shapes)+len(added))))
				continue
			case ours[i] == 0:
				remove = append(remove, before.Shapes[at].ID)
			default:
				put = append(put, ours.shape(i, before.Shapes[at].ID))
			}
			if theirs[i] == base[i] {
				want[i] = ours[i]
			} else if theirs[i] != ours[i] {
				clashes++
			}
		}
		edited := Edited(*before, append(put, added...), remove)

		merged, named := Levels(before, &edited, theirs.read(random.Perm(count)))
		places := func(shapes []level.Shape) (list []string) {
			for _, s := range shapes {
				list = append(list, fmt.Sprint(s.Points[0]))
			}
			return slices.Sorted(slices.Values(list))
		}
		wanted := places(append(want.read(random.Perm(count)).Shapes, added...))
		if got := places(merged.Shapes); !slices.Equal(got, wanted) || len(named) < clashes || len(usedIDs(&merged)) != len(merged.Shapes) {
			t.Fatalf("seed %d: from %v, %v and %v came %v, with the clashes %q", seed, base, ours, theirs, got, named)
		}
	}
}
