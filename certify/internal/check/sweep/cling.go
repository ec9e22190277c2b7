package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// cling follows a body that is on the floor in a rectangle, and meets a wall within one tick with no ground under it.
// Godot then takes the wall for a floor, and snaps the body down it for as long as it pushes.
func (s *sweep) cling(r physics.Rect, p *pace) {
	if !s.lenient {
		return
	}
	for _, touching := range s.wallsBeside(r) {
		s.hang(touching, p)
		for _, further := range s.wallsBeside(s.under(touching)) {
			s.hang(further, p)
		}
	}
}

// wallsBeside returns where one level move from a rectangle may end against a wall, in the air.
func (s *sweep) wallsBeside(r physics.Rect) (touching []physics.Rect) {
	reach := s.speed + physics.Skin
	from := physics.Box{Area: physics.AreaOf(r), Mode: physics.Mode{Piece: physics.Airborne}}
	for _, dx := range [...]int64{-reach, reach} {
		if s.cells.isHall(s.World, r.Union(r.Moved(physics.Vec{X: dx}))) {
			continue
		}
		s.motions = s.World.CarryBox(s.motions[:0], from, physics.Vec{X: dx})
		s.Work.Pay(work.Step, 1+len(s.motions))
		for i := range s.motions {
			switch m := &s.motions[i]; {
			case m.Grounded():
			case m.Contact&physics.Glanced != 0:
				// A wall that leans is met somewhere along the move. Rounding keeps such places few.
				start := m.From.Bounds()
				along := start.Union(start.Moved(physics.Vec{X: dx}))
				if s.hasLeaningWall(along) {
					touching = append(touching, physics.Rect{X0: -roundUp(-along.X0, s.row), Y0: along.Y0, X1: roundUp(along.X1, s.row), Y1: roundUp(along.Y1, s.row)})
				}
			case m.Contact&physics.HitWall != 0:
				against := m.Bounds()
				touching = append(touching, against.Union(against.Moved(physics.Vec{X: -dx / reach * physics.Skin})))
			}
		}
	}
	return append(touching, s.doorsBeside(r, reach)...)
}

// sheer is the least slope of an overhang that a body can cling to. Under a gentler one, a snap of a pixel takes it out of touch.
const sheer = 8 * physics.Fine

// hasLeaningWall reports whether a steep floor or a sheer overhang passes through a rectangle.
func (s *sweep) hasLeaningWall(r physics.Rect) bool {
	for at := s.World.SlabAt(r.X0); at < len(s.World.Slabs) && s.World.Slabs[at].X0 <= r.X1; at++ {
		slab := &s.World.Slabs[at]
		here := physics.Rect{X0: max(r.X0, slab.X0), Y0: r.Y0, X1: min(r.X1, slab.X1), Y1: r.Y1}
		s.Work.Pay(work.Step, 1)
		s.Work.Pay(work.Lookup, len(slab.Layers))
		for i := range slab.Layers {
			layer := &slab.Layers[i]
			if layer.Piece == physics.Airborne && !lineIn(layer.Floor, here).Empty() {
				return true
			}
			if physics.Abs(layer.Ceiling.Slope) >= sheer && !lineIn(layer.Ceiling, here).Empty() {
				return true
			}
		}
	}
	return false
}

// doorsBeside returns the sides of the doors within reach of a rectangle. The sweep has them open, but they were walls before.
func (s *sweep) doorsBeside(r physics.Rect, reach int64) (sides []physics.Rect) {
	s.Work.Pay(work.Scan, len(s.World.Doors))
	for i := range s.World.Doors {
		door := s.World.Body.Touching(s.World.Doors[i].Rect)
		for _, x := range [...]int64{door.X0 - 2, door.X1 + 1} {
			side := physics.Rect{X0: x, Y0: max(door.Y0, r.Y0), X1: x, Y1: min(door.Y1-physics.Seam, r.Y1)}
			if s.World.Doors[i].Boost&s.World.Stage != 0 && side.Y0 <= side.Y1 && r.X0-reach <= x && x <= r.X1+reach {
				sides = append(sides, side)
			}
		}
	}
	return sides
}

// under returns the rows that a snap reaches below a rectangle, and a few more, down to any floor that is among them.
func (s *sweep) under(r physics.Rect) physics.Rect {
	below := physics.Rect{X0: r.X0, Y0: -roundUp(setting.Snap(s.dip)-r.Y0, 8*s.row), X1: r.X1, Y1: r.Y0}
	lowest := r.Y0
	for _, x := range [...]int64{r.X0, r.X1} {
		slab := &s.World.Slabs[s.World.SlabAt(x)]
		if i := slab.LayerAt(x, r.Y0*physics.Fine); i >= 0 {
			lowest = min(lowest, slab.Layers[i].Floor.Height(x))
		}
	}
	below.Y0 = max(below.Y0, lowest)
	return below
}
