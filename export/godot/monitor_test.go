package godot_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// nimble has the numbers of testdata/game/nimble.gd.
func TestMonitorNamesTheCause(t *testing.T) {
	t.Parallel()
	hard := exporttest.Stored(t, "hard")
	eased := exporttest.Stored(t, "eased")
	p := newProject(t, hard, eased)
	const script = `script = ExtResource("1")`

	t.Run("a jump 15% weaker loses", func(t *testing.T) {
		p := p.in(t)
		p.edit("plain.tscn", "weak.tscn", script, script+"\njump_speed = 340.0")
		expect(t, p.replay(1, "--player=weak.tscn", pathOf(hard)), "\n0 of 3 runs won",
			`FAILED surefoot/hard.surefoot early: segment \d+ \((avoid|attack) .*\n  monitor: jump_speed: the body rises at 340.0 px/s where the model has 400.0`)
	})
	args, want := map[*cert.File][]string{}, map[*cert.File][]string{}
	for i, c := range []struct {
		file                          *cert.File
		scene, old, replacement, want string
	}{
		{hard, "plain", "floor_snap_length = 8.0", "", "floor_snap: floor_snap_length is 1.0"},
		{hard, "plain", script, script + "\nfloor_max_angle = 0.05", "floor_angle: "},
		{hard, "plain", script, script + "\nfloor_constant_speed = true", "slope_speed: "},
		{hard, "plain", script, script + "\nspeed = 290.0", "run_speed: the body moves across at 290.0"},
		{hard, "plain", script, script + "\ncollision_mask = 2", "collision_mask: "},
		{hard, "plain", "24, 32", "24, 40", "shape: the body is 24.0 by 40.0"},
		{hard, "powered", `"speed"`, `"pace"`, `surefoot_properties: .* has "pace" for run_speed, which is not a variable`},
		{eased, "nimble", script, script + "\npush = 1400.0", "acceleration: "},
		{eased, "nimble", script, script + "\ngravity = 1410.0", "gravity: "},
		{eased, "nimble", script, script + "\nfall_factor = 1.3", "fall_gravity: "},
		{eased, "nimble", script, script + "\ntop_fall_speed = 300.0", "max_fall_speed: "},
	} {
		scene := fmt.Sprintf("changed-%d.tscn", i)
		p.edit(c.scene+".tscn", scene, c.old, c.replacement)
		args[c.file], want[c.file] = append(args[c.file], "--player="+scene), append(want[c.file], scene+`:\nFAILED .*\n  monitor: `+c.want)
	}
	for f := range args {
		expect(t, p.replay(1, append(args[f], "--delays=early", "--strict", pathOf(f))...), want[f]...)
	}
	t.Run("tick_rate", func(t *testing.T) {
		p := p.in(t)
		p.write("override.cfg", "[physics]\ncommon/physics_ticks_per_second=50\n")
		expect(t, p.replay(1, "--player=plain.tscn", "--delays=early", "--strict", pathOf(hard)), "monitor: tick_rate: physics runs at 50")
	})
}

func TestStarterGame(t *testing.T) {
	t.Parallel()
	sky, tiled := exporttest.Stored(t, "sky"), exporttest.Cave(t)
	tiled.Level.Name = "tiled"
	p := newProject(t, sky, tiled)
	log := p.run(0, "--debug-collisions", "--quit-after", "10000", "-s", "play.gd")
	expect(t, log, `(?s)sky \(proven\).*Try again.*sky \(proven\) +0 items.*Arrows.*The bot has won.*tiled \(proven\)`)

	// The overlay has each window where the certificate does, and an arc from its first point.
	drawn := regexp.MustCompile(`window (\S+) to (\S+), first arc from (\S+)`).FindAllStringSubmatch(log, -1)
	for _, s := range sky.Certificate.Segments {
		if s.Window == (cert.Window{}) {
			continue
		}
		if len(drawn) == 0 {
			t.Fatalf("the overlay lacks the window at %g", s.Window.X0)
		}
		for i, want := range []float64{s.Window.X0, s.Window.X1, s.Window.X0} {
			if got, _ := strconv.ParseFloat(drawn[0][i+1], 64); got < want-0.01 || got > want+0.01 {
				t.Errorf("%s, want %v", drawn[0][0], s.Window)
			}
		}
		drawn = drawn[1:]
	}
}

// Godot takes the corner for a floor, and so its basic movement skips one tick of gravity. The monitor's warning would be a complaint.
func TestMonitorAllowsForGrazingAPlatformOnTheWayUp(t *testing.T) {
	t.Parallel()
	var files []*cert.File
	var runs []followed
	for i := range 20 {
		f, add := yard(fmt.Sprint("graze-", i))
		add(level.OneWay, 322.22+float64(i)/100, 93, 400, 100)
		files = append(files, f)
		runs = append(runs, followed{Level: pathOf(f), Scene: "plain.tscn", Buttons: slices.Repeat([]int{int(physics.Right | physics.Jump)}, 25)})
	}
	var record [][]moment
	newProject(t, files...).ask("follow.gd", runs, &record)
	var apexes []float64
	for _, run := range record {
		apexes = append(apexes, run[24].Y)
	}
	if gain := slices.Max(apexes) - slices.Min(apexes); gain < 1.5 || gain > 4 {
		t.Errorf("some jump should graze it and end about 3 px higher, but they end at %.1f", apexes)
	}
}
