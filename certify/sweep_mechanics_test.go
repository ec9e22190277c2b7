package certify_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A moment is a whole state of a run.
type moment struct {
	physics.State
	physics.Progress
}

// roam visits one of each kind of state that any input reaches, going for places that it has seen little of.
func roam(random testworld.Source, w *physics.World, ticks int, visit func(*moment, physics.Outcome)) {
	type cell struct {
		x, y  int64
		stage physics.Stage
	}
	seen, found := map[cell]bool{}, []moment{{w.Start, w.Begin()}}
	for ticks > 0 {
		m, in := testworld.Pick(random, found[len(found)/2:]...), random.Buttons()
		m.Progress = m.Clone()
		for outcome, n := physics.Playing, 0; outcome == physics.Playing && n < 60; n, ticks = n+1, ticks-1 {
			if random.OneIn(8) {
				in = random.Buttons()
			}
			random.Wills(w, &m.State, &m.Progress)
			outcome, _ = w.Step(&m.State, in, &m.Progress)
			visit(&m, outcome)
			if at := (cell{m.X >> 19, m.Y >> 18, m.Stage}); outcome == physics.Playing && !seen[at] {
				seen[at], found = true, append(found, moment{m.State, m.Clone()})
			}
		}
	}
}

// missedBy says what a closure leaves out of a moment, if anything.
func missedBy(closure *sweep.Closure, m *moment, outcome physics.Outcome) string {
	switch {
	case outcome == physics.Died:
		return map[bool]string{false: "a death"}[closure.Death]
	case outcome == physics.Won && !closure.MayWin():
		return "a win"
	case outcome == physics.Playing && m.Stands() && !closure.StandsIn(m.Box().Bounds()):
		return "some ground"
	case m.Riding != 0 && !closure.Rides:
		return "a ride"
	}
	for shape, taken := range m.Taken {
		if taken && !closure.Touched[shape] {
			return "a thing taken"
		}
	}
	return ""
}

// ledges returns a world in which ground is at all heights, so that a little more jump gets somewhere new. A few are sloped, which is slow to sweep.
func ledges(t *testing.T, random testworld.Source, m testworld.Mechanics) (*physics.World, level.Player) {
	t.Helper()
	for !random.OneIn(6) {
		l, p := testworld.Flat(), random.Player()
		p.JumpSpeed *= random.Between(0.4, 1)
		l.Shapes[0].Points = testworld.Box(200, 0, 440, 64)
		for range 14 {
			x, y := random.Between(0, 600), random.Between(20, 330)
			testworld.Add(l, testworld.Pick(random, level.Solid, level.OneWay, level.OneWay, level.Item, level.Hazard), testworld.Box(x, y, x+random.Between(2, 40), y+6)...)
		}
		if w := random.Furnish(t, l, &p, m); w != nil {
			return w, p
		}
	}
	return random.WorldWith(t, m)
}

func TestClosureHoldsEveryRunWithMechanics(t *testing.T) {
	t.Parallel()
	swept, partial, staged := 0, 0, 0
	levels := int(testenv.Count(24, 300))
	for seed := range testworld.Rounds(levels) {
		random := testworld.Seeded(seed)
		w, p := ledges(t, random, testworld.Mechanics{Kinds: random.Some(testworld.AllKinds), Most: 2, Cycle: 48})
		sweeper := sweep.New(t.Context(), w, 0)
		sweeper.Work.Reset(200_000)
		closure, err := sweeper.Sweep([]physics.Box{w.Start.Box()}, nil)
		if without := random.IntN(len(w.Fields) + len(w.Boosts) + 1); without > 0 && random.OneIn(2) {
			// A gate's sweep must hold the play of the level in which the shape does nothing.
			l, shape := *w.Level, 0
			if without <= len(w.Fields) {
				shape = w.Fields[without-1].Shape
			} else {
				shape = w.Boosts[without-1-len(w.Fields)].Shape
			}
			sweeper.Work.Reset(200_000)
			l.Shapes = slices.Clone(l.Shapes)
			closure, err = sweeper.SweepWithout(shape, nil, nil)
			l.Shapes[shape].Points = testworld.Box(0, -80, 1, -79)
			if l.Edges.Left == "wrap" || l.Edges.Top == "wrap" || l.Shapes[shape].Motion != nil {
				continue
			}
			w = testworld.Build(t, &l, &p)
		}
		if err != nil {
			continue
		}
		if swept++; len(closure.Ground) < len(closure.World.Pieces) {
			partial++
		}
		staged += int(min(closure.World.Stage, 1))
		roam(random, w, 6000, func(m *moment, outcome physics.Outcome) {
			if missed := missedBy(closure, m, outcome); missed != "" {
				t.Fatalf("seed %d: the closure misses %s, at %+v", seed, missed, *m)
			}
		})
	}
	if t.Logf("%d swept, %d leaving something out, %d with boosts", swept, partial, staged); swept < levels/2 || partial < levels/4 || staged < levels/12 {
		t.Error("too few")
	}
}

// Each stage's closure must hold the play of that stage, and the closure with run-ups all play.
func TestStagesAndRunUpsHoldEveryRunWithBoostsOrATimeLimit(t *testing.T) {
	t.Parallel()
	const budget = 600_000
	swept, partial, staged := 0, 0, 0
	levels := int(testenv.Count(12, 150))
	for seed := range testworld.Rounds(levels) {
		random := testworld.Seeded(seed)
		w, p := ledges(t, random, testworld.Mechanics{Kinds: random.Some(testworld.PowerUps | testworld.Doors | testworld.TimeLimit), Most: 2})
		p.Acceleration = testworld.Pick(random, 0, 150, 600.0)
		p.AirAcceleration = testworld.Pick(random, 20, 80, 300.0)
		w = testworld.Build(t, w.Level, &p)
		sweeper := sweep.New(t.Context(), w, 0)
		sweeper.Work.Reset(budget)
		withRunUps, runUpsErr := sweeper.SweepWithRunUps(nil)
		ofStage := map[physics.Stage]*sweep.Closure{}
		sweeper.Work.Reset(budget)
		stagesErr := sweeper.Stages(nil, func(closure *sweep.Closure) error {
			ofStage[closure.World.Stage] = closure
			return nil
		})
		if runUpsErr != nil || stagesErr != nil {
			continue
		}
		swept++
		if len(withRunUps.Ground) < len(withRunUps.World.Pieces) {
			partial++
		}
		var stages physics.Stage
		roam(random, w, 6000, func(m *moment, outcome physics.Outcome) {
			stages |= m.Stage
			if missed := missedBy(withRunUps, m, outcome); missed != "" {
				t.Fatalf("seed %d: the closure with run-ups misses %s, at %+v", seed, missed, *m)
			}
			if ofStage[m.Stage] == nil {
				t.Fatalf("seed %d: no closure is of the stage of %+v", seed, *m)
			}
			if missed := missedBy(ofStage[m.Stage], m, outcome); missed != "" {
				t.Fatalf("seed %d: the closure of its stage misses %s, at %+v", seed, missed, *m)
			}
		})
		if stages != 0 {
			staged++
		}
	}
	if t.Logf("%d swept, %d leaving something out, %d with boosts taken", swept, partial, staged); swept < levels/3 || partial < levels/6 || staged < levels/6 {
		t.Error("too few")
	}
}
