package physics

import (
	"math"
	"slices"
	"sync"
)

// A Stage is a set of the world's Boosts: the power-ups and keys that have been taken.
type Stage uint64

func (s Stage) has(boost int) bool { return s>>boost&1 != 0 }

// A Boost is a shape whose taking changes the player or opens doors.
type Boost struct {
	Shape int
	// Effect is nil for a mere key.
	Effect *Effect
}

// AllBoosts is the stage in which everything has been taken.
func (w *World) AllBoosts() Stage { return 1<<len(w.Boosts) - 1 }

// StageOf returns the stage for a set of shapes that are gone.
func (w *World) StageOf(gone func(shape int) bool) (stage Stage) {
	for i, boost := range w.Boosts {
		if gone(boost.Shape) {
			stage |= 1 << i
		}
	}
	return stage
}

// stages makes and keeps the worlds of one level. Its methods see no world but
// those that they made, so a copy that someone has changed cannot get among them.
type stages struct {
	// first is the world as NewWorld left it, in a copy that no caller is given.
	first World
	// fixed are the edges that are always there, and doors those of each of the world's Doors.
	fixed []edge
	doors [][]edge
	// keys is the set of boosts that open something.
	keys  Stage
	cache sync.Map
}

// At returns the world as it is once a set of boosts has been taken. Its pieces may be numbered differently.
// A changed copy of a world is itself at its own stage, and passes none of its changes on to another.
func (w *World) At(stage Stage) *World {
	if stage == w.Stage {
		return w
	}
	return w.stages.at(stage)
}

func (s *stages) at(stage Stage) *World {
	if known, ok := s.cache.Load(stage); ok {
		return known.(*World) //nolint:forcetypeassert // only worlds are stored
	}
	next := s.first
	keys := stage & s.keys
	switch keys {
	case 0:
		// No door is open, so the ground is the first stage's.
	case stage:
		budget := math.MaxInt
		// NewWorld has cut the fixed edges alone, and adding whole boxes to them cannot fail.
		next.Slabs, _ = cut(s.edgesAt(stage), &budget)
		next.layGround()
	default:
		// Stages with the same doors open share their ground.
		next = *s.at(keys)
	}
	next.Stage = stage
	next.Body = s.first.Body
	for i, boost := range next.Boosts {
		if stage.has(i) && boost.Effect != nil {
			next.Body = next.Body.With(boost.Effect)
		}
	}
	known, _ := s.cache.LoadOrStore(stage, &next)
	return known.(*World) //nolint:forcetypeassert // only worlds are stored
}

// edgesAt returns the outlines of the solids and of the doors that are still shut.
func (s *stages) edgesAt(stage Stage) []edge {
	edges := slices.Clone(s.fixed)
	for i, door := range s.doors {
		if stage&s.first.Doors[i].Boost == 0 {
			edges = append(edges, door...)
		}
	}
	return edges
}

// Rebased appends a box of another stage's world as it is in this one. What stood on a door that has opened is left out.
func (w *World) Rebased(out []Box, old *World, b Box) []Box {
	if !b.Grounded() || w.Stage&w.stages.keys == old.Stage&w.stages.keys {
		return append(out, b)
	}
	return w.onSameGround(out, b, old.Pieces[b.Piece].Line)
}

// onSameGround appends the parts of a box that stand on this world's pieces along a line.
func (w *World) onSameGround(out []Box, b Box, floor Line) []Box {
	for _, span := range w.GroundIn(nil, b.Bounds()) {
		if w.Pieces[span.Piece].same(floor, span.X0) {
			b.Area = w.On(span)
			b.Piece = span.Piece
			out = append(out, b)
		}
	}
	return out
}
