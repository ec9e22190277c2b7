package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Carried returns the mode that a segment's entry or exit states, as [physics.Mode.Carried] gives it.
func Carried(b *physics.Body, f *cert.Footing) physics.Mode {
	return physics.Mode{VX: b.Speed(f.VX), Timers: f.Timers}
}

// AtRest reports whether a carried mode is that of a body which stands still with no timer running.
func AtRest(carried physics.Mode) bool { return carried == physics.Mode{} }
