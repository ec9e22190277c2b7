package certify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/level"
)

// certifyEveryReading certifies a level and each of its alternatives, and keeps only what holds for them all.
func certifyEveryReading(ctx context.Context, f *cert.File, o Options) (*Result, error) {
	asRead := *f
	asRead.Level.Alternatives = nil
	result, err := certifyReading(ctx, &asRead, o)
	if err != nil || len(f.Level.Alternatives) == 0 {
		return result, err
	}
	var others []*Result
	for i := range f.Level.Alternatives {
		alternative := &f.Level.Alternatives[i]
		other, err := certifyAlternative(ctx, f, alternative, o)
		if err != nil {
			return nil, err
		}
		if outcome(other) != outcome(result) {
			return result.disputed(alternative, other), nil
		}
		others = append(others, other)
	}
	if slack, margin := leastTolerances(result, others); check.Wins(result.Verdict) && (slack < result.Slack || margin < result.Margin) {
		o.Slack = slack
		o.Margin = margin
		result, err = certifyReading(ctx, &asRead, o)
		if err != nil {
			return nil, err
		}
		result.tighten(f.Level.Alternatives, others)
	}
	result.keepShared(f.Level.Alternatives, others)
	return result, result.confirmAlternatives(ctx, f, others)
}

func certifyAlternative(ctx context.Context, f *cert.File, a *level.Alternative, o Options) (*Result, error) {
	o.Diagnose = false
	o.Camera = nil
	other := cert.File{Format: f.Format, Player: f.Player, Level: f.Level.ReadAs(a)}
	result, err := certifyReading(ctx, &other, o)
	if fault, ok := errors.AsType[*level.Error](err); ok {
		return &Result{Established: Established{Verdict: cert.Unknown}, Findings: []Finding{{Kind: Undecided, Message: fault.Cause}}}, nil
	}
	return result, err
}

// outcome says in words whether a level can be won.
func outcome(r *Result) string {
	switch {
	case check.Wins(r.Verdict):
		return "it can be won"
	case r.has(Blocked):
		return "no way to win is left"
	case r.has(NoGoal):
		return "it has no goal"
	}
	return "no way to win was found"
}

func (r *Result) has(kind FindingKind) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == kind })
}

// disputed returns all that can be said when another reading has another outcome.
func (r *Result) disputed(a *level.Alternative, other *Result) *Result {
	taken, instead := answersOf(a)
	doubt := Finding{Kind: Doubt, Rule: taken.Rule, X: a.Forks[0].X, Y: a.Forks[0].Y}
	doubt.Message = fmt.Sprintf("the verdict hangs on a guess: if %s, %s; but if %s, %s (that is: %s)",
		taken.Says, outcome(r), instead.Says, outcome(other), oneLine(instead.Rule))
	// What stands in the way in either reading would be the next thing to settle.
	doubts := []Finding{doubt}
	for _, f := range slices.Concat(r.Findings, other.Findings) {
		if f.inTheWay && !slices.ContainsFunc(doubts, func(listed Finding) bool { return listed.Rule == f.Rule }) {
			doubts = append(doubts, f)
		}
	}
	return &Result{Established: Established{Verdict: cert.Unknown}, Findings: doubts, Reached: r.Reached}
}

// answersOf joins the answers that the level has taken where an alternative differs, and those of the alternative.
func answersOf(a *level.Alternative) (taken, other level.Answer) {
	join := func(to *level.Answer, next level.Answer) {
		if to.Says != "" {
			to.Says += " and "
			to.Rule += "\n"
		}
		to.Says += next.Says
		to.Rule += next.Rule
	}
	for _, fork := range a.Forks {
		join(&taken, fork.Taken)
		join(&other, fork.Other)
	}
	return taken, other
}

func oneLine(rules string) string { return strings.ReplaceAll(rules, "\n", " and ") }

func leastTolerances(first *Result, others []*Result) (slack int, margin float64) {
	slack, margin = first.Slack, first.Margin
	for _, other := range others {
		slack = min(slack, other.Slack)
		margin = min(margin, other.Margin)
	}
	return slack, margin
}

// tighten marks a win that was proven with less than was asked for, because another reading allows no more.
func (r *Result) tighten(alternatives []level.Alternative, others []*Result) {
	if r.Verdict == cert.Proven {
		r.Verdict = cert.Tight
		r.Certificate.Verdict = cert.Tight
	}
	for i, other := range others {
		at := slices.IndexFunc(other.Findings, func(f Finding) bool { return f.Kind == TightJump })
		if at < 0 || other.Slack > r.Slack && other.Margin > r.Margin {
			continue
		}
		taken, instead := answersOf(&alternatives[i])
		limit := other.Findings[at]
		limit.Kind = Doubt
		limit.Rule = taken.Rule
		limit.Message = fmt.Sprintf("if %s, and not as was read, %s", instead.Says, limit.Message)
		r.Findings = append(r.Findings, limit)
		return
	}
}

// keepShared makes a doubt of each finding that something is impossible, unless every reading has it.
func (r *Result) keepShared(alternatives []level.Alternative, others []*Result) {
	for i := range r.Findings {
		finding := &r.Findings[i]
		if !finding.Kind.saysImpossible() {
			continue
		}
		lacking := slices.IndexFunc(others, func(other *Result) bool {
			return !slices.ContainsFunc(other.Findings, func(f Finding) bool { return f.Kind == finding.Kind && f.X == finding.X && f.Y == finding.Y })
		})
		if lacking >= 0 {
			taken, _ := answersOf(&alternatives[lacking])
			finding.Kind = Doubt
			finding.Rule = taken.Rule
			finding.Message = fmt.Sprintf("if %s, then: %s", taken.Says, finding.Message)
		}
	}
}

// confirmAlternatives puts the other readings' certificates into the result's, and has the checker verify the whole.
func (r *Result) confirmAlternatives(ctx context.Context, f *cert.File, others []*Result) error {
	if r.Certificate == nil || slices.ContainsFunc(others, func(other *Result) bool { return other.Certificate == nil }) {
		r.Established = Established{Verdict: cert.Unknown}
		r.Certificate = nil
		return nil
	}
	for _, other := range others {
		r.Certificate.Alternatives = append(r.Certificate.Alternatives, *other.Certificate)
	}
	whole := *f
	whole.Certificate = r.Certificate
	var err error
	r.Established, err = Verify(ctx, &whole)
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		*r = rejected(rejection)
		return nil
	}
	return err
}
