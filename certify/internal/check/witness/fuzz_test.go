package witness_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

var everywhere = physics.Rect{X0: -1 << 50, Y0: -1 << 50, X1: 1 << 50, Y1: 1 << 50}

// start builds the furnished world. Its checker has a small budget, since many drafts never end.
func (d *draft) start(t *testing.T) (*witness.Checker, *oracle) {
	t.Helper()
	w := testworld.Build(t, &d.level, &d.player)
	c := witness.New(t.Context(), w, d.slack, d.margin)
	c.Work.Reset(5000)
	return c, &oracle{Source: d.Source, w: w, slack: d.slack, margin: d.margin, clearance: d.margin, tube: everywhere, ticks: math.MaxInt}
}

func TestAcceptedSegmentsHoldForEveryDelay(t *testing.T) {
	t.Parallel()
	accepted := tally{}
	for seed := range testworld.Rounds(int(testenv.Count(1400, 4000))) {
		d := newDraft(t, seed)
		s := cert.Segment{To: []int{1}, Entry: cert.Footing{Rect: d.around(d.run.X, d.run.Y, 20)}}
		s.Entry.VX = d.player.RunSpeed * testworld.Pick(d.Source, 0, 0, 1, -1, d.Between(-1, 1))
		d.run.VX = d.run.World.Body.Speed(s.Entry.VX)
		if d.OneIn(4) {
			s.Phases = []cert.Phase{{Hold: testworld.Pick(d.Source, "", "L", "R"), Until: cert.Ticks}, {Hold: (d.Buttons() | physics.Jump).String(), Until: cert.Ticks, At: 3}}
			d.follow(s.Phases[0])
			s.Window = cert.Window{X0: physics.Pixels(d.run.X) - d.Between(0, 40), X1: physics.Pixels(d.run.X) + d.Between(0, 40)}
			d.follow(s.Phases[1])
		}
		if s.Phases == nil && d.OneIn(2) {
			s.Phases = []cert.Phase{{Until: cert.Ticks}, {Hold: testworld.Pick(d.Source, "J", "LJ", "RJ"), Until: cert.Grounded}}
			d.follow(s.Phases[1])
		} else {
			s.Phases = append(s.Phases, d.phases()...)
		}
		takes := d.furnish(d.path)
		if d.OneIn(4) {
			d.addGoal()
			s.To, s.Phases[len(s.Phases)-1].Until = nil, cert.Goal
		}
		d.try(t, &s, takes, accepted)
	}
	t.Log(accepted)
	if err := accepted.short(int(testenv.Count(4, 10)), "x>=", "x<=", "y>=", "y<=", "vx>=", "vx<=", "ticks", "no ticks", "grounded", "rest", "goal",
		"window", "item", "late, displaced jump"); err != nil {
		t.Error(err)
	}
}

func TestAcceptedLandingsOnTargetsHold(t *testing.T) {
	t.Parallel()
	accepted := tally{}
	for seed := range testworld.Rounds(int(testenv.Count(1000, 2500))) {
		d := newDraft(t, 2*seed+1)
		s := cert.Segment{To: []int{1}, Entry: cert.Footing{Rect: d.around(d.run.X, d.run.Y, 3)}}
		s.Phases = []cert.Phase{{Until: cert.Ticks}, {Hold: testworld.Pick(d.Source, "LJ", "RJ"), Until: cert.Grounded}}
		d.follow(s.Phases[1])
		descent := d.path[len(d.path)/2:]
		testworld.Add(&d.level, level.Target, d.inTheWay(testworld.Pick(d.Source, descent...)).Points()...).Harmful = d.OneIn(2)
		d.try(t, &s, []int{1}, accepted)
	}
	t.Log(accepted)
	if err := accepted.short(int(testenv.Count(40, 100)), "target", "bounce", "late, displaced jump"); err != nil {
		t.Error(err)
	}
}

// try gives a segment to the checker and, if it is accepted, holds every run to what was measured.
func (d *draft) try(t *testing.T, s *cert.Segment, takes []int, accepted tally) {
	t.Helper()
	c, o := d.start(t)
	figures, ends, err := c.Play(s, nil, takes)
	if err != nil {
		return
	}
	o.clearance, o.tube, o.ticks = figures.Clearance, figures.Tube, figures.Ticks
	runs := o.enter(s.Entry)
	for i, phase := range s.Phases {
		if i == 1 && s.Window != (cert.Window{}) {
			accepted["window"]++
			runs = o.acrossWindow(runs, s.Window)
		}
		runs = o.play(runs, phase)
		accepted[string(phase.Until)]++
		if phase.Until == cert.Ticks && phase.At <= 0 {
			accepted["no ticks"]++
		}
		if strings.Contains(phase.Hold, "J") && d.margin > 0 && d.slack > 0 {
			accepted["late, displaced jump"]++
		}
	}
	for _, r := range runs {
		if slices.ContainsFunc(takes, func(shape int) bool { return !r.Taken[shape] }) {
			o.fail(r, "has not taken everything")
		}
		if !r.Grounded() || !figures.Exit.Holds(r.X, r.Y) || !slices.ContainsFunc(ends, func(b physics.Box) bool { return b.Mode == r.Mode && b.Holds(r.X, r.Y) }) {
			o.fail(r, "ends outside the exit")
		}
	}
	if o.fault != nil || figures.Clearance < d.margin {
		t.Fatalf("seed %d: %v\nslack %d, margin %d, takes %v\n%+v\n%+v\n%+v", d.seed, o.fault, d.slack, d.margin, takes, *s, figures, d.player)
	}
	accepted["segments"]++
	for _, shape := range takes {
		if accepted[string(d.level.Shapes[shape].Kind)]++; d.level.Shapes[shape].Kind == level.Target && d.player.BounceSpeed > 0 {
			accepted["bounce"]++
		}
	}
}

// acrossWindow adds runs that jump from elsewhere in the window.
func (o *oracle) acrossWindow(runs []*replay.Run, window cert.Window) []*replay.Run {
	x0, x1 := physics.Fixed(window.X0), physics.Fixed(window.X1)
	for _, r := range runs {
		if r.X < x0 || r.X > x1 || !r.Grounded() {
			o.fail(r, "jumps from outside the window")
			continue
		}
		other, x := clone(r), o.Among(x0, x1)
		if other.State = shifted(o.w, r.State, x-r.X); other.X != x {
			o.fail(other, "finds no ground in the window")
		}
		runs = append(runs, other)
	}
	return runs
}

func TestAcceptedRoutesWin(t *testing.T) {
	t.Parallel()
	accepted := tally{}
	for seed := range testworld.Rounds(int(testenv.Count(2000, 5000))) {
		d := newDraft(t, seed)
		segments := make([]cert.Segment, 1+d.IntN(3))
		for i := range segments {
			s, first := &segments[i], len(d.path)-1
			s.From, s.To, s.Rank = i, []int{i + 1}, -i
			s.Entry = cert.Footing{Rect: physics.FixedRect(d.around(d.run.X, d.run.Y, 40)).Grown(d.Among(px, 40*px)).Pixels(), VX: d.run.World.Body.PixelsPerSecond(d.run.VX)}
			s.Phases = d.phases()
			// The segment claims as little as it can.
			s.Exit.Rect, s.Ticks = everywhere.Pixels(), math.MaxInt
			s.Exit.VX = d.run.World.Body.PixelsPerSecond(d.run.VX)
			if d.OneIn(2) {
				for _, shape := range d.furnish(d.path[first:]) {
					s.Takes = append(s.Takes, d.level.Shapes[shape].ID)
				}
			}
		}
		segments[len(segments)-1].To = nil
		d.addGoal()
		c, o := d.start(t)
		route, err := check.Route(c, segments)
		if err != nil {
			continue
		}
		o.ticks = route.Ticks
		runs := []*replay.Run{replay.New(o.w)}
		if !o.w.Start.Grounded() {
			runs = o.play(runs, cert.Phase{Until: cert.Rest})
		}
		for _, s := range segments {
			for _, phase := range s.Phases {
				runs = o.play(runs, phase)
			}
		}
		for _, r := range runs {
			o.fail(r, "ends without winning")
		}
		if o.fault != nil {
			t.Fatalf("seed %d: %v\nslack %d, margin %d\n%+v\n%+v", seed, o.fault, d.slack, d.margin, segments, d.player)
		}
		accepted[[...]string{"one", "two", "three"}[len(segments)-1]]++
		accepted["required"] += min(len(o.w.Required), 1)
	}
	t.Log(accepted)
	if err := accepted.short(int(testenv.Count(2, 5)), "one", "two", "three", "required"); err != nil {
		t.Error(err)
	}
}

func TestTappingCrossesAnAcceptedApproach(t *testing.T) {
	t.Parallel()
	tapped := 0
	for seed := range testworld.Rounds(int(testenv.Count(1000, 2500))) {
		d := newDraft(t, seed)
		entry := d.around(d.run.X, d.run.Y, 60)
		s := cert.Segment{Entry: cert.Footing{Rect: entry}, Approach: level.Rect{X0: entry.X0 - d.Between(0, 150), Y0: entry.Y0 - 60, X1: entry.X1 + d.Between(0, 150), Y1: entry.Y1 + 60}}
		d.furnish([]physics.State{{X: d.run.X + d.Among(-80*px, 80*px), Y: d.run.Y}})
		c, o := d.start(t)
		doorway, err := c.DoorwayOf(&s)
		if err == nil {
			err = c.CheckApproach(&s, &doorway, nil)
		}
		spans := doorway.Spans
		if err != nil {
			continue
		}
		for _, span := range spans {
			r, x, goal := replay.New(o.w), d.Among(span.X0, span.X1), physics.FixedRect(entry)
			r.State = physics.State{X: x, Y: o.w.Pieces[span.Piece].Height(x), Mode: o.w.Body.Standing(span.Piece, 0)}
			in := physics.Right
			if x > goal.X1 {
				in = physics.Left
			}
			for o.fault == nil && !goal.Holds(r.X, r.Y) {
				before := r.X
				for range 1 + d.Among(0, int64(d.slack)) {
					o.tick(r, in)
				}
				for o.tick(r, 0); r.VX != 0 && o.fault == nil; {
					o.tick(r, 0)
				}
				if tapped++; r.X == before || r.Contacts&^physics.HitWall != 0 || !r.Grounded() || x < goal.X0 && r.X > goal.X1 || x > goal.X1 && r.X < goal.X0 {
					o.fail(r, "is stuck, falls or overshoots")
				}
			}
		}
		if o.fault != nil {
			t.Fatalf("seed %d: %v\nslack %d\n%+v\n%+v", seed, o.fault, d.slack, s, d.player)
		}
	}
	if tapped < 5000 {
		t.Errorf("only %d taps were tried", tapped)
	}
}
