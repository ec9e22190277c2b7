// Package check is the trusted checker. A verdict is only as true as this
// package and internal/physics, so both are small, use only integers, and never
// search: they replay what a certificate says on every state that it covers.
package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// The claims that a certificate makes, as a rejection names them.
const (
	ClaimReach       = "reach"
	ClaimClearance   = "clearance"
	ClaimHeadroom    = "headroom"
	ClaimWindow      = "window"
	ClaimTicks       = "ticks"
	ClaimChain       = "chain"
	ClaimAssumptions = "assumptions"
	ClaimClosed      = "closed"
	ClaimItems       = "items"
	ClaimSoftlock    = "softlock"
	ClaimWork        = "work"
	ClaimTime        = "time"
	ClaimHealth      = "health"
	ClaimGate        = "gates"
)

// NoSegment is the Segment of a rejection that is about the whole certificate.
const NoSegment = -1

// A Rejection says which claim does not hold, where, and why.
type Rejection struct {
	Segment int
	Claim   string
	Place   physics.Vec
	Reason  string
}

func (r *Rejection) Error() string { return r.Claim + ": " + r.Reason }

func reject(claim string, place physics.Rect, format string, args ...any) error {
	middle := physics.Vec{X: (place.X0 + place.X1) / 2, Y: (place.Y0 + place.Y1) / 2}
	return &Rejection{NoSegment, claim, middle, fmt.Sprintf(format, args...)}
}

// MaxWork is the most work, in steps of one box, that a certificate may demand.
const MaxWork = 20_000_000

// A Checker checks claims about one world, at one slack and margin.
type Checker struct {
	// Work is what is left of the budget.
	Work    int
	Purpose Purpose
	// Before is what the runs have used up when the next segment is played.
	Before Counters

	ctx context.Context //nolint:containedctx // a Checker lives for one call
	// root is the level's first world, and w that of the stage in hand.
	root, w *physics.World
	worlds  map[physics.Stage]*physics.World
	slack   int
	margin  int64

	// survivable says that some hazard's damage can be lived through.
	survivable bool
	// listsByRules says that a certificate has listed only the ground that the rules reach.
	listsByRules bool

	run run
	// was is the box whose tick is in hand, and drift the most that the margin and a platform shift it in that tick.
	was      tracked
	drift    int64
	ceilings *ceilings
	// The rest is scratch space, kept to spare the allocator.
	pools   [3]pool
	motions []physics.Motion
	spans   []physics.Span
	boxes   []physics.Box
	lifts   []physics.Lift
}

// New returns a checker with a full budget. The margin is in units.
func New(ctx context.Context, w *physics.World, slack int, margin int64) *Checker {
	c := &Checker{Work: MaxWork, ctx: ctx, root: w.At(0), w: w, worlds: map[physics.Stage]*physics.World{}, slack: slack, margin: margin}
	c.survivable = w.Health > 0 && slices.ContainsFunc(w.Level.Shapes, func(s level.Shape) bool { return s.Damage > 0 && int64(s.Damage) < w.Health })
	return c
}

// needsBounds refuses a claim about all that a player can do, if one of their moves has no bound.
func (c *Checker) needsBounds(claim string) error { return NeedsBounds(c.root, claim) }

// NeedsBounds is that for a claim that is checked without a [Checker].
func NeedsBounds(w *physics.World, claim string) error {
	if move := w.Body.Unbounded(); move != "" {
		return reject(claim, w.Start.Box().Bounds(), "nothing bounds where the move %q can take the player", move)
	}
	return nil
}

// spend takes from the budget, and now and then looks whether the caller has given up.
func (c *Checker) spend(work int, place physics.Rect) error {
	before := c.Work
	if c.Work -= work; c.Work < 0 {
		return reject(ClaimWork, place, "checking it takes more than the limit of %d steps", MaxWork)
	}
	if before>>14 != c.Work>>14 {
		return c.ctx.Err()
	}
	return nil
}

// A Taken is the set of shapes that are gone. It is never changed in place.
type Taken []uint64

// Has reports whether the shape is gone.
func (t Taken) Has(shape int) bool { return shape/64 < len(t) && t[shape/64]>>(shape%64)&1 != 0 }

// With returns the set with the shapes added.
func (t Taken) With(shapes []int) Taken {
	if len(shapes) > 0 {
		t = append(Taken(nil), t...)
	}
	for _, shape := range shapes {
		for shape/64 >= len(t) {
			t = append(t, 0)
		}
		t[shape/64] |= 1 << (shape % 64)
	}
	return t
}
