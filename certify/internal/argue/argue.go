// Package argue looks for an argument that no input wins. It chooses what the checker is to follow, and the figure to claim.
package argue

import (
	"context"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/tally"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Found is an argument that a tally has borne out.
type Found struct {
	cert.Argument
	// Holdings is all that a player might hold at once, for an argument with no figure.
	Holdings []tally.Holding
}

// Each thing that is followed may double a tally's work.
const (
	mostRequired = 4
	mostHeals    = 6
)

// An arguer tries one kind of argument. All its tries share a budget.
type arguer struct{ *setting.Setting }

// A share is how many times an arguer's budget goes into what the checker will have for the try that works.
type share int

const (
	half  share = 2
	tenth share = 10
)

func newArguer(ctx context.Context, w *physics.World, margin int64, of share) arguer {
	meter := work.New(ctx, w)
	meter.Reset(meter.Limit() / int(of))
	return arguer{setting.New(w, margin, meter)}
}

// Applies reports whether a world has anything that an argument could be about.
func Applies(w *physics.World) bool {
	return w.TimeLimit > 0 || w.Health > 0 || len(w.Required)+len(w.Boosts) > 0
}

// Against returns an argument against a win in a world, or nil. The margin is in units.
// The order of things comes first, since no time or health would mend that.
func Against(ctx context.Context, w *physics.World, margin int64) *Found {
	for _, try := range [...]func(context.Context, *physics.World, int64) *Found{noOrder, tooHurt, TooSlow} {
		if found := try(ctx, w, margin); found != nil {
			return found
		}
	}
	return nil
}

func tooHurt(ctx context.Context, w *physics.World, margin int64) *Found {
	if w.Health == 0 || !slices.ContainsFunc(w.Hazards, func(z physics.Zone) bool { return z.Damage > 0 }) {
		return nil
	}
	a := newArguer(ctx, w, margin, half)
	heals := a.healsToFollow()
	for _, follows := range a.detours() {
		// To count the heals as health from the start is cheaper, and gives a figure.
		others := slices.DeleteFunc(slices.Clone(follows), func(shape int) bool { return slices.Contains(heals, shape) })
		answer, _ := tally.Run(a.Setting, tally.Question{Measure: tally.Damage, Below: cert.MaxDamage, Follows: others})
		least := answer.Least
		if least == cert.MaxDamage {
			least = w.Health
		}
		if least >= w.Health {
			return &Found{Argument: cert.Argument{Damage: int(least), Follows: a.idsOf(others)}}
		}
		if len(heals) == 0 {
			continue
		}
		all := slices.Concat(others, heals)
		answer, err := tally.Run(a.Setting, tally.Question{Measure: tally.Damage, Below: w.Health, Follows: all})
		if err == nil && answer.Least == w.Health {
			return &Found{Argument: cert.Argument{Damage: int(w.Health), Follows: a.idsOf(all)}}
		}
	}
	return nil
}

func noOrder(ctx context.Context, w *physics.World, margin int64) *Found {
	if len(w.Required)+len(w.Boosts) == 0 {
		return nil
	}
	a := newArguer(ctx, w, margin, half)
	tries := [][]int{a.required()}
	if len(tries[0]) > mostRequired {
		tries = newArguer(ctx, w, margin, half).suspects()
	}
	for _, follows := range tries {
		answer, err := tally.Run(a.Setting, tally.Question{Measure: tally.Nothing, Below: 1, Follows: follows})
		if err == nil && answer.Least == 1 {
			return &Found{Argument: cert.Argument{Follows: a.idsOf(follows)}, Holdings: answer.Holdings}
		}
	}
	return nil
}

// required returns the required shapes that a tally does not follow unasked.
func (a arguer) required() []int {
	return slices.DeleteFunc(slices.Clone(a.Root.Required), func(shape int) bool { return a.BoostOf(shape) != 0 })
}

func (a arguer) idsOf(shapes []int) (ids []string) {
	for _, shape := range shapes {
		ids = append(ids, a.Root.Level.Shapes[shape].ID)
	}
	return ids
}
