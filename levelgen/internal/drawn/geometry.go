package drawn

import (
	"image"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/shift"
)

// Pixels returns where some cells are.
func (g *Gauge) Pixels(r image.Rectangle) level.Rect {
	return level.Rect{X0: float64(r.Min.X * g.Cell), Y0: float64(r.Min.Y * g.Cell), X1: float64(r.Max.X * g.Cell), Y1: float64(r.Max.Y * g.Cell)}
}

// Footing returns the ground of a port.
func (g *Gauge) Footing(port image.Point) level.Rect {
	x, y := port.X*g.Cell, float64(port.Y*g.Cell)
	return level.Rect{X0: float64(x - g.reach), Y0: y, X1: float64(x + g.reach), Y1: y}
}

// Walk returns the segment that leads along level floor from one port to another, which is at least a porch away.
func (g *Gauge) Walk(from, to image.Point) cert.Segment {
	there := g.Footing(to)
	run := cert.Phase{Hold: "R", Until: cert.XAtLeast, At: there.X0}
	if to.X < from.X {
		run = cert.Phase{Hold: "L", Until: cert.XAtMost, At: there.X1}
	}
	return cert.Segment{Kind: cert.Move, Entry: cert.Footing{Rect: g.Footing(from)}, Phases: []cert.Phase{run, {Until: cert.Rest}}}
}

// ShiftBy returns the shift by some cells.
func (g *Gauge) ShiftBy(by image.Point) shift.Shift {
	return shift.Shift{X: float64(by.X * g.Cell), Y: float64(by.Y * g.Cell)}
}

// each returns a changed copy of a list.
func each[T any](list []T, change func(T) T) []T {
	changed := slices.Clone(list)
	for i := range changed {
		changed[i] = change(changed[i])
	}
	return changed
}
