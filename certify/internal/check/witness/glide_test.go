package witness

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

// trackedAround returns a box that holds a state of some play, and may know the clock.
func trackedAround(s testworld.Source, w *physics.World, state physics.State, clock int64) tracked {
	reach := func() int64 { return s.Int64N(testworld.Pick[int64](s, 1, 2*physics.Pixel, 20*physics.Pixel)) }
	t := tracked{Box: state.Box()}
	t.X0 -= reach()
	t.X1 += reach()
	if state.Grounded() {
		p := &w.Pieces[state.Piece]
		t.Area = w.On(physics.Span{Piece: state.Piece, X0: max(t.X0, p.X0), X1: min(t.X1, p.X1)})
	}
	t.ticks = int32(clock)
	if !s.OneIn(4) {
		t.period = testworld.Pick[int32](s, 240, 480, 7)
		t.phase = int32(clock) % t.period
	}
	return t
}

func goneIn(p *physics.Progress) (gone setting.Taken) {
	for shape, taken := range p.Taken {
		if taken {
			gone = gone.With([]int{shape})
		}
	}
	return gone
}

func TestAGlideIsJustWhatTheWholeTickGives(t *testing.T) {
	var glides, rides, refusals int
	for seed := range testworld.Rounds(600) {
		s := testworld.Seeded(seed)
		w, _ := s.WorldWith(t, testworld.Mechanics{Kinds: s.Some(testworld.AllKinds)})
		margin := testworld.Pick[int64](s, 0, physics.Pixel, 20*physics.Pixel)
		quick, whole := New(t.Context(), w, 0, margin), New(t.Context(), w, 0, margin)
		whole.Purpose = testworld.Pick(s, Winning, Visiting, Escaping)
		var begun bool
		s.Play(w, 300, func(state physics.State, in physics.Buttons, p *physics.Progress) {
			if !begun || quick.run.world.Stage != p.Stage || s.OneIn(50) {
				quick.begin(goneIn(p), nil, true)
				begun = true
			}
			box := trackedAround(s, quick.World, state, p.Clock)
			box.advance()
			whole.begin(goneIn(p), nil, true)
			whole.run.Figures = quick.run.Figures
			whole.was = box
			if !quick.glide(&box, in) {
				refusals++
				return
			}
			glides++
			if box.Riding != 0 {
				rides++
			}
			next := &whole.pools[0]
			err := whole.tickBox(next, &whole.was, in)
			// An escape has no figures.
			sameFigures := whole.Purpose == Escaping || whole.run.Figures == quick.run.Figures
			if err != nil || len(next.boxes) != 1 || next.boxes[0] != box || !sameFigures {
				t.Fatalf("seed %d: %+v glides with %q to %+v, but the whole tick gives %+v, %v", seed, whole.was, in, box, next.boxes, err)
			}
		})
	}
	if glides < 10_000 || rides < 100 || refusals < 10_000 {
		t.Errorf("only %d glides, %d rides and %d refusals were tried", glides, rides, refusals)
	}
}

func TestFlocksGlideJustAsTheirBoxesWould(t *testing.T) {
	var glided int64
	for seed := range testworld.Rounds(300) {
		s := testworld.Seeded(seed)
		w, _ := s.WorldWith(t, testworld.Mechanics{Kinds: s.Some(testworld.AllKinds), Cycle: 48})
		quick, whole := New(t.Context(), w, 0, physics.Pixel), New(t.Context(), w, 0, physics.Pixel)
		s.Play(w, 200, func(state physics.State, in physics.Buttons, p *physics.Progress) {
			if !s.OneIn(5) {
				return
			}
			quick.begin(goneIn(p), nil, true)
			whole.begin(goneIn(p), nil, true)
			for late := range int32(6) {
				box := trackedAround(s, quick.World, state, p.Clock)
				box.period = 48
				box.phase = (int32(p.Clock) + late*5%7) % box.period
				box.ticks += late
				quick.pools[0].add(&box, quick.Work)
				whole.pools[0].add(&box, whole.Work)
			}
			const ticks = 20
			played := quick.glideInFlocks(&quick.pools[0], in, new(quick.sieveOf(&cert.Phase{Until: cert.Ticks, At: ticks})), 1)
			glided += played
			now, next := &whole.pools[0], &whole.pools[1]
			for range played {
				if err := whole.tick(now, next, in); err != nil {
					t.Fatalf("seed %d: flocks glide from %+v, but %v", seed, state, err)
				}
				now, next = next, now
			}
			isSame := func(a, b tracked) bool { return a.Box == b.Box && a.known == b.known && a.usage == b.usage }
			if played >= ticks || !slices.EqualFunc(quick.pools[0].boxes, now.boxes, isSame) || whole.run.Clearance != quick.run.Clearance {
				t.Fatalf("seed %d: in %d ticks flocks glide to %+v, and boxes to %+v", seed, played, quick.pools[0].boxes, now.boxes)
			}
		})
	}
	if glided < 5000 {
		t.Errorf("only %d ticks were glided", glided)
	}
}
