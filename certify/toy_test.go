package certify_test

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// toyCycle is the period, in ticks, of all that moves in a toy.
const toyCycle = 16

// A toy is a level so small, for a player whose numbers are so round, that its states can be counted.
// The player runs 4 px a tick, rises 20 px and jumps 44 px. The ground is at 48.
type toy struct {
	course
	random testworld.Source
	// x is where the ground has been laid to.
	x float64
}

func (t *toy) of(choices ...float64) float64 { return testworld.Pick(t.random, choices...) }

// floor lays ground at a height, or leaves a pit for 0. It returns where that begins.
func (t *toy) floor(width, height float64) float64 {
	if t.x += width; height > 0 {
		t.add("", level.Solid, t.x-width, 0, t.x, height)
	}
	return t.x - width
}

// prize adds a thing over new ground: in the way, a jump up, or out of reach.
func (t *toy) prize(kind level.Kind) *level.Shape {
	x, y := t.floor(24, 48), t.of(48, 48, 68, 68, 100)
	return t.add("", kind, x+8, y, x+16, y+8)
}

func (t *toy) shuttle(x, y float64) *level.Motion {
	m := shuttle(toyCycle/20.0, x, y)
	m.Phase = t.of(0, 0.2, 0.4)
	return m
}

// toyParts each add a challenge, with numbers on both sides of what can be done.
var toyParts = []struct {
	name string
	add  func(*toy)
}{
	{"boots", func(t *toy) {
		t.prize(level.Item).Effect = &level.Effect{JumpSpeed: t.of(40, 80, 80, -80)}
		t.floor(8, t.of(64, 76, 76, 84))
	}},
	{"wings", func(t *toy) {
		t.prize(level.Item).Effect = testworld.Pick(t.random, &level.Effect{AirJumps: 1}, &level.Effect{RunSpeed: 80})
		t.floor(t.of(56, 64, 96), 0)
	}},
	{"zone", func(t *toy) {
		x := t.floor(24, 48)
		t.add("", level.Zone, x, 48, x+24, t.of(52, 100)).Effect = testworld.Pick(t.random, &level.Effect{GravityScale: 0.5}, &level.Effect{JumpSpeed: 80}, &level.Effect{GravityScale: 2})
		t.floor(8, t.of(64, 76, 76, 100))
	}},
	{"door", func(t *toy) {
		key := t.prize(level.Item).ID
		x := t.floor(16, 48)
		t.add("", level.Door, x+8, 48, x+16, t.of(64, 160, 160)).Key = key
	}},
	{"trapdoor", func(t *toy) {
		key := t.prize(testworld.Pick(t.random, level.Item, level.Target)).ID
		x := t.floor(t.of(24, 56), t.of(0, 8, 8))
		t.add("", level.Door, x, 40, t.x, 48).Key = key
	}},
	{"ferry", func(t *toy) {
		x := t.floor(t.of(56, 64, 120), 0)
		t.add("", testworld.Pick(t.random, level.OneWay, level.Solid), x+12, 44, x+28, 48).Motion = t.shuttle(16, 0)
	}},
	{"lift", func(t *toy) {
		x := t.floor(32, 48)
		t.add("", level.OneWay, x+12, 48, x+32, 52).Motion = t.shuttle(0, 16)
		t.floor(8, t.of(76, 84, 120))
	}},
	{"crusher", func(t *toy) {
		x := t.floor(40, 48)
		t.add("", level.Hazard, x+16, 48, x+t.of(20, 24, 40), 160).Motion = t.shuttle(0, t.of(16, 48, 64))
	}},
	{"patrol", func(t *toy) {
		x := t.floor(48, 48)
		enemy := t.add("", level.Target, x+12, 48, x+28, 56)
		enemy.Motion, enemy.Harmful, enemy.Required, t.Player.BounceSpeed = t.shuttle(16, 0), true, t.random.OneIn(2), t.of(0, 200)
	}},
	{"guard", func(t *toy) {
		x, reach := t.floor(72, 48), t.of(4, 16, 24)
		t.add("", level.Hazard, x+36, 48, x+40, 52).Roams = &level.Roaming{Left: reach, Right: reach, Speed: t.of(10, 20, 20, 160)}
	}},
	{"pursuer", func(t *toy) {
		t.floor(24, t.of(0, 48, 64))
		t.add("", level.Hazard, -16, 0, -8, 160).Roams = &level.Roaming{Right: 160, Speed: t.of(40, 80, 160), Waits: t.of(0, 0.4)}
	}},
	{"fire", func(t *toy) {
		t.Level.Health = &level.Health{Points: 2 + t.random.IntN(3), Immunity: t.of(0.1, 0.3, 0.4)}
		for range 2 {
			x := t.floor(16, 48)
			t.add("", level.Hazard, x, 48, x+t.of(4, 12), 160).Damage = 1
			t.prize(level.Item).Heals = 1
		}
	}},
	{"fatigue", func(t *toy) {
		t.Level.Fatigue = &level.Fatigue{Every: t.of(0.2, 0.6), Loses: 40, Steps: 1 + t.random.IntN(2)}
		t.prize(level.Item).Restores = true
		t.floor(8, t.of(56, 64, 72))
	}},
	{"time limit", func(t *toy) {
		t.floor(24, t.of(0, 48, 64))
		t.Level.TimeLimit = t.of(0.4, 0.8, 1.2, 2)
	}},
	{"dip", func(t *toy) { t.floor(t.of(24, 56), t.of(8, 32)) }},
}

// toyLevel returns a level with one part, and often with one of the first five, which change the player or the ground.
func toyLevel(seed int) (*cert.File, string) {
	t := &toy{course: *newCourse(0, 16), random: testworld.Seeded(seed)}
	p := &t.Player
	p.TickRate, p.Width, p.Height, p.Gravity, p.RunSpeed, p.JumpSpeed, p.MaxFallSpeed = 20, 8, 12, 800, 80, 160, 240
	t.Level.Height, t.Level.Start, t.Level.Shapes = 160, level.Point{X: 8, Y: 48}, nil
	t.floor(16, 48)
	part := toyParts[seed%len(toyParts)]
	name := fmt.Sprintf("%d %s", seed, part.name)
	if part.add(t); seed >= 2*len(toyParts) && t.random.OneIn(2) {
		t.floor(8, 48)
		other := toyParts[t.random.IntN(5)]
		other.add(t)
		name += " and " + other.name
	}
	t.floor(24, 48)
	t.Level.Width, t.Level.Goals = t.x, []level.Rect{{X0: t.x - 8, Y0: 48, X1: t.x, Y1: 160}}
	return &t.File, name
}
