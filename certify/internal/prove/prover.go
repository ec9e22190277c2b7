// Package prove searches for witnesses. It is not trusted: every move that it
// finds has been played by the checker, and so is the certificate made of them.
//
// It works from rest to rest. A place is a safe stretch of ground, and a move
// leaves one by a manoeuvre that is drawn at random, flown once by a pilot that
// writes down its guards, tried early and late, and then checked.
package prove

import (
	"context"
	"math/rand/v2"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// common is what the provers of one level's stages share.
type common struct {
	ctx           context.Context //nolint:containedctx // a Prover lives for one call
	root          *physics.World
	checker       *witness.Checker
	purpose       witness.Purpose
	slack, margin int64
	hurried       bool
	random        *rand.Rand
	// work counts the ticks flown and the checker's steps, so that budgets are the same on every machine.
	work     int
	planners map[plannerKey]*Prover

	// acting holds the targets and items whose taking changes something.
	acting map[int]*physics.Zone
	// alsoTakes, if set, says which of the things that a pilot happens to touch are to be claimed.
	alsoTakes func(shape int) bool

	fullDelay func() int
	pilot     pilot
	legs      [2]leg
	found     move
}

// A Prover finds moves in the world of one stage, at one slack and margin and for one purpose.
type Prover struct {
	*common
	w     *physics.World
	atlas *atlas
	// body is the one that manoeuvres are planned for.
	body physics.Body
	// best bounds every flight, single one jump, and drop a run off a ledge. lifted and fastest allow for the level's zones.
	best, single, drop, lifted physics.Envelope
	// span is the length of a flat jump, and runUp the distance to top speed.
	span, runUp, fastest int64
}

// New returns a prover for a world's stage. The margin is in units.
func New(ctx context.Context, w *physics.World, slack int, margin int64, purpose witness.Purpose) *Prover {
	c := &common{
		ctx: ctx, root: w.At(0), checker: witness.New(ctx, w, slack, margin), purpose: purpose, slack: int64(slack), margin: margin,
		hurried: purpose != witness.Escaping && mustHurry(w), random: rand.New(rand.NewPCG(1, uint64(slack))),
		planners: map[plannerKey]*Prover{}, acting: map[int]*physics.Zone{},
		pilot: pilot{Run: replay.Run{Progress: w.Begin()}, late: slack / 2, slack: int64(slack)},
	}
	c.checker.Purpose, c.fullDelay = purpose, func() int { return slack }
	for _, zones := range [...]physics.Zones{w.Targets, w.Items} {
		for i := range zones {
			if zones[i].Acts() {
				c.acting[zones[i].Shape] = &zones[i]
			}
		}
	}
	return c.at(w.Stage)
}

// tap returns the width of an entry on a place.
func (p *Prover) tap(on *Place) int64 {
	_, fastest := p.w.Runners(down(on.X0), up(on.X1))
	return up(fastest.Tap(int(p.slack))) + grain
}

// A move is a segment that the checker has played, and where it leads.
type move struct {
	segment cert.Segment
	takes   []int
	// ends is set if every run wins or dies. Otherwise they all come to rest on to, in the world of boosts.
	ends     bool
	to       Place
	boosts   physics.Stage
	counters witness.Counters
	// riding, if not 0, says that the segment is not finished: its runs rest on that platform, about offset from its left end.
	riding int16
	offset int64
}

// workPerMove is the most that the checker may spend on one move.
const workPerMove = 200_000
