package headroom_test

import (
	"math"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/headroom"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

const px = physics.Pixel

// overhead returns how many pixels the head is under the ceilings and the level's height.
func overhead(w *physics.World, s physics.State) float64 {
	lowest, half := w.Level.Height, physics.Pixels(w.Body.HalfWidth)
	for _, shape := range w.Level.Shapes {
		for i := 0; shape.Ceiling && i < len(shape.Points); i++ {
			a, b := shape.Points[i], shape.Points[(i+1)%len(shape.Points)]
			for _, x := range [...]int64{s.X - w.Wrap.X, s.X, s.X + w.Wrap.X} {
				x0, x1 := max(min(a.X, b.X), physics.Pixels(x)-half), min(max(a.X, b.X), physics.Pixels(x)+half)
				if slope := (b.Y - a.Y) / (b.X - a.X); x0 < x1 {
					lowest = min(lowest, a.Y+slope*(x0-a.X), a.Y+slope*(x1-a.X))
				}
			}
		}
	}
	return lowest - physics.Pixels(s.Y+w.Body.Height)
}

func TestNoJumpUsesMoreHeadroomThanWasMeasured(t *testing.T) {
	t.Parallel()
	tight := 0
	for seed := range testworld.Rounds(2000) {
		s := testworld.Seeded(seed)
		w, player := s.World(t)
		x0 := s.Int64N(testworld.Width * px)
		stretch := physics.Rect{X0: x0, X1: x0 + s.Int64N(60*px), Y1: testworld.Height*px - 1}
		room, _, err := headroom.New(t.Context(), w, 0).Between(stretch.X0, stretch.X1)
		spans := w.GroundIn(nil, stretch)
		if err != nil {
			t.Fatal(err)
		}
		if room < 0 || len(spans) == 0 {
			continue
		}
		least := w.Level.Height
		for range 20 {
			span, r := testworld.Pick(s, spans...), replay.New(w)
			x, direction := s.Among(span.X0, span.X1), testworld.Pick[int64](s, -1, 1)
			r.State = physics.State{X: x, Y: w.Pieces[span.Piece].Height(x), Mode: w.Body.Standing(span.Piece, direction*w.Body.Run)}
			run, release := [...]physics.Buttons{physics.Left, 0, physics.Right}[direction+1], testworld.Pick(s, 0, 0, s.Int64N(w.Body.Jump))
			// A flight ends where it lands, bounces or wraps upward, or when a slope lifts it.
			for r.Tick(run | physics.Jump); r.Outcome == physics.Playing && !r.Grounded() && r.Contacts&physics.Glanced == 0 && r.Ticks < 300; {
				least = min(least, overhead(w, r.State))
				in, before := run, r.State
				if r.JumpHeld == (r.VY > release) {
					in |= physics.Jump
				}
				if r.Tick(in); r.Y-before.Y != r.VY {
					break
				}
			}
		}
		if least < physics.Pixels(room)-1e-4 {
			t.Fatalf("seed %d: a jump has %g px of headroom, not %g\n%+v", seed, least, physics.Pixels(room), player)
		}
		if least < physics.Pixels(room)+2 {
			tight++
		}
	}
	if tight < 200 {
		t.Errorf("the figure was within 2 px of a real jump only %d times", tight)
	}
}

func TestHeadroomSeesEitherEndOfASide(t *testing.T) {
	t.Parallel()
	for _, tip := range []float64{200, 400} {
		l, p := testworld.Flat(), level.DefaultPlayer()
		testworld.Add(l, level.Solid, testworld.Path(290, 500, 310, 500, tip, 250)...).Ceiling = true
		room, _, err := headroom.New(t.Context(), testworld.Build(t, l, &p), 0).Between(0, testworld.Width*px)
		if err != nil || math.Abs(physics.Pixels(room)-(250-64-32-85)) > 0.01 {
			t.Errorf("a tip at x %g: got %g px and %v", tip, physics.Pixels(room), err)
		}
	}
}
