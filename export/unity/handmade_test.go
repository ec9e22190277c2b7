package unity_test

import (
	"path/filepath"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/internal/testworld/searched"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestBotPlaysWhatTheProverFinds(t *testing.T) {
	traps, err := filepath.Glob(filepath.Join(testenv.Root(t), "certify", "testdata", "traps", "*-*.txt"))
	if err != nil {
		t.Fatal(err)
	}
	small := level.DefaultPlayer()
	small.Width, small.Height, small.RunSpeed = 12, 14, 130
	easing := small
	easing.Acceleration, easing.Braking, easing.AirAcceleration, easing.JumpCut, easing.CoyoteTicks = 900, 1200, 700, 0.5, 5
	var files []*cert.File
	for _, player := range []level.Player{small, easing} {
		for _, trap := range traps {
			files = append(files, &cert.File{Format: cert.Format, Player: player, Level: testworld.TextLevel(t, trap, "", &player)})
		}
	}
	var jobs []job
	approaches := 0
	for i, f := range files {
		found, err := certify.Certify(t.Context(), f, certify.Options{Slack: 4, Margin: 1})
		if err != nil {
			t.Fatal(err)
		}
		f.Certificate = found.Certificate
		if found.Verdict != cert.Proven && found.Verdict != cert.Tight {
			continue
		}
		for _, s := range f.Certificate.Segments {
			approaches += bit(s.Approach != level.Rect{})
		}
		jobs = append(jobs, botJobs(save(t, f), i, nil)...)
	}
	if approaches < 20 {
		t.Errorf("the proofs have only %d approaches", approaches)
	}
	mustWin(t, jobs)
}

func TestBotWinsRoutesThatForkOrCarrySpeed(t *testing.T) {
	var jobs []job
	for i, f := range searched.Levels(t) {
		jobs = append(jobs, botJobs(save(t, f), i, nil)...)
	}
	mustWin(t, jobs)
}

// An approach must reckon with the speed that a power-up gives, and with the ground as an open door leaves it.
func TestBotPlaysWhatTheProverFindsAmongMechanics(t *testing.T) {
	f := yard()
	f.Player.Acceleration, f.Player.Braking, f.Level.Start.X = 1800, 1200, 300
	f.Level.Shapes[0].Points = testworld.Box(0, 0, 800, 64)
	add(f, "far side", level.Solid, 1120, 0, 1600, 64)
	add(f, "bolt", level.Item, 100, 64, 120, 90).Effect = &level.Effect{RunSpeed: 200}
	add(f, "door", level.Door, 400, 64, 410, 400).Key = "bolt"
	add(f, "updraught", level.Zone, 1200, 60, 1500, 400).Effect = &level.Effect{GravityScale: 0.4}
	add(f, "wall", level.Solid, 1480, 64, 1500, 210)
	found, err := certify.Certify(t.Context(), f, certify.Options{Slack: 4, Margin: 1})
	if err != nil || found.Verdict != cert.Proven {
		t.Fatalf("%+v: %v", found, err)
	}
	f.Certificate = found.Certificate
	path := save(t, f)
	mustWin(t, append(botJobs(path, 1, nil), botJobs(path, 1, fields{})...))
}
