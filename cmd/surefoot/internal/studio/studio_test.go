package studio

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/games"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rooms"
)

func TestADragIsOneStepOfAHistoryThatOutlivesThePage(t *testing.T) {
	t.Parallel()
	s, address := serve(t, Options{Path: put(t, t.TempDir(), "pit.txt", pit)})
	c := connect(t, address)
	before := c.level
	for _, step := range []struct {
		by   float64
		want cert.Verdict
	}{{16, cert.Proven}, {1e9, "error"}, {224, cert.Refuted}} {
		e := widened(&before, step.by)
		if e.Gesture = "one drag"; c.do(request{Edit: e}).Verdict != step.want {
			t.Errorf("widened by %g it is not %s", step.by, step.want)
		}
	}
	c = connect(t, address)
	if !c.outline.UnsavedLevel || !s.Unsaved() || c.level.Shapes[1].Bounds().X0 != before.Shapes[1].Bounds().X0+224 {
		t.Fatalf("a new page is shown %+v", c.outline)
	}
	repairs := c.settled().Findings[0].Repairs
	for i := range repairs {
		if r := c.do(request{Repair: &choice{Revision: c.outline.Revision, Repair: i}}); r.Verdict != cert.Proven {
			t.Errorf("after %q the level is %s", repairs[i], r.Verdict)
		}
		c.do(request{Travel: -1})
	}
	if r := c.do(request{Travel: -1}); len(repairs) != 4 || r.Verdict != cert.Proven || c.outline.Undo != "" || c.outline.Redo != "move" || s.Unsaved() {
		t.Errorf("with the repairs %q, one undo gave %s and %+v", repairs, r.Verdict, c.outline)
	}
}

func TestANewerEditCancelsTheProofInProgress(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, Options{})
	// With the lock held throughout, the first proof cannot have been published before the second edit.
	s.mutex.Lock()
	p := &page{outbox: make(chan message, 100), close: func() {}}
	s.pages[p] = true
	var versions []*document
	for _, slack := range []int{40, 3} {
		d := s.history.current().successor("", "")
		d.slack, versions = slack, append(versions, d)
		s.history.add(d)
		s.changed(nil)
	}
	s.mutex.Unlock()
	for m := range p.outbox {
		if m.Report != nil && m.Report.Slack != 3 {
			t.Fatalf("a report on an older version was sent, with slack %d", m.Report.Slack)
		} else if m.Report != nil && m.Report.Settled {
			break
		}
	}
	ended, stop := context.WithCancel(t.Context())
	if stop(); versions[0].decide(ended) != nil {
		t.Error("the proof of the older version ran to its end")
	}
}

func TestTuningFollowsOrKeepsTheLevel(t *testing.T) {
	t.Parallel()
	_, address := serve(t, Options{Preset: "ruins"})
	c := connect(t, address)
	first := c.level
	same := func() bool {
		return slices.Equal(c.level.Shapes[0].Points, first.Shapes[0].Points) && len(c.level.Shapes) == len(first.Shapes)
	}
	c.do(tuned("kept", true))
	if r := c.do(tuned("player.jump_speed", 250)); r.Verdict != cert.Refuted || !same() {
		t.Errorf("a kept level is %s for a weaker player", r.Verdict)
	}
	if r := c.do(tuned("kept", false)); r.Verdict != cert.Proven || same() || c.outline.Player.JumpSpeed != 250 {
		t.Errorf("a level that follows the weaker player is %s", r.Verdict)
	}
	c.send(request{Gallery: "41"})
	if card := c.await(func(m *message) bool { return m.Card != nil && m.Card.Level.Seed == "42" }).Card; card.Challenges == 0 || card.Narrowest < 4 || c.outline.Settings["seed"] != "1" {
		t.Errorf("the gallery shows %d challenges and a window of %g", card.Challenges, card.Narrowest)
	}
}

func TestAProbeIsAnsweredAndChangesNothing(t *testing.T) {
	t.Parallel()
	s, address := serve(t, Options{Path: put(t, t.TempDir(), "pit.txt", pit)})
	c := connect(t, address)
	for by, want := range map[float64]cert.Verdict{16: cert.Proven, 224: cert.Refuted} {
		// A busy machine may run out of patience, but may not answer wrongly.
		verdict := cert.Unknown
		for tries := 0; verdict == cert.Unknown && tries < 20; tries++ {
			c.send(request{Probe: widened(&c.level, by)})
			verdict = c.await(func(m *message) bool { return m.Spot != nil }).Spot.Verdict
		}
		if verdict != want || s.Unsaved() {
			t.Errorf("widened by %g it is %s", by, verdict)
		}
	}
}

func TestAPlanIsDesignedMendedAndSavedBesideItsConfig(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const text = "# mine\n[level]\nlength = 2400\n"
	_, address := serve(t, Options{Path: put(t, dir, "my.toml", text)})
	c := connect(t, address)
	for i, step := range []struct {
		planning
		want cert.Verdict
	}{
		{planning{Begin: true}, cert.Proven},
		{planning{Set: map[string]any{"kind": "pit", "x": 1200}}, cert.Proven},
		{planning{Table: "thing[0]", Set: map[string]any{"width": 330}}, "conflict"},
		{planning{Mend: true}, cert.Proven},
	} {
		if r := c.do(request{Plan: &step.planning}); r.Verdict != step.want || (len(c.outline.Design.Blueprint.Mends) > 0) != (step.want == "conflict") {
			t.Fatalf("after step %d the plan is %s", i, r.Verdict)
		}
	}
	c.told(saveConfig)
	c.told(saveLevel)
	f := verified(t, filepath.Join(dir, "hills-1.json"), cert.Proven)
	if plan := content(t, dir, "hills-plan.toml"); content(t, dir, "my.toml") != text || !strings.HasPrefix(plan, text) || !strings.Contains(plan, "power-up") || len(f.Certificate.Gates) != 1 {
		t.Errorf("the level has %d gates, and the plan is:\n%s", len(f.Certificate.Gates), plan)
	}
}

// The frames of a run by hand are those of the real Step, for the buttons that they say were held.
func TestPlayIsTheRealStep(t *testing.T) {
	t.Parallel()
	_, address := serve(t, Options{Path: put(t, t.TempDir(), "pit.txt", pit)})
	c := connect(t, address)
	world, err := physics.NewWorld(&c.level, &c.outline.Player)
	if err != nil {
		t.Fatal(err)
	}
	c.send(request{Play: &showing{Number: 1}})
	for _, keys := range []string{"J", "", "R"} {
		c.send(request{Keys: &keys})
	}
	run, jumped := replay.New(world), false
	last := c.await(func(m *message) bool {
		if f := m.Frame; f != nil && f.Clock > run.Clock {
			run.Tick(physics.ParseButtons(f.Held))
			if jumped = jumped || f.Held == "J"; f.At != pixels(physics.Vec{X: run.X, Y: run.Y}) || f.Clock != run.Clock {
				t.Fatalf("on tick %d the frame is %+v", run.Clock, f)
			}
		}
		return m.Frame != nil && m.Frame.Outcome != ""
	}).Frame
	if !jumped || run.Outcome == physics.Playing || (last.Outcome == "won") != (run.Outcome == physics.Won) {
		t.Errorf("the run %s, and the tap was seen: %v", last.Outcome, jumped)
	}
}

// watched plays the witness without waiting between ticks, and returns the outcome and the encounters on the way.
func watched(t *testing.T, d *document, timing string) (outcome string, games map[string]bool) {
	t.Helper()
	p, always := &page{outbox: make(chan message, 1<<15), close: func() { t.Error("the run did not end") }}, make(chan time.Time)
	close(always)
	if err := play(t.Context(), p, d, &showing{Timing: timing}, nil, always); err != nil {
		t.Fatal(err)
	}
	games = map[string]bool{}
	for len(p.outbox) > 0 {
		f := (<-p.outbox).Frame
		if outcome = f.Outcome; f.Game != nil {
			games[f.Game.ID] = true
		}
	}
	return outcome, games
}

func TestTheWitnessWinsEveryPresetEarlyLateAndAtRandom(t *testing.T) {
	t.Parallel()
	for _, preset := range config.Names(config.Presets) {
		for seed := range testenv.Count(1, 2) {
			var d document
			if err := d.generate(t.Context(), recipe{text: "preset = '" + preset + "'", seed: seed}); err != nil {
				t.Fatal(err)
			}
			for _, timing := range []string{"early", "late", "random"} {
				if outcome, games := watched(t, &d, timing); outcome != "won" || len(games) != len(d.file.Level.Encounters) {
					t.Errorf("%s %d, played %s: %s, after %d encounters", preset, seed, timing, outcome, len(games))
				}
			}
		}
	}
}

func TestEncountersAreWonByTheirControllersAndLostByStandingStill(t *testing.T) {
	t.Parallel()
	random, wish := rand.New(rand.NewPCG(1, 2)), games.Wish{Difficulty: games.Hardest, Slack: 4, TickRate: 60}
	games := []level.Encounter{
		{ID: "a", Kind: level.RallyEncounter, Rally: games.Rally(random, wish)},
		{ID: "b", Kind: level.DuelEncounter, Duel: games.Duel(random, wish)},
		{ID: "c", Kind: level.SkirmishEncounter, Skirmish: games.Skirmish(random, wish)},
	}
	d := &document{draft: draft{file: cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: rooms.Build("rooms", games)}, slack: 4, margin: 1}}
	for _, timing := range []string{"early", "late", "random"} {
		if outcome, played := watched(t, d, timing); outcome != "won" || len(played) != 3 {
			t.Errorf("played %s: %s, after %v", timing, outcome, played)
		}
	}
	g, won, lost := newGame(&games[2], &cert.EncounterProof{}, 1), false, false
	for ticks := 0; !won && !lost && ticks < 100_000; ticks++ {
		won, lost = g.step("")
	}
	if !lost {
		t.Error("a hero who did nothing did not lose")
	}
}
