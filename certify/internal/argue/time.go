package argue

import (
	"context"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/tally"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// TooSlow returns an argument that no win is within the time limit, or nil.
func TooSlow(ctx context.Context, w *physics.World, margin int64) *Found {
	if found := FarTooSlow(ctx, w, margin); found != nil || w.TimeLimit == 0 {
		return found
	}
	return newArguer(ctx, w, margin, half).tooSlow(false)
}

// FarTooSlow is [TooSlow] for a limit that even a player who can fly does not meet. It is cheap if it fails.
func FarTooSlow(ctx context.Context, w *physics.World, margin int64) *Found {
	if w.TimeLimit == 0 {
		return nil
	}
	soaring := newArguer(ctx, w, margin, tenth).tooSlow(true)
	if soaring == nil {
		return nil
	}
	if sharper := newArguer(ctx, w, margin, tenth).tooSlow(false); sharper != nil && sharper.Ticks >= soaring.Ticks {
		return sharper
	}
	return soaring
}

func (a arguer) tooSlow(soaring bool) *Found {
	w := a.Root
	lists := a.detours()
	rulesOut := func(follows []int) bool {
		answer, err := tally.Run(a.Setting, tally.Question{Measure: tally.Ticks, Below: w.TimeLimit + 1, Follows: follows, Soars: soaring})
		return err == nil && answer.Least > w.TimeLimit
	}
	first := slices.IndexFunc(lists, rulesOut)
	if first < 0 {
		return nil
	}
	found := &Found{Argument: cert.Argument{Ticks: int(w.TimeLimit + 1), Soaring: soaring, Follows: a.idsOf(lists[first])}}
	// What is left of the budget goes to a better figure. A tally that runs out still gives a bound.
	for _, follows := range lists[first:] {
		answer, _ := tally.Run(a.Setting, tally.Question{Measure: tally.Ticks, Below: cert.MaxTicks, Follows: follows, Soars: soaring})
		if answer.Least > int64(found.Ticks) && answer.Least < cert.MaxTicks {
			found.Ticks = int(answer.Least)
			found.Follows = a.idsOf(follows)
		}
	}
	return found
}
