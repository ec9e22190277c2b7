// Package testworld makes seeded random players, levels and runs for property
// tests. The levels are valid and awkward on purpose, and need not be winnable.
package testworld

import (
	"errors"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Source is a seeded stream of random things.
type Source struct{ *rand.Rand }

// Seeded returns the stream with this number.
func Seeded(seed int) Source {
	return Source{rand.New(rand.NewPCG(uint64(seed), 0))}
}

// Pick returns one of the choices.
func Pick[T any](s Source, choices ...T) T { return choices[s.IntN(len(choices))] }

// OneIn is true once in n times.
func (s Source) OneIn(n int) bool { return s.IntN(n) == 0 }

// Between returns a number from low to high.
func (s Source) Between(low, high float64) float64 { return low + float64((high-low)*s.Float64()) }

// Among returns a number from low to high, and favours both ends, where faults gather.
func (s Source) Among(low, high int64) int64 {
	return Pick(s, low, high, low+s.Int64N(high-low+1), low+s.Int64N(high-low+1))
}

// Player returns a valid player of 1 to 90 px at 30 to 120 Hz. Some outrun a tile a tick.
func (s Source) Player() level.Player {
	sometimes := func(low, high float64) float64 { return Pick(s, 0, s.Between(low, high)) }
	p := level.Player{
		TickRate: Pick(s, 30, 50, 60, 60, 120),
		Width:    Pick(s, 1, 8, 16, 24, s.Between(1, 30), s.Between(1, 90)),
		Height:   Pick(s, 1, 16, 32, s.Between(1, 40), s.Between(1, 90)),
		RunSpeed: Pick(s, 120, 300, s.Between(40, 400), s.Between(400, 1500)), JumpSpeed: s.Between(150, 600),
		Gravity: s.Between(600, 3000), FallGravity: sometimes(200, 4000), MaxFallSpeed: sometimes(150, 900),
		JumpCut: Pick(s, 1, 1, 0, s.Float64()), CoyoteTicks: Pick(s, 0, 0, 1, 6), AirJumps: Pick(s, 0, 0, 0, 1, 2),
		BounceSpeed: sometimes(100, 600), ClimbSpeed: sometimes(30, 400), MaxSlope: Pick(s, 45, 45, 30, 60, s.Between(0, 85)),
		SlopeSpeed:        Pick(s, level.SlopeGodot, level.SlopeAlong, level.SlopeHorizontal),
		InheritSlopeSpeed: s.OneIn(4), GravityOnJumpTick: s.OneIn(4),
	}
	if s.OneIn(2) {
		p.Acceleration, p.Braking = s.Between(600, 6000), sometimes(600, 6000)
		p.AirAcceleration, p.AirBraking = sometimes(300, 6000), sometimes(300, 6000)
	}
	s.drawOtherKeys(&p)
	return p
}

// drawOtherKeys gives a value now and then to each key of a move that has been left at zero, so that no new move can miss the tests.
func (s Source) drawOtherKeys(p *level.Player) {
	for _, key := range moves.Keys() {
		if p.Number(key.Name) == 0 && s.OneIn(4) {
			p.SetNumber(key.Name, s.Between(key.Least, key.Most))
		}
	}
}

// World returns a random level as a random player meets it, and that player.
func (s Source) World(tb testing.TB) (*physics.World, level.Player) {
	tb.Helper()
	for {
		p, l := s.Player(), s.Level()
		if w := Build(tb, &l, &p); w != nil {
			return w, p
		}
	}
}

// Build returns the world, or nil if the player does not fit the level's start or its wrapping.
func Build(tb testing.TB, l *level.Level, p *level.Player) *physics.World {
	tb.Helper()
	if err := errors.Join(l.Validate(), p.Validate()); err != nil {
		tb.Fatal(err)
	}
	w, err := physics.NewWorld(l, p)
	if e := (*level.Error)(nil); errors.As(err, &e) && (e.Key == "level.start" || e.Key == "level.edges") {
		return nil
	}
	if err != nil {
		tb.Fatalf("%v\n%+v\n%+v", err, *p, *l)
	}
	return w
}

// Buttons returns an input, most often one that runs.
func (s Source) Buttons() physics.Buttons {
	return Pick(s, physics.Left, physics.Left, physics.Right, physics.Right, physics.Right, 0, physics.Left|physics.Right) |
		Pick(s, 0, 0, physics.Jump) | Pick(s, 0, 0, 0, 0, 0, physics.Up, physics.Down)
}

// Member returns a position in the area. It may miss one that is very thin, and then returns false.
func (s Source) Member(a physics.Area) (x, y int64, ok bool) {
	if a.Empty() {
		return 0, 0, false
	}
	x = s.Among(a.X0, a.X1)
	column := a.Between(x, x).Bounds()
	if column.Y0 > column.Y1 {
		return 0, 0, false
	}
	return x, s.Among(column.Y0, column.Y1), true
}

// Wander is [Source.Play] for a visitor that cares only for the body.
func (s Source) Wander(w *physics.World, ticks int, visit func(physics.State, physics.Buttons)) {
	s.Play(w, ticks, func(state physics.State, in physics.Buttons, _ *physics.Progress) { visit(state, in) })
}

// Play plays random inputs from the start, and starts again when a run is over. It calls visit with each
// state, the input that comes next, and the progress with the adversaries' next wills, which visit must not change.
func (s Source) Play(w *physics.World, ticks int, visit func(physics.State, physics.Buttons, *physics.Progress)) {
	state, in, progress := w.Start, s.Buttons(), w.Begin()
	for range ticks {
		if s.OneIn(10) {
			in = s.Buttons()
		}
		s.Wills(w, &state, &progress)
		visit(state, in, &progress)
		if outcome, _ := w.Step(&state, in, &progress); outcome != physics.Playing {
			state, progress = w.Start, w.Begin()
		}
	}
}

// Rounds returns how many cases a property test tries: n, times SUREFOOT_SOAK if that is set.
func Rounds(n int) int {
	factor, _ := strconv.Atoi(os.Getenv("SUREFOOT_SOAK"))
	return n * max(factor, 1)
}
