package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func inGodot(t *testing.T, scenes []*scene) [][]testworld.Frame {
	t.Helper()
	var played []testworld.Scene
	for _, s := range scenes {
		played = append(played, s.Scene)
	}
	return testworld.InGodot(t, played)
}

func accelerating(s *scene) {
	p := &s.Player
	p.Acceleration, p.Braking, p.AirAcceleration, p.AirBraking, p.JumpCut, p.CoyoteTicks = 1200, 2400, 600, 300, 0.4, 6
}

func TestStepMatchesGodot(t *testing.T) {
	t.Parallel()
	ledge := []float64{201, 100, 201, 20, 1000, 20}
	const (
		// Godot keeps a skin of 0.08 px between the body and what it touches.
		skin = 0.1
		// On the tick that passes a crest it carries on up the slope's line, and comes down on the next.
		crest = 1.1
		// Its floor snap makes it up to 0.8% faster downhill, here over 300 px.
		downhill = 2.4
	)
	cases := []struct {
		name  string
		scene *scene
		// meets is what the run must come into contact with.
		meets physics.Contact
		// On every tick the two agree to within dx and dy pixels, and on whether the body stands.
		dx, dy float64
	}{
		{"flat jump", newScene("R*5 RJ*60 -*3"), physics.Landed, skin, skin},
		{"head bump", newScene("R*5 RJ*50").with(level.Solid, 0, 180, 600, 220), physics.HitCeiling, skin, skin},
		{"stomp", newScene("RJ*110").with(level.Target, 300, 100, 350, 124).edit(func(s *scene) { s.Player.BounceSpeed = 300 }), physics.Landed, skin, skin},
		{"ledge", newScene("R*60", ledge...), physics.WalkedOff, skin, skin},
		{"up 15 and over the crest", newScene("R*110", slope(15)...), 0, skin, crest},
		{"up 30 and over the crest", newScene("R*120", slope(30)...), 0, skin, crest},
		{"up 45 and over the crest", newScene("R*160", slope(45)...), 0, skin, crest},
		{"down 15", newScene("R*100", slope(-15)...).lift(), 0, downhill, downhill},
		{"down 30", newScene("R*100", slope(-30)...).lift(), 0, downhill, downhill},
		{"down 45", newScene("R*100", slope(-45)...).lift(), 0, downhill, downhill},
		{"over a peak", newScene("R*100", 200, 100, 300, 150, 400, 100, 1000, 100), 0, 0.5, crest},
		{"up and down a slope with acceleration", newScene("R*60 -*15 L*50", slope(30)...).edit(accelerating), 0, 1.1, crest},
		{"wall slide onto a ledge", newScene("R*20 RJ*55", 150, 100, 150, 160, 1000, 160), physics.HitWall | physics.Landed, skin, skin},
		{"wall slide with acceleration", newScene("R*20 RJ*55", 150, 100, 150, 161, 1000, 161).edit(accelerating), physics.HitWall | physics.Landed, skin, skin},
		// Crossing the skin takes a slow body half a tick, in which it clears this corner. So it is a tick ahead.
		{"wall slide that just clears", newScene("R*20 RJ*55", 150, 100, 150, 160, 1000, 160).edit(accelerating), physics.HitWall | physics.Landed, 5, skin},
		{"off the top of a ramp", newScene("R*70", 200, 100, 261, 135, 261, 100, 1000, 100), physics.WalkedOff, skin, crest},
		{"one-way platform", newScene("J*45 R*50").with(level.OneWay, 60, 150, 161, 158), physics.Landed | physics.WalkedOff, skin, skin},
		{"acceleration and jump cut", newScene("R*10 RJ*6 R*10 L*20 -*20").edit(accelerating), physics.Landed, skin, skin},
		{"last tick of coyote time", newScene("R*35 RJ*70", ledge...).edit(accelerating), physics.WalkedOff, skin, skin},
		{"just after coyote time", newScene("R*36 RJ*70", ledge...).edit(accelerating), physics.WalkedOff, skin, skin},
	}
	var scenes []*scene
	for _, c := range cases {
		scenes = append(scenes, c.scene)
	}
	for i, engine := range inGodot(t, scenes) {
		c, model := cases[i], cases[i].scene.play(t)
		var dx, dy float64
		var met physics.Contact
		disagree := 0
		for tick, f := range model {
			dx, dy, met = max(dx, math.Abs(engine[tick].X-f.X)), max(dy, math.Abs(engine[tick].Y-f.Y)), met|f.contact
			if f.Grounded != engine[tick].Grounded {
				disagree++
			}
		}
		t.Logf("%s: x differs by %.3f px, y by %.3f px, and standing on %d ticks", c.name, dx, dy, disagree)
		if dx > c.dx || dy > c.dy || disagree > 0 || met&c.meets != c.meets || met&physics.Glanced != 0 {
			t.Errorf("%s: want them within %g and %g px, with the contacts %05b, not %05b", c.name, c.dx, c.dy, c.meets, met)
		}
		if c.scene.Player.BounceSpeed > 0 {
			bounce := slices.IndexFunc(model, func(f frame) bool { return f.state.VY == 5*px })
			if late := slices.IndexFunc(engine, func(f testworld.Frame) bool { return f.Signalled }) - bounce; bounce < 0 || late != 2 {
				t.Errorf("%s: the bounce is on tick %d, and Area2D signals %d ticks later, not 2", c.name, bounce, late)
			}
		}
	}
}

// Step lands without sliding. The checker widens a landing by the slide of the whole tick's move.
func TestGodotSlidesNoFurtherThanTheCheckerAllows(t *testing.T) {
	t.Parallel()
	var scenes []*scene
	angles := []float64{15, 30, 45, -15, -30, -45}
	const tries = 16
	for _, degrees := range angles {
		for i := range tries {
			// The start sets how much of the last tick is left at the landing.
			s := newScene([...]string{"RJ*90", "RJ*25 J*65"}[i%2], slope(degrees)...).lift()
			s.Level.Start.X += 1.3 * float64(i)
			scenes = append(scenes, s)
		}
	}
	engine := inGodot(t, scenes)
	for a, degrees := range angles {
		var left, right, beyond float64
		for i := a * tries; i < (a+1)*tries; i++ {
			s := scenes[i]
			model, w := s.play(t), testworld.Build(t, s.Level, &s.Player)
			tick := slices.IndexFunc(model, func(f frame) bool { return f.contact != 0 })
			if model[tick].contact != physics.Landed {
				t.Fatalf("%g degrees: the first contact is %05b", degrees, model[tick].contact)
			}
			m := w.MoveBox(nil, new(model[tick-1].state.Box()), physics.ParseButtons(s.Inputs[tick]))[0]
			slope := float64(m.Struck) / physics.Fine
			allowed := (slope*physics.Pixels(m.Impact.Y) - slope*slope*physics.Pixels(m.Impact.X)) / (1 + slope*slope)
			slide := engine[i][tick].X - model[tick].X
			left, right = min(left, slide), max(right, slide)
			beyond = max(beyond, slide-max(allowed, 0), min(allowed, 0)-slide)
		}
		t.Logf("%g degrees: slides from %.2f to %.2f px, at most %.3f px past the formula", degrees, left, right, beyond)
		if beyond > 0.1 || right-left < 0.5 {
			t.Errorf("%g degrees: want some slide, and at most 0.1 px past the formula", degrees)
		}
	}
}
