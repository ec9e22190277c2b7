package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Trace checks that one exact run wins, and returns its length in ticks.
func (c *Checker) Trace(phases []cert.Phase) (int, error) {
	s := c.World.Start
	progress := c.World.Begin()
	ticks := 0
	if len(c.World.Roamers) > 0 {
		return 0, claim.Reject(claim.Reach, s.Box().Bounds(), "one run says nothing of what else an adversary may do")
	}
	for _, phase := range phases {
		if phase.Until != cert.Ticks {
			return 0, claim.Reject(claim.Reach, s.Box().Bounds(), "a trace has the guard %q, and may only count ticks", phase.Until)
		}
		// A phase lasts at least one tick.
		for n := int64(0); n == 0 || n*physics.Pixel < physics.Fixed(phase.At); n++ {
			if err := c.Work.Spend(work.Step, 1, s.Box().Bounds()); err != nil {
				return 0, err
			}
			ticks++
			w := c.WorldAt(progress.Stage)
			from := s.Box().Bounds()
			outcome, contact := w.Step(&s, physics.ParseButtons(phase.Hold), &progress)
			// Step has looked at everything along its move.
			for _, things := range [...]physics.Zones{w.Hazards, w.Targets, w.Items, w.Ladders, w.Goals, w.Fields, w.Platforms, w.Fills} {
				c.NearRect(things, w.Body.Covering(from.Union(s.Box().Bounds())))
			}
			if contact&physics.Shoved != 0 {
				return 0, claim.Reject(claim.Reach, s.Box().Bounds(), "the trace meets a moving solid from the side or from below")
			}
			if contact&physics.Trespassed != 0 {
				return 0, claim.Reject(claim.Reach, s.Box().Bounds(), "the trace touches something that is not modelled")
			}
			switch outcome {
			case physics.Won:
				return ticks, nil
			case physics.Died:
				return 0, claim.Reject(claim.Reach, s.Box().Bounds(), "the trace dies on tick %d", ticks)
			case physics.Playing:
			}
		}
	}
	return 0, claim.Reject(claim.Reach, s.Box().Bounds(), "the trace ends without winning")
}
