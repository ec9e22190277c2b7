package physics_test

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

const px = physics.Pixel

// holds is the definition of an area, written without its own cuts.
func holds(a physics.Area, x, y int64) bool {
	if x < a.X0 || x > a.X1 {
		return false
	}
	height := y*physics.Fine - a.Slope*(x-a.X0)
	return a.Low <= height && height <= a.High
}

// areaAround returns an area that holds the point, from a speck to many tiles wide.
func areaAround(s testworld.Source, x, y int64) physics.Area {
	reach := func() int64 { return s.Int64N(testworld.Pick[int64](s, 1, 4, physics.Seam*2, 2*px, 40*px)) }
	left, slope := reach(), testworld.Pick(s, 0, 0, physics.Fine, -physics.Fine, s.Int64N(4*physics.Fine)-2*physics.Fine)
	base := y*physics.Fine - slope*left
	return physics.Area{X0: x - left, X1: x + reach(), Low: base - reach()*physics.Fine, High: base + reach()*physics.Fine, Slope: slope}
}

func boxAround(s testworld.Source, w *physics.World, state physics.State) physics.Box {
	b := physics.Box{Area: areaAround(s, state.X, state.Y), Mode: state.Mode}
	if state.Grounded() {
		p := &w.Pieces[state.Piece]
		b.Area = w.On(physics.Span{Piece: state.Piece, X0: max(b.X0, p.X0), X1: min(b.X1, p.X1)})
	}
	return b
}

func hasLayer(w *physics.World, x, y int64) bool {
	return w.Slabs[w.SlabAt(x)].LayerAt(x, y*physics.Fine) >= 0
}

// members returns states of the box, favouring the edges of the parts into which it was split.
func members(s testworld.Source, w *physics.World, b physics.Box, motions []physics.Motion) []physics.State {
	var states []physics.State
	for i := range 6 + 4*len(motions) {
		from := b.Area
		if i >= 6 {
			from = motions[(i-6)/4].From
		}
		x, y, ok := s.Member(from)
		x, y = x+testworld.Pick[int64](s, 0, 0, 1, -1), y+testworld.Pick[int64](s, 0, 0, 1, -1)
		if b.Grounded() {
			y = w.Pieces[b.Piece].Height(x)
		}
		if ok && holds(b.Area, x, y) && hasLayer(w, x, y) {
			states = append(states, physics.State{X: x, Y: y, Mode: b.Mode})
		}
	}
	return states
}

// covered reports whether one of the motions accounts for a move.
func covered(motions []physics.Motion, from, to physics.State, contact physics.Contact) bool {
	return slices.ContainsFunc(motions, func(m physics.Motion) bool {
		return contact&m.Contact&physics.Glanced != 0 ||
			m.Mode == to.Mode && m.Contact == contact && holds(m.From, from.X, from.Y) && holds(m.Area, to.X, to.Y)
	})
}

func TestMoveBoxHoldsMoveOfEveryMember(t *testing.T) {
	t.Parallel()
	var motions []physics.Motion
	seen := map[physics.Contact]int{}
	for seed := range testworld.Rounds(600) {
		s := testworld.Seeded(seed)
		w, _ := s.World(t)
		s.Wander(w, 250, func(state physics.State, in physics.Buttons) {
			b := boxAround(s, w, state)
			motions = w.MoveBox(motions[:0], &b, in)
			for _, from := range append(members(s, w, b, motions), state) {
				to := from
				contact := w.Move(&to, in)
				seen[contact]++
				if !covered(motions, from, to, contact) {
					t.Fatalf("seed %d: holding %q, %+v moves to %+v with contact %05b\nbox %+v\nmotions %+v", seed, in, from, to, contact, b, motions)
				}
			}
		})
	}
	for _, contact := range []physics.Contact{
		physics.Landed, physics.WalkedOff, physics.HitWall, physics.HitCeiling, physics.Glanced,
		physics.Landed | physics.WalkedOff, physics.Landed | physics.HitWall, physics.HitCeiling | physics.HitWall,
	} {
		if seen[contact] < 20 {
			t.Errorf("contact %05b came up only %d times", contact, seen[contact])
		}
	}
}

func TestWrappedHoldsEveryMember(t *testing.T) {
	t.Parallel()
	wrapped := 0
	for seed := range testworld.Rounds(600) {
		s := testworld.Seeded(seed)
		w, _ := s.World(t)
		if w.Wrap == (physics.Vec{}) {
			continue
		}
		home := func(v, size int64) int64 {
			if size == 0 {
				return v
			}
			return (v + size) % size
		}
		s.Wander(w, 500, func(state physics.State, in physics.Buttons) {
			w.Move(&state, in)
			b := boxAround(s, w, state)
			parts := w.Wrapped(nil, b)
			for _, from := range append(members(s, w, b, nil), state) {
				to := from
				if w.WrapState(&to); to != from {
					wrapped++
				}
				if to.X != home(from.X, w.Wrap.X) || to.Y != home(from.Y, w.Wrap.Y) || to.Grounded() && w.Pieces[to.Piece].Height(to.X) != to.Y ||
					!slices.ContainsFunc(parts, func(p physics.Box) bool { return p.Mode == to.Mode && holds(p.Area, to.X, to.Y) }) {
					t.Fatalf("seed %d: %+v wraps to %+v, and its box to %+v", seed, from, to, parts)
				}
			}
		})
	}
	if wrapped < 1000 {
		t.Errorf("only %d states wrapped", wrapped)
	}
}

func TestCutsKeepEveryMember(t *testing.T) {
	t.Parallel()
	s := testworld.Seeded(0)
	for range testworld.Rounds(100_000) {
		x, y := s.Int64N(px)-px/2, s.Int64N(px)-px/2
		a := areaAround(s, x, y)
		near := func(v int64) int64 {
			return v + testworld.Pick(s, 0, 1, -1, s.Int64N(8)-4, s.Int64N(20*px)-10*px)
		}
		line := physics.Line{X: near(x), Y: near(near(y) * physics.Fine), Slope: areaAround(s, x, y).Slope}
		r := physics.Rect{X0: near(x), Y0: near(y), X1: near(x), Y1: near(y)}
		outside := slices.ContainsFunc(a.Outside(nil, r), func(part physics.Area) bool { return holds(part, x, y) })
		corners := a.Corners()
		for name, ok := range map[string]bool{
			"Above":   y*physics.Fine < line.At(x) || holds(a.Above(line), x, y),
			"Below":   y*physics.Fine > line.At(x) || holds(a.Below(line), x, y),
			"Between": holds(a.Between(r.X0, r.X1), x, y) == (r.X0 <= x && x <= r.X1),
			"Within":  !r.Holds(x, y) || holds(a.Within(r), x, y),
			"Outside": r.Holds(x, y) || outside,
			"Bounds":  a.Bounds().Holds(x, y),
			"Holds":   a.Holds(r.X0, r.Y0) == holds(a, r.X0, r.Y0),
			"Corners": (y-corners[0].Y)*(a.X1-a.X0) >= (corners[1].Y-corners[0].Y)*(x-a.X0) &&
				(y-corners[3].Y)*(a.X1-a.X0) <= (corners[2].Y-corners[3].Y)*(x-a.X0),
		} {
			if !ok {
				t.Fatalf("%s is wrong about (%d, %d) in %+v, with %+v and %+v", name, x, y, a, line, r)
			}
		}
	}
}

func TestJoinedIsTheUnion(t *testing.T) {
	t.Parallel()
	s, joined := testworld.Seeded(0), 0
	small := func() physics.Area {
		x, low := s.Int64N(4), s.Int64N(4)*physics.Fine
		return physics.Area{X0: x, X1: x + s.Int64N(3), Low: low, High: low + s.Int64N(3)*physics.Fine, Slope: (s.Int64N(3) - 1) * physics.Fine}
	}
	for range 50_000 {
		a, b := small(), small()
		union, ok := a.Joined(b)
		if !ok {
			continue
		}
		joined++
		for i := range int64(8 * 16) {
			if x, y := i%8-1, i/8-6; holds(union, x, y) != (holds(a, x, y) || holds(b, x, y)) {
				t.Fatalf("%+v and %+v join as %+v, which is wrong at (%d, %d)", a, b, union, x, y)
			}
		}
	}
	if joined < 1000 {
		t.Errorf("only %d pairs joined", joined)
	}
}

func TestClearsConfirmsGap(t *testing.T) {
	t.Parallel()
	apart := 0
	for seed := range testworld.Rounds(300) {
		s := testworld.Seeded(seed)
		w, _ := s.World(t)
		for _, z := range slices.Concat(w.Hazards, w.Targets) {
			for range 40 {
				near := w.Body.Touching(z.Rect).Grown(10 * px)
				x, y := s.Among(near.X0, near.X1), s.Among(near.Y0, near.Y1)
				from, to := areaAround(s, x, y), areaAround(s, x+s.Int64N(60*px)-30*px, y+s.Int64N(60*px)-30*px)
				gap := w.Body.Gap(&z, from, to, 16*px)
				x0, y0, ok0 := s.Member(from)
				x1, y1, ok1 := s.Member(to)
				if gap < 0 || !ok0 || !ok1 {
					continue
				}
				if apart++; !w.Body.Clears(&z, physics.Vec{X: x0, Y: y0}, physics.Vec{X: x1, Y: y1}, gap) {
					t.Fatalf("seed %d: (%d, %d) to (%d, %d) does not keep %d from %+v", seed, x0, y0, x1, y1, gap, z)
				}
			}
		}
	}
	if apart < 1000 {
		t.Errorf("only %d moves were clear", apart)
	}
}
