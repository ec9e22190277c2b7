package sweep_test

import (
	"context"
	"errors"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// sprawling returns worlds that are each too much for a sweep in their own way.
func sprawling(tb testing.TB, n int) map[string]*physics.World {
	tb.Helper()
	worlds := map[string]*physics.World{}
	row := func(kind level.Kind, pitch, width float64) func(*level.Level, *level.Player) {
		return func(l *level.Level, p *level.Player) {
			l.Width, p.Width, p.AirJumps = 700+pitch*float64(n), 1, 8
			testworld.Add(l, level.Solid, testworld.Box(0, 0, l.Width, 64)...)
			for i := range n {
				x := 400 + pitch*float64(i)
				testworld.Add(l, kind, testworld.Box(x, 64, x+width, 70+float64(i%97))...)
			}
		}
	}
	for name, edit := range map[string]func(*level.Level, *level.Player){
		"spikes":  row(level.Hazard, 4, 2),
		"ladders": row(level.Ladder, 1, 300),
		"ledges": func(l *level.Level, p *level.Player) {
			// Any flight might find something past an edge that wraps.
			row(level.OneWay, 4, 2)(l, p)
			l.Edges.Top, l.Edges.Bottom = level.Wrap, level.Wrap
			p.MaxFallSpeed, p.TickRate, p.JumpCut = 300, 240, 0.5
		},
		"an endless fall": func(l *level.Level, p *level.Player) {
			l.Edges, p.MaxFallSpeed = level.Edges{Left: level.Open, Right: level.Open, Top: level.Wrap, Bottom: level.Wrap}, 300
			p.RunSpeed = 30
		},
		"a nimble player": func(l *level.Level, p *level.Player) {
			l.Edges.Left, l.Edges.Right = level.Wrap, level.Wrap
			p.TickRate, p.AirJumps, p.JumpCut, p.FallGravity = 1000, 8, 0.5, 200
		},
	} {
		l, p := testworld.Flat(), level.DefaultPlayer()
		edit(l, &p)
		worlds[name] = testworld.Build(tb, l, &p)
	}
	return worlds
}

// A sweep that was cut short has found too little, and must never pass for a closure.
func TestASweepStopsWhenItsWorkRunsOut(t *testing.T) {
	t.Parallel()
	for name, w := range sprawling(t, 1000) {
		for _, budget := range []int{0, 1, 30, 1000, 50_000} {
			c := sweep.New(t.Context(), w, 0)
			c.Work.Reset(budget)
			closure, err := c.Sweep([]physics.Box{w.Start.Box()}, nil)
			if r := (*claim.Rejection)(nil); closure != nil || !errors.As(err, &r) || r.Claim != claim.Work || c.Work.Left() < -5000 {
				t.Errorf("%s with a budget of %d: got %v, with %d left", name, budget, err, c.Work.Left())
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := sweep.New(ctx, w, 0).Sweep([]physics.Box{w.Start.Box()}, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: got %v", name, err)
		}
	}
}

// BenchmarkSweepAtTheLimit shows what a refusal costs.
func BenchmarkSweepAtTheLimit(b *testing.B) {
	for name, w := range sprawling(b, 20_000) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := sweep.New(b.Context(), w, 0).Sweep([]physics.Box{w.Start.Box()}, nil); err == nil {
					b.Fatal("the sweep ended within its budget")
				}
			}
		})
	}
}
