package sweep

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// inTime narrows where the player can be alive to how far the time limit lets them get from some states.
func (s *sweep) inTime(from []physics.Box, feeblest *physics.Body) {
	w := s.World
	if w.TimeLimit == 0 || w.Wrap.X != 0 {
		return
	}
	steepest := max(steepestSurface(w), steepestSurface(s.Root))
	if steepest > w.Body.MaxSlope {
		// A steep slope pushes a body along faster than it runs.
		return
	}
	pace := s.speed + s.Margin + s.carried.X
	if s.lenient {
		// Godot turns some of a rise or a fall that meets a slope into a move across, and is a little faster downhill.
		// A landing ends a fall, which has gained no more than the strongest pull in each of its ticks.
		pull := max(feeblest.Gravity, feeblest.FallGravity)
		pace += (s.speed+s.rise+pull)*min(steepest, physics.Fine/2)/physics.Fine + s.cells.shove
	}
	around := setting.Nothing()
	distance := min(pace, 1<<32) * w.TimeLimit
	for _, b := range from {
		around = around.Union(b.Bounds())
	}
	w.Alive.X0 = max(w.Alive.X0, around.X0-distance)
	w.Alive.X1 = min(w.Alive.X1, around.X1+distance)
}

// steepestSurface returns the steepest slope of any floor or ceiling.
func steepestSurface(w *physics.World) (slope int64) {
	for at := range w.Slabs {
		for _, layer := range w.Slabs[at].Layers {
			slope = max(slope, physics.Abs(layer.Floor.Slope), physics.Abs(layer.Ceiling.Slope))
		}
	}
	return slope
}
