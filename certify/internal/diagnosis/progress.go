package diagnosis

import (
	"cmp"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Progress is what a player gets to.
type Progress struct {
	// World has the doors open that the player opens, and the Ground is on its pieces.
	World  *physics.World
	Ground []physics.Span
	// Perches bound the moving platforms and the doors that are stood on.
	Perches []physics.Rect
	// Touched says for each shape whether it is taken, and Goal whether a goal is touched.
	Touched []bool
	Goal    bool
}

// OfClosure returns all that a sweep has found.
func OfClosure(c *sweep.Closure) *Progress {
	return &Progress{World: c.World, Ground: c.Ground, Perches: c.Perches, Touched: c.Touched, Goal: c.Goal}
}

// OfSearch returns the progress of a search that has reached some ground and taken some things, and has touched no goal.
func OfSearch(w *physics.World, reached []physics.Rect, taken setting.Taken) *Progress {
	p := &Progress{World: w.At(w.StageOf(taken.Has)), Touched: make([]bool, len(w.Level.Shapes))}
	for shape := range p.Touched {
		p.Touched[shape] = taken.Has(shape)
	}
	for _, r := range reached {
		p.Ground = p.World.GroundIn(p.Ground, r)
	}
	return p
}

// body returns the player with all the help that is to be had.
func (p *Progress) body() physics.Body { return p.World.Ablest(p.World.Stage, nil) }

// standsIn reports whether any of the ground or the perches is in a rectangle.
func (p *Progress) standsIn(r physics.Rect) bool {
	isInside := func(span physics.Span) bool {
		return span.X0 <= r.X1 && r.X0 <= span.X1 && !p.World.On(span).Within(r).Empty()
	}
	return slices.ContainsFunc(p.Perches, r.Meets) || slices.ContainsFunc(p.Ground, isInside)
}

// nearest returns the footing that is nearest to a point, or the start if there is none.
func (p *Progress) nearest(to physics.Vec) physics.Vec {
	points := []physics.Vec{{X: p.World.Start.X, Y: p.World.Start.Y}}
	for _, span := range p.Ground {
		points = append(points, pointOn(p.World, span, to.X))
	}
	for _, perch := range p.Perches {
		points = append(points, pointIn(perch, to))
	}
	return nearestOf(points, to)
}

// standNear returns a point of the ground that is near another, and well away from its ends and from all that may harm.
func (p *Progress) standNear(to physics.Vec) physics.Vec {
	w := p.World
	width := 2 * w.Body.HalfWidth
	isSafe := func(feet physics.Vec) bool {
		comesNear := func(z physics.Zone) bool { return widened(w.Body.Touching(z.Rect), width/2).Holds(feet.X, feet.Y) }
		return !slices.ContainsFunc(w.Hazards, comesNear) && !slices.ContainsFunc(w.Targets, comesNear) && !slices.ContainsFunc(w.Roamers, comesNear)
	}
	var points []physics.Vec
	for _, span := range p.Ground {
		inset := min((span.X1-span.X0)/2, width)
		span.X0 += inset
		span.X1 -= inset
		for _, off := range [...]int64{0, -2, 2, -4, 4, -8, 8} {
			points = append(points, pointOn(w, span, to.X+off*width))
		}
	}
	slices.SortStableFunc(points, func(a, b physics.Vec) int { return cmp.Compare(distance(a, to), distance(b, to)) })
	if i := slices.IndexFunc(points, isSafe); i >= 0 {
		return points[i]
	}
	return physics.Vec{X: w.Start.X, Y: w.Start.Y}
}

// pointOn returns the point of a span that is nearest to an x.
func pointOn(w *physics.World, span physics.Span, x int64) physics.Vec {
	x = clamp(x, span.X0, span.X1)
	return physics.Vec{X: x, Y: w.Pieces[span.Piece].Height(x)}
}

// pointIn returns the point of a rectangle that is nearest to another.
func pointIn(r physics.Rect, to physics.Vec) physics.Vec {
	return physics.Vec{X: clamp(to.X, r.X0, r.X1), Y: clamp(to.Y, r.Y0, r.Y1)}
}

func nearestOf(points []physics.Vec, to physics.Vec) (nearest physics.Vec) {
	least := int64(math.MaxInt64)
	for _, point := range points {
		if d := distance(point, to); d < least {
			nearest = point
			least = d
		}
	}
	return nearest
}

func distance(a, b physics.Vec) int64 { return physics.Abs(a.X-b.X) + physics.Abs(a.Y-b.Y) }

func clamp(v, low, high int64) int64 { return min(max(v, low), high) }

// heading is -1 for a move to the left, and else 1.
func heading(from, to physics.Vec) int64 {
	if to.X < from.X {
		return -1
	}
	return 1
}

func between(a, b physics.Vec) physics.Rect {
	return physics.Rect{X0: min(a.X, b.X), Y0: min(a.Y, b.Y), X1: max(a.X, b.X), Y1: max(a.Y, b.Y)}
}

func widened(r physics.Rect, by int64) physics.Rect {
	return physics.Rect{X0: r.X0 - by, Y0: r.Y0, X1: r.X1 + by, Y1: r.Y1}
}
