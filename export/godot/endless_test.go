package godot_test

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func pack(t *testing.T, preset string, variants int) *cert.File {
	t.Helper()
	return generate(t, preset, 1, func(cfg *levelgen.Config) {
		cfg.Endless.Grades, cfg.Endless.Variants, cfg.Endless.ChunkLength, cfg.Endless.Rate = 3, variants, 1000, 0.5
	})
}

func TestDirectorAgreesWithGo(t *testing.T) {
	t.Parallel()
	var cases []testworld.Direction
	var want strings.Builder
	for seed := range 100 {
		cases = append(cases, testworld.Seeded(seed).Direction())
		fmt.Fprintln(&want, "picks", cases[seed].Picks)
	}
	text, err := json.Marshal(cases)
	if err != nil {
		t.Fatal(err)
	}
	p := newProject(t)
	p.write("cases.json", string(text))
	if log := p.run(0, "-s", "direct.gd"); !strings.Contains(log, want.String()) {
		t.Errorf("got\n%s\nwant\n%s", log, &want)
	}
}

func TestEndlessBotRunsOnInFlatMemory(t *testing.T) {
	t.Parallel()
	f, chunks := pack(t, "caves", int(testenv.Count(1, 4))), testenv.Count(16, 500)
	log := newProject(t, f).run(0, "-s", "marathon.gd", "--", "surefoot/"+f.Level.Name+".surefootpack", "plain.tscn", strconv.FormatUint(chunks, 10))
	expect(t, log, fmt.Sprintf("passed %d chunks, %d of them different: no death", chunks, len(f.Chunks)), " 0 ticks out of view")
	figures := func(pattern string) (all []float64) {
		for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(log, -1) {
			figure, _ := strconv.ParseFloat(m[1], 64)
			all = append(all, figure)
		}
		if all == nil {
			t.Fatalf("nothing matches %q in:\n%s", pattern, log)
		}
		return all
	}
	// Single precision blurs a tick's move by a thousandth of a pixel.
	if x, speed := figures(`furthest (\d+)`)[0], figures(`up to ([\d.]+)`)[0]; x > 4000 || speed > f.Certificate.Camera.TopSpeed+0.2 {
		t.Errorf("the player got to x %g, and the camera to %g px/s where %g is proven", x, speed, f.Certificate.Camera.TopSpeed)
	}
	// Chunks differ in size, so the peaks of the two halves are compared.
	for _, pattern := range [...]string{`held (\d+) objects`, `and (\d+) bytes`} {
		held := figures(pattern)
		early, late := slices.Max(held[:len(held)/2]), slices.Max(held[len(held)/2:])
		t.Logf("%s: %.0f, then %.0f", pattern, early, late)
		if late > 1.01*early {
			t.Errorf("%s grew from %.0f to %.0f", pattern, early, late)
		}
	}
}

func TestAPersonIsHandedOnInMidJump(t *testing.T) {
	t.Parallel()
	f := generate(t, "hills", 1, func(cfg *levelgen.Config) {
		cfg.Endless.Grades, cfg.Endless.Variants, cfg.Endless.ChunkLength, cfg.Challenges = 1, 2, 500, levelgen.Weights{}
	})
	log := newProject(t, f).run(0, "-s", "marathon.gd", "--", "surefoot/"+f.Level.Name+".surefootpack", "addons/surefoot/starter/player.tscn", "6", "hop")
	expect(t, log, "passed 6 chunks, 2 of them different: no death", `camera up to 30\d\.\d px/s, 0 ticks out of view`)
}

func TestAnExportedPackPlaysAtOnce(t *testing.T) {
	t.Parallel()
	// Whoever only holds right falls into the first pit.
	f := generate(t, "sky", 1, func(cfg *levelgen.Config) {
		cfg.Endless.Grades, cfg.Endless.Variants, cfg.Endless.ChunkLength, cfg.Endless.Rate = 3, 1, 1000, 0.5
		cfg.Challenges = levelgen.Weights{Avoid: 1, Pits: 1}
	})
	p := newProject(t, f)
	if testenv.Full {
		p.run(0, "--import")
		expect(t, p.read("surefoot/"+f.Level.Name+".surefootpack.import"), `importer="surefoot.pack"`)
	}
	expect(t, p.run(0, "-s", "play_endless.gd"), `chunk 1 +difficulty 0.50 .* 1 deaths\nskill 0.40\n.*chunk 3 .* 1 deaths\nskill 0.50`)
	p.edit("surefoot/"+f.Level.Name+".surefootpack", "broken.surefootpack", `"difficulty": 0.5`, `"difficulty": "half"`)
	expect(t, p.replay(2, "broken.surefootpack"), `chunks\[1\].difficulty is missing, or is not of type float`)
}

func TestEndlessBotKeepsToTheModelAcrossJoins(t *testing.T) {
	t.Parallel()
	f := generate(t, "ruins", 1, func(cfg *levelgen.Config) {
		cfg.Endless.Grades, cfg.Endless.Variants, cfg.Endless.ChunkLength, cfg.Endless.Rate = 3, int(testenv.Count(1, 2)), 600, 0.5
		cfg.Pieces = levelgen.Pieces{Ferries: 0.4, Lifts: 0.4, Crushers: 0.4, Saws: 0.4, Patrols: 0.4}
		cfg.Player.Acceleration, cfg.Player.AirAcceleration = 900, 600
	})
	p, chunks := newProject(t, f), fmt.Sprint("--chunks=", testenv.Count(4, 20))
	expect(t, p.replay(0, chunks, "--strict", "--delays=random"), `1 of 1 runs won`)
	// This controller reaches its top speed at once, and the monitor must see that.
	expect(t, p.replay(1, "--chunks=1", "--strict", "--delays=early", "--player=plain.tscn"), `monitor: acceleration`)
}

func TestTheCameraOfALevelFollowsAFall(t *testing.T) {
	t.Parallel()
	f := &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: level.Level{
		Name: "tower", Width: 3000, Height: 3000, Edges: level.DefaultEdges(), Start: level.Point{X: 1190, Y: 2500},
	}}
	testworld.Add(&f.Level, level.Solid, testworld.Box(0, 2400, 1200, 2500)...)
	f.Certificate = &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model, Camera: &cert.Camera{ViewWidth: 640, ViewHeight: 360}}
	if _, err := certify.Complete(t.Context(), f); err != nil {
		t.Fatal(err)
	}
	log := newProject(t, f).run(0, "-s", "leap.gd")
	var width, height, lag, speed float64
	_, figures, _ := strings.Cut(log, "view ")
	if _, err := fmt.Sscanf(figures, "%g by %g, lag %g, speed %g", &width, &height, &lag, &speed); err != nil {
		t.Fatalf("%v:\n%s", err, log)
	}
	// The camera falls behind by most of the room that it has, and never has to go faster than was proven.
	if room := (360.0 - 32) / 2; min(width/640, height/360) != 1 || lag >= room || lag < 0.8*room || math.Abs(speed-f.Certificate.Camera.TopSpeed) > 0.2 {
		t.Errorf("proven for %+v:\n%s", f.Certificate.Camera, log)
	}
}
