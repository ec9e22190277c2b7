// Package skip checks that every win takes a key, a power-up or damage: the level in which that is death must be one that cannot be won.
package skip

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/argument"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Without returns a world that has every run in which a shape is not taken. An item kills there, since to touch
// it is to take it. A target is gone, since a player may pass through it, and does not bounce without taking it.
func Without(w *physics.World, shape int) *physics.World {
	isIt := func(z physics.Zone) bool { return z.Shape == shape }
	return w.Variant(func(v *physics.World) {
		for _, z := range v.Items {
			if isIt(z) {
				v.Hazards = append(v.Hazards, z)
			}
		}
		v.Items = slices.DeleteFunc(v.Items, isIt)
		v.Targets = slices.DeleteFunc(v.Targets, isIt)
	})
}

// Unhurt returns the world that has just the runs which take no damage.
func Unhurt(w *physics.World) *physics.World {
	return w.Variant(func(v *physics.World) {
		for _, hazards := range [...][]physics.Zone{v.Hazards, v.Roamers} {
			for i := range hazards {
				hazards[i].Damage = 0
				if home := hazards[i].Home; home != nil {
					hazards[i].Home = new(*home)
					hazards[i].Home.Damage = 0
				}
			}
		}
	})
}

// Check checks that no input wins in a setting, by an argument or, with none, by a sweep.
// The setting's world is one of the two above, and what names the thing that it does without.
func Check(s *setting.Setting, a *cert.Argument, what string) error {
	if a != nil {
		_, err := argument.Check(s, a)
		return err
	}
	closure, err := sweep.In(s).Sweep([]physics.Box{s.Root.Start.Box()}, (*sweep.Closure).MayWin)
	if err != nil {
		return err
	}
	if closure.MayWin() {
		return claim.Unbacked(claim.Skips, "a player may be able to win without %s", what)
	}
	return nil
}
