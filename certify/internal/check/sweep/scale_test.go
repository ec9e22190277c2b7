package sweep_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A large is a kind of level, which is drawn at a size of 1 or of 10.
type large struct {
	name string
	flaw testworld.Flaw
	draw func(size int, flaw testworld.Flaw) testworld.Drawing
}

func tower(size int, flaw testworld.Flaw) testworld.Drawing {
	return testworld.Seeded(1).Tower(100*size, flaw)
}

func maze(size int, flaw testworld.Flaw) testworld.Drawing {
	if size == 1 {
		return testworld.Seeded(1).Maze(6, 4, flaw)
	}
	return testworld.Seeded(1).Maze(20, 12, flaw)
}

// towerOverSpikes has, at its foot, an item that lies open to every fall but for the spikes in front of it.
func towerOverSpikes(size int, flaw testworld.Flaw) testworld.Drawing {
	d := tower(size, flaw)
	copy(d[len(d)-4][22:], "#######")
	copy(d[len(d)-2][22:], "..^^^.o")
	return d
}

var larges = []large{
	{"a tower", testworld.Whole, tower}, {"a broken tower", testworld.Broken, tower}, {"a tower over spikes", testworld.Whole, towerOverSpikes},
	{"a maze", testworld.Whole, maze}, {"a broken maze", testworld.Broken, maze},
}

func (c *large) world(tb testing.TB, size int, p level.Player) *physics.World {
	tb.Helper()
	return testworld.Build(tb, new(c.draw(size, c.flaw).Level(tb, "")), &p)
}

// steps sweeps a world, and returns what that cost for each stretch of ground that it reached.
func (c *large) steps(tb testing.TB, w *physics.World) int {
	tb.Helper()
	sweeper := sweep.New(tb.Context(), w, physics.Pixel)
	closure, err := sweeper.Sweep([]physics.Box{w.Start.Box()}, nil)
	if err != nil || closure.MayWin() == (c.flaw == testworld.Broken) {
		tb.Fatalf("%s: the sweep is wrong, or fails with %v", c.name, err)
	}
	return sweeper.Work.Used() / len(closure.Ground)
}

func TestASweepsWorkIsAboutLinear(t *testing.T) {
	t.Parallel()
	for _, c := range larges {
		small, big := c.steps(t, c.world(t, 1, testworld.Acrobat())), c.steps(t, c.world(t, 10, testworld.Acrobat()))
		if t.Log(c.name, small, big); 2*big > 3*small {
			t.Errorf("%s takes %d steps for each stretch, and %d at ten times the size", c.name, small, big)
		}
	}
}

func BenchmarkSweepLarge(b *testing.B) {
	for _, c := range larges {
		for size, name := range map[int]string{1: c.name, 10: c.name + " x10"} {
			w := c.world(b, size, testworld.Acrobat())
			b.Run(name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					c.steps(b, w)
				}
			})
		}
	}
}
