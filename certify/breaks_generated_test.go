package certify_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A landscape is a generated level that is about to be broken.
type landscape struct {
	*cert.File
	random *rand.Rand
	world  *physics.World
	// rise and span are the height and the length of a jump.
	rise, span float64
}

func generatedSpecimen(t *testing.T, random *rand.Rand) specimen {
	t.Helper()
	presets := []string{"hills", "ruins", "caves", "sky"}
	f := generated(t, presets[random.IntN(len(presets))], random.Uint64())
	w, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		t.Fatal(err)
	}
	flight := w.Body.Envelope(w.Body.Jump, 0)
	l := landscape{f, random, w, physics.Pixels(flight.Rise()), physics.Pixels(2 * int64(flight.Apex) * w.Body.Run)}
	return specimen{f, map[string]func() breakage{"wall": l.wall, "gap": l.gap, "ceiling": l.ceiling, "ledge": l.ledge}}
}

func (l *landscape) between(low, high float64) float64 {
	return float64(int(low + l.random.Float64()*(high-low)))
}

// spot returns a point on the ground, anywhere along the route.
func (l *landscape) spot() level.Point {
	for {
		s := &l.Certificate.Segments[1+l.random.IntN(len(l.Certificate.Segments)-2)]
		x := l.between(s.Entry.X0, s.Exit.X0)
		around := level.Rect{X0: x, Y0: min(s.Entry.Y0, s.Exit.Y0) - l.rise/2, X1: x, Y1: max(s.Entry.Y1, s.Exit.Y1) + l.rise/2}
		if under := l.world.GroundIn(nil, physics.FixedRect(around)); len(under) > 0 {
			return level.Point{X: x, Y: physics.Pixels(l.world.On(under[0]).Bounds().Y1)}
		}
	}
}

func (l *landscape) with(block level.Rect) breakage {
	broken := l.Level
	broken.Shapes = append(slices.Clone(broken.Shapes), level.Shape{ID: "added", Kind: level.Solid, Points: block.Points()})
	return breakage{level: broken, place: block}
}

// wall is anything from barely too high to as high as the level.
func (l *landscape) wall() breakage {
	at := l.spot()
	top := at.Y + l.between(l.rise, 3*l.rise)
	if l.random.IntN(3) == 0 {
		top = l.Level.Height
	}
	return l.with(level.Rect{X0: at.X, Y0: at.Y - l.rise, X1: at.X + l.between(2, 90), Y1: top})
}

// ceiling hangs from the top of the level, and leaves too little room for the body or for a jump.
func (l *landscape) ceiling() breakage {
	at := l.spot()
	room := l.between(l.Player.Height/2, l.Player.Height+l.rise/2)
	block := level.Rect{X0: at.X - l.between(8, l.span/2), X1: at.X + l.between(8, l.span/2), Y1: l.Level.Height + l.rise}
	// It keeps off the ground, or it would be a wall.
	under := level.Rect{X0: block.X0 - l.Player.Width/2, Y0: at.Y, X1: block.X1 + l.Player.Width/2, Y1: at.Y + l.rise}
	for _, span := range l.world.GroundIn(nil, physics.FixedRect(under)) {
		at.Y = max(at.Y, physics.Pixels(l.world.On(span).Bounds().Y1))
	}
	block.Y0 = at.Y + room
	return l.with(block)
}

// gap moves all that is beyond a spot further off, and ledge moves it up.
func (l *landscape) gap() breakage {
	broken := l.shifted(l.spot(), level.Point{X: l.between(l.span, 3*l.span)})
	broken.place.Y1 = l.Level.Height
	return broken
}

func (l *landscape) ledge() breakage {
	return l.shifted(l.spot(), level.Point{Y: l.between(l.rise, 3*l.rise)})
}

func (l *landscape) shifted(at, by level.Point) breakage {
	broken := l.Level
	broken.Width += by.X
	broken.Height += by.Y
	goal := broken.Goals[0]
	broken.Goals = []level.Rect{{X0: goal.X0 + by.X, Y0: goal.Y0 + by.Y, X1: goal.X1 + by.X, Y1: goal.Y1 + by.Y}}
	broken.Shapes = nil
	for _, s := range l.Level.Shapes {
		near, far := s, s
		near.Points = sideOf(s.Points, at.X, -1)
		far.Points = sideOf(s.Points, at.X, 1)
		for i := range far.Points {
			p := &far.Points[i]
			p.X += by.X
			if p.Y > 0 {
				p.Y += by.Y
			}
		}
		if near.Points != nil {
			if s.Ceiling {
				// The ceiling is raised on both sides, or it would be a second break.
				for i := range near.Points {
					near.Points[i].Y += by.Y
				}
			}
			broken.Shapes = append(broken.Shapes, near)
			far.ID += " beyond"
		}
		if far.Points != nil && (near.Points == nil || s.Kind != level.Target) {
			broken.Shapes = append(broken.Shapes, far)
		}
	}
	return breakage{level: broken, place: level.Rect{X0: at.X, Y0: at.Y, X1: at.X + by.X, Y1: at.Y + by.Y}}
}

// sideOf returns the part of a polygon that is to the left of x, for a side of -1, or to its right.
func sideOf(polygon []level.Point, x, side float64) (part []level.Point) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		isInside := (a.X-x)*side > 0
		if isInside {
			part = append(part, a)
		}
		if isInside != ((b.X-x)*side > 0) {
			part = append(part, level.Point{X: x, Y: a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)})
		}
	}
	return part
}
