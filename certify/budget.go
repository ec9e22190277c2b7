package certify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// MaxBudget is the most that the budgets may be multiplied by.
const MaxBudget = work.MostFactor

// WithBudget returns a context in which the searches and the checker may do so many times their usual work, from 1 to [MaxBudget].
// It is how [Verify] is given the [Result.Budget] that a certificate needs.
func WithBudget(ctx context.Context, times int) context.Context {
	return work.WithFactor(ctx, min(times, MaxBudget))
}

func validateBudget(times int) error {
	if times < 0 || times > MaxBudget {
		return &level.Error{Key: "budget", Cause: fmt.Sprintf("the budget %d is out of range", times), Hint: fmt.Sprintf("use a value from 1 to %d", MaxBudget)}
	}
	return nil
}

// An effort is meant for a level of ordinaryParts. Each part beyond those adds workPerPart, which is about one move, up to mostParts.
const (
	ordinaryParts = 200
	workPerPart   = 10_000
	mostParts     = 100_000
	// patiencePerPart makes up for a search's guide, which is dearer in a larger level.
	patiencePerPart = 400
	// partsPerRequired is what the way to a required thing counts for.
	partsPerRequired = 20
	// partsPerMover is what a moving thing counts for, since a way past it is tried at many moments.
	partsPerMover = 50
)

// scaled gives a level with more ground more work, so that its size alone does not leave it undecided.
func (s *session) scaled(e prove.Effort) prove.Effort {
	e = s.hastened(e)
	// A route passes most of a wide level's ground by, but in a tower it has to use nearly every ledge.
	storeys := min(int(physics.Fixed(s.w.Level.Height)/s.w.Body.Height), 2*len(s.w.Pieces))
	movers := 0
	for i := range s.w.Level.Shapes {
		if s.w.Level.Shapes[i].Motion != nil {
			movers++
		}
	}
	parts := min(len(s.w.Pieces)+storeys+len(s.w.Required)*partsPerRequired+movers*partsPerMover, mostParts)
	e.Work += e.Work / 1000 * parts
	e.Work += workPerPart * max(parts-ordinaryParts, 0)
	e.Work *= work.Factor(s.ctx)
	if e.Patience > 0 {
		e.Patience += patiencePerPart * max(parts-ordinaryParts, 0)
		e.Patience *= work.Factor(s.ctx)
	}
	if s.asked.Progress != nil {
		e.Watch = s.reportWork
	}
	return e
}

// isOutOfBudget reports whether the checker has stopped for want of steps.
func isOutOfBudget(err error) bool {
	rejection, ok := errors.AsType[*Rejection](err)
	return ok && rejection.Claim == claim.Work
}

// ranOut says that something has run out of budget, and how to give it more.
func (s *session) ranOut(what string) string {
	const step = 4
	factor := work.Factor(s.ctx)
	if factor == MaxBudget {
		return what + " ran out of budget"
	}
	return fmt.Sprintf("%s ran out of budget (--budget %d gives it more)", what, min(step*factor, MaxBudget))
}

// ifSearchRanOut returns the clause that ends a finding if its search has run out of budget, and otherwise nothing.
func (s *session) ifSearchRanOut(hasRunOut bool) string {
	if !hasRunOut {
		return ""
	}
	return "; " + s.ranOut("the search")
}

// blameBudget adds to the finding that says why the level is not proven that a budget ran out, if one did.
func (s *session) blameBudget() {
	at := slices.IndexFunc(s.Findings, func(f Finding) bool { return f.Kind == Undecided || f.Kind == TightJump })
	// A search for a faster route runs out whether or not there is one, so that says nothing of the budget.
	if at < 0 || s.search == nil || s.Certificate.Verdict == cert.Proven || s.isOnlyLate {
		return
	}
	finding := &s.Findings[at]
	if finding.Kind == Undecided && s.sweepRanOut {
		finding.Message += "; " + s.ranOut("the sweep that might rule it out")
		return
	}
	finding.Message += s.ifSearchRanOut(s.search.RanOut())
}

// noteBudgetToVerify sets the result's Budget, if its certificate is past the checker's usual limits.
func noteBudgetToVerify(ctx context.Context, f *cert.File, r *Result) error {
	if work.Factor(ctx) == 1 || r.Certificate == nil {
		return nil
	}
	certified := *f
	certified.Certificate = r.Certificate
	certified.Chunks = r.Chunks
	if _, err := Verify(WithBudget(ctx, 1), &certified); isOutOfBudget(err) {
		r.Budget = work.Factor(ctx)
	}
	return ctx.Err()
}
