package unity_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func bit(value bool) int {
	if value {
		return 1
	}
	return 0
}

func numbers(values ...int) (row []int64) {
	for _, value := range values {
		row = append(row, int64(value))
	}
	return row
}

// describeTerrain returns the rows that testdata/driver/Vectors.cs writes for a terrain.
func describeTerrain(w *physics.World) (rows [][]int64) {
	for _, s := range w.Slabs {
		row := []int64{s.X0, s.X1}
		for _, l := range s.Layers {
			row = append(row, l.Floor.At(s.X0), l.Floor.Slope, l.Ceiling.At(s.X0), l.Ceiling.Slope, int64(l.Piece), int64(bit(l.OneWay)))
		}
		rows = append(rows, row)
	}
	for _, p := range w.Pieces {
		rows = append(rows, []int64{p.X0, p.X1, p.At(p.X0), p.Slope, int64(p.Next(-1)), int64(p.Next(1))})
	}
	return rows
}

// record plays random inputs, and returns them with a row for each tick, and rows for each terrain before its first tick.
func record(s testworld.Source, first *physics.World, ticks int, visit func(*tick)) (j job, rows [][]int64) {
	state, in, progress, described := first.Start, s.Buttons(), first.Begin(), map[*physics.Slab]bool{}
	for range ticks {
		w := first.At(progress.Stage)
		if !described[&w.Slabs[0]] {
			described[&w.Slabs[0]], rows = true, append(rows, describeTerrain(w)...)
		}
		if s.OneIn(8) {
			in = s.Buttons()
		}
		// Chance alone seldom finds coyote time.
		if !state.Stands() && state.Coyote > 0 && s.OneIn(3) {
			in ^= physics.Jump
		}
		s.Wills(w, &state, &progress)
		j.Inputs = append(j.Inputs, byte(in))
		for _, will := range progress.Wills {
			j.Wills = binary.LittleEndian.AppendUint64(j.Wills, uint64(will))
		}
		was := progress.Clone()
		k := tick{w: w, before: state, in: in, was: &was, is: &progress}
		k.outcome, k.contact = w.Step(&state, in, &progress)
		k.after = state
		visit(&k)
		row := append([]int64{
			state.X, state.Y, state.VX, state.VY, int64(state.Piece), int64(state.Riding), int64(state.Coyote), int64(state.AirJumps),
			int64(bit(state.JumpHeld)), int64(bit(state.Climbing)), int64(k.contact), int64(k.outcome),
			int64(state.Timers[0]), int64(state.Timers[1]), progress.Clock, progress.Age, progress.Wounds, progress.Immune,
		}, progress.Foes...)
		for i, gone := range progress.Taken {
			if gone {
				row = append(row, int64(i))
			}
		}
		rows = append(rows, row)
		if k.outcome != physics.Playing {
			state, progress = first.Start, first.Begin()
		}
	}
	return j, rows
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

// agree plays 300 ticks in each of so many worlds, in Go and in C#, and in more until they have met all that is listed.
func agree(t *testing.T, worlds uint64, build func(testworld.Source) (*physics.World, level.Player), list func(*tick) []meeting) {
	t.Helper()
	const mostWorlds = 2000
	var jobs []job
	var want [][][]int64
	var all []meeting
	covered := coverage{}
	needsMore := func() bool {
		return len(jobs) < testworld.Rounds(int(worlds)) || len(jobs) < mostWorlds && len(covered.rare(all)) > 0
	}
	for seed := 0; needsMore(); seed++ {
		s := testworld.Seeded(seed)
		if w, player := build(s); w != nil {
			j, rows := record(s, w, 300, func(k *tick) {
				all = list(k)
				covered.add(all)
			})
			j.Path = save(t, &cert.File{Format: cert.Format, Player: player, Level: *w.Level})
			jobs, want = append(jobs, j), append(want, rows)
		}
	}
	covered.require(t, all)
	compareRows(t, "internal/physics", jobs, want)
}

func TestStepAgreesWithGoToTheBit(t *testing.T) {
	agree(t, testenv.Count(100, 400), func(s testworld.Source) (*physics.World, level.Player) {
		p, l := s.Player(), s.Level()
		furnish(s, &l)
		return testworld.Build(t, &l, &p), p
	}, (*tick).movement)
}

func TestMechanicsAgreeWithGoToTheBit(t *testing.T) {
	agree(t, testenv.Count(60, 300), func(s testworld.Source) (*physics.World, level.Player) {
		p, l, kinds := s.Player(), s.Level(), s.Some(testworld.AllKinds)
		if l.Edges.Left == level.Wrap || l.Edges.Top == level.Wrap {
			kinds &^= testworld.Moving
		}
		addRarities(s, &l, &p, kinds)
		w := s.Furnish(t, &l, &p, testworld.Mechanics{Kinds: kinds, Cycle: testworld.Pick(s, 24, 120, 240)})
		if w == nil || diesAtOnce(w) {
			return nil, p
		}
		return w, p
	}, func(k *tick) []meeting { return slices.Concat(k.effects(), k.motion(), k.limits()) })
}

// addRarities adds what random mechanics seldom arrange.
func addRarities(s testworld.Source, l *level.Level, p *level.Player, kinds testworld.Kinds) {
	x, y := l.Start.X, l.Start.Y
	if kinds&testworld.Doors != 0 {
		// A door at the far left renumbers all the ground when it opens.
		key := testworld.Add(l, level.Item, testworld.Box(x+50, 0, x+55, 200)...).ID
		testworld.Add(l, level.Door, testworld.Box(2, 300, 4, 310)...).Key = key
	}
	if kinds&testworld.PowerUps != 0 && s.OneIn(4) {
		testworld.Add(l, level.Item, testworld.Box(x-5, y, x+5, y+5)...).Effect = &level.Effect{AirJumps: 1 - 2*min(p.AirJumps, 1)}
	}
	if kinds&testworld.Platforms != 0 && s.OneIn(3) {
		testworld.Add(l, level.Solid, testworld.Box(x-90, y+p.Height+4, x+90, y+p.Height+20)...)
	}
	if kinds&testworld.Health != 0 && s.OneIn(4) {
		l.Health = &level.Health{Points: 3}
		for _, damage := range s.Perm(2) {
			testworld.Add(l, level.Hazard, testworld.Box(x-90, 0, x-80, 200)...).Damage = 1 + damage
		}
	}
}

func diesAtOnce(w *physics.World) bool {
	state, progress := w.Start, w.Begin()
	outcome, _ := w.Step(&state, 0, &progress)
	return outcome == physics.Died
}
