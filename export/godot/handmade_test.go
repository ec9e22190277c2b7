package godot_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/internal/testworld/searched"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/rules"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// tower has a route that wraps, climbs a ladder for an item, and forks at its top: an early
// player stops there and climbs down, and a late one runs off the end.
//
//	      #        o
//	      #       HHH
//	   S  #G      HHH
//	######################
func tower(t *testing.T, name string, player level.Player) *cert.File {
	f := bare(name)
	f.Player = player
	l := &f.Level
	l.Width, l.Height, l.Start = 800, 400, level.Point{X: 170, Y: 32}
	l.Edges.Left, l.Edges.Right = level.Wrap, level.Wrap
	l.Goals = []level.Rect{{X0: 232, Y0: 32, X1: 260, Y1: 90}}
	testworld.Add(l, level.Solid, testworld.Box(0, 0, 800, 32)...)
	testworld.Add(l, level.Solid, testworld.Box(200, 32, 232, 400)...)
	testworld.Add(l, level.Ladder, testworld.Box(380, 32, 500, 160)...)
	item := testworld.Add(l, level.Item, testworld.Box(380, 170, 440, 180)...)
	item.ID, item.Required = "key", true

	stretch := func(x0, x1, y float64) level.Rect { return level.Rect{X0: x0, Y0: y, X1: x1, Y1: y} }
	at := func(x0, x1, y float64) cert.Footing { return cert.Footing{Rect: stretch(x0, x1, y)} }
	brink, rest, finish := 500+player.Width/2, cert.Phase{Until: cert.Rest}, cert.Phase{Hold: "L", Until: cert.Goal}
	turn := brink - 15
	if player.Braking > 0 {
		turn -= player.RunSpeed * player.RunSpeed / 2 / player.Braking
	}
	segments := []cert.Segment{
		{To: []int{1}, Approach: stretch(20, 180, 32), Entry: at(40, 66, 32), Phases: []cert.Phase{{Hold: "L", Until: cert.XAtLeast, At: 700}, {Hold: "L", Until: cert.XAtMost, At: 760}, rest}},
		{To: []int{2}, Approach: stretch(300, 799, 32), Entry: at(392, 418, 32), Takes: []string{"key"}, Phases: []cert.Phase{{Hold: "U", Until: cert.YAtLeast, At: 160}, rest}},
		{To: []int{3, 4}, Entry: at(390, 420, 160), Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: turn}, rest}},
		{Approach: stretch(380, brink, 160), Entry: at(430, 456, 160), Phases: []cert.Phase{{Hold: "D", Until: cert.Grounded}, finish}},
		{Approach: stretch(480, 700, 32), Entry: at(600, 626, 32), Phases: []cert.Phase{finish}},
	}
	for i := range segments {
		segments[i].Kind, segments[i].From, segments[i].Rank = cert.Move, i, len(segments)-i
	}
	f.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: 4, Margin: 1, Segments: segments}
	if _, err := certify.Complete(t.Context(), f); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestStarterPlaysEveryMechanic(t *testing.T) {
	t.Parallel()
	odd := testworld.Nimble()
	odd.TickRate, odd.AirJumps, odd.BounceSpeed, odd.ClimbSpeed = 50, 1, 250, 90
	odd.SlopeSpeed, odd.InheritSlopeSpeed, odd.GravityOnJumpTick = level.SlopeHorizontal, true, true
	along := level.DefaultPlayer()
	along.SlopeSpeed = level.SlopeAlong
	// On tiles, the player also climbs down through a plank.
	tiled := tower(t, "tiled", level.DefaultPlayer())
	tiled.Level.TileSize = 8
	testworld.Add(&tiled.Level, level.OneWay, testworld.Box(376, 94, 440, 96)...)
	if _, err := certify.Complete(t.Context(), tiled); err != nil {
		t.Fatal(err)
	}
	files := []*cert.File{
		tiled, tower(t, "instant", level.DefaultPlayer()), tower(t, "eased", testworld.Nimble()),
		generate(t, "hills", 1, func(cfg *levelgen.Config) { cfg.Player, cfg.Level.Length = odd, 3000 }),
		generate(t, "hills", 2, func(cfg *levelgen.Config) { cfg.Player, cfg.Level.Length = along, 3000 }),
	}
	traced := bare("traced")
	traced.Certificate = &cert.Certificate{Verdict: cert.Tight, Model: cert.Model, Trace: []cert.Phase{{Hold: "R", Until: cert.Ticks, At: 9}}}
	p := newProject(t, append(files, traced, bare("unproven"))...)
	p.winsAll(files)
	expect(t, p.replay(3, pathOf(traced), "surefoot/unproven.surefoot"), "traced.surefoot: .*one exact trace", "unproven.surefoot: .*no strategy")
	expect(t, p.replay(2, "--delays=soon"), `"soon" is not a kind of delay\nusage: `)
}

func open(t *testing.T, path string) io.Reader {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(text)
}

// ownLevel reads a level in testdata/levels, by the rules beside it.
func ownLevel(t *testing.T, name string) level.Level {
	t.Helper()
	with, err := rules.Read(open(t, "testdata/levels/rules.toml"), "rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	reading, err := ascii.Read(open(t, "testdata/levels/"+name+".txt"), name+".txt", with)
	if err != nil {
		t.Fatal(err)
	}
	return reading.Level
}

func TestBotWinsRoutesThatForkOrCarrySpeed(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	files := searched.Levels(t)
	p.export(files...)
	p.winsAll(files)
}

// The prover's certificates lean on walls, corners and the ends of platforms, which generated ones avoid.
func TestProvenHandMadeLevels(t *testing.T) {
	t.Parallel()
	testdata := filepath.Join(testenv.Root(t), "certify", "testdata")
	var files []*cert.File
	prove := func(l level.Level, player level.Player, slack int) {
		f := &cert.File{Format: cert.Format, Player: player, Level: l}
		result, err := certify.Certify(t.Context(), f, certify.Options{Slack: slack, Margin: cert.DefaultMargin})
		if err != nil || result.Certificate == nil || len(result.Certificate.Segments) == 0 {
			t.Fatalf("%s has no strategy: %v", l.Name, err)
		}
		f.Certificate = result.Certificate
		// No rule reads the size of a tile, so the proof is also one of the level on a TileMapLayer.
		tiled := *f
		tiled.Level.Name, tiled.Level.TileSize = l.Name+"-tiled", int(l.Source.TileWidth)
		files = append(files, f, &tiled)
	}
	proveText := func(path, builtinRules, playerFile string, slack int) {
		cfg, err := levelgen.ReadConfig(open(t, filepath.Join(testdata, playerFile)), playerFile)
		if err != nil {
			t.Fatal(err)
		}
		prove(testworld.TextLevel(t, path, builtinRules, &cfg.Player), cfg.Player, slack)
	}
	p := newProject(t)
	for _, name := range []string{"gap-6", "wall-4", "go-back-and-up", "one-way-stack", "short-hop-under-spikes", "ramp-over-wall"} {
		proveText(filepath.Join(testdata, "traps", name+".txt"), "plain", "small-60hz.toml", 2)
	}
	// The door's level also has a tunnel of exactly the player's height.
	for _, name := range []string{"barge", "piston", "lift", "door", "guard", "crush", "patrol"} {
		prove(ownLevel(t, name), level.DefaultPlayer(), 3)
	}
	if testenv.Full {
		for _, name := range []string{"lvl-3", "lvl-10", "lvl-12"} {
			proveText(testenv.Corpus(t, "mario-ai", "original", name+".txt"), "mario-ai", "mario-30hz.toml", 2)
		}
		for _, name := range []string{"mario-2-1", "mario-8-1"} {
			proveText(testenv.Corpus(t, "vglc", "mario", name+".txt"), "vglc-mario", "small-60hz.toml", 4)
		}
	}
	p.export(files...)
	p.winsAll(files, "--wait=3")
}
