package check

import (
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Holds checks that a certificate lists all the ground of a closure.
//
// The list is a claim about the rules, so it may leave out ground that only Godot's leniency reaches. The ground of the
// closure, and that of this checker's later [Checker.SweepStage], is then narrowed to what the rules reach, for the escapes
// that cover it. What the player might touch, and whether they might win or die, stays as it was.
func (c *Checker) Holds(listed []level.Rect, closure *Closure) error {
	err := c.lists(listed, closure)
	if r, rejected := errors.AsType[*Rejection](err); !rejected || r.Claim != ClaimClosed {
		return err
	}
	narrow, err := c.sweepByRules(closure.origin)
	if err != nil {
		return err
	}
	if err := c.lists(listed, narrow); err != nil {
		return err
	}
	closure.World, closure.Ground, closure.Perches = narrow.World, narrow.Ground, narrow.Perches
	closure.Rides, closure.Wedges = narrow.Rides, narrow.Wedges
	c.listsByRules = true
	return nil
}

// An origin is what a closure was swept from.
type origin struct {
	home   *physics.World
	from   []physics.Box
	stage  physics.Stage
	denied denial
}

func (c *Checker) sweepByRules(o origin) (*Closure, error) {
	defer func(w *physics.World) { c.w = w }(c.w)
	c.w, o.denied.engine = o.home, true
	return c.sweepAll(o.from, o.stage, o.denied, nil)
}

func (c *Checker) lists(listed []level.Rect, closure *Closure) error {
	rects := make([]physics.Rect, len(listed))
	for i, r := range listed {
		rects[i] = physics.FixedRect(r)
	}
	all := slices.Clone(closure.Perches)
	for _, span := range closure.Ground {
		all = append(all, closure.World.On(span).Bounds())
	}
	for _, ground := range all {
		if !slices.ContainsFunc(rects, func(r physics.Rect) bool { return r.Contains(ground) }) {
			return reject(ClaimClosed, ground, "the player may get to ground that is not listed")
		}
		if err := c.spend(len(rects)/32, ground); err != nil {
			return err
		}
	}
	return nil
}
