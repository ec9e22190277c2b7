package godot_test

import (
	"math"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A drill is a run of Go's controller, for testdata/game/drill.gd to repeat with the addon's model.
type drill struct {
	Player level.Player
	Stands bool
	Turns  []turn
}

// A turn is what the model is told in one tick. Speeds are in px/s, with y down.
type turn struct {
	// VX and VY are those that the tick begins with, so that rounding does not add up.
	VX, VY   float64
	Buttons  int
	AtLadder bool
	Slope    float64
	// These say how the move goes. One that lands may run off the ledge too.
	Lands, Stands, Stomps bool

	// blocked says that a solid has changed the speeds, which is no part of the controller.
	blocked bool
	want    mode
}

// A mode is what a turn ends with.
type mode struct {
	VX, VY           float64
	Stands, Climbing bool
	Counters         [2 + moves.Timers]int8
	// Named holds the keys that the monitor would name, across and upward.
	Named [2]string
}

func modeOf(b *physics.Body, m physics.Mode) mode {
	return mode{
		VX: b.PixelsPerSecond(m.VX), VY: -b.PixelsPerSecond(m.VY), Stands: m.Stands(), Climbing: m.Climbing,
		Counters: [...]int8{m.Coyote, m.AirJumps, m.Timers[0], m.Timers[1]},
	}
}

func (k *turn) endsWith(got mode) bool {
	// The model works in floats, and rounds a player's numbers once where Go rounds twice.
	const rounding = 0.05
	sameSpeeds := math.Abs(got.VX-k.want.VX) <= rounding && math.Abs(got.VY-k.want.VY) <= rounding
	return (sameSpeeds || k.blocked) && got.Stands == k.want.Stands && got.Climbing == k.want.Climbing && got.Counters == k.want.Counters
}

// gym has a ramp, ledges and a ladder, all near the start.
func gym() *level.Level {
	f, add := yard("gym")
	f.Level.Start.Y = 70
	testworld.Add(&f.Level, level.Solid, testworld.Path(0, 32, 190, 32, 0, 110)...)
	add(level.OneWay, 230, 66, 250, 70)
	add(level.Ladder, 260, 32, 380, 170)
	return &f.Level
}

func newDrill(t *testing.T, s testworld.Source, player level.Player) drill {
	t.Helper()
	w := testworld.Build(t, gym(), &player)
	state, in := w.Start, s.Buttons()
	d := drill{Player: player, Stands: state.Stands()}
	for range 120 {
		if s.OneIn(6) {
			in = s.Buttons()
		}
		before := modeOf(&w.Body, state.Mode)
		k := turn{VX: before.VX, VY: before.VY, Buttons: int(in), Stomps: s.OneIn(60)}
		k.AtLadder = w.Body.Gripping(w.Ladders[0].Rect, in).Holds(state.X, state.Y)
		if state.Grounded() {
			k.Slope = float64(w.Pieces[state.Piece].Slope) / physics.Fine
		}
		contact := w.Move(&state, in)
		k.blocked = contact != 0
		k.Lands = contact&physics.Landed != 0
		k.Stands = state.Stands()
		if k.Stomps {
			state.Mode = w.Body.Bounced(state.Mode)
		}
		k.want = modeOf(&w.Body, state.Mode)
		d.Turns = append(d.Turns, k)
	}
	return d
}

// The players are drawn from the list of moves, so a new move is tested here as it is.
func TestTheModelFollowsTheController(t *testing.T) {
	t.Parallel()
	var drills []drill
	for _, key := range moves.Keys() {
		for range testenv.Count(10, 100) {
			s := testworld.Seeded(len(drills))
			player := s.Player()
			player.SetNumber(key.Name, s.Between(key.Least, key.Most))
			drills = append(drills, newDrill(t, s, player))
		}
	}
	var record [][]mode
	newProject(t).ask("drill.gd", drills, &record)
	named := map[string]bool{}
	for i, d := range drills {
		for tick, k := range d.Turns {
			got := record[i][tick]
			if !k.endsWith(got) {
				t.Fatalf("drill %d, tick %d: got %+v after %+v\nfor %+v", i, tick+1, got, k, d.Player)
			}
			for _, key := range got.Named {
				named[key] = named[key] || !k.blocked
			}
		}
	}
	for _, key := range moves.Keys() {
		if key.Unit != moves.Ticks && !named[key.Name] {
			t.Errorf("no tick's speed was put down to %s", key.Name)
		}
	}
}
