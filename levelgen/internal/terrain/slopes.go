package terrain

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
)

// slopeToward returns the slope, within limits, that leads from a point toward the wanted height a length further on.
func (t *Terrain) slopeToward(from physics.Vec, length, down, up int64) int64 {
	slope := (t.WantedHeight(from.X+length) - from.Y) * physics.Fine / length
	return t.limitSlope(from, length, slope, down, up)
}

// limitSlope rounds a slope to a notch and keeps it, and the height that it leads to, within limits.
func (t *Terrain) limitSlope(from physics.Vec, length, slope, down, up int64) int64 {
	down = min(down, (from.Y-t.LowestGround)*physics.Fine/length)
	up = min(up, (t.HighestGround-from.Y)*physics.Fine/length)
	if t.Tile > 0 {
		// Tiles have so few slopes that it must round up as well as down.
		slope *= 2
	}
	slope = t.SlopeWithin(min(max(slope, -max(down, 0)), max(up, 0)))
	// A slope that can hardly be seen looks like a mistake.
	if physics.Abs(slope) < min(2*challenges.Notch, t.Steepest) {
		return 0
	}
	return slope
}

// SlopesFor returns the slopes of a challenge's take-off, flight and landing.
func (t *Terrain) SlopesFor(shape rhythm.Contour) (slopes [3]int64) {
	if shape == rhythm.Even || t.Config.Level.Relief == 0 {
		return slopes
	}
	from := t.Ground.End()
	length := t.Span * 8 / 5
	descent := min(t.Steepest, t.SteepestJump*5/4)
	marked := max(t.SteepestJump*t.Between(55, 100)/100, min(2*challenges.Notch, t.SteepestJump))
	slope := t.slopeToward(from, length, descent, t.SteepestJump)
	if shape == rhythm.Incline && physics.Abs(slope) < marked {
		if slope < 0 || slope == 0 && 2*from.Y > t.LowestGround+t.HighestGround {
			marked = -marked
		}
		slope = t.limitSlope(from, length, marked, descent, t.SteepestJump)
		if slope == 0 {
			slope = t.limitSlope(from, length, -marked, descent, t.SteepestJump)
		}
	}
	if shape == rhythm.Hollow || shape == rhythm.Ridge {
		if shape == rhythm.Hollow {
			marked = -marked
		}
		first := t.limitSlope(from, length/2, marked, descent, t.SteepestJump)
		if first != 0 {
			return [3]int64{first, 0, -min(max(first, -t.SteepestJump), t.SteepestJump)}
		}
	}
	// The landing eases toward what comes next, so that the ground curves.
	ahead := physics.Vec{X: from.X + length*2/3, Y: from.Y + length*2/3*slope/physics.Fine}
	landing := t.limitSlope(ahead, length/2, (slope+t.slopeToward(ahead, length, descent, t.SteepestJump))/2, descent, t.SteepestJump)
	return [3]int64{slope, slope, landing}
}

// StepFor returns how much higher the far side of a gap should be, leaning the given way if it can.
func (t *Terrain) StepFor(lean int64) int64 {
	if t.Config.Level.Relief == 0 {
		return 0
	}
	from := t.Ground.End()
	step := t.WantedHeight(from.X+2*t.Span) - from.Y
	if lean != 0 {
		step = lean * t.Share(t.Between(40, 75))
	}
	step = min(max(step, -t.Share(78), t.LowestGround-from.Y), t.Share(68), t.HighestGround-from.Y)
	if physics.Abs(step) < t.Share(14) {
		return 0
	}
	return max(min(t.CellNear(step), t.Stair(78)), -t.Stair(78))
}
