package witness

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Figures are what the checker measures as it plays a segment. Lengths are in units.
type Figures struct {
	// Exit bounds where the runs end, and Carried is the mode of one of them.
	Exit    physics.Rect
	Carried physics.Mode
	// Tube bounds every run.
	Tube      physics.Rect
	Ticks     int
	Clearance int64
	// WindowTicks is how long the window takes to cross, as a multiple of physics.Pixel.
	WindowTicks int64
	// Steepest is the steepest slope that a run stands on.
	Steepest int64
	// Wounds is the most health that a run is ever without, and After the counters of the runs that go on.
	Wounds int64
	After  Counters
}

// A run is the checker's state while it plays one segment.
type run struct {
	Figures
	gone  setting.Taken
	takes []int
	items []*physics.Zone
	// all is the value of tracked.taken once everything in takes is taken.
	all uint32
	// mayWin says that the segment claims the goal, and that nothing else is owed.
	mayWin bool
	// world is that of the entry. boosts, unless it is empty, holds what each of takes adds to its stage.
	world  *physics.World
	boosts []physics.Stage
	// watched is the index of the adversary that the phases watch, or noAdversary.
	watched int
	// lingers says that the runs may take any time, so that no damage can be survived.
	lingers bool
}

// bit returns the shape's bit in tracked.taken, or 0 if the segment does not claim it.
func (r *run) bit(shape int) uint32 {
	if i := slices.Index(r.takes, shape); i >= 0 {
		return 1 << i
	}
	return 0
}

// isTaken reports whether a shape was gone when the segment began, or has been taken by a box since.
func (r *run) isTaken(t *tracked, shape int) bool {
	return r.gone.Has(shape) || t.taken&r.bit(shape) != 0
}

// Play runs a segment's phases from every state of its entry, given the shapes
// that are gone and those that it takes. It returns the states where runs end,
// all standing, which are valid until the checker is used again. Runs that win
// are not among them. It compares no figure with the segment's claims.
func (c *Checker) Play(s *cert.Segment, gone setting.Taken, takes []int) (Figures, []physics.Box, error) {
	if err := c.open(s, gone, takes); err != nil {
		return Figures{}, nil, err
	}
	return c.playPhases(s.Phases, s.Window)
}

// open starts a run with every state of a segment's entry.
func (c *Checker) open(s *cert.Segment, gone setting.Taken, takes []int) error {
	entry := physics.FixedRect(s.Entry.Rect)
	c.begin(gone, takes, len(s.To) == 0)
	c.spans = c.World.GroundIn(c.spans[:0], entry)
	carried := Carried(&c.World.Body, &s.Entry)
	if err := c.findWatched(s); err != nil {
		return err
	}
	switch {
	case len(c.spans) == 0:
		return claim.Reject(claim.Chain, entry, "its entry holds no ground")
	case len(s.Phases) == 0:
		return claim.Reject(claim.Reach, entry, "it has no phases")
	case physics.Abs(carried.VX) > c.World.Ablest(c.World.Stage, c.World.Fields).Run:
		return claim.Reject(claim.Chain, entry, "its entry is faster than the player can run")
	}
	for _, span := range c.spans {
		t := c.entered(physics.Box{Area: c.World.On(span), Mode: c.World.Body.StandingWith(span.Piece, carried)})
		c.Work.Pay(work.Step, 1)
		c.pools[0].add(&t, c.Work)
		// The last segment may have ended with the jump button down. That matters if this one begins so, or if a move may act when it is let go.
		t.JumpHeld = strings.Contains(s.Phases[0].Hold, "J") || c.World.Body.Unbounded() != ""
		if t.JumpHeld {
			c.pools[0].add(&t, c.Work)
		}
	}
	return nil
}

// entered returns a box at the start of a segment, which knows nothing of the clock or the adversaries.
func (c *Checker) entered(b physics.Box) tracked {
	t := tracked{Box: b}
	t.wounds = int32(c.Before.Wounds)
	t.age = int32(min(c.Before.Age, c.World.Fatigue.Every*c.World.Fatigue.Steps))
	if c.run.watched != noAdversary {
		left, right := c.World.Roamers[c.run.watched].Mover.Reach(c.Before.Ticks)
		t.near = left - b.X1
		t.far = right - b.X0
	}
	return t
}

// Settle returns where the body first stands still, if no button is touched at the start.
// It leaves in Before what that has used up.
func (c *Checker) Settle() ([]physics.Box, error) {
	c.Before = Counters{}
	c.begin(nil, nil, false)
	if c.World.Start.Grounded() {
		return []physics.Box{c.World.Start.Box()}, nil
	}
	c.pools[0].add(&tracked{Box: c.World.Start.Box()}, c.Work)
	figures, ends, err := c.playPhases([]cert.Phase{{Until: cert.Rest}}, cert.Window{})
	c.Before = figures.After
	return ends, err
}

// begin starts a run with no states in it.
func (c *Checker) begin(gone setting.Taken, takes []int, toGoal bool) {
	c.pools[0].reset()
	c.neighbourhood.world = nil
	c.Enter(gone)
	c.run = run{
		Figures: Figures{
			Exit:      setting.Nothing(),
			Tube:      setting.Nothing(),
			Clearance: max(cert.ClearanceCap*physics.Pixel, c.Margin),
			Wounds:    c.Before.Wounds,
		},
		gone:    gone,
		takes:   takes,
		all:     1<<len(takes) - 1,
		items:   c.run.items[:0],
		world:   c.World,
		watched: noAdversary,
	}
	isOwed := func(shape int) bool { return !gone.Has(shape) && c.run.bit(shape) == 0 }
	c.run.mayWin = toGoal && !slices.ContainsFunc(c.World.Required, isOwed)
	for _, shape := range takes {
		if len(c.World.Boosts) > 0 {
			c.run.boosts = append(c.run.boosts, c.BoostOf(shape))
		}
		bounds := physics.FixedRect(c.World.Level.Shapes[shape].Bounds())
		items := c.NearRect(c.World.Items, physics.Rect{X0: bounds.X0, Y0: bounds.Y0, X1: bounds.X0, Y1: bounds.Y0})
		for i := range items {
			if items[i].Shape == shape && items[i].Rect == bounds {
				c.run.items = append(c.run.items, &items[i])
			}
		}
	}
}

// EndsRiding is the reason for rejecting phases that are safe so far, but leave a run on a moving platform.
const EndsRiding = "a run ends on something that moves"

func (c *Checker) playPhases(phases []cert.Phase, window cert.Window) (Figures, []physics.Box, error) {
	for _, phase := range phases {
		if window != (cert.Window{}) && strings.Contains(phase.Hold, "J") {
			if err := c.widen(window); err != nil {
				return Figures{}, nil, err
			}
			window = cert.Window{}
		}
		if err := c.playPhase(phase); err != nil {
			return Figures{}, nil, err
		}
	}
	if window != (cert.Window{}) {
		return Figures{}, nil, claim.Reject(claim.Window, c.run.Tube, "it has a window but no jump")
	}
	f := &c.run.Figures
	c.boxes = c.boxes[:0]
	for t := range c.pools[0].all {
		switch {
		case t.Riding != 0:
			return Figures{}, nil, claim.Reject(claim.Chain, t.Bounds(), EndsRiding)
		case !t.Grounded():
			return Figures{}, nil, claim.Reject(claim.Reach, t.Bounds(), "a run ends in the air")
		case t.Coyote != c.Root.Body.CoyoteTicks || t.AirJumps != c.Root.Body.AirJumps:
			return Figures{}, nil, claim.Reject(claim.Reach, t.Bounds(), "a run ends on the ground with a counter that is not full")
		case t.taken != c.run.all:
			return Figures{}, nil, claim.Reject(claim.Reach, t.Bounds(), "a run ends without taking all that the segment claims")
		}
		f.Exit = f.Exit.Union(t.Bounds())
		f.Carried = t.Carried()
		f.Ticks = max(f.Ticks, int(t.ticks))
		f.After = f.After.join(Counters{Age: int64(t.age), Wounds: int64(t.wounds)})
		c.boxes = append(c.boxes, t.Box)
	}
	f.After.Ticks = min(c.Before.Ticks+int64(f.Ticks), Forever)
	// Work that runs out cuts loops short, so the budget is looked at last of all.
	return *f, c.boxes, c.Work.Check(f.Tube)
}

// Compare holds a segment's claims to the figures that were measured.
func (c *Checker) Compare(s *cert.Segment, f *Figures, ends []physics.Box) error {
	switch {
	case !physics.FixedRect(s.Exit.Rect).Contains(f.Exit):
		return claim.Reject(claim.Reach, f.Exit, "runs end from x %.1f to %.1f, which is not inside its exit", physics.Pixels(f.Exit.X0), physics.Pixels(f.Exit.X1))
	case f.Ticks > s.Ticks:
		return claim.Reject(claim.Ticks, f.Exit, "a run may take %d ticks, not %d", f.Ticks, s.Ticks)
	case f.Clearance < physics.Fixed(s.Safety.Clearance):
		return claim.Reject(claim.Clearance, f.Tube, "runs keep %.2f px from hazards, not %g", physics.Pixels(f.Clearance), s.Safety.Clearance)
	case f.WindowTicks < physics.Fixed(s.Window.Ticks):
		return claim.Reject(claim.Window, f.Tube, "the window lasts %.2f ticks, not %g", physics.Pixels(f.WindowTicks), s.Window.Ticks)
	}
	for _, b := range ends {
		if b.VX != c.World.Body.Speed(s.Exit.VX) {
			return claim.Reject(claim.Reach, b.Bounds(), "a run ends at %.1f px/s, not at its exit's speed", c.World.Body.PixelsPerSecond(b.VX))
		}
		if b.Carried() != Carried(&c.World.Body, &s.Exit) {
			return claim.Reject(claim.Reach, b.Bounds(), "a run ends with the timers at %v, and not as its exit has them", b.Timers)
		}
	}
	return nil
}

// PlayWhole checks all of a segment's own claims, and returns its doorway and where it ends.
func (c *Checker) PlayWhole(s *cert.Segment, from *Visit, takes []int) (Doorway, []physics.Box, error) {
	c.Enter(from.Gone)
	d, err := c.DoorwayOf(s)
	if err == nil {
		c.Before = d.entering(from.States, from.Counters)
		err = c.CheckApproach(s, &d, from.Gone)
	}
	if err != nil {
		return d, nil, err
	}
	figures, ends, err := c.Play(s, from.Gone, takes)
	if err == nil {
		err = c.Compare(s, &figures, ends)
	}
	return d, ends, err
}

// TakesOf returns the shapes that a segment claims to take.
func TakesOf(s *cert.Segment, shapes map[string]int, gone setting.Taken) (takes []int, err error) {
	for _, id := range s.Takes {
		shape, ok := shapes[id]
		if !ok || gone.Has(shape) || slices.Contains(takes, shape) {
			return nil, claim.Reject(claim.Reach, physics.FixedRect(s.Entry.Rect), "there is no target or item %q left to take", id)
		}
		takes = append(takes, shape)
	}
	return takes, nil
}
