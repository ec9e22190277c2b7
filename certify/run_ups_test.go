package certify_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
)

// shortRunUps are levels with a gap that a jump at the top speed clears, and no room to get to that speed.
var shortRunUps = map[string]string{
	"from the start": `
.......................
S.....................G
#...............#######`,
	"from an island": `
..............................
......S......................G
.....##................#######`,
	"after a drop": `
S........................
#........................
.........................
.........................
........................G
.##................######`,
	"after a fall from the start": `
..S......................
.........................
.........................
........................G
.##................######`,
	"after a shaft from a long floor": `
#######################...................
......................#...................
......................#...................
S.....................#...................
####################..#...................
...................#..#...................
...................#..#...................
...................#..#...................
...................#..#...................
...................#..#...................
...................#..#...................
...................#..#...................
...................#..#...................
...................#..#...................
...................#......................
...................#......................
...................#......................
...................#......................
...................#......................
...................#......................
...................#......................
...................#.....................G
...................####................###`,
	"between spikes": `
S......................G
##^^^^^^^^^^^^^^########
########################`,
}

func sluggishIn(t *testing.T, drawing string, mirrored bool) *cert.File {
	t.Helper()
	var text strings.Builder
	for line := range strings.FieldsSeq(drawing) {
		row := []byte(line)
		if mirrored {
			slices.Reverse(row)
		}
		text.Write(row)
		text.WriteByte('\n')
	}
	reading, err := ascii.Read(strings.NewReader(text.String()), "run-up.txt", nil)
	if err != nil {
		t.Fatal(err)
	}
	p := level.DefaultPlayer()
	p.Width, p.Height = 14, 14
	p.Acceleration, p.Braking, p.AirAcceleration, p.AirBraking = 300, 300, 60, 60
	return &cert.File{Format: cert.Format, Player: p, Level: reading.Level}
}

func TestAGapThatNeedsALongerRunUpIsRefuted(t *testing.T) {
	t.Parallel()
	for name, drawing := range shortRunUps {
		for _, mirrored := range []bool{false, true} {
			f := sluggishIn(t, drawing, mirrored)
			if mirrored {
				f.Player.JumpCut, f.Player.CoyoteTicks = 0.5, 2
			}
			w := testworld.Build(t, &f.Level, &f.Player)
			plain, err := sweep.New(t.Context(), w, 0).Sweep([]physics.Box{w.Start.Box()}, nil)
			if err != nil || !plain.MayWin() {
				t.Errorf("%s: a plain sweep is enough (%v)", name, err)
			}
			closer, err := sweep.New(t.Context(), w, physics.Pixel).SweepWithRunUps(nil)
			if err != nil || closer.MayWin() {
				t.Errorf("%s, mirrored %v: the sweep may win (%v)", name, mirrored, err)
			}
		}
	}
}

func TestARefutationSaysThatItRestsOnRunUps(t *testing.T) {
	t.Parallel()
	f := sluggishIn(t, shortRunUps["from an island"], false)
	f.Certificate = certified(t, f, certify.Options{Margin: 1}).Certificate
	if c := f.Certificate; c == nil || c.Verdict != cert.Refuted || !c.RunUps {
		t.Fatalf("got %+v", c)
	}
	f.Certificate.RunUps = false
	if _, err := certify.Verify(t.Context(), f); err == nil {
		t.Error("it holds for a player who has the top speed at once")
	}
	f.Certificate.RunUps = true
	f.Player.Acceleration = 3000
	if _, err := certify.Verify(t.Context(), f); err == nil {
		t.Error("it holds for a player who needs little run-up")
	}
}

// probedLedges returns a few short ledges for a slow player with round numbers. Rows of small items show how far each flight gets.
func probedLedges(t *testing.T, seed int) *physics.World {
	t.Helper()
	random := testworld.Seeded(seed)
	of := func(choices ...float64) float64 { return testworld.Pick(random, choices...) }
	p := level.DefaultPlayer()
	p.TickRate, p.Width, p.Height, p.Gravity, p.MaxFallSpeed = 20, 4, 4, 800, 240
	p.RunSpeed, p.JumpSpeed, p.JumpCut = 400, 80, of(1, 1, 0)
	p.Acceleration, p.AirAcceleration, p.Braking, p.AirBraking = of(400, 800), 400, of(0, 400), of(0, 400)
	p.CoyoteTicks, p.AirJumps = testworld.Pick(random, 0, 0, 2), testworld.Pick(random, 0, 0, 0, 1)
	l := &level.Level{Width: 240, Height: 80, Edges: level.DefaultEdges(), Start: level.Point{X: 60, Y: of(10, 10, 20)}}
	testworld.Add(l, level.Solid, testworld.Box(58, 6, of(60, 66), 10)...)
	x, y := of(30, 72, 84), of(4, 4, 14)
	testworld.Add(l, testworld.Pick(random, level.Solid, level.OneWay), testworld.Box(x, 0, x+of(2, 6), y)...)
	if random.OneIn(2) {
		testworld.Add(l, level.Solid, testworld.Box(of(46, 54), 6, 56, 80)...)
	}
	for x := 0.0; x < l.Width; x += 4 {
		testworld.Add(l, level.Item, testworld.Box(x, 0, x+1, 1)...)
	}
	return testworld.Build(t, l, &p)
}

func TestRunUpsAgreeWithExhaustiveSearch(t *testing.T) {
	t.Parallel()
	levels, sharper := int(testenv.Count(8, 80)), 0
	for seed := range testworld.Rounds(levels) {
		w := probedLedges(t, seed)
		plain, err := sweep.New(t.Context(), w, 0).Sweep([]physics.Box{w.Start.Box()}, nil)
		if err != nil {
			t.Fatal(err)
		}
		closure, err := sweep.New(t.Context(), w, 0).SweepWithRunUps(nil)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(closure.Touched, plain.Touched) {
			sharper++
		}
		exhausted := explore(w, w.Start, 1, 2_000_000, func(s physics.State, outcome physics.Outcome, taken []bool) bool {
			if missed := missedBy(closure, &moment{s, physics.Progress{Taken: taken}}, outcome); missed != "" {
				t.Fatalf("seed %d: the closure misses %s, at %+v", seed, missed, s)
			}
			return false
		})
		if !exhausted {
			t.Fatalf("seed %d has too many states", seed)
		}
	}
	if t.Log(sharper); sharper < levels/3 {
		t.Errorf("run-ups ruled something out in only %d levels", sharper)
	}
}
