package deadend

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A rescue is the checker's state while it follows the recoveries of one stage.
type rescue struct {
	*witness.Checker
	world   *physics.World
	shapes  map[string]int
	outlook *Outlook
	// ground holds, for each node, what the doorways of all its recoveries share. nodes lists them in order.
	ground map[int][]physics.Span
	nodes  []int
	// arrivals are checked once every node's ground is known.
	arrivals []arrival
	// alighted holds the indexes of the platforms that a recovery gets off.
	alighted []int
}

// An arrival is where the runs of the recovery with an index end.
type arrival struct {
	index, node int
	states      []physics.Box
}

// Recoveries checks that a player with just the boosts of a closure's stage can always
// make progress, from all its ground and its platforms. See [Outlook]. The checker's world must be [Unhurried].
func Recoveries(c *witness.Checker, recoveries []cert.Segment, closure *sweep.Closure) error {
	w := closure.World
	if len(closure.Wedges) > 0 {
		wedge := closure.Wedges[0]
		return claim.Reject(claim.DeadEndFree, physics.Rect{X0: wedge.X, Y0: wedge.Y, X1: wedge.X, Y1: wedge.Y}, "a player might lodge between steep slopes")
	}
	c.Purpose = witness.Winning
	r := rescue{Checker: c, world: w, shapes: setting.Takeable(w.Level), outlook: newOutlook(w, c.Work), ground: map[int][]physics.Span{}}
	for i := range recoveries {
		if err := r.follow(i, &recoveries[i]); err != nil {
			return claim.InSegment(i, err)
		}
	}
	c.World = w
	for _, a := range r.arrivals {
		outside, err := c.NotIn(&witness.Doorway{Spans: r.ground[a.node]}, a.states)
		if err != nil {
			return err
		}
		if len(outside) > 0 {
			return claim.InSegment(a.index, claim.Reject(claim.Chain, outside[0].Bounds(), "a run ends outside node %d", a.node))
		}
	}
	var safe []physics.Span
	for _, node := range r.nodes {
		if r.outlook.Safe(node) {
			safe = append(safe, r.ground[node]...)
		}
	}
	for _, a := range r.arrivals {
		if recoveries[a.index].Rides != "" && !r.outlook.Safe(a.node) {
			return claim.InSegment(a.index, claim.Reject(claim.Chain, physics.FixedRect(recoveries[a.index].Exit.Rect), "no way on from node %d is shown", a.node))
		}
	}
	for _, platform := range closure.Ridden() {
		if !slices.Contains(r.alighted, platform) {
			berth := w.Body.Berth(&w.Platforms[platform])
			return claim.Reject(claim.DeadEndFree, berth, "no way off this platform is shown")
		}
	}
	return r.covers(safe, closure)
}

// follow plays a recovery, unless it is for another stage.
func (r *rescue) follow(index int, s *cert.Segment) error {
	entry := physics.FixedRect(s.Entry.Rect)
	with, err := witness.TakesOf(&cert.Segment{Entry: s.Entry, Takes: s.With}, r.shapes, nil)
	if err != nil {
		return err
	}
	gone := setting.Taken{}.With(with)
	if err := r.Work.Spend(work.Step, 1+len(with), entry); err != nil {
		return err
	}
	if r.Root.StageOf(gone.Has) != r.world.Stage {
		return nil
	}
	takes, err := witness.TakesOf(s, r.shapes, gone)
	if err != nil {
		return err
	}
	if len(s.To) > 1 || !witness.AtRest(witness.Carried(&r.world.Body, &s.Entry)) || !witness.AtRest(witness.Carried(&r.world.Body, &s.Exit)) {
		return claim.Reject(claim.Chain, entry, "a recovery must lead from rest to rest at one node, or to the goal")
	}
	if s.Rides != "" {
		return r.alight(index, s, with)
	}
	if len(s.To)+len(takes) == 0 {
		gone = gone.With(Owed(r.world))
	}
	d, ends, err := r.PlayWhole(s, &witness.Visit{Gone: gone, Counters: witness.Counters{}.Lingered()}, takes)
	if err == nil {
		err = r.arrive(index, s, gone.With(takes), ends)
	}
	if err != nil {
		return err
	}
	if known, ok := r.ground[s.From]; ok {
		r.ground[s.From] = shared(known, d.Spans)
	} else {
		r.ground[s.From] = d.Spans
		r.nodes = append(r.nodes, s.From)
	}
	r.Work.Pay(work.Comparison, len(r.ground[s.From])*len(d.Spans))
	r.outlook.Add(s, with, takes)
	return r.Work.Check(entry)
}

// arrive checks where a recovery ends, or leaves that for later if it is at a node.
func (r *rescue) arrive(index int, s *cert.Segment, gone setting.Taken, ends []physics.Box) error {
	exit := physics.FixedRect(s.Exit.Rect)
	switch {
	case len(ends) == 0:
		return nil
	case len(s.To) == 0:
		return claim.Reject(claim.Chain, exit, "a run ends without winning")
	case s.To[0] != cert.Anywhere && r.Root.StageOf(gone.Has) == r.world.Stage:
		r.arrivals = append(r.arrivals, arrival{index, s.To[0], slices.Clone(ends)})
		return nil
	}
	// Nothing may be about to hit a player who stays there.
	r.Enter(gone)
	return r.CheckApproach(&cert.Segment{Approach: s.Exit.Rect}, &witness.Doorway{Spans: r.World.GroundIn(nil, exit)}, gone)
}

// shared returns the ground that is in both lists, in the order of the first.
func shared(a, b []physics.Span) (both []physics.Span) {
	for _, p := range a {
		for _, q := range b {
			x0, x1 := max(p.X0, q.X0), min(p.X1, q.X1)
			if p.Piece == q.Piece && x0 <= x1 {
				both = append(both, physics.Span{Piece: p.Piece, X0: x0, X1: x1})
			}
		}
	}
	return both
}

// alight checks a recovery that gets off a moving platform.
func (r *rescue) alight(index int, s *cert.Segment, with []int) error {
	w := r.world
	entry := physics.FixedRect(s.Entry.Rect)
	platform := slices.IndexFunc(w.Platforms, func(z physics.Zone) bool { return r.ID(&z) == s.Rides })
	r.Work.Pay(work.Scan, len(w.Platforms))
	needsTargetsGone := slices.ContainsFunc(with, func(shape int) bool { return !isBoost(w, shape) })
	if platform < 0 || len(s.Takes) > 0 || len(s.To) == 0 || needsTargetsGone {
		return claim.Reject(claim.Chain, entry, "a recovery that rides must lead from a moving platform to a node, take nothing, and need no target to be gone")
	}
	figures, ends, err := r.Alight(s, setting.Taken{}.With(with), platform)
	if err != nil {
		return err
	}
	r.arrivals = append(r.arrivals, arrival{index, s.To[0], slices.Clone(ends)})
	r.alighted = append(r.alighted, platform)
	return r.Compare(s, &figures, ends)
}
