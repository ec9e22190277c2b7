package analyze

import (
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// severalFloors returns the share of 100 evenly spaced x that have more than one floor. A floor
// is the top of a solid or of a one-way platform, with the body's height clear above it.
func severalFloors(l *level.Level, p *level.Player) (float64, error) {
	bare := level.Level{Width: l.Width, Height: l.Height, Start: level.Point{Y: level.MaxSize + 1}}
	for i := range l.Shapes {
		if s := &l.Shapes[i]; s.Kind == level.Solid || s.Kind == level.OneWay {
			bare.Shapes = append(bare.Shapes, level.Shape{Kind: s.Kind, Points: s.Points})
		}
	}
	// A body with no width to speak of does not stand past the end of a ledge.
	pole := *p
	pole.Width = 1.0 / 16
	w, err := physics.NewWorld(&bare, &pole)
	if err != nil {
		return 0, err
	}
	const places = 100
	several := 0
	for i := range places {
		x := physics.Fixed(l.Width * (float64(i) + 0.5) / places)
		// The top of what roofs the level is no floor.
		column := physics.Rect{X0: x, X1: x, Y1: physics.Fixed(l.Height - 1)}
		if len(w.GroundIn(nil, column)) > 1 {
			several++
		}
	}
	return float64(several) / places, nil
}

// windings sums the steps between the middles of the route's entries. It returns the rise and fall, and
// the part of the run that is leftward, each over the whole run.
func windings(route []*cert.Segment) (riseAndFall, leftward float64) {
	run := 0.0
	for i := 1; i < len(route); i++ {
		from, to := middle(route[i-1].Entry.Rect), middle(route[i].Entry.Rect)
		run += math.Abs(to.X - from.X)
		riseAndFall += math.Abs(to.Y - from.Y)
		leftward += max(from.X-to.X, 0)
	}
	// A route that goes straight up counts as running a pixel.
	run = max(run, 1)
	return riseAndFall / run, leftward / run
}
