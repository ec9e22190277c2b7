package check

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// CheckApproach checks a segment's approach alone, and returns its ground.
func (c *Checker) CheckApproach(s *cert.Segment) ([]physics.Span, error) {
	d, err := c.doorwayOf(s)
	if err != nil {
		return nil, err
	}
	return d.spans, c.approachIsSafe(s, &d, nil)
}
