package pack

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/internal/director"
)

// Director checks that a pack's director keeps as near to the ideal difficulty as it says.
func Director(d *cert.Director, chunks []cert.Chunk) error {
	rate := director.LeastRate(d)
	if director.Units(d.Rate) < rate {
		return claim.Unbacked(claim.Director, "a rate of %g cannot keep up with the drift and the tightening: it needs %g", d.Rate, director.Figure(rate))
	}
	bound := director.Bound(d, director.Difficulties(chunks))
	if director.Units(d.Bound) < bound {
		return claim.Unbacked(claim.Director, "a chunk may be %g from the ideal difficulty, not %g", director.Figure(bound), d.Bound)
	}
	return nil
}
