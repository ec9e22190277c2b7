// Package deadend checks where a player can get alive and then no longer win, or that there is no such place.
package deadend

import (
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Shunning returns the world in which some targets and items kill. A way lists only what it is sure
// to take, so it takes this world to show that a way leaves something where it is.
func Shunning(w *physics.World, shapes ...int) *physics.World {
	return w.Variant(func(v *physics.World) {
		isShunned := func(z physics.Zone) bool { return slices.Contains(shapes, z.Shape) }
		for _, z := range slices.Concat(v.Targets, v.Items) {
			if isShunned(z) {
				v.Hazards = append(v.Hazards, z)
			}
		}
		v.Targets = slices.DeleteFunc(v.Targets, isShunned)
		v.Items = slices.DeleteFunc(v.Items, isShunned)
		if slices.ContainsFunc(v.Required, func(shape int) bool { return slices.Contains(shapes, shape) }) {
			// No goal counts while a required thing is left, so a way need not keep off them.
			v.Goals = nil
		}
	})
}

// ForWays returns the world in which to play a certificate's ways, given the closure of the start. If that or the certificate's
// argument shows that no input wins, a goal that asks for required things never counts, and so that world has none to keep off.
func ForWays(w *physics.World, c *cert.Certificate, closure *sweep.Closure) *physics.World {
	mayWin := c.Argument == nil && closure.MayWin()
	if mayWin || len(w.Required) == 0 {
		return w
	}
	return w.Variant(func(v *physics.World) { v.Goals = nil })
}

// Check checks the way to each dead end, and yields all that can be reached from there.
// It is for the caller to hold the claim's list of ground to that.
//
// A way that does not begin at the start goes on from a node of the ways before it, back to the last that did.
func Check(c *sweep.Sweeper, all []cert.DeadEnd, yield func(*cert.DeadEnd, *sweep.Closure) error) error {
	goesOn := func(d *cert.DeadEnd) bool { return len(d.Way) > 0 && d.Way[0].From != 0 }
	for first := 0; first < len(all); {
		end := first + 1
		for end < len(all) && goesOn(&all[end]) {
			end++
		}
		visits, err := playWays(c, all[first:end])
		if err != nil {
			return claim.InList(fmt.Sprintf("dead end %d, way", first), err)
		}
		for i := first; i < end; i++ {
			trap, err := sweepFromEnd(c, &all[i], visits)
			if err == nil {
				err = yield(&all[i], trap)
			}
			if err != nil {
				return claim.InList(fmt.Sprintf("dead end %d, way", i), err)
			}
		}
		first = end
	}
	return nil
}

// playWays checks the ways of some dead ends as one tree, which keeps off what they miss.
func playWays(c *sweep.Sweeper, sharing []cert.DeadEnd) (map[int]witness.Visit, error) {
	start := c.Root.Start.Box().Bounds()
	misses := sharing[0].Misses
	var ways []cert.Segment
	for _, d := range sharing {
		if len(d.Way) == 0 {
			return nil, claim.Reject(claim.DeadEnd, start, "no way leads to it")
		}
		if d.Misses != misses {
			return nil, claim.Reject(claim.DeadEnd, start, "dead ends that share a way must miss the same thing")
		}
		ways = append(ways, d.Way...)
	}
	world := c.Root
	if misses != "" {
		missed, known := setting.Takeable(c.Root.Level)[misses]
		if !known || !slices.Contains(c.Root.Required, missed) {
			return nil, claim.Reject(claim.DeadEnd, start, "%q is not a required target or item", misses)
		}
		if slices.ContainsFunc(ways, func(s cert.Segment) bool { return slices.Contains(s.Takes, misses) }) {
			return nil, claim.Reject(claim.DeadEnd, start, "the way takes %q", misses)
		}
		world = Shunning(c.Root, missed)
	}
	c.Work.Pay(work.Step, len(c.Root.Level.Shapes))
	return witness.In(setting.New(world, 0, c.Work), 0).Ways(ways)
}

// sweepFromEnd returns the closure of the end of a way that has been played, if that leaves no hope of winning.
func sweepFromEnd(c *sweep.Sweeper, d *cert.DeadEnd, visits map[int]witness.Visit) (*sweep.Closure, error) {
	end := visits[d.Way[len(d.Way)-1].To[0]]
	if len(end.States) == 0 {
		return nil, claim.Reject(claim.DeadEnd, c.Root.Start.Box().Bounds(), "no run comes to the end of the way")
	}
	hasHope := func(cl *sweep.Closure) bool { return cl.Goal }
	if d.Misses != "" {
		missed := setting.Takeable(c.Root.Level)[d.Misses]
		hasHope = func(cl *sweep.Closure) bool { return cl.Touched[missed] }
	}
	c.Enter(end.Gone)
	trap, err := c.Sweep(end.States, hasHope)
	if err != nil {
		return nil, err
	}
	if hasHope(trap) {
		return nil, claim.Reject(claim.DeadEnd, end.States[0].Bounds(), "a player here may still be able to win")
	}
	return trap, nil
}
