package repair

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

func playerChanges(p *level.Player, gap *prove.Gap) []change {
	changes := []change{raiseSpeed("jump_speed", p.JumpSpeed, func(p *level.Player, speed float64) { p.JumpSpeed = speed })}
	if gap.Low == 0 {
		changes = append(changes, raiseSpeed("run_speed", p.RunSpeed, func(p *level.Player, speed float64) { p.RunSpeed = speed }))
	}
	return changes
}

// raiseSpeed returns the change that sets one of the player's keys to a greater whole number.
func raiseSpeed(key string, speed float64, set func(*level.Player, float64)) change {
	speed = math.Floor(speed)
	return change{
		most:     int(2*speed) + 100,
		apply:    func(size int, _ *level.Level, p *level.Player) { set(p, speed+float64(size)) },
		describe: func(size int) string { return fmt.Sprintf("set %s to %.0f", key, speed+float64(size)) },
	}
}

// A site is a gap in the level's own measures.
type site struct {
	from, to       level.Point
	onto           level.Rect
	across, upward ruler
	// These are the player's size.
	width, height float64
}

func pointOf(v physics.Vec) level.Point {
	return level.Point{X: physics.Pixels(v.X), Y: physics.Pixels(v.Y)}
}

func levelChanges(l *level.Level, p *level.Player, gap *prove.Gap) (changes []change) {
	s := site{
		from:   pointOf(gap.From),
		to:     pointOf(gap.To),
		onto:   gap.Onto.Pixels(),
		across: ruler(l.Source.TileWidth),
		upward: ruler(l.Source.TileHeight),
		width:  p.Width,
		height: p.Height,
	}
	if s.length() > 1 && gap.Low == 0 {
		changes = append(changes, s.narrowGap(l))
	}
	if s.to.Y > s.from.Y {
		changes = append(changes, s.lowerLanding())
	}
	if gap.Short == 0 && gap.Low == 0 {
		changes = append(changes, s.clearWay())
	}
	return changes
}

func (s site) length() float64 { return math.Abs(s.to.X - s.from.X) }

// narrowGap builds a ledge out from the near side.
func (s site) narrowGap(original *level.Level) change {
	direction := math.Copysign(1, s.to.X-s.from.X)
	edge := math.Round(s.from.X - direction*s.width/2)
	top := s.from.Y
	depth := max(s.upward.length(1), 8)
	if !s.across.hasTiles() {
		depth = max(depth, cliffUnder(original, edge, top))
	}
	return change{
		most: s.across.sizeOf(s.length() + s.width),
		apply: func(size int, l *level.Level, _ *level.Player) {
			end := edge + direction*s.across.length(size)
			ledge := level.Rect{X0: min(edge, end), Y0: top - depth, X1: max(edge, end), Y1: top}
			// Whatever deadly thing filled that part of the gap goes too.
			carve(l, level.Rect{X0: ledge.X0, Y0: top, X1: ledge.X1, Y1: top + s.height}, level.Hazard)
			l.Shapes = append(l.Shapes, level.Shape{ID: unusedID(l, "repair ledge"), Kind: level.Solid, Points: ledge.Points()})
		},
		describe: func(size int) string { return "narrow the gap by " + s.across.say(size) + ", from this side" },
	}
}

// lowerLanding brings the far side down.
func (s site) lowerLanding() change {
	return change{
		most: s.upward.sizeOf(s.to.Y - s.from.Y),
		apply: func(size int, l *level.Level, _ *level.Player) {
			lower(l, level.Rect{X0: s.onto.X0 - s.width/2, Y0: s.to.Y - s.upward.length(size), X1: s.onto.X1 + s.width/2, Y1: s.onto.Y1})
		},
		describe: func(size int) string { return "lower the ground that it fails to reach by " + s.upward.say(size) },
	}
}

// clearWay takes out the solids and hazards above the gap.
func (s site) clearWay() change {
	floor := max(s.from.Y, s.to.Y)
	spare := s.width/2 + max(s.across.length(1), s.width/2)
	x0 := min(s.from.X, s.to.X) - spare
	x1 := max(s.from.X, s.to.X) + spare
	return change{
		most: s.upward.sizeOf(8 * s.height),
		apply: func(size int, l *level.Level, _ *level.Player) {
			room := level.Rect{X0: x0, Y0: floor, X1: x1, Y1: floor + s.upward.length(size)}
			carve(l, room, level.Solid)
			carve(l, room, level.Hazard)
		},
		describe: func(size int) string {
			return "clear the way between the two, to " + s.upward.say(size) + " above the ground"
		},
	}
}

// A ruler counts sizes in the level's tiles, or in pixels if it has none. Its value is the length of a tile.
type ruler float64

func (r ruler) hasTiles() bool { return r > 0 }

// length returns a size in pixels.
func (r ruler) length(size int) float64 { return float64(size) * max(float64(r), 1) }

// sizeOf returns the least size that covers a length.
func (r ruler) sizeOf(length float64) int { return max(int(math.Ceil(length/r.length(1))), 1) }

func (r ruler) say(size int) string {
	switch {
	case !r.hasTiles():
		return fmt.Sprintf("%d px", size)
	case size == 1:
		return "1 tile"
	}
	return fmt.Sprintf("%d tiles", size)
}
