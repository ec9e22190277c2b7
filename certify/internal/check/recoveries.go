package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// ClaimDeadEndFree is that the level can still be won from all the ground that can be reached.
const ClaimDeadEndFree = "dead-end-free"

// Pursues reports whether an adversary ranges so far that it must be outrun, and not jumped.
func Pursues(w *physics.World, foe *physics.Zone) bool {
	return 2*(foe.X1-foe.X0) > physics.Fixed(w.Level.Width) && foe.X0 <= w.Start.X && w.Start.X <= foe.X1
}

// Unhurried returns the world of a player who has time and health to spare. It has no time limit, no pursuer,
// and no hazard that can be survived. Nothing in it restores the jump, which may be at any step of fatigue.
func Unhurried(w *physics.World) *physics.World {
	wounds := func(z physics.Zone) bool { return z.Damage > 0 && z.Damage < w.Health }
	pursues := func(z physics.Zone) bool { return Pursues(w, &z) }
	if w.Rules == (physics.Rules{}) && !slices.ContainsFunc(w.Roamers, pursues) {
		return w
	}
	return w.Variant(func(v *physics.World) {
		v.TimeLimit = 0
		v.Hazards = slices.DeleteFunc(v.Hazards, wounds)
		v.Roamers = slices.DeleteFunc(slices.DeleteFunc(v.Roamers, wounds), pursues)
		for i := range v.Items {
			v.Items[i].Heals, v.Items[i].Restores = 0, false
		}
	})
}

// A rescue is the checker's state while it follows the recoveries of one stage.
type rescue struct {
	*Checker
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
func (c *Checker) Recoveries(recoveries []cert.Segment, closure *Closure) error {
	w := closure.World
	if len(closure.Wedges) > 0 {
		wedge := closure.Wedges[0]
		return reject(ClaimDeadEndFree, physics.Rect{X0: wedge.X, Y0: wedge.Y, X1: wedge.X, Y1: wedge.Y}, "a player might lodge between steep slopes")
	}
	c.Purpose = Winning
	r := rescue{Checker: c, world: w, shapes: Takeable(w.Level), outlook: NewOutlook(w), ground: map[int][]physics.Span{}}
	for i := range recoveries {
		if err := r.follow(i, &recoveries[i]); err != nil {
			return inSegment(i, err)
		}
	}
	c.w = w
	for _, a := range r.arrivals {
		outside, err := c.notIn(&doorway{spans: r.ground[a.node]}, a.states)
		if err != nil {
			return err
		}
		if len(outside) > 0 {
			return inSegment(a.index, reject(ClaimChain, outside[0].Bounds(), "a run ends outside node %d", a.node))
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
			return inSegment(a.index, reject(ClaimChain, physics.FixedRect(recoveries[a.index].Exit.Rect), "no way on from node %d is shown", a.node))
		}
	}
	for _, platform := range closure.Ridden() {
		if berth := w.Body.Berth(&w.Platforms[platform]); !slices.Contains(r.alighted, platform) {
			return reject(ClaimDeadEndFree, berth, "no way off this platform is shown")
		}
	}
	return c.covers(safe, closure)
}

// Ridden returns the indexes of the moving platforms that the player might stand on.
func (cl *Closure) Ridden() (platforms []int) {
	for i := range cl.World.Platforms {
		if slices.Contains(cl.Perches, cl.World.Body.Berth(&cl.World.Platforms[i])) {
			platforms = append(platforms, i)
		}
	}
	return platforms
}

// follow plays a recovery, unless it is for another stage.
func (r *rescue) follow(index int, s *cert.Segment) error {
	entry := physics.FixedRect(s.Entry.Rect)
	with, err := takesOf(&cert.Segment{Entry: s.Entry, Takes: s.With}, r.shapes, nil)
	if err != nil {
		return err
	}
	gone := Taken{}.With(with)
	if err := r.spend(1+len(with), entry); err != nil || r.root.StageOf(gone.Has) != r.world.Stage {
		return err
	}
	takes, err := takesOf(s, r.shapes, gone)
	if err != nil {
		return err
	}
	if len(s.To) > 1 || Carried(&r.world.Body, &s.Entry) != atRest || Carried(&r.world.Body, &s.Exit) != atRest {
		return reject(ClaimChain, entry, "a recovery must lead from rest to rest at one node, or to the goal")
	}
	if s.Rides != "" {
		return r.alight(index, s, with)
	}
	if len(s.To)+len(takes) == 0 {
		gone = gone.With(Owed(r.world))
	}
	d, ends, err := r.playWhole(s, &Visit{Gone: gone, Counters: Counters{}.Lingered()}, takes)
	if err == nil {
		err = r.arrive(index, s, gone.With(takes), ends)
	}
	if err != nil {
		return err
	}
	if known, ok := r.ground[s.From]; ok {
		r.ground[s.From] = shared(known, d.spans)
	} else {
		r.ground[s.From], r.nodes = d.spans, append(r.nodes, s.From)
	}
	r.outlook.Work = len(r.ground[s.From]) * len(d.spans) / 16
	r.outlook.Add(s, with, takes)
	return r.spend(r.outlook.Work, entry)
}

// arrive checks where a recovery ends, or leaves that for later if it is at a node.
func (r *rescue) arrive(index int, s *cert.Segment, gone Taken, ends []physics.Box) error {
	exit := physics.FixedRect(s.Exit.Rect)
	switch {
	case len(ends) == 0:
		return nil
	case len(s.To) == 0:
		return reject(ClaimChain, exit, "a run ends without winning")
	case s.To[0] != cert.Anywhere && r.root.StageOf(gone.Has) == r.world.Stage:
		r.arrivals = append(r.arrivals, arrival{index, s.To[0], slices.Clone(ends)})
		return nil
	}
	// Nothing may be about to hit a player who stays there.
	r.Enter(gone)
	return r.approachIsSafe(&cert.Segment{Approach: s.Exit.Rect}, &doorway{spans: r.w.GroundIn(nil, exit)}, gone)
}

// shared returns the ground that is in both lists, in the order of the first.
func shared(a, b []physics.Span) (both []physics.Span) {
	for _, p := range a {
		for _, q := range b {
			if x0, x1 := max(p.X0, q.X0), min(p.X1, q.X1); p.Piece == q.Piece && x0 <= x1 {
				both = append(both, physics.Span{Piece: p.Piece, X0: x0, X1: x1})
			}
		}
	}
	return both
}

// alight checks a recovery that gets off a moving platform.
func (r *rescue) alight(index int, s *cert.Segment, with []int) error {
	w, entry := r.world, physics.FixedRect(s.Entry.Rect)
	platform := slices.IndexFunc(w.Platforms, func(z physics.Zone) bool { return r.id(&z) == s.Rides })
	r.Work -= len(w.Platforms) / 8
	needsTargetsGone := slices.ContainsFunc(with, func(shape int) bool { return !isBoost(w, shape) })
	if platform < 0 || len(s.Takes) > 0 || len(s.To) == 0 || needsTargetsGone {
		return reject(ClaimChain, entry, "a recovery that rides must lead from a moving platform to a node, take nothing, and need no target to be gone")
	}
	figures, ends, err := r.Alight(s, Taken{}.With(with), platform)
	if err != nil {
		return err
	}
	r.arrivals = append(r.arrivals, arrival{index, s.To[0], slices.Clone(ends)})
	r.alighted = append(r.alighted, platform)
	return r.compare(s, &figures, ends)
}
