package course

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// outline returns a thing's corners in pixels, anticlockwise, as seen from an origin.
func (t *Thing) outline(origin physics.Vec) []level.Point {
	corners := t.Points
	if corners == nil {
		corners = []physics.Vec{{X: t.X0, Y: t.Y0}, {X: t.X1, Y: t.Y0}, {X: t.X1, Y: t.Y1}, {X: t.X0, Y: t.Y1}}
	}
	points := make([]level.Point, len(corners))
	for i, p := range corners {
		points[i] = level.Point{X: physics.Pixels(p.X - origin.X), Y: physics.Pixels(p.Y - origin.Y)}
	}
	return points
}

// Shapes returns a shape for each thing, in the same order. It asks for an id for each that has none and is not ground.
func (c *Course) Shapes(idFor func(look string) string) []level.Shape {
	shapes := make([]level.Shape, len(c.Things))
	for i := range c.Things {
		t := &c.Things[i]
		if t.Shape != nil {
			shapes[i] = *t.Shape
			continue
		}
		if t.ID == "" && !t.IsGround {
			t.ID = idFor(t.Look)
		}
		shapes[i] = level.Shape{ID: t.ID, Kind: t.Kind, Look: t.Look, Harmful: t.Harmful, Effect: t.Effect, Key: t.Key, Points: t.outline(physics.Vec{})}
		if t.Period > 0 {
			turn := level.Waypoint{T: Seconds(t.Period/2, c.Body.TickRate), X: physics.Pixels(t.By.X), Y: physics.Pixels(t.By.Y)}
			shapes[i].Motion = &level.Motion{Period: Seconds(t.Period, c.Body.TickRate), Phase: Seconds(t.Phase, c.Body.TickRate), Path: []level.Waypoint{{}, turn}}
		}
	}
	return shapes
}

// Segment drafts a step's segment, once [Course.Shapes] has named what it takes. The checker fills in its entry, exit and figures.
func (c *Course) Segment(s *Step) cert.Segment {
	segment := s.Segment
	segment.Takes = slices.Clone(segment.Takes)
	for _, i := range s.Taken {
		segment.Takes = append(segment.Takes, c.Things[i].ID)
	}
	return segment
}

// Seconds returns a time that is short to read, and rounds to so many ticks.
func Seconds(ticks, tickRate int64) float64 {
	scale := int64(1000)
	if tickRate > 250 {
		scale = 10_000
	}
	return float64((ticks*scale+tickRate/2)/tickRate) / float64(scale)
}

// Shuttle makes a thing go by an offset and back at about a speed, from a moment that the dice choose.
func (c *Course) Shuttle(t *Thing, by physics.Vec, speed int64) {
	t.By = by
	t.Period = 2 * max(max(physics.Abs(by.X), physics.Abs(by.Y))/max(speed, 1), 2)
	t.Phase = c.Rand.Int64N(t.Period)
}
