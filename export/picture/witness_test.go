package picture

import (
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestTubeRunsFromEndToEndOfTheWindow(t *testing.T) {
	arcs := replayProof(course(1)).legs[0].flights[0]
	if first, last := arcs[0][0], arcs[len(arcs)-1][0]; first != pt(200, 100) || last != pt(290, 100) {
		t.Errorf("the runs take off from %v to %v", first, last)
	}
}

func TestTubeWithoutAWindowSpansTheSlack(t *testing.T) {
	f := course(1)
	f.Certificate.Segments[0].Window = cert.Window{}
	arcs := replayProof(f).legs[0].flights[0]
	if first, last := arcs[0][0].X, arcs[len(arcs)-1][0].X; first != 205 || last != 205+4*5 {
		t.Errorf("the runs take off from x %g to %g", first, last)
	}
}

func TestEnvelopeIsWhereTheHeadGets(t *testing.T) {
	for _, onJumpTick := range []bool{false, true} {
		f := course(1)
		f.Player.GravityOnJumpTick = onJumpTick
		p := replayProof(f)
		head := bounds(p.legs[0].flights[0][0]).Y1 + f.Player.Height
		if got := p.envelope[0][0].Y; math.Abs(got-head) > 1.0/physics.Pixel {
			t.Errorf("the envelope is at %g and a real jump reaches %g", got, head)
		}
	}
}

func TestTakenTargetsAreGoneForLaterSegments(t *testing.T) {
	f := course(1)
	walk := cert.Segment{
		Kind: cert.Move, Entry: cert.Footing{Rect: box(1100, 160, 1100, 160)},
		Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: 1200}, {Hold: "J", Until: cert.Grounded}},
	}
	f.Certificate.Segments = slices.Concat([]cert.Segment{walk}, f.Certificate.Segments, []cert.Segment{walk})
	legs := replayProof(f).legs
	if legs[0].flights != nil || legs[len(legs)-1].flights == nil {
		t.Error("walking through the enemy's place should kill before the attack, and only then")
	}
}

func TestBounceStartsANewArc(t *testing.T) {
	f := course(1)
	f.Player.BounceSpeed = 250
	if flights := replayProof(f).legs[2].flights; len(flights) != 2 {
		t.Errorf("a stomp with a bounce has %d flights", len(flights))
	}
}

func TestTraceBreaksAtAnEdgeThatWraps(t *testing.T) {
	f := emptyFile(400, 400)
	f.Level.Start, f.Level.Edges.Left, f.Level.Edges.Right = pt(300, 100), level.Wrap, level.Wrap
	add(f, level.Solid, "", box(0, 0, 400, 100).Points())
	f.Certificate = &cert.Certificate{Trace: []cert.Phase{{Hold: "RJ", Until: cert.Ticks, At: 60}}}
	flights := replayProof(f).legs[0].flights
	if len(flights) != 2 || bounds(flights[0][0]).X0 != 300 || bounds(flights[1][0]).X1 > 200 {
		t.Errorf("a jump through the edge is drawn as %v", flights)
	}
}

func TestEndlessRunsAreDropped(t *testing.T) {
	f := course(1)
	for i := range f.Certificate.Segments {
		f.Certificate.Segments[i].Phases = []cert.Phase{{Hold: "J", Until: cert.Ticks, At: 1e6}}
	}
	for _, l := range replayProof(f).legs {
		if l.flights != nil {
			t.Error("a run past the budget is drawn")
		}
	}
}
