package levelgen_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func TestArenaVerifies(t *testing.T) {
	t.Parallel()
	cfg := preset(t, "arena")
	for seed := range testenv.Count(20, 1000) {
		f := generate(t, cfg, seed)
		var kinds []level.EncounterKind
		for _, e := range f.Level.Encounters {
			kinds = append(kinds, e.Kind)
		}
		if slices.Sort(kinds); !slices.Equal(kinds, []level.EncounterKind{"duel", "rally", "skirmish"}) {
			t.Errorf("seed %d has %v", seed, kinds)
		}
		if e, err := certify.Verify(t.Context(), f); err != nil || !slices.Contains(e.Claims, "encounter") {
			t.Errorf("seed %d: %v, %v", seed, e, err)
		}
	}
}

func TestArenaIsProvenWithoutItsCertificate(t *testing.T) {
	t.Parallel()
	cfg := preset(t, "arena")
	for seed := range testenv.Count(1, 10) {
		f := generate(t, cfg, seed)
		f.Certificate = nil
		result, err := certify.Certify(t.Context(), f, certify.Options{Slack: 4, Margin: 1})
		if err != nil || result.Verdict != cert.Proven {
			t.Fatalf("seed %d: %+v, %v", seed, result, err)
		}
		played := slices.DeleteFunc(result.Certificate.Segments, func(s cert.Segment) bool { return s.Kind != cert.Encounter })
		if len(played) != 3 || len(result.Certificate.Encounters) != 3 {
			t.Errorf("seed %d: %d segments play %d encounters", seed, len(played), len(result.Certificate.Encounters))
		}
	}
}

func TestNoRoomCanBeSkipped(t *testing.T) {
	t.Parallel()
	cfg := preset(t, "arena")
	for seed := range testenv.Count(3, 30) {
		f := generate(t, cfg, seed)
		gone := f.Level.Encounters[seed%3].ID
		f.Level.Shapes = slices.DeleteFunc(f.Level.Shapes, func(s level.Shape) bool { return s.ID == gone })
		f.Level.Encounters, f.Certificate = nil, nil
		if result, err := certify.Certify(t.Context(), f, certify.Options{Margin: 1}); err != nil || result.Verdict != cert.Refuted {
			t.Errorf("seed %d without %s: %+v, %v", seed, gone, result, err)
		}
	}
}

func TestRoomsAndBallsFitOtherPlayers(t *testing.T) {
	t.Parallel()
	count, refused := testenv.Count(20, 200), uint64(0)
	for seed := range count {
		cfg := randomConfig(seed)
		cfg.Level.Length += 14 * cfg.Player.RunSpeed
		cfg.Pieces = levelgen.Pieces{Balls: 2, Rallies: 0.5, Duels: 0.5, Skirmishes: 0.5}
		_, err := levelgen.Generate(t.Context(), cfg, seed)
		if refusal, ok := errors.AsType[*level.Error](err); ok && refusal.Hint != "" && refusal.Key != "level.shapes" {
			refused++
			t.Logf("config %d: %v", seed, err)
		} else if err != nil {
			t.Errorf("config %d: %v", seed, err)
		}
	}
	if t.Logf("%d of %d refused", refused, count); refused > count/10 {
		t.Error("want at most a tenth")
	}
}

func TestABallKeepsItsSpeedAndMustBeTimed(t *testing.T) {
	t.Parallel()
	cfg := preset(t, "ruins")
	cfg.Pieces.Balls = 3
	for seed := range uint64(5) {
		f := generate(t, cfg, seed)
		w, balls := worldOf(t, f), 0
		for _, s := range f.Level.Shapes {
			if s.Look != "ball" {
				continue
			}
			path := append(slices.Clone(s.Motion.Path), level.Waypoint{T: s.Motion.Period, X: s.Motion.Path[0].X, Y: s.Motion.Path[0].Y})
			speed := func(i int) (vx, vy float64) {
				ticks := math.Round(path[i+1].T*60) - math.Round(path[i].T*60)
				return math.Abs(path[i+1].X-path[i].X) / ticks, math.Abs(path[i+1].Y-path[i].Y) / ticks
			}
			wantX, wantY := speed(0)
			for i := range s.Motion.Path {
				if vx, vy := speed(i); math.Abs(vx-wantX)+math.Abs(vy-wantY) > 1e-6 {
					t.Errorf("seed %d: %s goes at %v, %v and then at %v, %v", seed, s.ID, wantX, wantY, vx, vy)
				}
			}
		}
		for _, s := range f.Certificate.Segments {
			if s.Name != "ball" {
				continue
			}
			balls++
			deaths, period := 0, s.Phases[0].Period
			for at := 0; at < period; at += 4 {
				run, phases := enter(t, w, &s, s.Entry.X0), slices.Clone(s.Phases)
				phases[0].At = float64(at)
				if run.Play(phases); run.Outcome == physics.Died {
					deaths += 4
				}
			}
			if deaths < period/4 {
				t.Errorf("seed %d: only %d of the %d times to set off are deadly", seed, deaths, period)
			}
		}
		if balls != 3 {
			t.Errorf("seed %d has %d balls", seed, balls)
		}
	}
}
