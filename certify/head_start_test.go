package certify_test

import (
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
)

// cliffUnderAShelf has a cliff that is too high, and a shelf that would lead over it but is out of reach.
func cliffUnderAShelf(t *testing.T) *cert.File {
	t.Helper()
	reading, err := ascii.Read(strings.NewReader(`
..............................
..............................
..............................
..######......................
..............................
..............................
..............................
..............................
..............................
.............................G
................##############
................##############
................##############
................##############
................##############
................##############
.S..............##############
##############################`[1:]), "cliff.txt", nil)
	if err != nil {
		t.Fatal(err)
	}
	return &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: reading.Level}
}

func TestARefutationMayListMoreGroundButNotLess(t *testing.T) {
	t.Parallel()
	f := cliffUnderAShelf(t)
	f.Certificate = certified(t, f, certify.Options{}).Certificate
	if f.Certificate.Verdict != cert.Refuted {
		t.Fatalf("it is %s", f.Certificate.Verdict)
	}
	f.Certificate.Closed = []level.Rect{{X1: f.Level.Width, Y1: f.Level.Height}}
	if _, err := certify.Verify(t.Context(), f); err != nil {
		t.Errorf("with all the ground listed: %v", err)
	}
	f.Certificate.Closed = []level.Rect{{X1: 100, Y1: 20}}
	if _, err := certify.Verify(t.Context(), f); err == nil {
		t.Error("it holds with half of the floor listed")
	}
}

func TestGroundThatIsOutOfReachSpoilsNoGate(t *testing.T) {
	t.Parallel()
	f := cliffUnderAShelf(t)
	testworld.Add(&f.Level, level.Item, testworld.Box(160, 16, 170, 26)...).Effect = &level.Effect{JumpSpeed: 130}
	r := certified(t, f, certify.Options{Items: true})
	if r.Verdict != cert.Proven || len(r.Certificate.Gates) != 1 {
		t.Errorf("it is %s, with the gates %+v", r.Verdict, r.Certificate.Gates)
	}
}
