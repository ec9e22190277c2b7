package unity_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

var (
	presets   = append([]string{"hills", "caves", "ruins", "sky", "quest", "clockwork", "arena"}, exporttest.TilePresets...)
	allDelays = []string{"Early", "Late", "Random"}
)

// botJobs returns a job for each kind of delay. With no own body, the built-in controller plays.
func botJobs(path string, seed int, ownBody fields) (jobs []job) {
	for _, delays := range allDelays {
		bot := fields{"delays": delays, "seed": strconv.Itoa(seed), "quitWhenDone": "true"}
		jobs = append(jobs, job{Path: path, Options: fields{"placeholders": "false"}, Bot: bot, OwnBody: ownBody})
	}
	return jobs
}

// mustWin plays the jobs, each of which must be won without a word from the monitor.
func mustWin(t *testing.T, jobs []job) []result {
	t.Helper()
	results := drive(t, newUnity, jobs...)
	for i, r := range results {
		if r.ExitCode != 0 || r.Departure != "" || ticksToWin(r) == 0 || r.Hidden != r.Taken {
			t.Errorf("%+v:\n%+v", jobs[i], r)
		}
	}
	return results
}

func ticksToWin(r result) (ticks int) {
	for _, line := range r.Log {
		_, _ = fmt.Sscanf(line, "Won after %d ticks", &ticks) // most lines say something else
	}
	return ticks
}

// ticksInGo returns how long the Go model takes to win with a fixed delay.
func ticksInGo(t *testing.T, f *cert.File, delay int) int {
	t.Helper()
	run := replay.New(testworld.Build(t, &f.Level, &f.Player))
	run.Delay = func() int { return delay }
	for _, s := range f.Certificate.Segments {
		run.Play(s.Phases)
	}
	if run.Outcome != physics.Won {
		t.Fatalf("%s is not won in Go", f.Level.Name)
	}
	return run.Ticks
}

func TestBotWinsEveryPresetAtEveryDelay(t *testing.T) {
	var jobs []job
	var files []*cert.File
	for i, preset := range presets {
		for seed := 1; seed <= int(testenv.Count(1, 25)); seed++ {
			f := generate(t, preset, seed, nil)
			files, jobs = append(files, f), append(jobs, botJobs(save(t, f), seed, nil)...)
			// Go's adversaries chase, so only the run at random delays meets the other tactics.
			jobs[len(jobs)-1].Level = fields{"adversaries": allTactics[1+(i+seed)%(len(allTactics)-1)], "seed": strconv.Itoa(seed)}
		}
	}
	results := mustWin(t, jobs)
	for i, f := range files {
		early, late := ticksToWin(results[3*i]), ticksToWin(results[3*i+1])
		if wantEarly, wantLate := ticksInGo(t, f, 0), ticksInGo(t, f, f.Certificate.Slack); early != wantEarly || late != wantLate {
			t.Errorf("%s took %d ticks early and %d late, and in Go %d and %d", f.Level.Name, early, late, wantEarly, wantLate)
		}
	}
}

// weighty is a player with every mechanic that a generated level can use, at Unity's own tick rate.
func weighty(cfg *levelgen.Config) {
	p := &cfg.Player
	p.TickRate, p.SlopeSpeed, p.GravityOnJumpTick = 50, level.SlopeHorizontal, true
	p.Acceleration, p.Braking, p.AirAcceleration, p.AirBraking = 2400, 3000, 1500, 900
	p.JumpSpeed, p.FallGravity, p.MaxFallSpeed, p.JumpCut, p.CoyoteTicks, p.BounceSpeed = 450, 1300, 480, 0.5, 5, 260
}

func TestBotWinsOnAGamesOwnController(t *testing.T) {
	var jobs []job
	for _, preset := range presets {
		for seed := 1; seed <= int(testenv.Count(1, 3)); seed++ {
			for _, adjust := range []func(*levelgen.Config){nil, weighty} {
				atEachDelay := botJobs(save(t, generate(t, preset, seed, adjust)), seed, fields{})
				if testenv.Full {
					jobs = append(jobs, atEachDelay...)
				} else {
					// The levels take the delays in turn.
					jobs = append(jobs, atEachDelay[len(jobs)%len(atEachDelay)])
				}
			}
		}
	}
	mustWin(t, jobs)
}

// yard is flat ground at y 64 that ends in a goal.
func yard() *cert.File {
	f := &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: level.Level{
		Name: "yard", Width: 1600, Height: 400, Start: level.Point{X: 100, Y: 64}, Edges: level.DefaultEdges(),
		Goals: []level.Rect{{X0: 1560, Y0: 64, X1: 1600, Y1: 300}},
	}}
	testworld.Add(&f.Level, level.Solid, testworld.Box(0, 0, 1600, 64)...)
	return f
}

func certified(t *testing.T, f *cert.File, c cert.Certificate) string {
	t.Helper()
	return save(t, completed(t, f, c))
}

func completed(t *testing.T, f *cert.File, c cert.Certificate) *cert.File {
	t.Helper()
	c.Model, f.Certificate = cert.Model, &c
	if _, err := certify.Complete(t.Context(), f); err != nil {
		t.Fatal(err)
	}
	return f
}

// fork has a long approach, and then a jump that lands on a shelf if it is early and under it if it is late.
func fork(t *testing.T, player level.Player, shelf float64) string {
	f := yard()
	f.Player, f.Level.Start.Y = player, 120
	testworld.Add(&f.Level, level.OneWay, testworld.Box(700, 100, shelf, 104)...)
	rect := func(x0, x1, y0, y1 float64) level.Rect { return level.Rect{X0: x0, Y0: y0, X1: x1, Y1: y1} }
	toGoal := []cert.Phase{{Hold: "R", Until: cert.Goal}}
	return certified(t, f, cert.Certificate{Verdict: cert.Proven, Slack: 4, Margin: 1, Segments: []cert.Segment{
		{
			Kind: cert.Move, To: []int{1, 2}, Rank: 2, Approach: rect(0, 900, 64, 64), Entry: cert.Footing{Rect: rect(560, 600, 64, 64)},
			Phases: []cert.Phase{{Hold: "R", Until: cert.Ticks, At: 10}, {Hold: "RJ", Until: cert.Grounded}, {Until: cert.Rest}},
		},
		// This approach's rectangle holds the shelf too, but its ground does not.
		{Kind: cert.Move, From: 1, Rank: 1, Approach: rect(400, 1200, 64, 110), Entry: cert.Footing{Rect: rect(450, 490, 64, 64)}, Phases: toGoal},
		{Kind: cert.Move, From: 2, Rank: 1, Approach: rect(600, 1000, 104, 104), Entry: cert.Footing{Rect: rect(720, 760, 104, 104)}, Phases: toGoal},
	}})
}

func TestBotApproachesAtARunAndTakesTheRightBranch(t *testing.T) {
	easing := level.DefaultPlayer()
	easing.Acceleration, easing.Braking = 1800, 1200
	var jobs []job
	for _, player := range []level.Player{level.DefaultPlayer(), easing} {
		path := fork(t, player, 850)
		jobs = slices.Concat(jobs, botJobs(path, 1, nil), botJobs(path, 2, fields{}))
	}
	var ticks []int
	for i, r := range mustWin(t, jobs) {
		// There are two approaches and two segments, so the rest are taps.
		ticks = append(ticks, ticksToWin(r))
		if r.Pushes > 6 {
			t.Errorf("%v: the bot pushed %d times", jobs[i].Bot, r.Pushes)
		}
	}
	// The way back to the lower entry is 270 px longer each way, which is 108 ticks.
	if early, late := ticks[0], ticks[1]; late-early < 100 || early > 420 {
		t.Errorf("the runs took %v ticks: the early one should go by the shelf, and the late one under it", ticks)
	}
}

func TestBotStopsInTheNarrowestEntryAtABrink(t *testing.T) {
	var jobs []job
	for _, braking := range []float64{0, 1200} {
		for start := 100.0; start < 105; start++ {
			f := yard()
			f.Player.Acceleration, f.Player.Braking, f.Level.Start.X = 2*braking, braking, start
			f.Level.Shapes[0].Points = testworld.Box(0, 0, 600, 64)
			f.Level.Goals = []level.Rect{{X0: 700, X1: 800, Y1: 300}}
			// The ground holds the body up to x 612, and the entry's rectangle goes on past that.
			body := physics.NewBody(&f.Player)
			entry := level.Rect{X0: 611.9 - physics.Pixels(body.Tap(4)), Y0: 64, X1: 700, Y1: 64}
			jobs = append(jobs, botJobs(certified(t, f, cert.Certificate{Verdict: cert.Proven, Slack: 4, Segments: []cert.Segment{{
				Kind: cert.Move, Approach: level.Rect{Y0: 64, X1: 700, Y1: 64}, Entry: cert.Footing{Rect: entry},
				Phases: []cert.Phase{{Until: cert.Rest}, {Hold: "RJ", Until: cert.Goal}},
			}}}), int(start), nil)...)
		}
	}
	for i, r := range mustWin(t, jobs) {
		if r.Pushes > 4 {
			t.Errorf("%v: a run, a tap or two and the jump took %d pushes", jobs[i].Bot, r.Pushes)
		}
	}
}

func TestBotPlaysATraceFromItsFirstTick(t *testing.T) {
	f := yard()
	f.Level.Start.Y = 200
	testworld.Add(&f.Level, level.Hazard, testworld.Box(0, 64, 200, 70)...)
	path := certified(t, f, cert.Certificate{Verdict: cert.Tight, Trace: []cert.Phase{
		{Hold: "R", Until: cert.Ticks, At: 40}, {Hold: "RJ", Until: cert.Ticks, At: 1}, {Hold: "R", Until: cert.Ticks, At: 400},
	}})
	for _, r := range mustWin(t, botJobs(path, 1, nil)) {
		// The body's right side has 1448 px to go, at 5 px a tick.
		if got := ticksToWin(r); got != 290 {
			t.Errorf("the trace took %d ticks, want 290", got)
		}
	}
}

func TestBotSaysWhyItCannotWin(t *testing.T) {
	walled, bare := exporttest.Stored(t, "sky"), yard()
	testworld.Add(&walled.Level, level.Solid, testworld.Box(walled.Level.Start.X+30, 0, walled.Level.Start.X+40, 720)...)
	results := drive(t, newUnity, botJobs(save(t, walled), 1, nil)[0], botJobs(save(t, bare), 1, nil)[0])
	for i, want := range []string{`does not come true`, "the level has no proof to play"} {
		if r := results[i]; r.ExitCode != 1 || !strings.Contains(r.Failure, want) {
			t.Errorf("want exit code 1 and %q, got %+v", want, r)
		}
	}
}
