package tally

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A stunt is a run that random play seldom makes. It begins on a floor at (100, 100), with a body of one pixel.
type stunt struct {
	name, script string
	margin       int64
	change       func(*level.Level, *level.Player)
}

var stunts = []stunt{
	{name: "a strong air jump on the first tick", script: "J*6", change: func(l *level.Level, p *level.Player) {
		l.Start.Y = 150
		p.JumpSpeed = 100
		p.AirJumps = 1
		p.AirJumpSpeed = 600
	}},
	{name: "a weak air jump on the first tick", script: "J*2", change: func(l *level.Level, p *level.Player) {
		l.Start.Y = 150
		p.AirJumps = 1
		p.AirJumpSpeed = 200
	}},
	{name: "a glide that begins with the gravity of a rise", script: "RJ R*14", change: func(l *level.Level, p *level.Player) {
		l.Start.X = 199
		p.JumpSpeed = 10
		p.Gravity = 20_000
		p.FallGravity = 20
	}},
	{name: "hops that the margin moves up a slope", script: "J - J - J - J - J", margin: 8 * physics.Pixel, change: func(l *level.Level, p *level.Player) {
		testworld.Add(l, level.Solid, testworld.Path(99.5, 100, 200, 100, 200, 199)...)
		l.Start.Y = 101
		p.RunSpeed = 30
		p.JumpSpeed = 5
	}},
	{name: "a climb out of a fire that the start is in", script: "U*11", change: func(l *level.Level, p *level.Player) {
		testworld.Add(l, level.Ladder, testworld.Box(90, 100, 110, 300)...)
		testworld.Add(l, level.Hazard, testworld.Box(0, 90, 200, 300)...).Damage = 1
		l.Health = &level.Health{Points: 2, Immunity: 11.0 / 60}
		p.JumpSpeed = 0
		p.ClimbSpeed = 300
	}},
}

func (s *stunt) world(t *testing.T) (*physics.World, *level.Player) {
	t.Helper()
	l := level.Level{Width: 400, Height: 300, Edges: level.DefaultEdges(), Start: level.Point{X: 100, Y: 100}}
	testworld.Add(&l, level.Solid, testworld.Box(0, 0, 200, 100)...)
	p := level.DefaultPlayer()
	p.Width = 1
	p.Height = 1
	s.change(&l, &p)
	return testworld.Build(t, &l, &p), &p
}

func TestNoStuntBeatsTheTally(t *testing.T) {
	t.Parallel()
	for _, s := range stunts {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			w, p := s.world(t)
			r := run{State: w.Start, Progress: w.Begin()}
			for _, hold := range testworld.Script(s.script) {
				if !play(w, &r, physics.ParseButtons(hold), s.margin) {
					t.Fatalf("the run ends at %+v", r.State)
				}
				won, _ := wonBy(t, w, p, &r)
				for _, soars := range [...]bool{false, true} {
					if least, _ := ask(t, won, s.margin, Question{Measure: Ticks, Below: r.Clock + 1, Soars: soars}); least > r.Clock {
						t.Errorf("the run gets to %+v in %d ticks, which the tally rules out; soaring is %v", r.State, r.Clock, soars)
					}
				}
				if least, _ := ask(t, won, s.margin, Question{Measure: Damage, Below: r.worst + 1}); least > r.worst {
					t.Errorf("the run gets to %+v with %d damage, which the tally rules out", r.State, r.worst)
				}
			}
		})
	}
}
