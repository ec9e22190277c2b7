package studio

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// challenges returns the name and the window of each of a report's challenges.
func (r *report) challenges() (all []string) {
	for _, leg := range r.Legs {
		if leg.Kind != cert.Move {
			all = append(all, fmt.Sprintf("%s: %g", leg.Name, leg.WindowTicks))
		}
	}
	return all
}

func TestWindowsDoNotDependOnTheEditsBefore(t *testing.T) {
	t.Parallel()
	after := func(speeds ...float64) []string {
		_, address := serve(t, Options{Path: putHills(t)})
		c := connect(t, address)
		r := c.settled()
		for _, speed := range speeds {
			r = c.do(request{Tune: &tuning{Key: "player.jump_speed", Value: speed}})
		}
		return r.challenges()
	}
	for _, speeds := range [][2][]float64{{{}, {380, 400}}, {{390}, {380, 420, 390}}} {
		direct, roundabout := after(speeds[0]...), after(speeds[1]...)
		if len(direct) == 0 || !slices.Equal(direct, roundabout) {
			t.Errorf("after %v the challenges are\n%q, and after %v\n%q", speeds[0], direct, speeds[1], roundabout)
		}
	}
}

func TestAnUntouchedJumpShowsItsWidestWindow(t *testing.T) {
	t.Parallel()
	s, address := serve(t, Options{Path: putHills(t)})
	c := connect(t, address)
	opened := c.settled()
	command, err := certify.Certify(t.Context(), &s.current().file, certify.Options{Slack: 4, Margin: 1, Windows: true})
	if err != nil || len(command.Windows) == 0 {
		t.Fatalf("%+v: %v", command, err)
	}
	for _, w := range command.Windows {
		if shown := opened.Legs[w.Segment]; shown.WindowTicks != w.Ticks || !shown.Certified {
			t.Errorf("%+v is shown with %g ticks", w, shown.WindowTicks)
		}
	}
	before := opened.challenges()
	first := c.firstReport(request{Edit: &edit{Put: []level.Shape{block("cloud", level.Rect{X0: 10, Y0: 2000, X1: 20, Y1: 2010})}}})
	if !slices.Equal(first.challenges(), before) || !slices.Equal(c.settled().challenges(), before) {
		t.Errorf("an edit far away turns\n%q into\n%q", before, first.challenges())
	}
}

// pitOf returns the room with a pit before its goal.
func pitOf(width float64) []level.Shape {
	return []level.Shape{block("floor", level.Rect{X1: 400, Y1: 32}), block("beyond", level.Rect{X0: 400 + width, X1: 1600, Y1: 32})}
}

func TestAProvisionalVerdictIsReplacedByThatOfTheCommand(t *testing.T) {
	t.Parallel()
	path := putLevel(t, room())
	_, address := serve(t, Options{Path: path})
	c := connect(t, address)
	c.settled()
	first := c.firstReport(request{Edit: &edit{Put: pitOf(262)}})
	if !first.Provisional || first.Settled || first.Verdict != cert.Tight {
		t.Fatalf("the first report is %+v", first)
	}
	last := c.final(first)
	command, err := certify.Certify(t.Context(), &cert.File{Player: c.outline.Player, Level: c.level}, certify.Options{Slack: 4, Margin: 1})
	if err != nil || last.Provisional || last.Verdict != command.Verdict || last.Slack != command.Slack {
		t.Errorf("the studio ends with %s at slack %d, and the command with %+v: %v", last.Verdict, last.Slack, command, err)
	}

	// A refutation is final at once, and names the obstacle before any repair is tried.
	first = c.firstReport(request{Edit: &edit{Put: pitOf(400)}})
	if first.Provisional || first.Verdict != cert.Refuted || !strings.Contains(first.Findings[0].Message, "the gap is too wide") {
		t.Errorf("the first report is %+v", first)
	}
}
