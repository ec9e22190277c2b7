package prove

import (
	"context"
	"iter"
	"math/rand/v2"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// shared is what the provers of one level's stages have in common.
type shared struct {
	ctx           context.Context //nolint:containedctx // a Prover lives for one call
	root          *physics.World
	checker       *witness.Checker
	purpose       witness.Purpose
	slack, margin int64
	// hurried says that time counts, so that no move may dawdle on its way to its entry.
	hurried bool
	// plain says that the moves do so although time does not count, for a passage that is played with no logic.
	plain  bool
	random *rand.Rand
	// work counts the ticks flown and the checker's steps, so that budgets are the same on every machine.
	work int
	// seesNoWay says that a route's guide has found no way to win on its chart.
	seesNoWay bool
	ranOut    bool
	thrift    thrift
	// workAtProgress is the work that had been done when a search last got further.
	workAtProgress int
	// cameClose says that the pilot has done what the try in hand was for, whether or not all runs would.
	cameClose bool
	provers   map[proverKey]*Prover

	// acting holds the targets and items whose taking changes something.
	acting map[int]*physics.Zone
	// alsoTakes, if set, says which of the things that a pilot happens to touch are to be claimed.
	alsoTakes func(shape int) bool

	// mayFork says that a move may end on any of several places.
	mayFork bool
	// keepsSpeed says that a move may end at a run.
	keepsSpeed bool

	improvisations map[improvisationKey]*improvisation
	strandCount    int

	// Every try uses these again, so that one which fails allocates little.
	fullDelay, delayOfSample func() int
	// late has a bit for each phase of a sample that has yet to end.
	late  uint
	pilot pilot
	legs  [2]leg
	found move
	runs  []witness.Runs
}

// A Prover finds moves in the world of one stage, at one slack and margin and for one purpose.
type Prover struct {
	*shared
	w      *physics.World
	ground *groundMap
	// body is the one that manoeuvres are planned for.
	body physics.Body
	// anyFlight bounds every flight, oneJump a single jump, and drop a run off a ledge.
	anyFlight, oneJump, drop physics.Envelope
	// flightInZones and runInZones bound every flight and every run, with the help of the level's zones.
	flightInZones physics.Envelope
	runInZones    int64
	// jumpLength is the length of a flat jump, and runUp the distance to top speed.
	jumpLength, runUp int64
}

// New returns a prover for a world's stage. The margin is in units.
func New(ctx context.Context, w *physics.World, slack int, margin int64, purpose witness.Purpose) *Prover {
	c := &shared{
		ctx:       ctx,
		root:      w.At(0),
		checker:   witness.New(ctx, w, slack, margin),
		purpose:   purpose,
		slack:     int64(slack),
		margin:    margin,
		hurried:   purpose != witness.Escaping && mustHurry(w),
		random:    rand.New(rand.NewPCG(1, uint64(slack))),
		provers:   map[proverKey]*Prover{},
		acting:    map[int]*physics.Zone{},
		fullDelay: func() int { return slack },
		pilot:     pilot{Run: replay.Run{Progress: w.Begin()}, delay: slack / 2, slack: int64(slack)},
	}
	c.delayOfSample = func() int {
		delay := int(c.late&1) * slack
		c.late >>= 1
		return delay
	}
	c.checker.Purpose = purpose
	for _, zones := range [...]physics.Zones{w.Targets, w.Items} {
		for z := range each(zones) {
			if z.Acts() {
				c.acting[z.Shape] = z
			}
		}
	}
	return c.forStage(w.Stage)
}

// randomBelow returns a number from 0 up to n. It is 0 if n is not positive.
func (c *shared) randomBelow(n int64) int64 { return c.random.Int64N(max(n, 1)) }

// oneIn is true about once in n calls.
func (c *shared) oneIn(n int) bool { return c.random.IntN(n) == 0 }

// each yields the zones without copying them.
func each(zones []physics.Zone) iter.Seq[*physics.Zone] {
	return func(yield func(*physics.Zone) bool) {
		for i := range zones {
			if !yield(&zones[i]) {
				return
			}
		}
	}
}

// idsOf returns the ids by which a certificate names some shapes.
func (p *Prover) idsOf(shapes []int) (ids []string) {
	for _, shape := range shapes {
		ids = append(ids, p.w.Level.Shapes[shape].ID)
	}
	return ids
}
