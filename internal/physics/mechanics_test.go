package physics_test

import (
	"math"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// The figures here are worked out from docs/mechanics.md. The player is 24 by 32 px, starts at
// (100, 100), runs 5 px a tick, leaves the ground at 400 px/s, and is pulled by 980 px/s².
const (
	tick = 1.0 / 60
	pull = 980 * tick * tick
)

// that changes the shape that was added last.
func (s *scene) that(change func(*level.Shape)) *scene {
	change(&s.Level.Shapes[len(s.Level.Shapes)-1])
	return s
}

// item adds one that a runner first touches when its feet are 12 px short of x.
func (s *scene) item(x float64, change func(*level.Shape)) *scene {
	return s.with(level.Item, x, 100, x+1, 110).that(change)
}

func (s *scene) powerUp(x float64, e level.Effect) *scene {
	return s.item(x, func(i *level.Shape) { i.Effect = &e })
}

func (s *scene) zone(x0, y0, x1, y1 float64, e level.Effect) *scene {
	return s.with(level.Zone, x0, y0, x1, y1).that(func(z *level.Shape) { z.Effect = &e })
}

// door adds one whose key is the shape that was added last.
func (s *scene) door(x0, y0, x1, y1 float64) *scene {
	key := s.Level.Shapes[len(s.Level.Shapes)-1].ID
	return s.with(level.Door, x0, y0, x1, y1).that(func(d *level.Shape) { d.Key = key })
}

// goes gives the last shape a path through waypoints that are listed as t, x and y, after one at home.
func (s *scene) goes(period float64, txy ...float64) *scene {
	m := &level.Motion{Period: period, Path: []level.Waypoint{{}}}
	for ; len(txy) > 0; txy = txy[3:] {
		m.Path = append(m.Path, level.Waypoint{T: txy[0], X: txy[1], Y: txy[2]})
	}
	return s.that(func(shape *level.Shape) { shape.Motion = m })
}

// aboard starts the player on a platform at y 200, which it boards on the first tick.
func (s *scene) aboard(kind level.Kind) *scene {
	s.Level.Start.Y = 200
	return s.with(kind, 50, 190, 150, 200)
}

func (s *scene) roamer(x, will float64, r level.Roaming) *scene {
	s.will = will
	return s.with(level.Hazard, x, 100, x+10, 120).that(func(h *level.Shape) { h.Roams = &r })
}

// thorns adds a hazard that can be survived, in a level with 5 points of health and 30 ticks of immunity.
func (s *scene) thorns(x0, x1 float64, damage int) *scene {
	s.Level.Health = &level.Health{Points: 5, Immunity: 0.5}
	return s.with(level.Hazard, x0, 100, x1, 110).that(func(h *level.Shape) { h.Damage = damage })
}

func tiring(s *scene)  { s.Level.Fatigue = &level.Fatigue{Every: 1, Loses: 60, Steps: 2} }
func key(*level.Shape) {}

func endsAs(outcome physics.Outcome) func([]frame) float64 {
	return func(f []frame) float64 {
		if f[len(f)-1].outcome != outcome {
			return 0
		}
		return float64(len(f))
	}
}

func wounds(f []frame) float64 { return float64(f[len(f)-1].progress.Wounds) }
func foeAt(f []frame) float64  { return physics.Pixels(f[len(f)-1].progress.Foes[0]) }
func riding(f []frame) float64 { return float64(f[len(f)-1].state.Riding) }

type rule struct {
	name    string
	scene   *scene
	measure func([]frame) float64
	want    float64
}

func checkRules(t *testing.T, rules []rule) {
	t.Helper()
	t.Parallel()
	for _, r := range rules {
		if got := r.measure(r.scene.play(t)); math.Abs(got-r.want) > 0.002 {
			t.Errorf("%s: got %.4f, want %.4f", r.name, got, r.want)
		}
	}
}

func TestPowerUpsAndZones(t *testing.T) {
	faster, higher := level.Effect{RunSpeed: 60}, level.Effect{JumpSpeed: 200}
	checkRules(t, []rule{
		{"not on the tick of its taking", newScene("R*2").powerUp(120, faster), lastMove, 5},
		{"from the tick after", newScene("R*3").powerUp(120, faster), lastMove, 6},
		{"for the rest of the level", newScene("R*100").powerUp(120, faster), endX, 110 + 98*6},
		{"speeds add up", newScene("- R").powerUp(100, faster).powerUp(100, level.Effect{RunSpeed: -180}), lastMove, 3},
		{"a higher jump", newScene("- J").powerUp(100, higher), lastRise, 10},
		{"a jump cannot go downward", newScene("- J").powerUp(100, level.Effect{JumpSpeed: -900}), lastRise, 0},
		{"in the order of the shapes", newScene("- J").powerUp(101, level.Effect{JumpSpeed: -900}).powerUp(100, higher), lastRise, 200 * tick},
		{"gravity scales multiply", newScene("- J*2").powerUp(100, level.Effect{GravityScale: 0.5}).powerUp(100, level.Effect{GravityScale: 3}), lastRise, 400*tick - 1.5*pull},
		{"a fall is scaled too", newScene("-*2").powerUp(100, level.Effect{GravityScale: 2}).edit(func(s *scene) { s.Level.Start.Y, s.Player.FallGravity = 109, 3600 }), lastRise, -3},
		{"an air jump can be used at once", newScene("J - J").powerUp(100, level.Effect{AirJumps: 1}), lastRise, 400 * tick},
		{"but only once", newScene("J - J - J").powerUp(100, level.Effect{AirJumps: 1}), lastRise, 400*tick - 2*pull},
		{"an air jump is taken away", newScene("J - J").powerUp(100, level.Effect{AirJumps: -1}).edit(func(s *scene) { s.Player.AirJumps = 1 }), lastRise, 400*tick - 2*pull},

		{"a zone does not act on the tick that enters it", newScene("R*2").zone(110, 100, 122, 200, faster), lastMove, 5},
		{"its edges are included", newScene("R*6").zone(110, 100, 122, 200, faster), endX, 110 + 3*6 + 5},
		{"only the feet count", newScene("R*6").zone(0, 101, 500, 200, faster), endX, 130},
		{"the one that begins furthest left acts", newScene("R*2").zone(50, 0, 500, 200, faster).zone(40, 0, 500, 200, level.Effect{RunSpeed: -60}), lastMove, 4},
		{"a zone adds to a power-up", newScene("R*2").zone(0, 0, 500, 200, faster).powerUp(100, faster), lastMove, 7},
		{"its air jump stays in it", newScene("J*10 - J").zone(0, 0, 500, 120, level.Effect{AirJumps: 1}), lastRise, 400*tick - 11*pull},
		{"fatigue comes before the zone", newScene("-*60 J").edit(tiring).powerUp(100, level.Effect{JumpSpeed: -380}).zone(0, 0, 500, 200, higher), lastRise, 200 * tick},
	})
}

func TestDoors(t *testing.T) {
	trapdoor := func(script string) *scene {
		return newScene(script).edit(func(s *scene) { s.Level.Start.Y = 200 }).with(level.Item, 120, 200, 121, 210).door(0, 190, 500, 200)
	}
	checkRules(t, []rule{
		{"shut without its key", newScene("R*30").item(20, key).door(200, 100, 210, 200), endX, 188},
		{"shut with no such key", newScene("R*30").with(level.Door, 200, 100, 210, 200), endX, 188},
		{"open with it", newScene("R*30").item(120, key).door(200, 100, 210, 200), endX, 250},
		{"another key does not open it", newScene("R*50").item(20, key).door(300, 100, 310, 200).item(120, key).door(200, 100, 210, 200), endX, 288},
		{"solid during the tick of the taking", newScene("R*3").item(123, key).door(124, 100, 130, 200), endX, 112},
		{"and gone on the next", newScene("R*4").item(123, key).door(124, 100, 130, 200), endX, 117},
		{"a target is a key when it is landed on", newScene("RJ*80").with(level.Target, 300, 100, 350, 124).door(400, 100, 410, 300), endX, 500},
		{"and not when it is run through", newScene("R*80").with(level.Target, 300, 100, 350, 124).door(400, 100, 410, 300), endX, 388},
		{"a door carries until it opens", trapdoor("R*2"), endY, 100},
		{"and then drops the body", trapdoor("R*3"), endY, 100 - pull},
	})
}

func TestMovingPlatforms(t *testing.T) {
	// The paths keep still for 6 ticks, and then move 2 px a tick for 60.
	ferry := func(script string, kind level.Kind, dx, dy float64) *scene {
		return newScene(script).aboard(kind).goes(3, 0.1, 0, 0, 1.1, 120*dx, 120*dy)
	}
	rising := func(script string, top float64) *scene {
		return newScene(script).with(level.OneWay, 50, top-10, 150, top).goes(2, 1, 0, 60)
	}
	checkRules(t, []rule{
		{"a rider is carried across", ferry("-*16", level.OneWay, 1, 0), endX, 120},
		{"up", ferry("-*16", level.Solid, 0, 1), endY, 120},
		{"down", ferry("-*16", level.Solid, 0, -1), endY, 80},
		{"and back to the first waypoint", ferry("-*123", level.OneWay, 1, 0), endX, 160},
		{"for ever", ferry("-*196", level.OneWay, 1, 0), endX, 120},
		{"from its phase", ferry("-*11", level.OneWay, 1, 0).that(func(p *level.Shape) { p.Motion.Phase = 0.1 }), endX, 120},
		{"through a leap", newScene("-*6").aboard(level.OneWay).goes(1, 0.1, 0, 0, 0.1, 300, 50), endX, 400},
		{"it runs as on level ground", ferry("-*10 R", level.OneWay, 1, -1), lastMove, 7},
		{"with the grip of the ground", ferry("- R*3", level.OneWay, 1, 0).edit(accelerating), lastMove, 1},
		{"a jump gets none of the speed across", ferry("-*10 J*2", level.OneWay, 1, 1), lastMove, 0},
		{"nor upward", ferry("-*10 J*2", level.OneWay, 1, 1), lastRise, 400*tick - pull},
		{"a rider stays on until the whole box has left", newScene("R*12").aboard(level.Solid).goes(1), riding, 1},
		{"and no longer", newScene("R*13").aboard(level.Solid).goes(1), riding, 0},
		{"a wall stops the rider", ferry("-*26", level.OneWay, 1, 0).with(level.Solid, 130, 205, 140, 300), endX, 118},
		{"a floor takes the rider off", ferry("-*66", level.OneWay, 0, -1), endY, 0},
		{"a ceiling stops the rider", ferry("-*12", level.OneWay, 0, 1).with(level.Solid, 0, 243, 500, 300), endY, 111},
		{"who then falls through", ferry("-*12", level.OneWay, 0, 1).with(level.Solid, 0, 243, 500, 300), riding, 0},
		{"a platform lifts the body off the ground", rising("-*30", 90), endY, 20},
		{"but not one that began under its top", rising("-*30", 101), endY, 0},
		{"the highest is boarded", rising("-", 99.75).with(level.OneWay, 60, 90, 150, 99.5).goes(2, 1, 0, 60), endY, 0.75},
		{"one that is flush with the ground does not drag", newScene("-*30").with(level.Solid, 50, 90, 150, 100).goes(2, 1, 60, 0), endX, 100},
		{"it is jumped through and landed on", newScene("J*60").with(level.OneWay, 50, 150, 150, 160).goes(1), endY, 60},
		{"a solid lets the body through its side", newScene("R*40").with(level.Solid, 200, 100, 220, 200).goes(1), endX, 300},
		{"and says so", newScene("R*40").with(level.Solid, 200, 100, 220, 200).goes(1), tickOf(physics.Shoved), 18},
		{"a one-way platform does not", newScene("R*40").with(level.OneWay, 200, 100, 220, 200).goes(1), tickOf(physics.Shoved), 0},
		{"a zone acts where the ride has put the feet", newScene("-*5 R").aboard(level.OneWay).goes(1, 0.1, 0, 0, 0.1, 300, 0).zone(390, 0, 410, 300, level.Effect{RunSpeed: 60}), lastMove, 306},
	})
}

func TestMovingDangers(t *testing.T) {
	died, harmful := endsAs(physics.Died), func(s *level.Shape) { s.Harmful = true }
	checkRules(t, []rule{
		{"a hazard comes to the body", newScene("-*60").with(level.Hazard, 133, 100, 140, 110).goes(2, 1, -120, 0), died, 11},
		{"it does not pass through between ticks", newScene("-*60").with(level.Hazard, 200, 100, 201, 110).goes(1, 0.1, 0, 0, 0.1, -190, 0), died, 6},
		{"a body that keeps pace is safe", newScene("R*60").with(level.Hazard, 112, 100, 120, 110).goes(2, 1, 300, 0), died, 0},
		{"a patrolling enemy kills from the side", newScene("-*60").with(level.Target, 133, 100, 140, 110).that(harmful).goes(2, 1, -120, 0), died, 11},
		{"a target that rises into the feet is landed on", newScene("-*7").with(level.Target, 90, 80, 110, 94.5).that(harmful).goes(2, 1, 0, 60).edit(bouncing), lastRise, 300*tick - pull},

		{"an adversary moves as it wills", newScene("-*10").roamer(300, -1, level.Roaming{Left: 50, Speed: 120}), foeAt, -10},
		{"within its speed", newScene("-*10").roamer(300, 9, level.Roaming{Right: 50, Speed: 120}), foeAt, 20},
		{"and its range", newScene("-*40").roamer(300, -9, level.Roaming{Left: 50, Right: 500, Speed: 120}), foeAt, -50},
		{"once it has waited", newScene("-*31").roamer(300, 9, level.Roaming{Right: 50, Speed: 120, Waits: 0.5}), foeAt, 2},
		{"a pursuer catches a body that stands", newScene("-*60").roamer(57, 9, level.Roaming{Right: 900, Speed: 120}), died, 11},
		{"and not one that is as fast", newScene("R*60").roamer(78, 9, level.Roaming{Right: 900, Speed: 300}), died, 0},
	})
}

func TestLimits(t *testing.T) {
	died, won := endsAs(physics.Died), endsAs(physics.Won)
	race := func(ticks float64) *scene {
		return newScene("R*70").edit(func(s *scene) {
			s.Level.TimeLimit, s.Level.Goals = ticks*tick, []level.Rect{{X0: 400, Y0: 100, X1: 420, Y1: 120}}
		})
	}
	heals := func(points int) func(*level.Shape) { return func(i *level.Shape) { i.Heals = points } }
	checkRules(t, []rule{
		{"a win on the last tick", race(58), won, 58},
		{"death on the first tick past the limit, even at the goal", race(57), died, 58},

		{"a hit", newScene("-").thorns(90, 110, 2), wounds, 2},
		{"no other while immune", newScene("-*30").thorns(90, 110, 2), wounds, 2},
		{"and then the next", newScene("-*31").thorns(90, 110, 2), wounds, 4},
		{"death at 0", newScene("-*200").thorns(90, 110, 1), died, 121},
		{"the greatest damage that is touched", newScene("-").thorns(90, 110, 1).thorns(91, 110, 3).thorns(92, 110, 2), wounds, 3},
		{"immunity is no shield from a deadly hazard", newScene("R*9").thorns(90, 110, 1).with(level.Hazard, 130, 100, 140, 110), died, 4},
		{"an adversary's damage", newScene("-*20").thorns(0, 1, 1).roamer(57, 9, level.Roaming{Right: 900, Speed: 120}).that(func(h *level.Shape) { h.Damage = 3 }), wounds, 3},
		{"healing", newScene("R*20").thorns(90, 110, 3).item(180, heals(2)), wounds, 1},
		{"no further than full", newScene("R*60").thorns(90, 110, 1).item(180, heals(9)).thorns(300, 301, 2), wounds, 2},
		{"a pack comes too late for a deadly hit", newScene("-").thorns(90, 110, 5).item(100, heals(5)), died, 1},

		{"a fresh jump", newScene("-*59 J").edit(tiring), lastRise, 400 * tick},
		{"one step of fatigue", newScene("-*60 J").edit(tiring), lastRise, 340 * tick},
		{"no more than its steps", newScene("-*300 J").edit(tiring), lastRise, 280 * tick},
		{"an air jump tires too", newScene("-*55 J*4 - J").edit(tiring).edit(func(s *scene) { s.Player.AirJumps = 1 }), lastRise, 340 * tick},
		{"a restored jump", newScene("-*300 R*2 -*59 J").edit(tiring).item(120, func(i *level.Shape) { i.Restores = true }), lastRise, 400 * tick},
		{"tires again", newScene("-*300 R*2 -*60 J").edit(tiring).item(120, func(i *level.Shape) { i.Restores = true }), lastRise, 340 * tick},
	})
}

// Whatever carries the body or opens under it, it stays out of the solids, and stands only on what is under its feet.
func TestMechanicsKeepTheBodyInTheOpen(t *testing.T) {
	t.Parallel()
	rode, opened := 0, 0
	for seed := range testworld.Rounds(150) {
		s := testworld.Seeded(seed)
		first, _ := s.WorldWith(t, testworld.Mechanics{Kinds: s.Some(testworld.AllKinds), Cycle: testworld.Pick(s, 12, 240)})
		s.Play(first, 300, func(state physics.State, _ physics.Buttons, p *physics.Progress) {
			w, fault := first.At(p.Stage), ""
			switch {
			case w.Slabs[w.SlabAt(state.X)].LayerAt(state.X, state.Y*physics.Fine) < 0:
				fault = "is inside a solid"
			case state.Grounded() && (state.Riding != 0 || !w.On(physics.Span{Piece: state.Piece, X0: w.Pieces[state.Piece].X0, X1: w.Pieces[state.Piece].X1}).Holds(state.X, state.Y)):
				fault = "is not on its piece"
			case state.Riding != 0:
				rode++
				if z := &w.Platforms[state.Riding-1]; !w.Body.Deck(z, z.Mover.Offset(p.Clock)).Holds(state.X, state.Y) {
					fault = "is not on its platform"
				}
			}
			if fault != "" {
				t.Fatalf("seed %d, clock %d: %+v %s", seed, p.Clock, state, fault)
			}
			if len(w.Pieces) != len(first.Pieces) {
				opened++
			}
		})
	}
	if rode < 1000 || opened < 1000 {
		t.Errorf("only %d ticks on platforms and %d past open doors", rode, opened)
	}
}
