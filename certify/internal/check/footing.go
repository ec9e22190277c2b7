package check

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Carried returns the mode that a segment's entry or exit states, as [physics.Mode.Carried] gives it.
func Carried(b *physics.Body, f *cert.Footing) physics.Mode {
	return physics.Mode{VX: b.Speed(f.VX), Timers: f.Timers}
}

// FootingOf is the inverse of [Carried]. A mode with more to it than a footing can state matches no entry or exit.
func FootingOf(b *physics.Body, bounds physics.Rect, carried physics.Mode) cert.Footing {
	return cert.Footing{Rect: bounds.Pixels(), VX: b.PixelsPerSecond(carried.VX), Timers: carried.Timers}
}

// atRest is the mode that a body carries when it stands still with no timer running.
var atRest physics.Mode
