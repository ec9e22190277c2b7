package physics_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// overlaps reports whether a polygon meets a rectangle, by clipping its sides and casting a ray.
func overlaps(points []level.Point, r level.Rect) bool {
	inside := false
	for i, a := range points {
		b := points[(i+1)%len(points)]
		if a.Y > r.Y0 != (b.Y > r.Y0) && r.X0 < a.X+(b.X-a.X)*(r.Y0-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
		first, last := 0.0, 1.0
		for _, axis := range [...][4]float64{{a.X, b.X, r.X0, r.X1}, {a.Y, b.Y, r.Y0, r.Y1}} {
			from, move, low, high := axis[0], axis[1]-axis[0], axis[2], axis[3]
			if move != 0 {
				first, last = max(first, min((low-from)/move, (high-from)/move)), min(last, max((low-from)/move, (high-from)/move))
			} else if from < low || from > high {
				last = -1
			}
		}
		if first <= last {
			return true
		}
	}
	return inside
}

// touches reports whether the real box, grown by some pixels, meets a shape of this kind or, for solids, a wall.
func touches(w *physics.World, p *level.Player, kind level.Kind, x, y int64, grown float64) bool {
	box := func(x, y int64) level.Rect {
		return level.Rect{
			X0: physics.Pixels(x) - p.Width/2 - grown, Y0: physics.Pixels(y) - grown,
			X1: physics.Pixels(x) + p.Width/2 + grown, Y1: physics.Pixels(y) + p.Height + grown,
		}
	}
	r, l := box(x, y), w.Level
	if kind == level.Solid && (l.Edges.Left == level.Wall && r.X0 < 0 || l.Edges.Right == level.Wall && r.X1 > l.Width ||
		l.Edges.Bottom == level.Wall && r.Y0 < 0 || l.Edges.Top == level.Wall && r.Y1 > l.Height) {
		return true
	}
	for _, dx := range slices.Compact([]int64{-w.Wrap.X, 0, w.Wrap.X}) {
		for _, dy := range slices.Compact([]int64{-w.Wrap.Y, 0, w.Wrap.Y}) {
			r = box(x+dx, y+dy)
			if slices.ContainsFunc(l.Shapes, func(s level.Shape) bool { return s.Kind == kind && overlaps(s.Points, r) }) {
				return true
			}
		}
	}
	return false
}

// seam is a Seam in pixels, with a little for rounding.
const seam = 1.01 * physics.Seam / physics.Pixel

func TestRunsStayOutOfSolidsAndStandOnSomething(t *testing.T) {
	t.Parallel()
	for seed := range testworld.Rounds(400) {
		s := testworld.Seeded(seed)
		w, p := s.World(t)
		s.Wander(w, 300, func(state physics.State, _ physics.Buttons) {
			if touches(w, &p, level.Solid, state.X, state.Y, -seam) {
				t.Fatalf("seed %d: %+v is inside a solid", seed, state)
			}
			if state.Grounded() && !slices.ContainsFunc([]level.Kind{level.Solid, level.OneWay, level.Ladder}, func(kind level.Kind) bool {
				return touches(w, &p, kind, state.X, state.Y, seam)
			}) {
				t.Fatalf("seed %d: %+v stands on nothing", seed, state)
			}
		})
	}
}

func TestLayersAndHazardsAreWhereTheShapesSay(t *testing.T) {
	t.Parallel()
	for seed := range testworld.Rounds(400) {
		s := testworld.Seeded(seed)
		w, p := s.World(t)
		for range 300 {
			// Most points put a corner of the box near a corner of a shape.
			corner := testworld.Pick(s, testworld.Pick(s, w.Level.Shapes...).Points...)
			nudge := func() int64 { return physics.Fixed(s.Between(-1, 1) * testworld.Pick(s, 0.1, 2, 40)) }
			x := physics.Fixed(corner.X+testworld.Pick(s, -p.Width/2, p.Width/2)) + nudge()
			y := physics.Fixed(corner.Y-testworld.Pick(s, 0, p.Height)) + nudge()
			if free := hasLayer(w, x, y); free && touches(w, &p, level.Solid, x, y, -seam) || !free && !touches(w, &p, level.Solid, x, y, 1e-3) {
				t.Fatalf("seed %d: (%d, %d) has a layer: %v", seed, x, y, free)
			}
			at := physics.Vec{X: x, Y: y}
			safe := !slices.ContainsFunc(w.Hazards, func(z physics.Zone) bool { return !w.Body.Clears(&z, at, at, 0) })
			if safe && touches(w, &p, level.Hazard, x, y, -1e-3) || !safe && !touches(w, &p, level.Hazard, x, y, 2*seam) {
				t.Fatalf("seed %d: (%d, %d) is clear of hazards: %v", seed, x, y, safe)
			}
		}
	}
}

// A free flight is straight, so nothing along it may be solid.
func TestFlightsDoNotTunnel(t *testing.T) {
	t.Parallel()
	for seed := range testworld.Rounds(200) {
		s := testworld.Seeded(seed)
		w, p := s.World(t)
		s.Wander(w, 200, func(from physics.State, in physics.Buttons) {
			to := from
			outcome, contact := w.Step(&to, in, new(w.Begin()))
			to = from
			if w.Move(&to, in); contact != 0 || to.Grounded() {
				return
			}
			part := s.Int64N(100)
			x, y := from.X+(to.X-from.X)*part/100, from.Y+(to.Y-from.Y)*part/100
			if touches(w, &p, level.Solid, x, y, -2*seam) || outcome != physics.Died && touches(w, &p, level.Hazard, x, y, -1e-3) {
				t.Fatalf("seed %d: %+v passes through something to %+v", seed, from, to)
			}
		})
	}
}

func TestExtremesDoNotOverflow(t *testing.T) {
	t.Parallel()
	built := 0
	for seed := range testworld.Rounds(600) {
		s := testworld.Seeded(seed)
		p := s.Player()
		p.TickRate, p.Width, p.Height = testworld.Pick(s, 20, 20, 1000), testworld.Pick(s, 0.5, 1024), testworld.Pick(s, 0.5, 1024)
		p.RunSpeed, p.Gravity, p.MaxSlope = testworld.Pick(s, 1, 20_000.0, 20_000), testworld.Pick(s, 20, 1e6), testworld.Pick(s, 0, 85.0, 85)
		p.JumpSpeed = min(20_000, math.Floor(math.Sqrt(2*p.Gravity*16_384)))
		coordinate := func() float64 {
			return testworld.Pick(s, -level.MaxSize, level.MaxSize, level.MaxSize-1.0/px, 0, 1.0/px, math.Round(s.Between(-level.MaxSize, level.MaxSize)))
		}
		l := testworld.Flat()
		l.Width, l.Height, l.Edges = level.MaxSize, level.MaxSize, s.Level().Edges
		l.Start = level.Point{X: testworld.Pick(s, 600, level.MaxSize-600.0, s.Between(0, level.MaxSize)), Y: testworld.Pick(s, 64, level.MaxSize-1100.0)}
		for range 3 {
			points := testworld.Path(coordinate(), coordinate(), coordinate(), coordinate(), coordinate(), coordinate())
			testworld.Add(l, testworld.Pick(s, level.Solid, level.Solid, level.OneWay, level.Hazard), points[:2+s.IntN(2)]...)
		}
		w, err := physics.NewWorld(l, &p)
		if refusal := (*level.Error)(nil); errors.As(err, &refusal) {
			continue
		}
		built++
		s.Wander(w, 200, func(from physics.State, in physics.Buttons) {
			to := from
			contact := w.Move(&to, in)
			if touches(w, &p, level.Solid, from.X, from.Y, -seam) || !covered(w.MoveBox(nil, new(boxAround(s, w, from)), in), from, to, contact) {
				t.Fatalf("seed %d: %+v is inside a solid, or its box loses it", seed, from)
			}
		})
	}
	if built < 100 {
		t.Errorf("only %d worlds were built", built)
	}
}

func TestALongSlopeKeepsItsHeight(t *testing.T) {
	t.Parallel()
	l, p := testworld.Flat(), level.DefaultPlayer()
	l.Width = level.MaxSize
	testworld.Add(l, level.Solid, testworld.Path(1000, 0, 901_000, 0, 901_000, 300_000)...)
	w := testworld.Build(t, l, &p)
	const x = (900_100 - 12) * px
	layers := w.Slabs[w.SlabAt(x)].Layers
	if got := physics.Pixels(layers[len(layers)-1].Floor.Height(x)); math.Abs(got-299_700) > seam {
		t.Errorf("the slope is %.3f px high, not 299700", got)
	}
}

func TestEnvelopeBoundsEveryFlight(t *testing.T) {
	t.Parallel()
	const top, ledge, depth = 2000, 5000, 300
	for seed := range testworld.Rounds(500) {
		s := testworld.Seeded(seed)
		p := s.Player()
		l := &level.Level{Width: 100_000, Height: 10_000, Edges: level.DefaultEdges(), Start: level.Point{X: ledge, Y: top}}
		testworld.Add(l, level.Solid, testworld.Box(0, 0, ledge, top)...)
		w := testworld.Build(t, l, &p)
		envelope := w.Body.Envelope(w.Body.FastestLaunch(0), depth*px)
		for range 20 {
			state, wait, release := w.Start, s.Among(0, 7), testworld.Pick(s, 0, 0, s.Int64N(w.Body.Jump))
			state.X, state.VX = w.Pieces[state.Piece].X1, w.Body.Run
			for tick, from := int64(0), state; state.Y > (top-depth)*px; tick++ {
				in := physics.Right
				if tick >= wait && state.JumpHeld == (state.VY > release) {
					in |= physics.Jump
				}
				if w.Move(&state, in); state.Y-from.Y > envelope.At(state.X-from.X) {
					t.Fatalf("seed %d: %+v is over the envelope on tick %d\n%+v", seed, state, tick, p)
				}
			}
		}
	}
}

// A player can always walk off a ledge, and make their air jumps from there.
func TestEnvelopeOfASinkingJumpHoldsTheAirJumps(t *testing.T) {
	t.Parallel()
	p := level.DefaultPlayer()
	p.AirJumps = 1
	b := physics.NewBody(&p)
	const rise = 85
	for _, vy := range []int64{0, -10 * px} {
		for _, depth := range []int64{0, 100 * px} {
			if e := b.Envelope(vy, depth); math.Round(physics.Pixels(e.Rise())) != rise {
				t.Errorf("from %d, down to %d: it rises %g px, want %d", vy, depth, physics.Pixels(e.Rise()), rise)
			}
		}
	}
}
