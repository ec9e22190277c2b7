package witness_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// Each ferry's deck is 96 px wide. It is at home at tick 0 and 220 px on at half its period, 10 px short of the next.
const (
	firstFerry   = 210
	ferrySpacing = 326
	// landing is how far past its home a jump meets the middle of a deck.
	landing = 80
)

// ferries returns a world with a row of ferries between two banks. Their periods are in ticks.
func ferries(t *testing.T, periods ...int) *physics.World {
	t.Helper()
	farBank := float64(firstFerry + ferrySpacing*len(periods))
	l := &level.Level{Width: farBank + 200, Height: 400, Start: level.Point{X: 190, Y: 64}, Edges: level.DefaultEdges()}
	testworld.Add(l, level.Solid, testworld.Box(0, 0, 200, 64)...)
	testworld.Add(l, level.Solid, testworld.Box(farBank, 0, l.Width, 64)...)
	for i, period := range periods {
		x := float64(firstFerry + ferrySpacing*i)
		seconds := float64(period) / 60
		ferry := testworld.Add(l, level.OneWay, testworld.Box(x, 48, x+96, 64)...)
		ferry.Motion = &level.Motion{Period: seconds, Path: []level.Waypoint{{}, {T: seconds / 2, X: 220}}}
	}
	return testworld.Build(t, l, new(level.DefaultPlayer()))
}

// crossing returns phases that wait for a reading of the clock, and then jump as far as x.
func crossing(opening, period int, x float64) []cert.Phase {
	return []cert.Phase{
		{Until: cert.Clock, At: float64((opening + period) % period), Period: period, Width: 3},
		{Hold: "RJ", Until: cert.XAtLeast, At: x},
		{Until: cert.Rest},
	}
}

// overFerries returns a segment that changes ferries so many ticks after they meet. Each guard's period is that of two neighbours at most.
func overFerries(periods []int, late int) cert.Segment {
	const headStart = 25
	phases := crossing(-headStart, periods[0], firstFerry+landing)
	for i := 1; i < len(periods); i++ {
		from, onto := periods[i-1], periods[i]
		meeting := 0
		for physics.Abs(int64(meeting%from-from/2)) > 3 {
			meeting += onto
		}
		common := onto
		for common%from != 0 {
			common += onto
		}
		phases = append(phases, crossing(meeting-headStart+late, common, float64(firstFerry+ferrySpacing*i+landing))...)
	}
	last := periods[len(periods)-1]
	phases = append(phases, crossing(last/2-headStart, last, float64(firstFerry+ferrySpacing*len(periods)+landing))...)
	return cert.Segment{To: []int{1}, Entry: cert.Footing{Rect: level.Rect{X0: 180, Y0: 64, X1: 190, Y1: 64}}, Phases: phases}
}

func TestFerriesOfOddPeriodsAreCheapToChange(t *testing.T) {
	t.Parallel()
	all := []int{246, 318, 354, 282}
	for _, periods := range [][]int{all[:2], all} {
		w := ferries(t, periods...)
		s := overFerries(periods, 0)
		c := witness.New(t.Context(), w, 2, px)
		figures, _, err := c.Play(&s, nil, nil)
		if err != nil {
			t.Fatalf("periods %v: %v", periods, err)
		}
		if most := 20 * figures.Ticks; c.Work.Used() > most {
			t.Errorf("periods %v: %d steps for %d ticks", periods, c.Work.Used(), figures.Ticks)
		}
		random := testworld.Seeded(len(periods))
		for range 10 {
			r := replay.New(w)
			r.Clock = random.Int64N(1 << 30)
			r.Delay = func() int { return random.IntN(3) }
			if !r.Play(s.Phases) || !figures.Exit.Holds(r.X, r.Y) || r.Ticks > figures.Ticks {
				t.Fatalf("periods %v: a run ends at %+v after %d ticks, and the figures are %+v", periods, r.State, r.Ticks, figures)
			}
		}
		missed := overFerries(periods, 90)
		if _, _, err := c.Play(&missed, nil, nil); err == nil {
			t.Errorf("periods %v: a late change was accepted", periods)
		}
	}
}

// A guard of a second period must let through every reading that the first leaves possible.
func TestASecondClockKeepsEveryRunOfTheFirst(t *testing.T) {
	t.Parallel()
	w := testworld.Build(t, testworld.Flat(), new(level.DefaultPlayer()))
	start := level.Rect{X0: w.Level.Start.X, Y0: w.Level.Start.Y, X1: w.Level.Start.X, Y1: w.Level.Start.Y}
	for seed := range testworld.Rounds(200) {
		random := testworld.Seeded(seed)
		s := cert.Segment{To: []int{1}, Entry: cert.Footing{Rect: start}}
		for range 3 {
			period := testworld.Pick(random, 4, 6, 8, 9, 12, 24)
			guard := cert.Phase{Until: cert.Clock, At: float64(random.IntN(period)), Period: period, Width: 1 + random.IntN(period)}
			guard.Hold = testworld.Pick(random, "", "", "R")
			s.Phases = append(s.Phases, guard)
		}
		c := witness.New(t.Context(), w, 1, 0)
		figures, ends, err := c.Play(&s, nil, nil)
		if err != nil {
			// Some walk off the end of the ground.
			continue
		}
		for clock := range int64(72) {
			r := replay.New(w)
			r.Clock = clock
			r.Delay = func() int { return random.IntN(2) }
			r.Play(s.Phases)
			holdsRun := func(b physics.Box) bool { return b.Holds(r.X, r.Y) && b.VX == r.VX }
			if !slices.ContainsFunc(ends, holdsRun) || r.Ticks > figures.Ticks {
				t.Fatalf("seed %d: from the clock %d a run ends at %+v after %d ticks, and not in %+v within %d", seed, clock, r.State, r.Ticks, ends, figures.Ticks)
			}
		}
	}
}
