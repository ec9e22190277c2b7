package certify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/argue"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// hopelessBy reports whether a search finds an argument against a win, and drafts the argument if so.
func (s *session) hopelessBy(search func(context.Context, *physics.World, int64) *argue.Found) bool {
	found := search(s.ctx, s.w, physics.Fixed(s.Certificate.Margin))
	// A refutation lists its closed ground as well.
	if found == nil || !s.sweep() {
		return false
	}
	s.Certificate.Argument = &found.Argument
	s.holdings = found.Holdings
	return true
}

// explainArgument reports the cause of a refutation, and whether it has one that is not a place.
func (s *session) explainArgument(lead string) bool {
	switch a := s.Certificate.Argument; {
	case a == nil:
		return s.outOfTime(lead)
	case a.Ticks > 0:
		s.reportTooSlow(lead, a.Ticks)
		return true
	case a.Damage > 0:
		s.reportTooHurt(lead, a)
		return true
	default:
		return s.blameKeylessDoor(lead) || s.reportNoOrder(lead, a)
	}
}

// thingAt names a target or an item, and says where it is.
func (s *session) thingAt(shape *level.Shape) string {
	return "the " + roleOf(shape, s.w.Level) + " at " + s.at(middleOf(shape.Bounds()))
}

// roleOf calls a target or an item a key or a power-up, if it is one, with its editor's name for it.
func roleOf(shape *level.Shape, l *level.Level) string {
	role := string(shape.Kind)
	switch {
	case slices.ContainsFunc(l.Shapes, func(door level.Shape) bool { return door.Key == shape.ID }):
		role = "key"
	case shape.Effect != nil:
		role = "power-up"
	}
	return fmt.Sprintf("%s (%s)", role, cmp.Or(shape.Origin, shape.ID))
}
