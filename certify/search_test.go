package certify_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// The general search plays whatever comes up, so it meets corners of the game that no manoeuvre does.
func TestTheSearchesCopeWithAnyWorld(t *testing.T) {
	t.Parallel()
	effort := prove.Effort{Tries: 40, Work: 60_000}
	routes, forks, runs := 0, 0, 0
	levels := int(testenv.Count(100, 2000))
	for seed := range testworld.Rounds(levels) {
		s := testworld.Seeded(seed + 2_000_000)
		w, player := s.WorldWith(t, testworld.Mechanics{Kinds: s.Some(testworld.AllKinds)})
		ground := w.GroundIn(nil, w.Start.Box().Bounds().Grown(300*physics.Pixel))
		if len(ground) == 0 {
			continue
		}
		l, at := *w.Level, w.On(testworld.Pick(s, ground...)).Corners()[s.IntN(2)]
		l.Goals = []level.Rect{physics.Rect{X0: at.X, Y0: at.Y, X1: at.X, Y1: at.Y}.Grown(8 * physics.Pixel).Pixels()}
		w = testworld.Build(t, &l, &player)
		slack, margin := s.IntN(4), s.Int64N(2)*physics.Pixel
		route := prove.New(t.Context(), w, slack, margin, witness.Winning).Search().Run(effort)
		if route != nil {
			routes++
			if slices.ContainsFunc(route, func(s cert.Segment) bool { return len(s.To) > 1 }) {
				forks++
			}
			if slices.ContainsFunc(route, func(s cert.Segment) bool { return s.Entry.VX != 0 }) {
				runs++
			}
			if _, err := check.Route(witness.New(t.Context(), testworld.Build(t, &l, &player), slack, margin), route); err != nil {
				t.Errorf("seed %d: the checker rejects the route: %v", seed, err)
			}
		}

		sweeper := sweep.New(t.Context(), w, 0)
		sweeper.Work.Reset(100_000)
		closure, err := sweeper.Sweep([]physics.Box{w.Start.Box()}, nil)
		if err != nil {
			continue
		}
		prove.New(t.Context(), w, 0, 0, witness.Visiting).Tour(closure, true, nil).Run(effort)
		prove.New(t.Context(), closure.World, 0, 0, witness.Escaping).SearchEscapes(closure, nil).Run(effort)
	}
	t.Logf("%d routes, %d that fork and %d that carry speed", routes, forks, runs)
	if routes < levels/20 {
		t.Errorf("only %d routes were found", routes)
	}
}

// The one jump that comes down on the lower enemy is from the ledge, and its head passes through the track of the upper.
// Their periods come round together too seldom to wait for, so the upper has to be gone, and it can be taken only after the ledge has been left.
func TestATourGoesBackForAnEnemyThatAnotherGuards(t *testing.T) {
	t.Parallel()
	l := testworld.Flat()
	l.Start.X = 560
	l.Goals = []level.Rect{{X0: 600, Y0: 64, X1: 620, Y1: 90}}
	testworld.Add(l, level.Solid, testworld.Box(0, 64, 96, 96)...)
	testworld.Add(l, level.OneWay, testworld.Box(192, 121, 416, 128)...)
	testworld.Add(l, level.OneWay, testworld.Box(0, 185, 480, 192)...)
	for _, e := range []struct{ x, y, period float64 }{{192, 128, 3.55}, {128, 192, 3.1}} {
		enemy := testworld.Add(l, level.Target, testworld.Box(e.x, e.y, e.x+24, e.y+22)...)
		enemy.Harmful = true
		enemy.Motion = &level.Motion{Period: e.period, Path: []level.Waypoint{{}, {T: e.period / 2, X: 136}}}
	}
	r := certified(t, &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: *l}, certify.Options{Items: true})
	if r.Verdict != cert.Proven || len(r.Findings) > 0 {
		t.Errorf("it is %s, with %+v", r.Verdict, r.Findings)
	}
}
