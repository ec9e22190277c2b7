package sweep

import (
	"cmp"
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Holds checks that a certificate lists all the ground of a closure.
//
// The list is a claim about the rules, so it may leave out ground that only Godot's leniency reaches. The ground of the
// closure, and that of this sweeper's later [Sweeper.Stages], is then narrowed to what the rules reach, for the escapes
// that cover it. What the player might touch, and whether they might win or die, stays as it was.
func (sw *Sweeper) Holds(listed []level.Rect, closure *Closure) error {
	err := sw.lists(listed, closure)
	if r, rejected := errors.AsType[*claim.Rejection](err); !rejected || r.Claim != claim.Closed {
		return err
	}
	narrow, err := sw.sweepByRules(closure.origin)
	if err != nil {
		return err
	}
	if err := sw.lists(listed, narrow); err != nil {
		return err
	}
	closure.World = narrow.World
	closure.Ground = narrow.Ground
	closure.Perches = narrow.Perches
	closure.Rides = narrow.Rides
	closure.Wedges = narrow.Wedges
	sw.listsByRules = true
	return nil
}

// An origin is what a closure was swept from.
type origin struct {
	home   *physics.World
	from   []physics.Box
	stage  physics.Stage
	denied denial
}

func (sw *Sweeper) sweepByRules(o origin) (*Closure, error) {
	defer func(w *physics.World) { sw.World = w }(sw.World)
	sw.World = o.home
	o.denied.engine = true
	return sw.sweepAll(o.from, o.stage, o.denied, headStart{}, nil)
}

func (sw *Sweeper) lists(listed []level.Rect, closure *Closure) error {
	rects := make([]physics.Rect, len(listed))
	for i, r := range listed {
		rects[i] = physics.FixedRect(r)
	}
	var all []physics.Rect
	for _, span := range slices.SortedFunc(slices.Values(closure.Ground), func(a, b physics.Span) int { return cmp.Compare(a.Piece, b.Piece) }) {
		all = append(all, closure.World.On(span).Bounds())
	}
	// Lists are written in much this order, so each search begins at the last find.
	found := 0
	for _, ground := range append(all, closure.Perches...) {
		tried := 0
		for ; tried < len(rects) && !rects[found].Contains(ground); tried++ {
			found = (found + 1) % len(rects)
		}
		if tried == len(rects) {
			return claim.Reject(claim.Closed, ground, "the player may get to ground that is not listed")
		}
		if err := sw.Work.Spend(work.Containment, tried, ground); err != nil {
			return err
		}
	}
	return nil
}
