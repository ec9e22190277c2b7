package work

import (
	"context"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// One check may take LeastLimit steps, and stepsPerPart more for each part of the level, up to MostLimit.
const (
	LeastLimit   = 20_000_000
	MostLimit    = 100_000_000
	stepsPerPart = 100_000
)

// extraForAll is how much more than one check all the chunks of a pack, or all the readings of a level, may take together.
const extraForAll = 30_000_000

// MostFactor is the most that a caller may multiply the limits by.
const MostFactor = 1000

// Size counts the parts of a level that make work: its pieces of ground, and the things that can be taken.
func Size(w *physics.World) int {
	first := w.At(0)
	return len(first.Pieces) + len(first.Targets) + len(first.Items)
}

// Limit returns the most steps that one check of a level may take.
func Limit(ctx context.Context, w *physics.World) int {
	return Factor(ctx) * min(LeastLimit+stepsPerPart*Size(w), MostLimit)
}

// LimitOfAll bounds all the chunks of a pack together, or all the readings of a level, since each has budgets of its own.
func LimitOfAll(ctx context.Context, w *physics.World) int {
	return Limit(ctx, w) + Factor(ctx)*extraForAll
}

type factorKey struct{}

// WithFactor returns a context in which every limit is so many times as high. A file cannot ask for that: only the caller can.
func WithFactor(ctx context.Context, factor int) context.Context {
	return context.WithValue(ctx, factorKey{}, factor)
}

// Factor returns what the caller has multiplied the limits by.
func Factor(ctx context.Context) int {
	factor, _ := ctx.Value(factorKey{}).(int)
	return max(factor, 1)
}
