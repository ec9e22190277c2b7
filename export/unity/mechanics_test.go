package unity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

var allTactics = []string{"Chase", "Intercept", "Flee", "Patrol", "Random", "Still"}

func add(f *cert.File, id string, kind level.Kind, x0, y0, x1, y1 float64) *level.Shape {
	s := testworld.Add(&f.Level, kind, testworld.Box(x0, y0, x1, y1)...)
	s.ID = id
	return s
}

// gauntlet has boots that are also a key, a guard whose range is too wide to jump, a door, and a ferry over a pit.
func gauntlet(t *testing.T) *cert.File {
	f := yard()
	f.Level.Shapes[0].Points = testworld.Box(0, 0, 1000, 64)
	add(f, "far side", level.Solid, 1450, 0, 1600, 64)
	add(f, "boots", level.Item, 130, 64, 140, 80).Effect = &level.Effect{JumpSpeed: 40, RunSpeed: 30}
	add(f, "guard", level.Hazard, 500, 64, 516, 80).Roams = &level.Roaming{Left: 160, Right: 160, Speed: 40}
	add(f, "door", level.Door, 900, 64, 910, 400).Key = "boots"
	add(f, "ferry", level.OneWay, 990, 56, 1160, 64).Motion = &level.Motion{Period: 4, Path: []level.Waypoint{{}, {T: 1}, {T: 2, X: 300}, {T: 3, X: 300}}}
	phases := func(phases ...cert.Phase) []cert.Phase { return phases }
	rest := cert.Phase{Until: cert.Rest}
	segments := []cert.Segment{
		{Takes: []string{"boots"}, Phases: phases(cert.Phase{Hold: "R", Until: cert.XAtLeast, At: 170}, rest)},
		{Phases: phases(
			cert.Phase{Hold: "R", Until: cert.DistanceAtMost, At: 140, Of: "guard"}, cert.Phase{Hold: "RJ", Until: cert.Grounded},
			cert.Phase{Hold: "R", Until: cert.XAtLeast, At: 930}, rest)},
		{Phases: phases(
			cert.Phase{Until: cert.Clock, Period: 240, Width: 4}, cert.Phase{Hold: "R", Until: cert.XAtLeast, At: 1060},
			cert.Phase{Until: cert.Clock, At: 125, Period: 240, Width: 4}, cert.Phase{Hold: "R", Until: cert.Goal})},
	}
	entries := []level.Rect{{X0: 100, X1: 100}, {X0: 165, X1: 210}, {X0: 925, X1: 960}}
	for i := range segments {
		s := &segments[i]
		s.Kind, s.From, s.Rank, s.Entry.Rect = cert.Move, i, len(segments)-i, level.Rect{X0: entries[i].X0, Y0: 64, X1: entries[i].X1, Y1: 64}
		if i+1 < len(segments) {
			s.To = []int{i + 1}
		}
	}
	return completed(t, f, cert.Certificate{Verdict: cert.Proven, Slack: 2, Margin: 1, Segments: segments})
}

func TestBotWaitsForTheClockAndWatchesAnyGuard(t *testing.T) {
	f := gauntlet(t)
	path := save(t, f)
	var jobs []job
	for _, tactic := range allTactics {
		for _, j := range append(botJobs(path, 1, nil), botJobs(path, 2, fields{})...) {
			j.Level = fields{"adversaries": tactic}
			jobs = append(jobs, j)
		}
	}
	results, guards := mustWin(t, jobs), map[string]bool{}
	for i, r := range results {
		guards[r.Objects[0]] = true
		if !slices.Equal(r.News, []string{"4: took boots", "4: opened door"}) {
			t.Errorf("%+v: the news is %q", jobs[i], r.News)
		}
	}
	if len(guards) < 4 {
		t.Errorf("the tactics leave the guard only %v", guards)
	}
	if early, late := ticksToWin(results[0]), ticksToWin(results[1]); early != ticksInGo(t, f, 0) || late != ticksInGo(t, f, 2) {
		t.Errorf("the runs took %d and %d ticks, and in Go %d and %d", early, late, ticksInGo(t, f, 0), ticksInGo(t, f, 2))
	}
}

func TestMonitorNamesTheMechanicThatAControllerIgnores(t *testing.T) {
	path := save(t, gauntlet(t))
	for ignores, want := range map[string][2]string{
		"profile": {"run_speed or acceleration: the body moved across at 300 px/s, and the model at 330", "SurefootLevel.Profile"},
		"carry":   {"carry: the body moved across at 0 px/s, and the model at 300", ""},
	} {
		j := botJobs(path, 1, fields{})[0]
		j.Ignores = ignores
		if got := drive(t, newUnity, j)[0].Departure; !strings.HasPrefix(got, want[0]) || !strings.Contains(got, want[1]) {
			t.Errorf("with no %s the monitor says %q", ignores, got)
		}
	}
}

func TestTheLevelMovesItsThings(t *testing.T) {
	f := yard()
	add(f, "lift", level.Solid, 200, 100, 240, 110).Motion = &level.Motion{Period: 2, Path: []level.Waypoint{{}, {T: 1, X: 60, Y: 120}}}
	add(f, "guard", level.Hazard, 500, 64, 520, 80).Roams = &level.Roaming{Left: 15, Right: 100, Speed: 120}
	path, idle := save(t, f), make([]string, 10)
	const lift = "lift at 230,125 going 60,120"
	for _, c := range []struct {
		job   job
		guard string
	}{
		{job{}, "495,72 going 0,0"},
		{job{Level: fields{"adversaries": "Flee"}}, "530,72 going 120,0"},
		{job{Level: fields{"adversaries": "Still"}}, "510,72 going 0,0"},
		// At 32 px to the unit this is 1 px a tick.
		{job{Steering: -1.875}, "500,72 going -60,0"},
		{job{Steering: 1e30}, "530,72 going 120,0"},
		{job{NoBody: true}, "510,72 going 0,0"},
	} {
		c.job.Path, c.job.Keys = path, idle
		if got := drive(t, newUnity, c.job)[0].Objects; !slices.Equal(got, []string{lift, "guard at " + c.guard}) {
			t.Errorf("%+v: after 10 ticks the level has %q", c.job, got)
		}
	}
}

func TestTheLevelKeepsTheHealthAndTheTime(t *testing.T) {
	f := yard()
	f.Level.Health, f.Level.TimeLimit = &level.Health{Points: 3, Immunity: 1}, 1
	add(f, "thorns", level.Hazard, 130, 64, 140, 70).Damage = 2
	add(f, "heart", level.Item, 200, 64, 210, 70).Heals = 1
	add(f, "door", level.Door, 300, 64, 310, 400).Key = "heart"
	path, run := save(t, f), slices.Repeat([]string{"D"}, 64)
	results := drive(t, newUnity, job{Path: path, Keys: run[:31]}, job{Path: path, Keys: run})
	news := []string{"4: health 1", "18: health 2", "18: took heart", "18: opened door"}
	if r := results[0]; !slices.Equal(r.News, news) || r.Hidden != 2 || !slices.Equal(r.Screen, []string{"Health 2   Time 0.5"}) {
		t.Errorf("half way there is %+v", r)
	}
	if r := results[1]; !slices.Equal(r.News, append(news, "1: health 3")) || r.Hidden != 0 || !slices.Contains(r.Log, "Died after 61 ticks") {
		t.Errorf("running out of time should bring back the door and the health, but gave %+v", r)
	}
}
