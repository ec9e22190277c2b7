package repair

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/level"
)

// changes returns those that may get past the obstacle, with the plainest first.
func (s *site) changes() []change { return append(s.levelChanges(), s.playerChanges()...) }

func (s *site) levelChanges() []change {
	switch s.obstacle.Kind {
	case diagnosis.Gap:
		if s.low > 0 || s.obstacle.InAir {
			return []change{s.addLedges()}
		}
		return []change{s.narrowGap(), s.addLedges()}
	case diagnosis.Ledge:
		if s.obstacle.InAir {
			return []change{s.addLedges()}
		}
		return []change{s.addLedges(), s.lowerLanding("ledge")}
	case diagnosis.HighWall:
		return []change{s.lowerLanding("wall"), s.addLedges()}
	case diagnosis.FullWall:
		return []change{s.openWall()}
	case diagnosis.Slab:
		return []change{s.openSlab()}
	case diagnosis.LowOpening:
		return []change{s.raiseCeiling()}
	case diagnosis.NarrowOpening:
		return []change{s.widenOpening()}
	case diagnosis.Ceiling:
		return []change{s.raiseCeiling(), s.narrowGap()}
	case diagnosis.Hazard, diagnosis.Door:
		return []change{s.takeAway()}
	}
	return []change{s.narrowGap(), s.addLedges()}
}

func (s *site) playerChanges() []change {
	p := &s.game.Player
	jump := raiseSpeed("jump_speed", p.JumpSpeed, func(p *level.Player, speed float64) { p.JumpSpeed = speed })
	run := raiseSpeed("run_speed", p.RunSpeed, func(p *level.Player, speed float64) { p.RunSpeed = speed })
	switch s.obstacle.Kind {
	case diagnosis.Ledge, diagnosis.HighWall:
		return []change{jump}
	case diagnosis.Gap, diagnosis.Ceiling, diagnosis.Hazard, diagnosis.RunUp, diagnosis.Unclear:
		if s.low > 0 {
			return []change{jump}
		}
		return []change{jump, run}
	}
	return nil
}

// raiseSpeed returns the change that sets one of the player's keys to a greater whole number.
func raiseSpeed(key string, speed float64, set func(*level.Player, float64)) change {
	speed = math.Floor(speed)
	return change{
		least:      1,
		most:       int(2*speed) + 100,
		everywhere: true,
		apply:      func(size int, g *Game) { set(&g.Player, speed+float64(size)) },
		describe:   func(size int) string { return fmt.Sprintf("set %s to %.0f", key, speed+float64(size)) },
	}
}

// narrowGap builds the ground out from the near side.
func (s *site) narrowGap() change {
	if s.obstacle.Over != diagnosis.None {
		return s.shortenHazard()
	}
	edge := math.Round(s.from.X - s.way*s.width/2)
	top := s.from.Y
	depth := s.thickness()
	if !s.across.hasTiles() {
		depth = max(depth, cliffUnder(&s.game.Level, edge, top))
	}
	return change{
		least: s.across.sizeOf(s.short),
		most:  s.across.sizeOf(s.length() + s.width),
		apply: func(size int, g *Game) {
			end := edge + s.way*s.across.length(size)
			ledge := level.Rect{X0: min(edge, end), Y0: top - depth, X1: max(edge, end), Y1: top}
			// Whatever deadly thing filled that part of the gap goes too.
			carve(&g.Level, level.Rect{X0: ledge.X0, Y0: top, X1: ledge.X1, Y1: top + s.height}, level.Hazard)
			add(&g.Level, "repair ledge", level.Solid, ledge)
		},
		describe: func(size int) string { return "narrow the gap by " + s.across.say(size) + ", from this side" },
	}
}

// shortenHazard takes the near end off the hazards that lie on the ground.
func (s *site) shortenHazard() change {
	bounds := s.game.Level.Shapes[s.obstacle.Over].Bounds()
	edge := bounds.X0
	if s.way < 0 {
		edge = bounds.X1
	}
	return change{
		least: s.across.sizeOf(s.short),
		most:  s.across.sizeOf(s.length()),
		apply: func(size int, g *Game) {
			end := edge + s.way*s.across.length(size)
			y0 := min(s.from.Y, s.to.Y, bounds.Y0) - s.height
			y1 := max(s.from.Y, s.to.Y, bounds.Y1) + s.height
			carve(&g.Level, level.Rect{X0: min(edge, end), Y0: y0, X1: max(edge, end), Y1: y1}, level.Hazard)
		},
		describe: func(size int) string { return "shorten the hazard by " + s.across.say(size) + ", from this side" },
	}
}

// addLedges spreads one-way platforms evenly along the way.
func (s *site) addLedges() change {
	from, to := s.from, s.to
	width := s.across.length(s.across.sizeOf(2 * s.width))
	if s.obstacle.Kind == diagnosis.HighWall {
		// They stand out from its face.
		x := to.X + math.Copysign((width-s.width)/2, s.from.X-(s.onto.X0+s.onto.X1)/2)
		from = level.Point{X: x, Y: s.at.Y}
		to.X = x
	}
	least := max(int(max((to.Y-from.Y)/s.rise, s.length()/(s.span+width+s.width))), 1)
	return change{
		least: least,
		most:  2*least + 1,
		apply: func(count int, g *Game) {
			for i := range count {
				share := float64(i+1) / float64(count+1)
				x := s.across.snap(from.X + share*(to.X-from.X) - width/2)
				y := s.upward.snap(from.Y + share*(to.Y-from.Y))
				add(&g.Level, "repair ledge", level.OneWay, level.Rect{X0: x, Y0: y - s.thickness(), X1: x + width, Y1: y})
			}
		},
		describe: func(count int) string {
			if count == 1 {
				return "add a one-way ledge, halfway there"
			}
			return fmt.Sprintf("add %d one-way ledges, evenly along the way", count)
		},
	}
}

// lowerLanding brings the far side down.
func (s *site) lowerLanding(name string) change {
	// The body overhangs both ends.
	x0, x1 := s.across.cover(s.onto.X0+s.width/2, s.onto.X1-s.width/2)
	if s.onto.Y0 != s.onto.Y1 || x1-x0 < s.width {
		x0, x1 = s.across.cover(s.onto.X0-s.width/2, s.onto.X1+s.width/2)
	}
	return change{
		least: s.upward.sizeOf(s.low),
		most:  s.upward.sizeOf(s.to.Y - s.at.Y),
		apply: func(size int, g *Game) {
			lower(&g.Level, level.Rect{X0: x0, Y0: s.to.Y - s.upward.length(size), X1: x1, Y1: s.onto.Y1}, s.height)
		},
		describe: func(size int) string { return "lower the " + name + " by " + s.upward.say(size) },
	}
}

// raiseCeiling takes the underside off all that is solid over the low stretch.
func (s *site) raiseCeiling() change {
	roof := s.extent.Y1
	spare := s.width
	if s.obstacle.Kind == diagnosis.Ceiling {
		// A jump begins before the edge, and comes down after the other.
		spare += s.span / 4
	}
	least := s.upward.sizeOf(s.low)
	return change{
		least: least,
		most:  s.upward.sizeOf(s.low + s.rise + s.height),
		apply: func(size int, g *Game) {
			// If more room than the body's is needed, that is for a jump, which is long as well.
			further := spare + s.upward.length(size-least)*s.span/s.rise
			x0, x1 := s.across.cover(s.extent.X0-further, s.extent.X1+further)
			raise(&g.Level, level.Rect{X0: x0, Y0: s.extent.Y0, X1: x1, Y1: roof + s.upward.length(size)}, roof, s.shapeID())
		},
		describe: func(size int) string { return "raise the ceiling by " + s.upward.say(size) },
	}
}

// shapeID returns the id of the shape that is in the way, if there is one.
func (s *site) shapeID() string {
	if s.obstacle.Shape == diagnosis.None {
		return ""
	}
	return s.game.Level.Shapes[s.obstacle.Shape].ID
}

// openWall cuts a doorway through a wall.
func (s *site) openWall() change {
	x0, x1 := s.across.cover(s.extent.X0, s.extent.X1)
	floor := s.at.Y
	if s.upward.hasTiles() {
		floor = s.upward.snap(floor)
	}
	return change{
		least: s.upward.sizeOf(s.height),
		most:  s.upward.sizeOf(s.extent.Y1 - floor + s.rise + s.height),
		apply: func(size int, g *Game) {
			carve(&g.Level, level.Rect{X0: x0, Y0: floor, X1: x1, Y1: floor + s.upward.length(size)}, level.Solid)
		},
		describe: func(size int) string { return "open the wall, to a height of " + s.upward.say(size) },
	}
}

// openSlab cuts a hole through a floor or a ceiling.
func (s *site) openSlab() change {
	y0, y1 := s.upward.cover(s.extent.Y0, s.extent.Y1)
	isOverhead := s.to.Y > s.from.Y
	if isOverhead {
		y0 = s.upward.snap(s.at.Y)
	}
	return change{
		least: s.across.sizeOf(s.width),
		most:  s.across.sizeOf(6 * s.width),
		apply: func(size int, g *Game) {
			x := s.across.snap(s.at.X - s.across.length(size)/2)
			hole := level.Rect{X0: x, Y0: y0, X1: x + s.across.length(size), Y1: y1}
			carve(&g.Level, hole, level.Solid)
			carve(&g.Level, hole, level.OneWay)
			if isOverhead {
				hole.Y1 = s.to.Y
				hole.Y0 = hole.Y1 - s.thickness()
				add(&g.Level, "repair ledge", level.OneWay, hole)
			}
		},
		describe: func(size int) string {
			if isOverhead {
				return "make " + s.across.say(size) + " of it a one-way platform"
			}
			return "make a hole there, with a width of " + s.across.say(size)
		},
	}
}

// widenOpening moves the right side of a shaft.
func (s *site) widenOpening() change {
	y0, y1 := s.upward.cover(s.extent.Y0, s.extent.Y1)
	return change{
		least: s.across.sizeOf(s.short),
		most:  s.across.sizeOf(s.short + 2*s.width),
		apply: func(size int, g *Game) {
			x1 := s.across.snap(s.extent.X1) + s.across.length(size)
			carve(&g.Level, level.Rect{X0: s.at.X, Y0: y0, X1: x1, Y1: y1}, level.Solid)
		},
		describe: func(size int) string { return "widen the opening by " + s.across.say(size) + ", on its right" },
	}
}

// takeAway removes the shape that is in the way.
func (s *site) takeAway() change {
	shape := &s.game.Level.Shapes[s.obstacle.Shape]
	text := "take away the hazard"
	if shape.Kind == level.Door {
		text = fmt.Sprintf("take away the door %q", shape.ID)
	}
	return change{
		least: 1,
		most:  1,
		apply: func(_ int, g *Game) {
			g.Level.Shapes = slices.DeleteFunc(g.Level.Shapes, func(other level.Shape) bool { return other.ID == shape.ID })
		},
		describe: func(int) string { return text },
	}
}
