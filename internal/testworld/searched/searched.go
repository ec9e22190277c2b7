// Package searched gives tests levels whose proofs fork, or carry speed from one segment to the next, as the prover finds them.
package searched

import (
	"fmt"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// Levels returns a staircase and a race, each both ways round, with their proofs.
func Levels(tb testing.TB) []*cert.File {
	tb.Helper()
	files := []*cert.File{proven(tb, staircase(), 2), proven(tb, mirrored(staircase()), 2), proven(tb, race(), 4), proven(tb, mirrored(race()), 4)}
	var segments []cert.Segment
	for _, f := range files {
		segments = append(segments, f.Certificate.Segments...)
	}
	forks := slices.ContainsFunc(segments, func(s cert.Segment) bool { return len(s.To) > 1 })
	carriesSpeed := slices.ContainsFunc(segments, func(s cert.Segment) bool { return s.Entry.VX != 0 })
	if !forks || !carriesSpeed {
		tb.Fatalf("a proof forks: %t; a proof carries speed: %t", forks, carriesSpeed)
	}
	return files
}

func proven(tb testing.TB, f *cert.File, slack int) *cert.File {
	tb.Helper()
	result, err := certify.Certify(tb.Context(), f, certify.Options{Slack: slack, Margin: cert.DefaultMargin})
	if err != nil || result.Verdict != cert.Proven {
		tb.Fatalf("%s is not proven: %+v: %v", f.Level.Name, result, err)
	}
	f.Certificate = result.Certificate
	return f
}

// staircase has steps too narrow for its slippery player to be sure of one.
func staircase() *cert.File {
	const tile = 16
	player := level.DefaultPlayer()
	player.TickRate = 30
	player.Width = 8
	player.Height = 12
	player.RunSpeed = 327
	player.Acceleration = 612
	player.Braking = 612
	player.AirAcceleration = 612
	player.AirBraking = 612
	player.JumpSpeed = 468
	player.Gravity = 1870
	player.MaxFallSpeed = 600
	player.JumpCut = 0.42
	l := course("staircase", 21*tile, 10*tile, tile)
	for _, tiles := range [][3]float64{{2, 5, 1}, {5, 6, 2}, {6, 7, 3}, {7, 8, 4}, {10, 11, 4}, {11, 12, 3}, {12, 13, 2}, {13, 15, 1}, {18, 21, 1}} {
		addGround(&l, tiles[0]*tile, tiles[1]*tile, tiles[2]*tile)
	}
	return &cert.File{Format: cert.Format, Player: player, Level: l}
}

// race has too little time to stop between its pits.
func race() *cert.File {
	player := level.DefaultPlayer()
	player.Acceleration = 1500
	player.Braking = 1500
	player.AirAcceleration = 1000
	player.AirBraking = 1000
	l := course("race", 2020, 300, 32)
	l.TimeLimit = 9
	for x := 0.0; x < l.Width; x += 350 {
		addGround(&l, x, x+270, 32)
	}
	return &cert.File{Format: cert.Format, Player: player, Level: l}
}

func course(name string, width, height, floor float64) level.Level {
	return level.Level{
		Name: name, Width: width, Height: height, Edges: level.DefaultEdges(),
		Start: level.Point{X: 40, Y: floor},
		Goals: []level.Rect{{X0: width - 32, Y0: floor, X1: width - 16, Y1: 2 * floor}},
	}
}

func addGround(l *level.Level, x0, x1, top float64) {
	l.Shapes = append(l.Shapes, level.Shape{ID: fmt.Sprint("ground-", len(l.Shapes)), Kind: level.Solid, Points: level.Rect{X0: x0, X1: x1, Y1: top}.Points()})
}

// mirrored turns round a level that is made of boxes.
func mirrored(f *cert.File) *cert.File {
	l := &f.Level
	flip := func(r level.Rect) level.Rect {
		return level.Rect{X0: l.Width - r.X1, Y0: r.Y0, X1: l.Width - r.X0, Y1: r.Y1}
	}
	l.Name += "-mirrored"
	l.Start.X = l.Width - l.Start.X
	l.Goals[0] = flip(l.Goals[0])
	for i := range l.Shapes {
		l.Shapes[i].Points = flip(l.Shapes[i].Bounds()).Points()
	}
	return f
}
