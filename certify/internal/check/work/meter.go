// Package work limits what a certificate may demand of the checker. It counts
// steps and not time, so that a verdict is the same on every machine.
package work

import (
	"context"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Price is what one piece of work costs. Certificates that have been written fit the limit at these prices, so none may rise.
type Price int

// The prices.
const (
	Step        Price = 32        // moving or splitting one box
	Lookup            = Step / 4  // looking at a thing that is near
	Scan              = Step / 8  // passing over one entry of a list
	Comparison        = Step / 16 // holding one span or set against another
	Containment       = Step / 32 // asking whether one rectangle holds another
	Slip              = 4 * Step  // following a glancing contact in a sweep
	Slab              = 16 * Step // building one slab of a stage's world
	Band              = 24 * Step // a new band, which is dear in order to bound a sweep's memory
)

// Steps returns what so many pieces of work cost, rounded down.
func (p Price) Steps(count int) int { return count * int(p) / int(Step) }

// A Meter is a budget of steps.
//
// Loops may be cut short once it is [Meter.Spent], so whatever pays must end with [Meter.Check].
type Meter struct {
	ctx context.Context //nolint:containedctx // a Meter lives for one call
	// limit is a full budget.
	limit int
	// left is what remains of the budget, and granted is that and all that has been used.
	left, granted int
	// polled is what was left when the context was last looked at.
	polled int
}

// pollEvery is how many steps pass between two looks at the context.
const pollEvery = 1 << 14

// New returns a meter with a full budget, which is the level's [Limit].
func New(ctx context.Context, w *physics.World) *Meter {
	m := &Meter{ctx: ctx, limit: Limit(ctx, w)}
	m.Renew()
	return m
}

// Limit returns the steps of a full budget.
func (m *Meter) Limit() int { return m.limit }

// Renew begins a new, full budget.
func (m *Meter) Renew() { m.Reset(m.limit) }

// Reset begins a new budget.
func (m *Meter) Reset(steps int) {
	m.granted = m.Used() + steps
	m.left = steps
	m.polled = steps
}

// Left returns what remains of the budget, which is negative once it is spent.
func (m *Meter) Left() int { return m.left }

// Used returns the steps that have been taken from all its budgets.
func (m *Meter) Used() int { return m.granted - m.left }

// Pay takes the price of so many pieces of work.
func (m *Meter) Pay(price Price, count int) { m.left -= price.Steps(count) }

// Spent reports whether the budget has run out.
func (m *Meter) Spent() bool { return m.left < 0 }

// Check rejects at a place if the budget has run out. Now and then it looks whether the caller has given up.
func (m *Meter) Check(place physics.Rect) error {
	if m.Spent() {
		return claim.Reject(claim.Work, place, "checking it takes more than the limit of %d steps, which --budget multiplies", m.limit)
	}
	if m.polled-m.left < pollEvery {
		return nil
	}
	m.polled = m.left
	return m.Interrupted()
}

// Spend pays, and then checks.
func (m *Meter) Spend(price Price, count int, place physics.Rect) error {
	m.Pay(price, count)
	return m.Check(place)
}

// Interrupted returns an error if the caller has given up.
func (m *Meter) Interrupted() error { return m.ctx.Err() }

// BeginDiscount lowers all prices by a third, until [Meter.EndDiscount].
func (m *Meter) BeginDiscount() {
	m.left += m.left / 2
	m.polled = m.left
}

// EndDiscount restores the prices.
func (m *Meter) EndDiscount() {
	m.left -= m.left / 3
	m.polled = m.left
}
