package unity_test

import (
	"path/filepath"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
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
			opened, err := levelfile.Open(trap, levelfile.Options{Player: &player})
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, &cert.File{Format: cert.Format, Player: player, Level: opened.Level})
		}
	}
	var jobs []job
	approaches := 0
	for i, f := range files {
		found, err := certify.Certify(t.Context(), f, certify.Options{Slack: 4, Margin: 1})
		if err != nil {
			t.Fatal(err)
		}
		if f.Certificate = found.Certificate; found.Verdict != cert.Proven && found.Verdict != cert.Tight {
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
