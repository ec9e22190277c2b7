// Package backward builds a level around a plan, working back from its goal. It surveys the plan's things, reports
// their conflicts with mends, and otherwise drafts the level and has it certified. Package levelgen exports the types.
package backward

import (
	"context"
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	drafts "github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// Design is levelgen.Design, which states the contract.
func Design(ctx context.Context, plan Plan, seed uint64) (*Blueprint, error) {
	b, s, err := outline(&plan, seed)
	if err != nil {
		return nil, err
	}
	if len(b.Conflicts) == 0 {
		err := s.buildCertified(ctx, b, seed)
		if err == nil {
			return b, nil
		}
		if !s.findRejectedPiece(ctx, seed) {
			return nil, err
		}
		s.sketch(b, seed)
	}
	if slices.ContainsFunc(b.Conflicts, func(c Conflict) bool { return c.Kind == Gap || c.Kind == Locked }) {
		b.refute(ctx, &plan)
	}
	m := newMender(s, &plan, b.Conflicts)
	for ctx.Err() == nil {
		mended, mends := m.mend()
		if isAccepted(ctx, &mended, seed) {
			b.Mends, b.Mended = mends, &mended
			break
		}
		if !s.findRejectedPiece(ctx, seed) {
			break
		}
	}
	return b, ctx.Err()
}

// isAccepted reports whether the checker accepts a plan in the plainest form that it may be built in, and finds no dead end. No other is offered as a mend.
func isAccepted(ctx context.Context, plan *Plan, seed uint64) bool {
	b, s, err := outline(plan, seed)
	if err != nil || len(b.Conflicts) > 0 {
		return false
	}
	bare := s.build(seed, noFilling).file(seed)
	if drafts.Complete(ctx, bare, &plan.Camera) != nil {
		return false
	}
	known, _ := s.strandingOf(ctx, bare)
	return known != strands
}

// refute asks the checker whether no input wins the sketch. That needs no search, and says nothing of where a player can stand.
func (b *Blueprint) refute(ctx context.Context, plan *Plan) {
	const far = 2 * level.MaxSize
	f := *b.File
	f.Certificate = &cert.Certificate{
		Verdict: cert.Refuted, Model: cert.Model, Slack: settings.Slack(&plan.Config), Margin: plan.Proof.Margin,
		Closed: []level.Rect{{X0: -far, Y0: -far, X1: far, Y1: far}},
	}
	if _, err := certify.Verify(ctx, &f); err == nil {
		b.Verdict = cert.Refuted
		b.File = &f
	}
}

// outline surveys a plan, and returns a blueprint with its sketch and its conflicts.
func outline(plan *Plan, seed uint64) (*Blueprint, *survey, error) {
	if err := plan.Validate(); err != nil {
		return nil, nil, err
	}
	s, err := newSurvey(plan)
	if err != nil {
		return nil, nil, err
	}
	b := &Blueprint{Verdict: cert.Unknown, Rewards: []Reward{}, Needs: []Need{}, Mends: []Mend{}}
	for _, p := range slices.Backward(s.pieces) {
		if p.effect != p.Effect {
			b.Rewards = append(b.Rewards, Reward{p.Name, p.effect, describeEffect(p.effect)})
		}
	}
	if err := s.CheckCells(); err != nil {
		return nil, nil, err
	}
	s.sketch(b, seed)
	return b, s, b.File.Validate()
}

// buildCertified puts a certified level in place of the sketch.
func (s *survey) buildCertified(ctx context.Context, b *Blueprint, seed uint64) error {
	best := s.attempt(ctx, seed, fullFilling)
	// What fills the rest may give a way round a gate, such as a hill to jump from, or a way on for a player who has skipped a
	// power-up and cannot get back. The bare plan then shows what can be had, and the richest filling that is as good is kept.
	if best.err != nil || len(best.file.Certificate.Gates) < len(best.gates) || best.stranding != strandsNobody {
		bare := s.attempt(ctx, seed, noFilling)
		if bare.err != nil {
			return bare.err
		}
		if !best.matches(bare) {
			best = s.attempt(ctx, seed, levelFilling)
		}
		if !best.matches(bare) {
			best = bare
		}
	}
	if best.stranding == strands {
		return errStrands
	}
	d, f := best.draft, best.file
	b.Verdict = cert.Proven
	b.File = f
	b.Start = d.Segments[0].Entry.Rect
	b.Zones = d.buffers()
	b.Needs = d.report(f.Certificate.Gates)
	return ctx.Err()
}

// An attempt is the plan, built with one filling.
type attempt struct {
	*draft
	file      *cert.File
	stranding stranding
	err       error
}

func (s *survey) attempt(ctx context.Context, seed uint64, filling filling) *attempt {
	var a attempt
	a.draft, a.file, a.err = s.certified(ctx, seed, filling)
	if a.err == nil {
		a.stranding, _ = s.strandingOf(ctx, a.file)
	}
	return &a
}

// matches reports whether an attempt has as many gates as another, and is as sure to strand nobody.
func (a *attempt) matches(other *attempt) bool {
	return a.err == nil && len(a.file.Certificate.Gates) >= len(other.file.Certificate.Gates) && a.stranding <= other.stranding
}

// certified builds the level, and has the checker complete its certificate with as many of the gates as it can show.
func (s *survey) certified(ctx context.Context, seed uint64, filling filling) (*draft, *cert.File, error) {
	d := s.build(seed, filling)
	f := d.file(seed)
	c := f.Certificate
	c.Gates = slices.Clone(d.gates)
	for {
		err := drafts.Complete(ctx, f, &d.Config.Camera)
		// Gates are checked in order, and each that holds is given its closed ground.
		failed := slices.IndexFunc(c.Gates, func(g cert.Gate) bool { return g.Closed == nil })
		_, rejected := errors.AsType[*certify.Rejection](err)
		if !rejected || failed < 0 {
			return d, f, err
		}
		c.Gates = slices.Delete(c.Gates, failed, failed+1)
	}
}
