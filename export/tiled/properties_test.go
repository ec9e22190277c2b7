package tiled_test

import (
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/games"
	"github.com/surefoot-pcg/surefoot/export/tiled"
	"github.com/surefoot-pcg/surefoot/level"
	reader "github.com/surefoot-pcg/surefoot/level/tiled"
)

// mechanics has every field that makes a thing act, with the odd values that a level may have.
func mechanics() *cert.File {
	shuttle := &level.Motion{Period: 10.0 / 3, Phase: 1.0 / 60, Path: []level.Waypoint{{}, {T: 5.0 / 3, X: 100.5, Y: -20}}}
	circuit := &level.Motion{Period: 4, Phase: 4, Path: []level.Waypoint{{X: 90, Y: 5}, {T: 1, X: 90, Y: 5}, {T: 2, X: 140}, {T: 2, Y: 60}, {T: 4, Y: 70}}}
	shapes := []level.Shape{
		{ID: "floor", Kind: level.Solid},
		{ID: "boots", Kind: level.Item, Look: "boots", Effect: &level.Effect{JumpSpeed: 61.25, RunSpeed: -10, AirJumps: 1, GravityScale: 0.9}},
		{ID: "dud", Kind: level.Item, Effect: &level.Effect{}},
		{ID: "updraft", Kind: level.Zone, Effect: &level.Effect{GravityScale: 0.5}},
		{ID: "calm", Kind: level.Zone, Effect: &level.Effect{}},
		{ID: "key", Kind: level.Item, Required: true},
		{ID: "switch", Kind: level.Target},
		{ID: "gate", Kind: level.Door, Key: "key"},
		{ID: "hatch", Kind: level.Door, Key: "switch"},
		{ID: "sealed", Kind: level.Door},
		{ID: "ferry", Kind: level.OneWay, Motion: shuttle},
		{ID: "lift", Kind: level.Solid, Motion: circuit},
		{ID: "saw", Kind: level.Hazard, Look: "saw", Damage: 2, Motion: &level.Motion{Period: 1, Path: []level.Waypoint{{Y: 30}}}},
		{ID: "walker", Kind: level.Target, Look: "enemy", Harmful: true, Motion: shuttle},
		{ID: "guard", Kind: level.Hazard, Damage: 1, Roams: &level.Roaming{Left: 40, Right: 60.5, Speed: 55, Waits: 2}},
		{ID: "statue", Kind: level.Hazard, Roams: &level.Roaming{}},
		{ID: "pack", Kind: level.Item, Heals: 2, Restores: true},
	}
	for i := range shapes {
		shapes[i].Points = level.Rect{X0: 50 * float64(i), X1: 50*float64(i) + 40, Y1: 20}.Points()
	}
	return &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: level.Level{
		Name: "mechanics", Width: 1024, Height: 320, Start: level.Point{X: 20, Y: 20}, Edges: level.DefaultEdges(), Shapes: shapes,
		Encounters: []level.Encounter{{ID: "key", Kind: level.DuelEncounter, Duel: games.Duel(rand.New(rand.NewPCG(1, 2)), games.Wish{Slack: 4, TickRate: 60})}},
		TimeLimit:  61.5, Health: &level.Health{Points: 3, Immunity: 1.5}, Fatigue: &level.Fatigue{Every: 5, Loses: 12.5, Steps: 3},
	}}
}

func TestMechanicsReadBackTheSame(t *testing.T) {
	f := mechanics()
	maps, err := tiled.Export([]*cert.File{f}, nil)
	if err != nil {
		t.Fatal(err)
	}
	reading, err := reader.Read(fstest.MapFS{"a.tmx": {Data: maps["mechanics.tmx"]}}, "a.tmx", nil)
	if err != nil {
		t.Fatal(err)
	}
	compareLevels(t, &reading.Level, &f.Level)
}

func TestMechanicsSurviveTiled(t *testing.T) {
	for _, name := range []string{"saved.tmx", "saved.json"} {
		f := mechanics()
		opened := readBack(t, savedByTiled(t, f, name))
		compareLevels(t, &opened.Level, &f.Level)
	}
}
