package godot_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/encounter"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestBotWinsWithMechanics(t *testing.T) {
	t.Parallel()
	var files []*cert.File
	for seed := range seeds(25) {
		files = append(files, generate(t, "quest", seed+1, nil), generate(t, "clockwork", seed+1, nil))
	}
	p := newProject(t, files...)
	p.winsAll(files, "--player=powered.tscn")
}

// rooms has each kind of encounter. The player is in mid-jump at the first console, with an air jump that waking must not use.
func rooms(t *testing.T) *cert.File {
	random, wish := rand.New(rand.NewPCG(1, 0)), encounter.Wish{Difficulty: 800, Slack: 4, TickRate: 60, Returns: 2} //nolint:gosec // the test must repeat
	f := bare("")
	f.Level = encounter.Rooms("rooms", []level.Encounter{
		{ID: "rally", Kind: level.RallyEncounter, Rally: encounter.Rally(random, wish)},
		{ID: "duel", Kind: level.DuelEncounter, Duel: encounter.Duel(random, wish)},
		{ID: "skirmish", Kind: level.SkirmishEncounter, Skirmish: encounter.Skirmish(random, wish)},
	})
	f.Level.Shapes[slices.IndexFunc(f.Level.Shapes, func(s level.Shape) bool { return s.ID == "rally" })].Points = testworld.Box(280, 90, 330, 170)
	testworld.Add(&f.Level, level.Item, testworld.Box(100, 32, 110, 60)...).Effect = &level.Effect{AirJumps: 1}
	f.Level.Shapes[len(f.Level.Shapes)-1].ID = "wings"
	f.Certificate = &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: 4, Margin: 1, Segments: []cert.Segment{{
		Kind: cert.Move, Rank: 1, Entry: cert.Footing{Rect: level.Rect{X0: 48, Y0: 32, X1: 48, Y1: 32}}, Takes: []string{"wings", "rally", "duel", "skirmish"},
		Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: 170}, {Hold: "RJ", Until: cert.Grounded}, {Hold: "R", Until: cert.Goal}},
	}}}
	for i := range f.Level.Encounters {
		proof, err := encounter.Prove(&f.Level.Encounters[i], encounter.Question{Slack: 4})
		if err != nil {
			t.Fatal(err)
		}
		f.Certificate.Encounters = append(f.Certificate.Encounters, proof)
	}
	if _, err := certify.Complete(t.Context(), f); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestBotWinsEncounters(t *testing.T) {
	t.Parallel()
	p := importedProject(t)
	const path = "surefoot/rooms.surefoot"
	expect(t, p.replay(0, "--strict", "--player=powered.tscn", "--delays=late", "--adversaries=chase,flee,still,random", path), "\n4 of 4 runs won")
	_ = fmt.Sprint
}
