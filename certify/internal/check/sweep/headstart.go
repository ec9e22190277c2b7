package sweep

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A headStart is what a sweep counts as met without looking for it. That only adds to the closure, so it need not
// be true, and it leaves few flights with anything to find. A claim that fails with one is tried again without.
type headStart struct {
	// ground bounds ground that counts as reached.
	ground []level.Rect
	// touched, if not nil, says which shapes count as touched. Death then counts as possible too.
	touched []bool
}

func (s *sweep) takeHeadStart(h headStart) {
	copy(s.found.Touched, h.touched)
	s.found.Death = s.found.Death || h.touched != nil
	for i := 0; i < len(h.ground) && !s.Work.Spent(); i++ {
		r := physics.FixedRect(h.ground[i])
		s.Work.Pay(work.Step, s.World.SlabAt(r.X1)-s.World.SlabAt(r.X0)+1)
		for _, span := range s.World.GroundIn(nil, r) {
			s.walk(span, 0, 0, nil)
		}
	}
	if len(h.ground) > 0 {
		s.outlook.due = s.Work.Left()
	}
}

// allBut returns, for a head start, all the shapes but those that are asked about, and the boosts that are not settled.
// A sweep must look for those, since it has to begin again if it touches one.
func (sw *Sweeper) allBut(isAsked func(*level.Shape) bool, settled physics.Stage) []bool {
	shapes := sw.Root.Level.Shapes
	touched := make([]bool, len(shapes))
	for i := range shapes {
		touched[i] = !isAsked(&shapes[i])
	}
	for i, boost := range sw.Root.Boosts {
		if settled&(1<<i) == 0 {
			touched[boost.Shape] = false
		}
	}
	return touched
}

// SweepToRefute returns a closure of the start that has a head start on all that a certificate does not call out of reach.
// It returns nil if that may win or has ground which is not listed, or if it cannot be made.
func (sw *Sweeper) SweepToRefute(c *cert.Certificate) *Closure {
	sw.World = sw.Root
	unreachable := map[string]bool{}
	for _, id := range c.Unreachable {
		unreachable[id] = true
	}
	h := headStart{ground: c.Closed, touched: sw.allBut(func(s *level.Shape) bool { return s.Required || unreachable[s.ID] }, 0)}
	closure, err := sw.sweepAll([]physics.Box{sw.Root.Start.Box()}, 0, denial{zone: noZone}, h, (*Closure).MayWin)
	if err != nil || closure.MayWin() || sw.lists(c.Closed, closure) != nil {
		return nil
	}
	return closure
}

// A Gate asks where a player who does without a shape stands, and whether they may win or pass the last of some segments.
type Gate struct {
	Shape    int
	Granted  setting.Taken
	Segments []cert.Segment
	// Listed is a guess at the ground. KeepsToList says that a closure with other ground is of no use.
	Listed      []level.Rect
	KeepsToList bool
	// Flings says that sloped ceilings may give speed across.
	Flings bool
}

// SweepToGate is [Sweeper.SweepWithout] for a gate. If the answer is no even with a head start on the other things, and on the ground
// that is listed or else all that is over and under the other segments, that closure is the one returned.
func (sw *Sweeper) SweepToGate(g *Gate) (*Closure, error) {
	last := len(g.Segments) - 1
	gated := &g.Segments[last]
	isTaken := func(s *level.Shape) bool { return slices.Contains(gated.Takes, s.ID) }
	h := headStart{ground: g.Listed, touched: sw.allBut(isTaken, sw.Root.StageOf(g.Granted.Has)|sw.BoostOf(g.Shape))}
	if len(g.Listed) == 0 {
		behind := sw.Root.Start.Box().Bounds()
		for i := range g.Segments[:last] {
			behind = behind.Union(physics.FixedRect(g.Segments[i].Exit.Rect))
		}
		behind.Y0 = 0
		behind.Y1 = physics.Fixed(sw.Root.Level.Height)
		h.ground = []level.Rect{behind.Pixels()}
	}
	denied := sw.denying(g.Shape)
	denied.flings = !g.Flings
	closure, err := sw.sweepWithout(denied, g.Granted, h, (*Closure).MayWin)
	if err != nil || !closure.MayWin() && !closure.MayPass(gated) && (!g.KeepsToList || sw.lists(g.Listed, closure) == nil) {
		return closure, err
	}
	return sw.sweepWithout(denied, g.Granted, headStart{}, nil)
}
