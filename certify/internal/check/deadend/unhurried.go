package deadend

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Pursues reports whether an adversary ranges so far that it must be outrun, and not jumped.
func Pursues(w *physics.World, adversary *physics.Zone) bool {
	return 2*(adversary.X1-adversary.X0) > physics.Fixed(w.Level.Width) && adversary.X0 <= w.Start.X && w.Start.X <= adversary.X1
}

// Unhurried returns the world of a player who has time and health to spare. It has no time limit, no pursuer,
// and no hazard that can be survived. Nothing in it restores the jump, which may be at any step of fatigue.
func Unhurried(w *physics.World) *physics.World {
	wounds := func(z physics.Zone) bool { return z.Damage > 0 && z.Damage < w.Health }
	pursues := func(z physics.Zone) bool { return Pursues(w, &z) }
	if w.Rules == (physics.Rules{}) && !slices.ContainsFunc(w.Roamers, pursues) {
		return w
	}
	return w.Variant(func(v *physics.World) {
		v.TimeLimit = 0
		v.Hazards = slices.DeleteFunc(v.Hazards, wounds)
		v.Roamers = slices.DeleteFunc(slices.DeleteFunc(v.Roamers, wounds), pursues)
		for i := range v.Items {
			v.Items[i].Heals = 0
			v.Items[i].Restores = false
		}
	})
}
