package picture

import (
	"math"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func standing(x float64) cert.Footing { return cert.Footing{Rect: box(x, 100, x+4, 100)} }

// adventure has one of everything that moves or acts. Its segments take boots and a key,
// jump a gap that needs the boots, ride a ferry and jump a guard.
func adventure() *cert.File {
	f := emptyFile(3200, 500)
	l := &f.Level
	l.TimeLimit, l.Health, l.Fatigue = 60, &level.Health{Points: 3, Immunity: 1}, &level.Fatigue{Every: 30, Loses: 10, Steps: 2}
	for _, ground := range [...][2]float64{{0, 500}, {790, 1100}, {1600, 3200}} {
		add(f, level.Solid, "ground", box(ground[0], 0, ground[1], 100).Points())
	}
	named := func(id string, kind level.Kind, r rect) *level.Shape {
		s := add(f, kind, id, r.Points())
		s.ID = id
		return s
	}
	shuttle := func(period, x, y float64) *level.Motion {
		return &level.Motion{Period: period, Path: []level.Waypoint{{}, {T: period / 2, X: x, Y: y}}}
	}
	named("boots", level.Item, box(160, 104, 180, 124)).Effect = &level.Effect{JumpSpeed: 150}
	named("key", level.Item, box(260, 104, 280, 124))
	named("door", level.Door, box(900, 100, 916, 400)).Key = "key"
	named("ferry", level.OneWay, box(1150, 90, 1300, 100)).Motion = shuttle(6, 250, 0)
	named("guard", level.Hazard, box(1988, 100, 2012, 128)).Roams = &level.Roaming{Left: 150, Right: 150, Speed: 40}
	named("pursuer", level.Hazard, box(-20, 0, 12, 500)).Roams = &level.Roaming{Right: 3200, Speed: 60, Waits: 3}
	named("updraft", level.Zone, box(2400, 100, 2560, 400)).Effect = &level.Effect{GravityScale: 0.5}
	named("thorns", level.Hazard, box(2600, 100, 2660, 112)).Damage = 1
	named("pack", level.Item, box(2720, 104, 2740, 124)).Heals = 2
	named("tonic", level.Item, box(2780, 104, 2800, 124)).Restores = true
	named("saw", level.Hazard, box(2860, 104, 2890, 134)).Motion = shuttle(2.5, 0, 120)
	named("lift", level.Solid, box(2950, 140, 3020, 156)).Motion = shuttle(4, 60, 80)
	l.Goals = []rect{box(3140, 100, 3190, 190)}
	jump := cert.Phase{Hold: "RJ", Until: cert.Grounded}
	f.Certificate = &cert.Certificate{
		Verdict: cert.Proven, Model: cert.Model, Slack: 4, Margin: 1, Par: 2431, Health: 2, Gates: []cert.Gate{{Needs: "boots", Node: 1}},
		Segments: []cert.Segment{
			{Kind: cert.Move, Entry: standing(48), Takes: []string{"boots", "key"}, Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: 340}}},
			{Kind: cert.Avoid, Name: "gap", From: 1, Entry: standing(360), Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: 470}, jump, {Hold: "R", Until: cert.XAtLeast, At: 930}}},
			{Kind: cert.Avoid, Name: "ferry", From: 2, Entry: standing(940), Phases: []cert.Phase{
				{Until: cert.Clock, At: 300, Period: 360, Width: 4}, jump, {Until: cert.Clock, At: 160, Period: 360, Width: 4}, jump,
			}},
			{Kind: cert.Avoid, Name: "guard", From: 3, Entry: standing(1700), Phases: []cert.Phase{{Hold: "R", Until: cert.DistanceAtMost, At: 130, Of: "guard"}, jump}},
		},
	}
	return f
}

func TestMechanicsAreNamedWithTheirFigures(t *testing.T) {
	d := drawSVG(t, adventure(), Options{})
	for _, text := range []string{
		"time limit 60 s · par 40.6 s · health 3, never under 2 · jump −10 every 30 s, up to 2 times",
		"jump +150", "key A", "door A", "needs jump +150", "every 6 s", "up to 40 px/s", "pursuer, up to 60 px/s, after 3 s", "gravity ×0.5", "health −1", "health +2",
		"power-up", "key", "door", "zone", "guard", "guard's range", "pursuer", "hazard that hurts", "health pack", "restores the jump", "saw", "moving block",
		"ride", "waits for the clock", "reacts to a guard",
	} {
		if !d.says(text) {
			t.Errorf("the picture does not say %q", text)
		}
	}
}

func TestDoorsHaveTheColoursOfTheirKeys(t *testing.T) {
	f := emptyFile(800, 300)
	add(f, level.Solid, "ground", box(0, 0, 800, 100).Points())
	for i, key := range []string{"shape-5", "shape-4", "lost"} {
		add(f, level.Door, "", box(400+100*float64(i), 100, 440+100*float64(i), 200).Points()).Key = key
	}
	add(f, level.Target, "", box(100, 100, 140, 130).Points())
	add(f, level.Target, "", box(200, 100, 240, 130).Points())
	b := drawPNG(t, f, Options{})
	first, second := b.probe(pt(120, 120)), b.probe(pt(220, 120))
	if first == second || b.probe(pt(405, 110)) != second || b.probe(pt(505, 110)) != first || b.probe(pt(605, 110)) != slate {
		t.Errorf("the switches are %v and %v, and the doors %v, %v and %v", first, second, b.probe(pt(405, 110)), b.probe(pt(505, 110)), b.probe(pt(605, 110)))
	}
}

func TestWitnessKeepsItsPowerUpsAndKeys(t *testing.T) {
	f := adventure()
	p := replayProof(f)
	if len(p.legs[1].flights) != 1 {
		t.Fatal("the jump with the boots, and the walk through the door, are not drawn")
	}
	head := bounds(p.legs[1].flights[0][0]).Y1 + f.Player.Height
	if before, after := p.envelope[0][0].Y, p.envelope[1][0].Y; math.Abs(after-head) > 0.01 || before > after-50 {
		t.Errorf("the envelope goes from %g to %g, and a jump with the boots reaches %g", before, after, head)
	}
	for _, takes := range []string{"boots", "key"} {
		f.Certificate.Segments[0].Takes = []string{takes}
		if replayProof(f).legs[1].flights != nil {
			t.Errorf("the gap and the door are passed with only the %s", takes)
		}
	}
}

func TestRideLiesBetweenTwoFlights(t *testing.T) {
	f := adventure()
	f.Level.TimeLimit = 1 // a segment's own clock is not the level's
	p := replayProof(f)
	l := p.legs[2]
	if len(l.flights) != 2 || len(l.rides) != 1 || len(l.cues) != 2 || len(l.partings) != 1 {
		t.Fatalf("%d flights, %d rides, %d waits and %d places of the platform", len(l.flights), len(l.rides), len(l.cues), len(l.partings))
	}
	ride, ferry := l.rides[0], outlineAt(&f.Level.Shapes[6], p.offsets)
	if p.offsets["ferry"].X == 0 || !holds(bounds(ferry), ride[0]) || !holds(bounds(l.partings[0]), ride[len(ride)-1]) || ride[len(ride)-1].X < ride[0].X+200 {
		t.Errorf("the ride goes from %v on %v to %v on %v", ride[0], ferry, ride[len(ride)-1], l.partings[0])
	}
}

func TestMovingHazardIsDrawnWhereTheWitnessPassesIt(t *testing.T) {
	f := adventure()
	f.Certificate.Segments = []cert.Segment{{Kind: cert.Avoid, Entry: standing(2815), Phases: []cert.Phase{
		{Until: cert.Clock, At: 63, Period: 150, Width: 4}, {Hold: "R", Until: cert.XAtLeast, At: 2930},
	}}}
	// The saw begins on the ground, and is at the top of its path on tick 75.
	b := drawPNG(t, f, Options{})
	if top, ground := b.probe(pt(2867, 239)), b.probe(pt(2867, 119)); top != vermilion || ground == vermilion {
		t.Errorf("the top of the saw's path is %v, and the bottom %v", top, ground)
	}
}

func TestReactionSpansTheGuardsRange(t *testing.T) {
	arcs := replayProof(adventure()).legs[3].flights[0]
	if first, last := arcs[0][0].X, arcs[len(arcs)-1][0].X; first > 1850-130+5 || last < 2150-130 {
		t.Errorf("the runs take off from x %g to %g", first, last)
	}
}
