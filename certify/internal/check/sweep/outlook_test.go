package sweep

import (
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

// firstMissed returns the first of some moves that an outlook rules out, if all that is unmet is the place where they led. It is -1 for none.
func (s *sweep) firstMissed(moves []move, place physics.Rect) int {
	s.clearOutlook()
	s.outlook.marks = nil
	s.markAll(place)
	s.spreadMarks(0)
	s.markRelays()
	return slices.IndexFunc(moves, func(m move) bool {
		_, ok := s.promising(m)
		return !ok
	})
}

// flightOf plays from a state in the air until the body is held up or dead. It returns the moves, and where the last ended.
func flightOf(h *shadow) (moves []move, end physics.Rect, contacts physics.Contact) {
	in, fickle := h.Buttons(), testworld.Pick(h.Source, 4, 20, 100)
	for range 1 + h.IntN(150) {
		if h.OneIn(fickle) {
			in = h.Buttons()
		}
		from, steered := h.state.Box().Bounds(), h.state
		h.bare.Move(&steered, in)
		outcome, contact := h.Root.Step(&h.state, in, &physics.Progress{Taken: h.taken})
		if outcome != physics.Playing || steered.Climbing || physics.Abs(h.state.X-from.X0) > testworld.Width*physics.Pixel/2 {
			break
		}
		moves = append(moves, move{from, flight{high: steered.VY, airJumps: steered.AirJumps, coyote: steered.Coyote}})
		end = h.state.Box().Bounds()
		contacts |= contact
		// A rise that meets walkable ground goes on as one of its take-offs.
		if contact&physics.Landed != 0 || len(h.Root.GroundIn(nil, end)) > 0 {
			break
		}
	}
	return moves, end, contacts
}

// Wherever a real flight gets to, the outlook must call each of its moves promising if that place is unmet.
func TestTheOutlookHoldsEveryFlight(t *testing.T) {
	t.Parallel()
	flights, glanced, ruledOut := 0, 0, 0
	for seed := range testworld.Rounds(int(testenv.Count(300, 1500))) {
		random := testworld.Seeded(seed)
		w := strewn(t, random)
		for range 20 {
			from, ok := anywhere(random, w)
			if !ok || from.Grounded() || w.Wrap != (physics.Vec{}) {
				continue
			}
			from.Coyote = testworld.Pick(random, 0, w.Body.CoyoteTicks)
			h := newShadow(t, random, w, from)
			moves, end, contacts := flightOf(h)
			if len(moves) == 0 {
				continue
			}
			if missed := h.ahead.firstMissed(moves, end); missed >= 0 {
				t.Fatalf("seed %d: the outlook rules out %+v, which got to %+v", seed, moves[missed], end)
			}
			flights++
			if contacts&physics.Glanced != 0 {
				glanced++
			}
			if h.ahead.firstMissed(moves[:1], end.Moved(physics.Vec{Y: 150 * physics.Pixel})) >= 0 {
				ruledOut++
			}
		}
	}
	if t.Log(flights, glanced, ruledOut); glanced < flights/50 || ruledOut < flights/4 {
		t.Errorf("of %d flights, only %d glanced, and %d could not have got much higher", flights, glanced, ruledOut)
	}
}

// covered reports whether a closure has all that another has.
func covered(inner, outer *Closure) bool {
	for shape, touched := range inner.Touched {
		if touched && !outer.Touched[shape] {
			return false
		}
	}
	return isSubset(inner.Ground, outer.Ground) && isSubset(inner.Perches, outer.Perches) && isSubset(inner.Wedges, outer.Wedges) &&
		(outer.Goal || !inner.Goal) && (outer.Death || !inner.Death)
}

func isSubset[T comparable](inner, outer []T) bool {
	return !slices.ContainsFunc(inner, func(v T) bool { return !slices.Contains(outer, v) })
}

// A sweep rounds outward, so one that makes every move finds a little that no real flight does. Looking out may lose only that.
func TestLookingOutLosesNextToNothing(t *testing.T) {
	t.Parallel()
	swept, differing := 0, 0
	for seed := range testworld.Rounds(int(testenv.Count(120, 600))) {
		w := strewn(t, testworld.Seeded(seed))
		closure := func(looksOut bool) *Closure {
			sweeper := New(t.Context(), w, 0)
			sweeper.Work.Reset(100_000)
			s := sweeper.blindSweep()
			s.begin([]physics.Box{w.Start.Box()}, true)
			err := s.run(func(*Closure) bool {
				if looksOut && len(s.postponed[last]) > 0 && s.outlook.needs == nil {
					s.outlook.due = math.MaxInt
				}
				return false
			})
			if err != nil {
				return nil
			}
			return &s.found
		}
		blind := closure(false)
		if blind == nil {
			continue
		}
		if seeing := closure(true); seeing != nil && len(blind.Wedges) < maxWedges {
			swept++
			if !covered(seeing, blind) {
				t.Errorf("seed %d: looking out finds more", seed)
			}
			if !covered(blind, seeing) {
				differing++
				t.Log(seed)
			}
		}
	}
	if t.Log(swept, differing); swept < 20 || differing > swept/25 {
		t.Errorf("looking out lost something in %d of %d levels", differing, swept)
	}
}
