package certify_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
)

func TestAPassageIsAStraightChainThatEndsWhereItIsAskedTo(t *testing.T) {
	t.Parallel()
	const steps = `
....................................G
..........................###########
.....................................
.................#####...............
.S...................................
#######....####......................
`
	reading, err := ascii.Read(strings.NewReader(steps), "steps", nil)
	if err != nil {
		t.Fatal(err)
	}
	f := &cert.File{Player: level.DefaultPlayer(), Level: reading.Level}
	trip := certify.Trip{From: &level.Rect{X0: 20, Y0: 16, X1: 50, Y1: 16}, To: &level.Rect{X0: 500, Y0: 80, X1: 530, Y1: 80}, Slack: 4, Margin: 1}
	passage, err := certify.Passage(t.Context(), f, trip)
	if err != nil || len(passage) < 2 {
		t.Fatalf("got %v, %v", passage, err)
	}
	if exit := passage[len(passage)-1].Exit; exit.X0 < trip.To.X0 || exit.X1 > trip.To.X1 || exit.VX != 0 || passage[0].Entry.Rect != *trip.From {
		t.Errorf("it leads from %v to %v", passage[0].Entry, exit)
	}
	finish := cert.Segment{Kind: cert.Move, From: len(passage), To: []int{}, Phases: []cert.Phase{{Hold: "R", Until: cert.Goal}}}
	f.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: 4, Margin: 1, Segments: append(slices.Clone(passage), finish)}
	// A route with an approach has no bound on its time.
	if established, err := certify.Complete(t.Context(), f); err != nil || established.Ticks == 0 {
		t.Errorf("the checker gives %v, %v", established, err)
	}

	// A hint is no proof.
	trip.Hint = passage
	f.Level.Shapes = append(f.Level.Shapes, level.Shape{ID: "wall", Kind: level.Solid, Points: level.Rect{X0: 130, X1: 140, Y1: 900}.Points()})
	if blocked, err := certify.Passage(t.Context(), f, trip); blocked != nil || err != nil {
		t.Errorf("a wall is passed by %v, %v", blocked, err)
	}
}
