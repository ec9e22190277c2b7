package unity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestMonitorNamesWhatAControllerDoesDifferently(t *testing.T) {
	plain, heavy := save(t, exporttest.Stored(t, "hard")), save(t, exporttest.Stored(t, "heavy"))
	cases := []struct {
		path, key, value, physics, cause string
	}{
		{plain, "jump_speed", "340", "", "jump_speed: the body moved up at 340 px/s, and the model at 400"},
		{plain, "gravity", "1030", "", "gravity:"},
		{plain, "run_speed", "290", "", "run_speed"},
		{plain, "run_speed", "310", "", "run_speed:"},
		{plain, "slope_speed", "horizontal", "", "slope_speed:"},
		{plain, "tick_rate", "50", "", "tick_rate: the game runs 50 ticks a second, and the proof is for 60"},
		{plain, "width", "28", "", "size: the body is 28 by 32 px"},
		{plain, "width", "24", "dynamic", "friction:"},
		{plain, "width", "24", "frictionless", "slope:"},
		{heavy, "acceleration", "1500", "", "acceleration:"},
		{heavy, "fall_gravity", "1500", "", "fall_gravity:"},
	}
	var jobs []job
	for _, c := range cases {
		jobs = append(jobs, job{Path: c.path, Bot: fields{"delays": "Early", "quitWhenDone": "true"}, OwnBody: fields{c.key: c.value}, Physics: c.physics})
	}
	results := drive(t, newUnity, jobs...)
	for i, c := range cases {
		warnings := slices.DeleteFunc(results[i].Log, func(line string) bool { return !strings.HasPrefix(line, "warning") })
		if !strings.HasPrefix(results[i].Departure, c.cause) || len(warnings) != 1 {
			t.Errorf("%s = %s: want one warning that begins %q, got %q", c.key, c.value, c.cause, warnings)
		}
	}
	if weak := results[0]; weak.ExitCode != 1 || !strings.HasPrefix(weak.Failure, "segment ") {
		t.Errorf("with a weaker jump the bot exits %d and says %q", weak.ExitCode, weak.Failure)
	}
}

func TestMonitorFollowsAWeakerAirJump(t *testing.T) {
	path := save(t, generate(t, "quest", 1, func(cfg *levelgen.Config) {
		cfg.Level.Length = 4800
		cfg.Pieces = levelgen.Pieces{AirJumpGates: 1}
		cfg.Player.AirJumpSpeed = 330
	}))
	jumpingAt := func(speed string) job {
		own := fields{"air_jumps": "1", "air_jump_speed": speed}
		return job{Path: path, Bot: fields{"delays": "Early", "quitWhenDone": "true"}, OwnBody: own, Ignores: "profile"}
	}
	results := drive(t, newUnity, jumpingAt("330"), jumpingAt("400"))
	if same := results[0]; same.ExitCode != 0 || same.Departure != "" {
		t.Errorf("with the same air jump the bot exits %d, and the monitor says %q", same.ExitCode, same.Departure)
	}
	const want = "air_jump_speed: the body moved up at 400 px/s, and the model at 330"
	if got := results[1].Departure; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// mash returns the keys of a person who plays at random.
func mash(s testworld.Source, ticks int) (keys []string) {
	names := strings.NewReplacer("L", "A ", "R", "D ", "U", "W ", "D", "S ", "J", "Space")
	for len(keys) < ticks {
		keys = append(keys, slices.Repeat([]string{names.Replace(s.Buttons().String())}, 1+s.IntN(25))...)
	}
	return keys
}

func TestMonitorIsQuietWhateverAPersonDoes(t *testing.T) {
	var jobs []job
	var generated []string
	for _, preset := range presets {
		generated = append(generated, save(t, generate(t, preset, 1, weighty)))
	}
	for seed := range testworld.Rounds(int(testenv.Count(8, 30))) {
		s := testworld.Seeded(seed)
		w, player := s.World(t)
		if seed%2 == 1 {
			w, player = s.WorldWith(t, testworld.Mechanics{Kinds: s.Some(testworld.AllKinds)})
		}
		path, keys := save(t, &cert.File{Format: cert.Format, Player: player, Level: *w.Level}), mash(s, 600)
		jobs = append(jobs, job{Path: path, Keys: keys}, job{Path: generated[seed%len(generated)], Keys: keys, OwnBody: fields{}})
	}
	for i, r := range drive(t, newUnity, jobs...) {
		if r.Departure != "" {
			t.Errorf("seed %d, with its own body %t: %s", i/2, jobs[i].OwnBody != nil, r.Departure)
		}
	}
}
