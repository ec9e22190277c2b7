package tally

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A holding is what a run has taken. Taking is up to the player here, which only adds runs.
type holding struct {
	stage    physics.Stage
	followed uint32
}

// An account is all that a run has taken and paid.
//
// Damage is paid as late as can be: only on a tick that surely ends in a hazard, and only if the last payment's immunity is over.
// So no two payments fall within the immunity of one real hit, and each can be laid to a hit of its own. See [tally.priceOf].
type account struct {
	holding
	wounds int64
	// clock counts the ticks since the start, or, if damage is measured, those since the last payment, up to the immunity.
	clock int64
}

// opening returns the account of a run that has not played a tick.
func (t *tally) opening() account {
	if t.Measure == Damage {
		return account{clock: t.immunity()}
	}
	return account{}
}

func (t *tally) immunity() int64 { return max(t.Root.Immunity, 1) }

// later returns an account as it is one tick on.
func (t *tally) later(a account) account {
	if t.Measure == Ticks || t.Measure == Damage && a.clock < t.immunity() {
		a.clock++
	}
	return a
}

// isExposed reports whether a hazard would now have to be paid for.
func (t *tally) isExposed(a account) bool { return t.Measure == Damage && a.clock == t.immunity() }

func (t *tally) cost(a account) int64 {
	if t.Measure == Damage {
		return a.wounds - t.spareHealth
	}
	return a.clock
}

// affords reports whether a run might still be the cheapest win.
func (t *tally) affords(a account) bool { return t.cost(a) < t.least }

// outdoes reports whether a run that came to a place earlier in the agenda, with some wounds and the same things, is as well off as an account.
func (t *tally) outdoes(wounds int64, a account) bool {
	// With the same wounds it had as much immunity left. With fewer it may have had less, which is made up for by the price of a hit.
	return wounds == a.wounds || wounds < a.wounds && (t.isExposed(a) || wounds+t.greatestDamage <= a.wounds)
}
