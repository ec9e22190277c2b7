package repair

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A site is an obstacle in the level's own measures.
type site struct {
	game     *Game
	obstacle *diagnosis.Obstacle
	judge    Judge

	at, from, to   level.Point
	onto, extent   level.Rect
	short, low     float64
	across, upward ruler
	// way is -1 if the player is going left, and else 1.
	way float64
	// These are the player's size, and the height and the length of a jump.
	width, height, rise, span float64
}

func newSite(g *Game, o *diagnosis.Obstacle, judge Judge) *site {
	body := physics.NewBody(&g.Player)
	flight := body.Envelope(body.Launch(0, 0), 0)
	return &site{
		game:     g,
		obstacle: o,
		judge:    judge,
		at:       pointOf(o.At),
		from:     pointOf(o.From),
		to:       pointOf(o.To),
		onto:     o.Onto.Pixels(),
		extent:   o.Extent.Pixels(),
		short:    physics.Pixels(o.Short),
		low:      physics.Pixels(o.Low),
		across:   ruler{g.Level.Source.TileWidth, -g.Level.Source.Left},
		upward:   ruler{g.Level.Source.TileHeight, g.Level.Source.Bottom},
		way:      math.Copysign(1, float64(o.To.X-o.From.X)),
		width:    g.Player.Width,
		height:   g.Player.Height,
		rise:     max(physics.Pixels(flight.Rise()), 1),
		span:     physics.Pixels(int64(len(flight.Heights)) * body.Run),
	}
}

func pointOf(v physics.Vec) level.Point {
	return level.Point{X: physics.Pixels(v.X), Y: physics.Pixels(v.Y)}
}

func (s *site) length() float64 { return math.Abs(s.to.X - s.from.X) }

// thickness returns that of a ledge that is added.
func (s *site) thickness() float64 { return max(s.upward.length(1), 8) }

// isHere reports whether an obstacle keeps the player from the same ground as this one did.
func (s *site) isHere(o *diagnosis.Obstacle) bool {
	return s.obstacle.Onto.Grown(physics.Seam).Holds(o.To.X, o.To.Y) && physics.Abs(o.To.X-s.obstacle.To.X) < physics.Fixed(s.width)
}

func (s *site) located(text string) string {
	return fmt.Sprintf("at %s, %s", s.game.Level.Source.Locate(pointOf(s.obstacle.Place)), text)
}

// alone returns a game that is only about the obstacle: it starts just before it, and ends just after.
func (s *site) alone() Game {
	g := s.onward()
	g.Level.Goals = []level.Rect{s.farSide()}
	return g
}

// onward returns the rest of the game: it starts just before the obstacle, with all that the player may have there.
func (s *site) onward() Game {
	g := *s.game
	l := &g.Level
	l.Start = pointOf(s.obstacle.Stand)
	l.Shapes = slices.Clone(l.Shapes)
	l.Encounters = nil
	l.TimeLimit = 0
	l.Fatigue = nil
	for i := range l.Shapes {
		l.Shapes[i].Required = false
	}
	underfoot := level.Rect{X0: l.Start.X - s.width, Y0: l.Start.Y, X1: l.Start.X + s.width, Y1: l.Start.Y + s.height}
	for _, i := range s.obstacle.Has {
		boost := &l.Shapes[i]
		*boost = level.Shape{ID: boost.ID, Kind: level.Item, Effect: boost.Effect, Points: underfoot.Points()}
	}
	return g
}

// farSide returns a goal that only a body which has got past the obstacle touches.
func (s *site) farSide() level.Rect {
	margin := s.judge.Margin + 0.5
	if s.obstacle.InAir {
		// The positions are grown by the body already.
		x := (s.onto.X0 + s.onto.X1) / 2
		half := max((s.onto.X1-s.onto.X0-s.width)/2, margin+1)
		return level.Rect{X0: x - half, Y0: s.onto.Y0 + s.height, X1: x + half, Y1: max(s.onto.Y1, s.onto.Y0+2*s.height)}
	}
	inset := min(s.width, (s.onto.X1-s.onto.X0)/2)
	x := min(max(s.to.X, s.onto.X0+inset), s.onto.X1-inset)
	// It is level with the head, so that it cannot be touched from under the ground.
	fall := (s.onto.Y1 - s.onto.Y0) * inset / max(s.onto.X1-s.onto.X0, 1)
	y := s.to.Y + s.height - fall - 2*margin
	return level.Rect{X0: x - margin - 1, Y0: y, X1: x + margin + 1, Y1: y + 2*fall + 4*margin}
}

// nearby is [site.alone] with only the shapes around.
func (s *site) nearby() Game {
	g := s.alone()
	l := &g.Level
	if l.Edges.Left == level.Wrap || l.Edges.Top == level.Wrap {
		return g
	}
	around := physics.FixedRect(level.Rect{X0: l.Start.X, Y0: l.Start.Y, X1: l.Start.X, Y1: l.Start.Y})
	around = around.Union(physics.FixedRect(l.Goals[0])).Grown(physics.Fixed(2 * max(s.span, s.rise+s.height)))
	l.Shapes = slices.DeleteFunc(l.Shapes, func(shape level.Shape) bool { return !physics.FixedRect(shape.Track()).Meets(around) })
	// Without a fence, a way could lead round through where the other shapes were.
	r := around.Pixels()
	for _, side := range [...]level.Rect{
		{X0: r.X0 - 1, Y0: r.Y0, X1: r.X0, Y1: r.Y1}, {X0: r.X1, Y0: r.Y0, X1: r.X1 + 1, Y1: r.Y1},
		{X0: r.X0, Y0: r.Y0 - 1, X1: r.X1, Y1: r.Y0}, {X0: r.X0, Y0: r.Y1, X1: r.X1, Y1: r.Y1 + 1},
	} {
		add(l, "fence", level.Hazard, side)
	}
	return g
}

// A ruler counts sizes in the level's tiles, or in pixels if it has none.
type ruler struct {
	// tile is the length of one, and border is where one begins.
	tile, border float64
}

func (r ruler) hasTiles() bool { return r.tile > 0 }

// length returns a size in pixels.
func (r ruler) length(size int) float64 { return float64(size) * max(r.tile, 1) }

// sizeOf returns the least size that covers a length, but for the hair by which a body is smaller than it claims.
func (r ruler) sizeOf(length float64) int { return max(int(math.Ceil(length/r.length(1)-0.001)), 1) }

// snap returns the border of a tile, or the whole pixel, that is nearest to a position.
func (r ruler) snap(at float64) float64 {
	return r.border + math.Round((at-r.border)/r.length(1))*r.length(1)
}

// cover returns the borders around a range.
func (r ruler) cover(low, high float64) (float64, float64) {
	spare := 0.499 * r.length(1)
	return r.snap(low - spare), r.snap(high + spare)
}

func (r ruler) say(size int) string {
	switch {
	case !r.hasTiles():
		return fmt.Sprintf("%d px", size)
	case size == 1:
		return "1 tile"
	}
	return fmt.Sprintf("%d tiles", size)
}
