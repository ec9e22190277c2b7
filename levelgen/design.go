package levelgen

import (
	"context"
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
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

// Design builds a level around a plan, working back from its goal. The seed chooses what fills the rest.
//
// A plan that cannot be built is no error: the blueprint has its conflicts and their mends. The
// errors are those of [Generate]. The level ends just after the goal, whatever the config's length.
func Design(ctx context.Context, plan Plan, seed uint64) (*Blueprint, error) {
	b, s, err := draw(ctx, &plan, seed)
	if err != nil || len(b.Conflicts) == 0 {
		return b, err
	}
	if slices.ContainsFunc(b.Conflicts, func(c Conflict) bool { return c.Kind == Gap || c.Kind == Locked }) {
		result, err := certify.Certify(ctx, b.File, certify.Options{Slack: plan.slack(), Margin: plan.Proof.Margin})
		if err == nil && result.Verdict == cert.Refuted {
			b.Verdict, b.File.Certificate = result.Verdict, result.Certificate
		}
	}
	mended, mends := s.mend(&plan, b.Conflicts)
	// A mend is offered only once the plan that it gives has been built and checked.
	if trial, _, err := draw(ctx, &mended, seed); err == nil && trial.Verdict == cert.Proven {
		b.Mends, b.Mended = mends, &mended
	}
	return b, ctx.Err()
}

// draw builds and certifies a plan, or sketches it if it has conflicts.
func draw(ctx context.Context, plan *Plan, seed uint64) (*Blueprint, *survey, error) {
	if err := plan.Validate(); err != nil {
		return nil, nil, err
	}
	if plan.Endless.Grades > 0 {
		return nil, nil, refuse("endless.grades", "asks for a pack, but a plan makes one level", "leave it out, or use surefoot generate")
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
	if s.sketch(b, seed); len(b.Conflicts) > 0 {
		return b, s, b.File.Validate()
	}
	// What fills the rest may give a way round a gate, such as a hill to jump from. Then plainer filling is tried.
	bare, err := s.certified(ctx, *b, seed, noFilling)
	if err != nil {
		return nil, nil, err
	}
	for _, filling := range [...]filling{fullFilling, levelFilling} {
		filled, err := s.certified(ctx, *b, seed, filling)
		if _, rejected := errors.AsType[*certify.Rejection](err); err != nil && !rejected {
			return nil, nil, err
		}
		if err == nil && len(filled.File.Certificate.Gates) >= len(bare.File.Certificate.Gates) {
			return filled, s, nil
		}
	}
	return bare, s, nil
}

// certified builds the level, and has the checker complete its certificate, with as many of the gates as hold.
func (s *survey) certified(ctx context.Context, b Blueprint, seed uint64, filling filling) (*Blueprint, error) {
	d := s.build(seed, filling)
	b.Verdict, b.File, b.Start, b.Zones, b.Needs = cert.Proven, d.file(seed), d.segments[0].Entry.Rect, d.zones, d.needs
	slices.Reverse(b.Zones)
	c := b.File.Certificate
	holds := func(gates ...cert.Gate) error {
		c.Gates = gates
		_, err := certify.Complete(ctx, b.File)
		return err
	}
	if len(d.gates) == 0 || holds(slices.Clone(d.gates)...) != nil {
		// A challenge may have no proof without its power-up, and yet be passed by a perfect player.
		var gates []cert.Gate
		for i, gate := range d.gates {
			if b.Needs[i].Gate = holds(gate) == nil; b.Needs[i].Gate {
				gates = append(gates, gate)
			}
			b.Needs[i].Retry = b.Needs[i].Retry && b.Needs[i].Gate
		}
		if err := holds(gates...); err != nil {
			return nil, err
		}
	}
	if s.cfg.Camera != (cert.Camera{}) {
		if err := complete(ctx, b.File, &s.cfg.Camera); err != nil {
			return nil, err
		}
	}
	slices.Reverse(b.Needs)
	return &b, nil
}
