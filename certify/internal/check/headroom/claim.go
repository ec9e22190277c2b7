// Package headroom checks that no jump meets a ceiling or the top of the level.
package headroom

import (
	"context"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Gauge measures the headroom in one setting.
type Gauge struct {
	*setting.Setting
	// ceilings is nil until it is needed.
	ceilings *ceilings
}

// New returns a gauge with a full budget of its own. The margin is in units.
func New(ctx context.Context, w *physics.World, margin int64) *Gauge {
	return In(setting.New(w, margin, work.New(ctx, w)))
}

// In returns a gauge that shares a setting, and so its budget.
func In(s *setting.Setting) *Gauge { return &Gauge{Setting: s} }

// Along is [Gauge.Between] for the ground along a segment of a route: its approach, and the tube that bounds its runs.
func (g *Gauge) Along(route []cert.Segment, index int, tube physics.Rect) (room int64, place physics.Rect, err error) {
	s, l := &route[index], g.Root.Level
	// Headroom is measured only from ground inside the level.
	if tube.Y1 >= physics.Fixed(l.Height) {
		return 0, tube, claim.Reject(claim.Headroom, tube, "a run is above the level's height")
	}
	if s.Approach != (level.Rect{}) {
		tube = tube.Union(physics.FixedRect(s.Approach))
	}
	// The ground behind the start and past the goal belongs to the segments there.
	if index == 0 {
		tube.X0 = min(tube.X0, 0)
	}
	if len(s.To) == 0 {
		tube.X1 = max(tube.X1, physics.Fixed(l.Width))
	}
	return g.Between(tube.X0, tube.X1)
}

// Compare holds a claim, in pixels, to the room that was measured at a place.
func Compare(claimed float64, room int64, place physics.Rect) error {
	if room < max(physics.Fixed(claimed), 0) {
		return claim.Reject(claim.Headroom, place, "a jump from here has %.2f px of headroom, not %g", physics.Pixels(room), max(claimed, 0))
	}
	return nil
}
