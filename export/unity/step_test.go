package unity_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A tick is one step of the Go model, with all that is needed to tell what it exercised.
type tick struct {
	w             *physics.World
	before, after physics.State
	in            physics.Buttons
	contact       physics.Contact
	outcome       physics.Outcome
	took          []level.Kind
	// hazard and harmful say what killed the body.
	hazard, harmful bool
}

func (k *tick) jumped() bool {
	return k.after.JumpHeld && !k.before.JumpHeld && k.after.VY > max(k.before.VY, 0) && !k.after.Climbing
}

func (k *tick) flying() bool {
	return !k.before.Grounded() && !k.after.Grounded() && !k.before.Climbing && !k.after.Climbing && k.contact == 0
}

func (k *tick) onSlope(rule level.SlopeSpeed) bool {
	return k.w.Body.SlopeSpeed == rule && k.before.Grounded() && k.after.Grounded() && k.after.Y != k.before.Y
}

func (k *tick) onOneWay() bool {
	slab := &k.w.Slabs[k.w.SlabAt(k.after.X)]
	return slices.ContainsFunc(slab.Layers, func(l physics.Layer) bool { return l.OneWay && l.Piece == k.after.Piece })
}

// easing reports a change of speed that is not yet complete.
func (k *tick) easing(grounded, steered bool) bool {
	across := k.in & (physics.Left | physics.Right)
	return k.before.Grounded() == grounded && (across == physics.Left || across == physics.Right) == steered && !k.after.Climbing &&
		k.after.VX != k.before.VX && k.after.VX != 0 && physics.Abs(k.after.VX) != k.w.Body.Run
}

func (k *tick) wrappedAcross() bool {
	return k.w.Wrap.X > 0 && 2*physics.Abs(k.after.X-k.before.X) > k.w.Wrap.X
}

// mechanics says, for everything that the vectors must cover, whether a tick has it.
func (k *tick) mechanics() map[string]bool {
	b, had := &k.w.Body, func(c physics.Contact) bool { return k.contact&c != 0 }
	return map[string]bool{
		"landing": had(physics.Landed), "ledge": had(physics.WalkedOff), "flat ceiling": had(physics.HitCeiling),
		"wall on foot": had(physics.HitWall) && k.before.Grounded(), "wall in the air": had(physics.HitWall) && !k.before.Grounded(),
		"glance rising": had(physics.Glanced) && k.before.VY > 0, "glance falling": had(physics.Glanced) && k.before.VY < 0,
		"one-way landing": had(physics.Landed) && k.after.Grounded() && k.onOneWay(),
		"godot slope":     k.onSlope(level.SlopeGodot), "along slope": k.onSlope(level.SlopeAlong), "horizontal slope": k.onSlope(level.SlopeHorizontal),
		"acceleration": k.easing(true, true), "braking": k.easing(true, false),
		"air acceleration": k.easing(false, true), "air braking": k.easing(false, false),
		"jump": k.jumped() && k.before.Grounded(), "coyote jump": k.jumped() && !k.before.Grounded() && k.before.Coyote > 0,
		"air jump": k.after.AirJumps < k.before.AirJumps, "jump off a ladder": k.jumped() && k.before.Climbing,
		"gravity on the jump tick": k.jumped() && b.GravityOnJumpTick,
		"inherited slope speed":    k.jumped() && k.before.Grounded() && k.after.VY != b.Launch(0, 0),
		"jump cut":                 k.flying() && k.before.JumpHeld && k.after.VY >= 0 && k.after.VY < b.Pull(k.before.VY),
		"fall gravity":             k.flying() && k.before.VY < 0 && b.FallGravity != b.Gravity,
		"fall cap":                 k.after.VY == -b.MaxFall,
		"climb up":                 k.after.Climbing && k.after.Y > k.before.Y, "climb down": k.after.Climbing && k.after.Y < k.before.Y,
		"item": slices.Contains(k.took, level.Item), "stomp": slices.Contains(k.took, level.Target) && b.Bounce == 0,
		"bounce": slices.Contains(k.took, level.Target) && b.Bounce > 0,
		"hazard": k.hazard, "harmful target": k.harmful && k.outcome == physics.Died, "deadly edge": !k.w.Alive.Holds(k.after.X, k.after.Y),
		"win": k.outcome == physics.Won, "goal withheld": k.outcome == physics.Playing && k.w.AtGoal(k.after.X, k.after.Y),
		"wrap on foot": k.wrappedAcross() && k.after.Grounded(), "wrap in the air": k.wrappedAcross() && !k.after.Grounded(),
		"wrap downward":       k.w.Wrap.Y > 0 && 2*(k.after.Y-k.before.Y) > k.w.Wrap.Y,
		"far from the origin": k.after.X > 500_000*physics.Pixel,
	}
}

func bit(value bool) int {
	if value {
		return 1
	}
	return 0
}

// describeWorld prints a world as testdata/driver/Vectors.cs does.
func describeWorld(w *physics.World) (lines []string) {
	for _, s := range w.Slabs {
		line := fmt.Sprint("slab ", s.X0, s.X1)
		for _, l := range s.Layers {
			line += fmt.Sprint(" ", []int64{l.Floor.At(s.X0), l.Floor.Slope, l.Ceiling.At(s.X0), l.Ceiling.Slope, int64(l.Piece), int64(bit(l.OneWay))})
		}
		lines = append(lines, line)
	}
	for _, p := range w.Pieces {
		lines = append(lines, fmt.Sprint("piece ", p.X0, p.X1, p.At(p.X0), p.Slope, p.Next(-1), p.Next(1)))
	}
	return lines
}

// record plays random inputs, and returns them with a line for each tick. It counts the mechanics that they meet.
func record(s testworld.Source, w *physics.World, ticks int, covered map[string]int) (inputs []byte, lines []string) {
	state, in, taken := w.Start, s.Buttons(), make([]bool, len(w.Level.Shapes))
	for range ticks {
		if s.OneIn(8) {
			in = s.Buttons()
		}
		// Chance alone seldom finds coyote time.
		if !state.Grounded() && state.Coyote > 0 && s.OneIn(3) {
			in ^= physics.Jump
		}
		k, before := tick{w: w, before: state, in: in}, slices.Clone(taken)
		k.outcome, k.contact = w.Step(&state, in, &physics.Progress{Taken: taken})
		k.after = state
		var gone []int
		for i := range taken {
			if taken[i] {
				gone = append(gone, i)
			}
			if taken[i] && !before[i] {
				k.took = append(k.took, w.Level.Shapes[i].Kind)
			}
		}
		killedBy := func(z physics.Zone) bool {
			return k.outcome == physics.Died && !w.Body.Clears(&z, physics.Vec{X: k.before.X, Y: k.before.Y}, physics.Vec{X: state.X, Y: state.Y}, 0)
		}
		k.hazard = slices.ContainsFunc(w.Hazards, killedBy)
		k.harmful = slices.ContainsFunc(w.Targets, func(z physics.Zone) bool { return z.Harmful && !taken[z.Shape] && killedBy(z) })
		for name, met := range k.mechanics() {
			if met {
				covered[name]++
			}
		}
		inputs = append(inputs, byte(in))
		lines = append(lines, fmt.Sprint("tick ", state.X, state.Y, state.VX, state.VY, state.Piece, state.Coyote, state.AirJumps,
			bit(state.JumpHeld), bit(state.Climbing), int(k.contact), int(k.outcome), gone))
		if k.outcome != physics.Playing {
			state = w.Start
			clear(taken)
		}
	}
	return inputs, lines
}

// furnish adds what random levels seldom put in the player's way. It moves some
// to the far end of a wide level, under a slope long enough to be cut in parts.
func furnish(s testworld.Source, l *level.Level) {
	x, y := l.Start.X, l.Start.Y
	testworld.Add(l, level.Target, testworld.Box(x-10, y-30, x+10, y-10)...)
	if s.OneIn(3) {
		testworld.Add(l, level.Ladder, testworld.Box(x-40, 20, x+40, y+20)...)
	}
	testworld.Add(l, level.Item, testworld.Box(x-45, 40, x-40, 200)...).Required = s.OneIn(2)
	if s.OneIn(2) {
		l.Goals = []level.Rect{{X0: x + 40, X1: x + 45, Y1: 150}}
	}
	if l.Edges.Top == level.Wrap {
		// With no ground, the body falls through the bottom.
		l.Shapes = l.Shapes[s.IntN(2):]
	}
	if l.Edges.Left == level.Wrap || l.Edges.Top == level.Wrap || !s.OneIn(6) {
		return
	}
	const shift = 990_000
	l.Width, l.Start.X, l.Goals = l.Width+shift, x+shift, nil
	for _, shape := range l.Shapes {
		for i := range shape.Points {
			shape.Points[i].X += shift
		}
	}
	testworld.Add(l, level.Solid, testworld.Path(0, 0, l.Width, 0, l.Width, s.Between(20, 90))...)
}

func TestStepAgreesWithGoToTheBit(t *testing.T) {
	const ticksAWorld, leastOfEach = 300, 10
	covered := map[string]int{}
	var jobs []job
	var want [][]string
	var last *physics.World
	for seed := 0; len(jobs) < testworld.Rounds(400); seed++ {
		s := testworld.Seeded(seed)
		f := cert.File{Format: cert.Format, Player: s.Player(), Level: s.Level()}
		furnish(s, &f.Level)
		if w := testworld.Build(t, &f.Level, &f.Player); w != nil {
			last = w
			inputs, ticks := record(s, w, ticksAWorld, covered)
			jobs, want = append(jobs, job{Path: save(t, &f), Inputs: inputs}), append(want, append(describeWorld(w), ticks...))
		}
	}
	for _, name := range slices.Sorted(maps.Keys((&tick{w: last}).mechanics())) {
		if covered[name] < leastOfEach {
			t.Errorf("only %d ticks cover %q", covered[name], name)
		}
	}
	t.Logf("%d ticks in %d worlds cover %v", ticksAWorld*len(jobs), len(jobs), covered)
	for i, r := range drive(t, newUnity, jobs...) {
		for j, line := range want[i] {
			if got := r.Log[min(j, len(r.Log)-1)]; got != line {
				t.Fatalf("world %d, line %d: a change to internal/physics must be made in package/Runtime/Core too\nC#: %s\nGo: %s", i, j, got, line)
			}
		}
	}
}
