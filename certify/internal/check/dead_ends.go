package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// ClaimDeadEnd is that a player can get somewhere alive, and can then no longer win.
const ClaimDeadEnd = "dead-end"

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
	})
}

// DeadEnd checks the way to a dead end, and returns all that can be reached from there.
// It is for the caller to hold the claim's list of ground to that.
func (c *Checker) DeadEnd(d *cert.DeadEnd) (*Closure, error) {
	start := c.root.Start.Box().Bounds()
	if len(d.Way) == 0 {
		return nil, reject(ClaimDeadEnd, start, "no way leads to it")
	}
	world, hasHope := c.root, func(cl *Closure) bool { return cl.Goal }
	if d.Misses != "" {
		missed, known := Takeable(c.root.Level)[d.Misses]
		if !known || !slices.Contains(c.root.Required, missed) {
			return nil, reject(ClaimDeadEnd, start, "%q is not a required target or item", d.Misses)
		}
		if slices.ContainsFunc(d.Way, func(s cert.Segment) bool { return slices.Contains(s.Takes, d.Misses) }) {
			return nil, reject(ClaimDeadEnd, start, "the way takes %q", d.Misses)
		}
		world, hasHope = Shunning(c.root, missed), func(cl *Closure) bool { return cl.Touched[missed] }
	}
	exact := New(c.ctx, world, 0, 0)
	exact.Work = c.Work - len(c.root.Level.Shapes)
	visits, err := exact.Ways(d.Way)
	c.Work = exact.Work
	if err != nil {
		return nil, err
	}
	end := visits[d.Way[len(d.Way)-1].To[0]]
	if len(end.States) == 0 {
		return nil, reject(ClaimDeadEnd, start, "no run comes to the end of the way")
	}
	c.Enter(end.Gone)
	trap, err := c.Sweep(end.States, hasHope)
	if err != nil {
		return nil, err
	}
	if hasHope(trap) {
		return nil, reject(ClaimDeadEnd, end.States[0].Bounds(), "a player here may still be able to win")
	}
	return trap, nil
}

// MayDie reports whether the player might die, by the level's dangers or by losing an encounter.
func (cl *Closure) MayDie() bool { return cl.Death || cl.MayPlay() }
