package physics_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// The measures of a run. Heights are above the start, and ticks count from 1.
func apex(f []frame) float64 {
	return slices.MaxFunc(f, func(a, b frame) int { return cmp.Compare(a.Y, b.Y) }).Y - 100
}
func endX(f []frame) float64     { return f[len(f)-1].X }
func endY(f []frame) float64     { return f[len(f)-1].Y - 100 }
func lastMove(f []frame) float64 { return endX(f) - endX(f[:len(f)-1]) }
func lastRise(f []frame) float64 { return endY(f) - endY(f[:len(f)-1]) }

func tickOf(contact physics.Contact) func([]frame) float64 {
	return func(f []frame) float64 {
		return float64(1 + slices.IndexFunc(f, func(f frame) bool { return f.contact&contact != 0 }))
	}
}

func along(s *scene)      { s.Player.SlopeSpeed = level.SlopeAlong }
func horizontal(s *scene) { s.Player.SlopeSpeed = level.SlopeHorizontal }
func bouncing(s *scene)   { s.Player.BounceSpeed = 300 }

func TestFigures(t *testing.T) {
	t.Parallel()
	ledge, wall := []float64{201, 100, 201, 20, 1000, 20}, []float64{112, 100, 112, 400, 1000, 400}
	for _, c := range []struct {
		name         string
		scene        *scene
		measure      func([]frame) float64
		want, within float64
	}{
		// Measured in Godot 4.6 and, for gravity on the jump tick, in Box2D 2.4.
		{"apex", newScene("J*60"), apex, 85.05, 0.06},
		{"landing tick", newScene("J*60"), tickOf(physics.Landed), 50, 0},
		{"apex at 30 Hz", newScene("J*60").edit(func(s *scene) { s.Player.TickRate = 30 }), apex, 88.4, 0.05},
		{"apex with gravity on the jump tick", newScene("J*60").edit(func(s *scene) { s.Player.TickRate, s.Player.GravityOnJumpTick = 50, true }), apex, 77.68, 0.01},
		{"supported until the whole box has left", newScene("R*30", ledge...), tickOf(physics.WalkedOff), 23, 0},
		{"no drop on leaving a ledge", newScene("R*23", ledge...), endY, 0, 0},
		{"a drop on the next tick", newScene("R*24", ledge...), endY, -980.0 / 3600, 0.001},
		{"up 15 degrees", newScene("R*40", slope(15)...), lastMove, 4.665, 0.001},
		{"up 30 degrees", newScene("R*40", slope(30)...), lastMove, 3.75, 0.001},
		{"up 45 degrees", newScene("R*40", slope(45)...), lastMove, 2.5, 0.001},
		{"46 degrees blocks", newScene("R*40", slope(46)...), endX, 188, 0.001},
		{"down 45 degrees", newScene("R*40", slope(-45)...).lift(), lastMove, 5, 0},
		{"no faster on the tick of a crest", newScene("R*138", slope(45)...), lastMove, 2.5, 0.001},
		{"along 15 degrees", newScene("R*40", slope(15)...).edit(along), lastMove, 4.83, 0.005},
		{"along 30 degrees", newScene("R*40", slope(30)...).edit(along), lastMove, 4.33, 0.005},
		{"along 45 degrees, down", newScene("R*40", slope(-45)...).lift().edit(along), lastMove, 3.535, 0.005},
		{"horizontal up 45 degrees", newScene("R*40", slope(45)...).edit(horizontal), lastMove, 5, 0},
		{"a jump inherits nothing from a slope", newScene("R*40 RJ", slope(30)...), lastRise, 400.0 / 60, 0.001},
		{"a wall keeps vy", newScene("RJ*60", wall...), apex, 85, 0.01},
		{"a ceiling zeroes vy", newScene("RJ*5").with(level.Solid, 0, 155, 600, 200), lastRise, -980.0 / 3600, 0.001},
		{"a ceiling keeps vx", newScene("RJ*5").with(level.Solid, 0, 155, 600, 200), endX, 125, 0},
		{"a step of 0.1 px blocks", newScene("R*30").with(level.Solid, 200, 100, 300, 100.1), endX, 188, 0.001},

		// The rules of play.
		{"holding J jumps once", newScene("J*70"), endY, 0, 0},
		{"J is not buffered", newScene("J -*46 J*10"), endY, 0, 0},
		{"a second press jumps again", newScene("J -*55 J"), lastRise, 400.0 / 60, 0.001},
		{"an air jump", newScene("J*24 - J*30 - J*30").edit(func(s *scene) { s.Player.AirJumps = 1 }), apex, 170, 0.01},
		{"the cut acts once", newScene("J -*2").edit(func(s *scene) { s.Player.JumpCut = 0.5 }), lastRise, (400-980.0/60)/120 - 980.0/3600, 0.001},
		{"the last tick of coyote time", newScene("R*25 RJ", ledge...).edit(func(s *scene) { s.Player.CoyoteTicks = 3 }), lastRise, 400.0 / 60, 0.001},
		{"just after coyote time", newScene("R*26 RJ", ledge...).edit(func(s *scene) { s.Player.CoyoteTicks = 3 }), lastRise, -4 * 980.0 / 3600, 0.001},
		{"the cap on a fall", newScene("J*45").edit(func(s *scene) { s.Player.MaxFallSpeed = 120 }), lastRise, -2, 0},
		{"fall gravity", newScene("R*24", ledge...).edit(func(s *scene) { s.Player.FallGravity = 3600 }), endY, -1, 0},
		{"acceleration", newScene("R*3").edit(accelerating), lastMove, 1, 0.001},
		{"braking", newScene("R*20 -*3").edit(accelerating), lastMove, 3, 0.001},
		{"a one-way platform is passed and carries", newScene("J*60").with(level.OneWay, 60, 150, 160, 158), endY, 58, 0},
		{"a flat line carries the edge of the box", newScene("J*60").edit(func(s *scene) {
			testworld.Add(s.Level, level.OneWay, testworld.Path(111, 150, 200, 150)...)
		}), endY, 50, 0},
		{"a ladder is climbed at half speed", newScene("U*10").with(level.Ladder, 92, 100, 108, 200), endY, 25, 0},
		{"a ladder's top carries", newScene("U*60 -*10").with(level.Ladder, 92, 100, 108, 200), endY, 100, 0},
		{"a ladder is climbed down from its top", newScene("U*60 -*10 D*10").with(level.Ladder, 92, 100, 108, 200), endY, 75, 0},
		{"a target is not solid", newScene("R*40").with(level.Target, 200, 100, 220, 120), endX, 300, 0},
		{"a target bounces once", newScene("RJ*46 -*60").with(level.Target, 300, 100, 350, 124).edit(bouncing), tickOf(physics.Landed), 87, 0},
		{"an edge that wraps", newScene("L*30").edit(func(s *scene) { s.Level.Edges.Left, s.Level.Edges.Right = level.Wrap, level.Wrap }), endX, 950, 0},
		{"a slope through a bottom that wraps", newScene("R*50").edit(func(s *scene) {
			s.Level.Edges.Top, s.Level.Edges.Bottom, s.Player.MaxFallSpeed = level.Wrap, level.Wrap, 600
			s.Level.Shapes[0].Points = testworld.Path(88, 100, 388, -200)
		}), endY, 1000 - 250, 0.001},
		{"a gap of exactly the body's size", newScene("R*30").with(level.Solid, 150, 132, 300, 200), endX, 250, 0},
	} {
		if got := c.measure(c.scene.play(t)); math.Abs(got-c.want) > c.within {
			t.Errorf("%s: got %.4f, want %.4f", c.name, got, c.want)
		}
	}
}

func TestOutcomes(t *testing.T) {
	t.Parallel()
	goal := func(s *scene) { s.Level.Goals = []level.Rect{{X0: 400, Y0: 100, X1: 420, Y1: 120}} }
	harmful := func(s *scene) { s.Level.Shapes[1].Harmful = true }
	required := func(s *scene) { s.Level.Shapes[1].Required = true }
	for _, c := range []struct {
		name  string
		scene *scene
		want  physics.Outcome
	}{
		{"touching the goal", newScene("R*58"), physics.Won},
		{"a tick short of the goal", newScene("R*57"), physics.Playing},
		{"death beats the goal", newScene("R*58").with(level.Hazard, 400, 100, 420, 120), physics.Died},
		{"a hazard between two ticks", newScene("R*3").with(level.Hazard, 140, 100, 140.1, 120).edit(func(s *scene) { s.Player.RunSpeed = 6000 }), physics.Died},
		{"falling out of the bottom", newScene("R*70", 200, 100), physics.Died},
		{"the side of a harmful target", newScene("R*70").with(level.Target, 300, 100, 350, 124).edit(harmful), physics.Died},
		{"falling into its side", newScene("RJ*70").with(level.Target, 350, 100, 380, 124).edit(harmful), physics.Died},
		{"its top", newScene("RJ*70").with(level.Target, 300, 100, 350, 124).edit(harmful).edit(required), physics.Won},
		{"a required target run through", newScene("R*70").with(level.Target, 300, 100, 350, 124).edit(required), physics.Playing},
		{"a required item taken", newScene("R*70").with(level.Item, 300, 100, 310, 110).edit(required), physics.Won},
		{"a required item missed", newScene("R*70").with(level.Item, 300, 132, 310, 140).edit(required), physics.Playing},
		{"partly past a deadly edge", newScene("L*22").edit(func(s *scene) { s.Level.Edges.Left = level.Death }), physics.Playing},
		{"wholly past it", newScene("L*23").edit(func(s *scene) { s.Level.Edges.Left = level.Death }), physics.Died},
	} {
		if frames := c.scene.edit(goal).play(t); frames[len(frames)-1].outcome != c.want {
			t.Errorf("%s: got the outcome %d, want %d", c.name, frames[len(frames)-1].outcome, c.want)
		}
	}
}

// A point that runs along a slope at v and jumps at J rises (J + v sin)² / 2G in
// continuous time. Ticks add half of one tick's rise, and nothing more.
func TestThePointPlayerConvergesToTheContinuousApex(t *testing.T) {
	t.Parallel()
	for _, degrees := range []float64{-30, 0, 15, 45} {
		for _, rate := range []int{30, 60, 120, 250, 1000} {
			s := newScene("", slope(degrees)...).lift().edit(along)
			p := &s.Player
			p.TickRate, p.Width, p.Height, p.InheritSlopeSpeed = rate, 1, 1, true
			s.Inputs = slices.Concat(slices.Repeat([]string{"R"}, rate/2), []string{"RJ"}, slices.Repeat([]string{"J"}, rate))
			frames := s.play(t)
			speed := p.JumpSpeed + p.RunSpeed*math.Sin(degrees*math.Pi/180)
			ideal, got := speed*speed/(2*p.Gravity), apex(frames)-endY(frames[:rate/2])
			// Gravity is rounded to a unit a tick a tick.
			rounding := ideal * float64(rate*rate) / (2 * p.Gravity * px)
			if half := speed / float64(2*rate); math.Abs(got-ideal-half) > half/20+rounding {
				t.Errorf("%g degrees at %d Hz: rises %.3f px, want %.3f and %.3f more", degrees, rate, got, ideal, half)
			}
		}
	}
}
