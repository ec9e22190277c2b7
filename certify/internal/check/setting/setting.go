// Package setting holds what the checks of one level share: the world of each stage, the margin and the budget.
//
// A stage is a set of boosts, which are the power-ups and keys that a player has taken.
package setting

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Setting is what a check takes place in.
type Setting struct {
	// Root is the level's first world, and World that of the stage in hand.
	Root, World *physics.World
	// Margin is in units.
	Margin int64
	Work   *work.Meter

	worlds map[physics.Stage]*physics.World
	// survivable says that some hazard's damage can be lived through.
	survivable bool
}

// New returns a setting whose stage in hand is the world's.
func New(w *physics.World, margin int64, meter *work.Meter) *Setting {
	onlyWounds := func(s level.Shape) bool { return s.Damage > 0 && int64(s.Damage) < w.Health }
	return &Setting{
		Root:       w.At(0),
		World:      w,
		Margin:     margin,
		Work:       meter,
		worlds:     map[physics.Stage]*physics.World{},
		survivable: w.Health > 0 && slices.ContainsFunc(w.Level.Shapes, onlyWounds),
	}
}

// WorldAt returns the world of a stage, and pays for it the first time.
func (s *Setting) WorldAt(stage physics.Stage) *physics.World {
	if stage == s.Root.Stage || s.Work.Spent() {
		return s.Root
	}
	if s.worlds[stage] == nil {
		s.worlds[stage] = s.Root.At(stage)
		s.Work.Pay(work.Step, max(work.Slab.Steps(len(s.Root.Slabs)), s.Root.Intricacy))
	}
	return s.worlds[stage]
}

// Enter takes in hand the stage in which these shapes are gone.
func (s *Setting) Enter(gone Taken) { s.World = s.WorldAt(s.Root.StageOf(gone.Has)) }

// BoostOf returns the stage of a player who has taken just one shape. It is 0 if that is no boost.
func (s *Setting) BoostOf(shape int) physics.Stage {
	return s.Root.StageOf(func(i int) bool { return i == shape })
}

// Near returns the things between x0 and x1, and pays for looking at them. Once
// the budget is spent it returns none, since the answer will be thrown away.
func (s *Setting) Near(things physics.Zones, x0, x1 int64) physics.Zones {
	if len(things) == 0 || s.Work.Spent() {
		return nil
	}
	near := things.Near(x0, x1)
	s.Work.Pay(work.Lookup, len(near))
	return near
}

// ID returns what the level calls a thing.
func (s *Setting) ID(thing *physics.Zone) string { return s.Root.Level.Shapes[thing.Shape].ID }

// Nothing returns the rectangle that a union starts from.
func Nothing() physics.Rect {
	return physics.Rect{X0: 1 << 60, Y0: 1 << 60, X1: -1 << 60, Y1: -1 << 60}
}
