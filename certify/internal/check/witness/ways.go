package witness

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Visit is where a way ends, and what it has taken by then.
type Visit struct {
	States []physics.Box
	Gone   setting.Taken
	Counters
}

// Ways checks a tree of segments that grows from node 0, the start, and returns its nodes.
func (c *Checker) Ways(ways []cert.Segment) (map[int]Visit, error) {
	c.Purpose = Visiting
	settled, err := c.Settle()
	if err != nil {
		return nil, err
	}
	visits := map[int]Visit{0: {States: slices.Clone(settled), Counters: c.Before}}
	shapes := setting.Takeable(c.World.Level)
	for i := range ways {
		if err := c.way(&ways[i], visits, shapes); err != nil {
			return nil, claim.InSegment(i, err)
		}
	}
	return visits, nil
}

func (c *Checker) way(s *cert.Segment, visits map[int]Visit, shapes map[string]int) error {
	from, known := visits[s.From]
	if !known || len(s.To) != 1 || visits[s.To[0]].States != nil {
		return claim.Reject(claim.Chain, physics.FixedRect(s.Entry.Rect), "a way must lead from an earlier node to one new one")
	}
	takes, err := TakesOf(s, shapes, from.Gone)
	if err != nil {
		return err
	}
	d, ends, err := c.PlayWhole(s, &from, takes)
	if err != nil {
		return err
	}
	outside, err := c.NotIn(&d, from.States)
	if err != nil {
		return err
	}
	if len(outside) > 0 {
		return claim.Reject(claim.Chain, outside[0].Bounds(), "node %d is not in its entry", s.From)
	}
	visits[s.To[0]] = Visit{States: slices.Clone(ends), Gone: from.Gone.With(takes), Counters: c.run.After}
	return nil
}
