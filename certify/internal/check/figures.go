package check

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// atLeast compares two figures just as a file has them. Nothing is rounded, so every machine agrees.
func atLeast(a, b float64) bool { return a >= b }

// allowsFor reports whether a verdict allows for at least this slack and margin.
func (e *Established) allowsFor(slack int, margin float64) bool {
	return e.Slack >= slack && atLeast(e.Margin, margin)
}

// asksAsMuch reports whether some assumptions ask all of an engine that others do.
func asksAsMuch(a, b *cert.Assumptions) bool {
	return atLeast(a.FloorSnap, b.FloorSnap) && atLeast(a.FloorAngle, b.FloorAngle)
}
