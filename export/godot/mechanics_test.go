package godot_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/challenges/games"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rooms"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestBotWinsEveryPresetWithMechanics(t *testing.T) {
	t.Parallel()
	var files []*cert.File
	for seed := range seeds(25) {
		files = append(files, generate(t, "quest", seed+1, nil), generate(t, "clockwork", seed+1, nil))
	}
	newProject(t, files...).winsAll(files, "--player=powered.tscn")
}

func TestBotWinsEveryPresetWithEncounters(t *testing.T) {
	t.Parallel()
	var files []*cert.File
	for seed := range seeds(10) {
		files = append(files, generate(t, "arena", seed+1, nil))
	}
	log := newProject(t, files...).replay(0, "--strict", "--player=plain.tscn", "--delays=random")
	expect(t, log, fmt.Sprintf(`\n%d of %[1]d runs won`, len(files)))
}

func TestAWeakerAirJumpIsFollowed(t *testing.T) {
	t.Parallel()
	p := newProject(t, generate(t, "quest", 1, func(cfg *levelgen.Config) {
		cfg.Level.Length = 4800
		cfg.Pieces = levelgen.Pieces{AirJumpGates: 1}
		cfg.Player.AirJumpSpeed = 330
	}))
	const script = `script = ExtResource("1")`
	p.edit("powered.tscn", "weaker.tscn", script, script+"\nair_jump_velocity = -330.0")
	expect(t, p.replay(0, "--strict", "--player=weaker.tscn"), `\n3 of 3 runs won`)
	expect(t, p.replay(1, "--strict", "--player=powered.tscn", "--delays=early"),
		`monitor: air_jump_speed: the body rises at 400.0 px/s where the model has 330.0`)
}

func TestIgnoredPowerUpsAreNamed(t *testing.T) {
	t.Parallel()
	gated := func(name string, pieces levelgen.Pieces) *cert.File {
		return generate(t, "quest", 1, func(cfg *levelgen.Config) { cfg.Level.Name, cfg.Level.Length, cfg.Pieces = name, 4800, pieces })
	}
	p := newProject(t, gated("boots", levelgen.Pieces{JumpGates: 1}), gated("bolt", levelgen.Pieces{SpeedGates: 1}),
		gated("wings", levelgen.Pieces{AirJumpGates: 1}), gated("feather", levelgen.Pieces{GravityGates: 1}))
	want := []string{`\n0 of 4 runs won`}
	for name, key := range map[string]string{"boots": "jump_speed", "bolt": "run_speed", "wings": "air_jumps", "feather": "gravity"} {
		want = append(want, fmt.Sprintf(`FAILED \S*%s-1.*\n  monitor: %s: .*a power-up, a zone or fatigue has changed %[2]s from`, name, key))
	}
	expect(t, p.replay(1, "--player=plain.tscn", "--delays=early"), want...)
}

// The bot waits only where the proof does not count on the time, and then meets each moving thing at another point of its period.
func TestBotWinsAtAnyTimeAgainstAnyAdversary(t *testing.T) {
	t.Parallel()
	clockwork := func(name string, change func(*levelgen.Config)) *cert.File {
		return generate(t, "clockwork", 1, func(cfg *levelgen.Config) {
			cfg.Level.Name, cfg.Level.Length, cfg.Pieces = name, 4000, levelgen.Pieces{Guards: 1, Lifts: 1, Ferries: 1}
			change(cfg)
		})
	}
	timed, free := clockwork("timed", func(*levelgen.Config) {}), clockwork("free", func(cfg *levelgen.Config) { cfg.Limits.Time, cfg.Limits.Pursuer, cfg.Limits.Fatigue = 0, 0, 0 })
	p := newProject(t, timed, free)
	adversaries := []string{"chase", "random"}
	if testenv.Full {
		adversaries = []string{"chase", "flee", "still", "random"}
	}
	log := p.replay(0, "--strict", "--delays=late", "--adversaries="+strings.Join(adversaries, ","), "--wait=10")
	ticks := map[string][]int{}
	for _, run := range regexp.MustCompile(`won \S*(timed|free)-1.* in (\d+) ticks`).FindAllStringSubmatch(log, -1) {
		n, _ := strconv.Atoi(run[2])
		ticks[run[1]] = append(ticks[run[1]], n)
	}
	if len(ticks["timed"]) != len(adversaries) || len(ticks["free"]) != len(adversaries) || slices.Max(ticks["timed"]) > timed.Certificate.Par || slices.Max(ticks["free"]) < slices.Max(ticks["timed"])+120 {
		t.Errorf("all must be won, within the par of %d where it counts, and after a wait where it does not:\n%s", timed.Certificate.Par, log)
	}

	p.edit("powered.tscn", "clinging.tscn", "powered.gd", "clinging.gd")
	expect(t, p.replay(1, "--strict", "--delays=early", "--player=clinging.tscn", pathOf(free)), `monitor: motion: .* on top of what the moving platform \S+ adds`)
}

// generatedRooms has each kind of encounter. The player is in mid-jump at the first console, with an air jump that waking must not use.
func generatedRooms(t *testing.T) *cert.File {
	random, wish := rand.New(rand.NewPCG(1, 0)), games.Wish{Difficulty: 800, Slack: 4, TickRate: 60, Returns: 2}
	f := bare("")
	f.Level = rooms.Build("rooms", []level.Encounter{
		{ID: "rally", Kind: level.RallyEncounter, Rally: games.Rally(random, wish)},
		{ID: "duel", Kind: level.DuelEncounter, Duel: games.Duel(random, wish)},
		{ID: "skirmish", Kind: level.SkirmishEncounter, Skirmish: games.Skirmish(random, wish)},
	})
	f.Level.Shapes[slices.IndexFunc(f.Level.Shapes, func(s level.Shape) bool { return s.ID == "rally" })].Points = testworld.Box(280, 90, 330, 170)
	testworld.Add(&f.Level, level.Item, testworld.Box(100, 32, 110, 60)...).Effect = &level.Effect{AirJumps: 1}
	f.Level.Shapes[len(f.Level.Shapes)-1].ID = "wings"
	f.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: 4, Margin: 1, Segments: []cert.Segment{{
		Kind: cert.Move, Rank: 1, Entry: cert.Footing{Rect: level.Rect{X0: 48, Y0: 32, X1: 48, Y1: 32}}, Takes: []string{"wings", "rally", "duel", "skirmish"},
		Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: 170}, {Hold: "RJ", Until: cert.Grounded}, {Hold: "R", Until: cert.Goal}},
	}}}
	for i := range f.Level.Encounters {
		proof, err := encounter.Prove(&f.Level.Encounters[i], encounter.Question{Slack: 4})
		if err != nil {
			t.Fatal(err)
		}
		f.Certificate.Encounters = append(f.Certificate.Encounters, proof)
	}
	if _, err := certify.Complete(t.Context(), f); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestEncounters(t *testing.T) {
	t.Parallel()
	p := importedProject(t)
	expect(t, p.replay(0, "--strict", "--player=powered.tscn", "--delays=late", "--adversaries=flee,still,random", "surefoot/rooms.surefoot"), "\n3 of 3 runs won")
	expect(t, p.run(0, "-s", "visit.gd"), `(?s)Up and Down move your paddle.*the clock and the body wait: true\n.*restarted: true\n.*died of rally\n`+
		`.*Left takes one number, Right takes two.*a held key takes 0, and a press 2\n.*died of duel\n.*hold Space to strike.*died of skirmish\n.*next level: true`)
}
