package physics_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

// Whatever carries the body or opens under it, it stays out of the solids, and stands only on what is under its feet.
func TestMechanicsKeepTheBodyInTheOpen(t *testing.T) {
	t.Parallel()
	rode, opened := 0, 0
	for seed := range testworld.Rounds(150) {
		s := testworld.Seeded(seed)
		first, _ := s.WorldWith(t, testworld.Mechanics{Kinds: s.Some(testworld.AllKinds), Cycle: testworld.Pick(s, 12, 240)})
		s.Play(first, 300, func(state physics.State, _ physics.Buttons, p *physics.Progress) {
			w, fault := first.At(p.Stage), ""
			switch {
			case w.Slabs[w.SlabAt(state.X)].LayerAt(state.X, state.Y*physics.Fine) < 0:
				fault = "is inside a solid"
			case state.Grounded() && (state.Riding != 0 || !w.On(physics.Span{Piece: state.Piece, X0: w.Pieces[state.Piece].X0, X1: w.Pieces[state.Piece].X1}).Holds(state.X, state.Y)):
				fault = "is not on its piece"
			case state.Riding != 0:
				rode++
				if z := &w.Platforms[state.Riding-1]; !w.Body.Deck(z, z.Mover.Offset(p.Clock)).Holds(state.X, state.Y) {
					fault = "is not on its platform"
				}
			}
			if fault != "" {
				t.Fatalf("seed %d, clock %d: %+v %s", seed, p.Clock, state, fault)
			}
			if len(w.Pieces) != len(first.Pieces) {
				opened++
			}
		})
	}
	if rode < 1000 || opened < 1000 {
		t.Errorf("only %d ticks on platforms and %d past open doors", rode, opened)
	}
}
