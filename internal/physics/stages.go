package physics

import (
	"math"
	"slices"
	"sync"
)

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
	if opened := stage & s.keys; opened != stage && opened != 0 {
		// Stages with the same doors open share their ground.
		next = *s.at(opened)
	} else if opened != 0 {
		budget := math.MaxInt
		// NewWorld has cut the fixed edges alone, and adding whole boxes to them cannot fail.
		next.Slabs, _ = cut(s.edgesAt(stage), &budget)
		next.layGround()
	}
	next.Stage, next.Body = stage, s.first.Body
	for i, boost := range next.Boosts {
		if stage>>i&1 != 0 && boost.Effect != nil {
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
