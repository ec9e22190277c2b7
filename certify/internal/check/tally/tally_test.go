package tally

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A run is a state of real play, with the most health that it has been without.
type run struct {
	physics.State
	physics.Progress
	worst int64
}

// race plays a level for some ticks, and keeps on each tick only runs that are the first to get where they are.
// So they are about as quick as can be. Each may be displaced by the margin just before it leaves the ground.
func race(w *physics.World, random testworld.Source, margin int64, ticks int) (firsts []run) {
	const widest = 60
	type place struct {
		x, y, vy, wounds int64
		stage            physics.Stage
		stands           bool
	}
	inputs := []physics.Buttons{0, physics.Left, physics.Right, physics.Up, physics.Down}
	seen := map[place]bool{}
	front := []run{{State: w.Start, Progress: w.Begin()}}
	for range ticks {
		var next []run
		for _, from := range front {
			for i := range 2 * len(inputs) {
				r := run{from.State, from.Clone(), from.worst}
				if !play(w, &r, inputs[i/2]|physics.Jump*physics.Buttons(i%2), testworld.Pick(random, -margin, margin)) {
					continue
				}
				at := place{r.X / physics.Pixel, r.Y / physics.Pixel, r.VY / physics.Pixel, r.Wounds, r.Stage, r.Stands()}
				if !seen[at] {
					seen[at] = true
					next = append(next, r)
				}
			}
		}
		firsts = append(firsts, next...)
		// The leaders each way go on, and some of the rest.
		slices.SortFunc(next, func(a, b run) int { return int(a.X - b.X) })
		if len(next) > widest {
			middle := next[widest/4 : len(next)-widest/4]
			random.Shuffle(len(middle), func(i, j int) { middle[i], middle[j] = middle[j], middle[i] })
			next = slices.Delete(next, widest*3/4, len(next)-widest/4)
		}
		front = next
	}
	return firsts
}

// play plays one tick, with a displacement if that tick leaves the ground, and reports whether the run lives.
func play(w *physics.World, r *run, in physics.Buttons, displacement int64) bool {
	if r.Grounded() {
		piece := &w.At(r.Stage).Pieces[r.Piece]
		moved := r.State
		moved.X = min(max(r.X+displacement, piece.X0), piece.X1)
		moved.Y = piece.Height(moved.X)
		tried := moved
		if w.Step(&tried, in, new(r.Clone())); !tried.Stands() {
			r.State = moved
		}
	}
	before := r.Wounds
	r.Latest = r.Latest[:0]
	outcome, _ := w.Step(&r.State, in, &r.Progress)
	r.worst = max(r.worst, r.Wounds, before)
	return outcome == physics.Playing
}

// withGoalAt returns a level whose only goal a body just touches at some position, with its corner that is furthest from the start.
func withGoalAt(l level.Level, p *level.Player, feet level.Point) level.Level {
	const size = 1.0 / 64
	corner := level.Point{X: feet.X + p.Width/2 - 2*size, Y: feet.Y + p.Height - 2*size}
	if feet.X < l.Start.X {
		corner.X = feet.X - p.Width/2 + size
	}
	if feet.Y < l.Start.Y {
		corner.Y = feet.Y + size
	}
	l.Goals = []level.Rect{{X0: corner.X, Y0: corner.Y, X1: corner.X + size, Y1: corner.Y + size}}
	return l
}

// wonBy returns the world that a run has just won: the goal is where it is, and what it has taken is required. It also returns what to follow.
func wonBy(t *testing.T, w *physics.World, p *level.Player, r *run) (won *physics.World, follows []int) {
	t.Helper()
	l := withGoalAt(*w.Level, p, level.Point{X: physics.Pixels(r.X), Y: physics.Pixels(r.Y)})
	l.Shapes = slices.Clone(l.Shapes)
	for i := range l.Shapes {
		l.Shapes[i].Required = r.Taken[i]
		if (r.Taken[i] || l.Shapes[i].Heals > 0) && len(follows) < 3 {
			follows = append(follows, i)
		}
	}
	won, err := physics.NewWorld(&l, p)
	if err != nil {
		t.Fatal(err)
	}
	return won, follows
}

// ask runs a tally with a small budget. What it answers must be true even if it gives up.
func ask(t *testing.T, w *physics.World, margin int64, q Question) (least int64, finished bool) {
	t.Helper()
	meter := work.New(t.Context(), w)
	meter.Reset(400_000)
	answer, err := Run(setting.New(w, margin, meter), q)
	return answer.Least, err == nil
}

// No real win may cost less than a tally says, in levels with every kind of shape and mechanic.
func TestNoRunBeatsTheTally(t *testing.T) {
	t.Parallel()
	finished, near, hurt := 0, 0, 0
	levels := int(testenv.Count(18, 300))
	for seed := range testworld.Rounds(levels) {
		random := testworld.Seeded(seed)
		w, p := random.World(t)
		if seed%3 != 0 {
			w, p = random.WorldWith(t, testworld.Mechanics{Kinds: random.Some(testworld.AllKinds &^ testworld.TimeLimit), Most: 2})
		}
		l := *w.Level
		l.Goals = nil
		w = testworld.Build(t, &l, &p)
		margin := testworld.Pick(random, int64(0), physics.Pixel, 3*physics.Pixel)
		firsts := race(w, random, margin, min(p.TickRate, 50))
		if len(firsts) == 0 {
			continue
		}
		for _, r := range outliers(firsts, random) {
			won, follows := wonBy(t, w, &p, &r)
			least, ok := ask(t, won, margin, Question{Measure: Ticks, Below: r.Clock + 1, Follows: follows})
			if least > r.Clock {
				t.Fatalf("seed %d: the tally says %d ticks, and a run takes %d to %+v", seed, least, r.Clock, r.State)
			}
			if soaring, _ := ask(t, won, margin, Question{Measure: Ticks, Below: r.Clock + 1, Follows: follows, Soars: true}); soaring > r.Clock {
				t.Fatalf("seed %d: soaring takes %d ticks, and a run %d to %+v", seed, soaring, r.Clock, r.State)
			}
			if ok {
				finished++
			}
			if ok && least*10 >= r.Clock*8 {
				near++
			}
			if w.Health == 0 {
				continue
			}
			if least, _ = ask(t, won, margin, Question{Measure: Damage, Below: r.worst + 1, Follows: follows}); least > r.worst {
				t.Fatalf("seed %d: the tally says %d damage, and a run takes %d to %+v", seed, least, r.worst, r.State)
			}
			hurt++
		}
	}
	t.Logf("%d tallies of ticks finished, %d of them within a fifth of the run; %d tallies of damage", finished, near, hurt)
	if finished < levels || near < finished/4 || hurt == 0 {
		t.Error("too few of them say anything")
	}
}

// missedGround returns a run that stands somewhere sooner than a tally has been there, if any, and counts the runs that it has looked at.
func missedGround(t *testing.T, w *physics.World, margin int64, runs []run) (missed *run, checked int) {
	t.Helper()
	meter := work.New(t.Context(), w)
	meter.Reset(400_000)
	tally := newTally(setting.New(w, margin, meter), Question{Measure: Ticks, Below: runs[len(runs)-1].Clock + 1})
	tally.begin()
	for i, r := range runs {
		for len(tally.queue) > 0 && tally.queue[0].clock <= r.Clock && !tally.stopped() {
			tally.visit(tally.pop())
		}
		tally.enter(r.Stage)
		if tally.stopped() {
			break
		}
		if !r.Grounded() {
			continue
		}
		checked++
		records := tally.records[recordKey{tally.ground(r.Piece), holding{stage: r.Stage}}]
		if len(records) == 0 || !records[0].parts.holds(interval{r.X, r.X}) {
			return &runs[i], checked
		}
	}
	return nil, checked
}

// blocks returns a level of boxes, platforms, ladders and ramps that are close together, so that a short race has bumps, drops and climbs.
func blocks(random testworld.Source) level.Level {
	l := level.Level{Width: 600, Height: 400, Edges: level.DefaultEdges(), Start: level.Point{X: 300, Y: 100}}
	testworld.Add(&l, level.Solid, testworld.Box(random.Between(200, 290), 0, random.Between(310, 400), 100)...)
	for range 2 + random.IntN(8) {
		x, y := random.Between(60, 500), random.Between(30, 200)
		right, top := x+random.Between(10, 120), y+random.Between(4, 30)
		if random.OneIn(6) {
			testworld.Add(&l, level.Solid, testworld.Path(x-40, y, right+40, y, right, top)...)
		} else {
			testworld.Add(&l, testworld.Pick(random, level.Solid, level.Solid, level.Solid, level.OneWay, level.Ladder), testworld.Box(x, y, right, top)...)
		}
	}
	return l
}

func TestNoRunStandsAnywhereBeforeTheTally(t *testing.T) {
	t.Parallel()
	checked := 0
	levels := int(testenv.Count(40, 600))
	for seed := range testworld.Rounds(levels) {
		random := testworld.Seeded(seed)
		l, p := blocks(random), random.Player()
		w := testworld.Build(t, &l, &p)
		if seed%3 == 0 {
			w = random.Furnish(t, &l, &p, testworld.Mechanics{Kinds: random.Some(testworld.AllKinds &^ testworld.TimeLimit), Most: 2})
		}
		if w == nil || w.Body.Unbounded() != "" {
			continue
		}
		margin := testworld.Pick(random, int64(0), physics.Pixel, 3*physics.Pixel)
		runs := race(w, random, margin, min(2*p.TickRate, 80))
		if len(runs) == 0 {
			continue
		}
		missed, count := missedGround(t, w, margin, runs)
		if missed != nil {
			t.Fatalf("seed %d: a run stands at %+v after %d ticks, and the tally does not", seed, missed.State, missed.Clock)
		}
		checked += count
	}
	if t.Logf("%d runs were looked at", checked); checked < 20*levels {
		t.Error("that is too few")
	}
}

// outliers returns the runs that have got furthest each way, and some others.
func outliers(runs []run, random testworld.Source) []run {
	byX := func(a, b run) int { return int(a.X - b.X) }
	byY := func(a, b run) int { return int(a.Y - b.Y) }
	picked := []run{slices.MinFunc(runs, byX), slices.MaxFunc(runs, byX), slices.MinFunc(runs, byY), slices.MaxFunc(runs, byY)}
	for range 3 {
		picked = append(picked, testworld.Pick(random, runs...))
	}
	return picked
}

func TestIntervalsAgreeWithASetOfNumbers(t *testing.T) {
	t.Parallel()
	for seed := range 200 {
		random := testworld.Seeded(seed)
		draw := func() (set intervals, members uint64) {
			for range random.IntN(6) {
				low := random.Int64N(50)
				part := interval{low, low + random.Int64N(10)}
				set = set.with(part)
				members |= 1<<(part.high+1) - 1<<part.low
			}
			return set, members
		}
		a, inA := draw()
		b, inB := draw()
		rest := a.without(b)
		for n := range int64(60) {
			if rest.holds(interval{n, n + 1}) != ((inA&^inB)>>n&3 == 3) || rest.holds(interval{n, n}) != ((inA&^inB)>>n&1 == 1) {
				t.Fatalf("%v without %v is %v", a, b, rest)
			}
		}
	}
}

// Things that lie together may be taken in any of 2^n ways, each of which is a stage with a gait of its own.
func TestAHeapOfPowerUpsKeepsToTheBudget(t *testing.T) {
	t.Parallel()
	const budget = 200_000
	l := level.Level{Width: 600, Height: 400, Edges: level.DefaultEdges(), Start: level.Point{X: 100, Y: 150}}
	for range 20 {
		testworld.Add(&l, level.Item, testworld.Box(90, 100, 110, 200)...).Effect = &level.Effect{RunSpeed: 1}
	}
	w := testworld.Build(t, &l, new(level.DefaultPlayer()))
	for _, soars := range [...]bool{false, true} {
		meter := work.New(t.Context(), w)
		meter.Reset(budget)
		if _, err := Run(setting.New(w, 0, meter), Question{Measure: Ticks, Below: 100, Soars: soars}); err == nil {
			t.Error("the tally has finished")
		}
		if used := meter.Used(); used > budget*11/10 {
			t.Errorf("the tally has gone on for %d steps", used)
		}
	}
}
