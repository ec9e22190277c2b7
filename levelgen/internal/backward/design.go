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
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A Blueprint is what came of a plan. Its lists run back from the goal.
type Blueprint struct {
	// Verdict is proven if the plan has no conflicts. If it has, the verdict is
	// refuted where the checker shows that no input wins, and otherwise unknown.
	Verdict cert.Verdict `json:"verdict"`
	// File is the certified level or, if there are conflicts, just the plan's things on level ground.
	File *cert.File `json:"-"`
	// Start is the ground from anywhere on which the certificate wins. With conflicts it is only what the first thing leaves, if anything.
	Start     level.Rect `json:"start,omitzero"`
	Zones     []Buffer   `json:"zones"`
	Rewards   []Reward   `json:"rewards"`
	Needs     []Need     `json:"needs"`
	Conflicts []Conflict `json:"conflicts"`
	// Mends are changes that together give the plan Mended, which has been certified. There are none if no such plan was found.
	Mends  []Mend `json:"mends"`
	Mended *Plan  `json:"-"`
}

// A Buffer is the room that a thing's proof needs: the run-up, every flight, and the landing of a player who is late.
type Buffer struct {
	Thing string `json:"thing"`
	level.Rect
}

// A Reward is the effect that was worked out for a power-up or a zone.
type Reward struct {
	Thing  string       `json:"thing"`
	Effect level.Effect `json:"effect"`
	// Gives is the effect in words.
	Gives string `json:"gives"`
}

// A Need says that a thing's proof rests on a power-up, a key or a zone.
type Need struct {
	Thing string `json:"thing"`
	Needs string `json:"needs"`
	// Gate says that the certificate has a [cert.Gate] for it: no input gets past without.
	Gate bool `json:"gate"`
	// Retry says that it also proves that a player who skipped it can walk back.
	Retry bool `json:"retry"`
}

// A Conflict is a reason why a plan has no proof.
type Conflict struct {
	Kind    ConflictKind `json:"kind"`
	Things  []string     `json:"things"`
	Message string       `json:"message"`
	Place   level.Rect   `json:"place"`
}

// A ConflictKind sorts conflicts.
type ConflictKind string

// The kinds of conflict.
const (
	Overlap ConflictKind = "overlap" // two buffer zones share ground, or one leaves no room to start
	Gap     ConflictKind = "gap"     // the player, as they are there, has no jump that passes a thing
	Locked  ConflictKind = "locked"  // a door comes before its key
	Cramped ConflictKind = "cramped" // the level is not high enough
)

// Design is levelgen.Design, which states the contract.
func Design(ctx context.Context, plan Plan, seed uint64) (*Blueprint, error) {
	b, s, err := outline(&plan, seed)
	if err != nil {
		return nil, err
	}
	if len(b.Conflicts) == 0 {
		if err := s.buildCertified(ctx, b, seed); err == nil {
			return b, nil
		} else if !s.findRejectedPiece(ctx, seed) {
			return nil, err
		}
		s.sketch(b, seed)
	}
	if slices.ContainsFunc(b.Conflicts, func(c Conflict) bool { return c.Kind == Gap || c.Kind == Locked }) {
		b.refute(ctx, &plan)
	}
	// Mends are offered only once the checker has accepted the plan that they give, in the plainest form that it may be built in.
	m := newMender(s, &plan, b.Conflicts)
	for more := true; more && ctx.Err() == nil; more = b.Mended == nil && s.findRejectedPiece(ctx, seed) {
		mended, mends := m.mend()
		if trial, s, err := outline(&mended, seed); err == nil && len(trial.Conflicts) == 0 {
			bare := s.build(seed, noFilling).File(seed)
			if build.Complete(ctx, bare, &plan.Camera) != nil {
				continue
			}
			if known, _ := s.strandingOf(ctx, bare); known != strands {
				b.Mends, b.Mended = mends, &mended
			}
		}
	}
	return b, ctx.Err()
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
		b.Verdict, b.File = cert.Refuted, &f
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
	b.Verdict, b.File, b.Start = cert.Proven, f, d.Segments[0].Entry.Rect
	b.Zones, b.Needs = d.buffers(), d.report(f.Certificate.Gates)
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
	if a.draft, a.file, a.err = s.certified(ctx, seed, filling); a.err == nil {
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
	f := d.File(seed)
	c := f.Certificate
	for c.Gates = slices.Clone(d.gates); ; {
		err := build.Complete(ctx, f, &d.Config.Camera)
		// Gates are checked in order, and each that holds is given its closed ground.
		failed := slices.IndexFunc(c.Gates, func(g cert.Gate) bool { return g.Closed == nil })
		if _, rejected := errors.AsType[*certify.Rejection](err); !rejected || failed < 0 {
			return d, f, err
		}
		c.Gates = slices.Delete(c.Gates, failed, failed+1)
	}
}
