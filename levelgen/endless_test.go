package levelgen_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// stitched lays some of a pack's chunks end to end as one ordinary level, with their routes joined and no figure kept.
func stitched(pack *cert.File, order []int) *cert.File {
	f := &cert.File{Format: cert.Format, Player: pack.Player, Level: pack.Level}
	f.Level.Shapes, f.Level.Width = nil, pack.Level.Width
	c := &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: pack.Certificate.Slack, Margin: pack.Certificate.Margin}
	for n, index := range order {
		chunk, dx := &pack.Chunks[index], f.Level.Width-pack.Level.Width
		named := func(id string) string { return fmt.Sprint(n, id) }
		for _, s := range chunk.Level.Shapes {
			if n > 0 && s.Bounds().X1 <= pack.Level.Width {
				continue
			}
			s.ID, s.Points = named(s.ID), slices.Clone(s.Points)
			for i := range s.Points {
				s.Points[i].X += dx
			}
			f.Level.Shapes = append(f.Level.Shapes, s)
		}
		segments := chunk.Certificate.Segments[min(n, 1):]
		if n < len(order)-1 {
			segments = segments[:len(segments)-1]
		}
		for _, s := range segments {
			i := len(c.Segments)
			draft := cert.Segment{Kind: s.Kind, From: i, To: []int{i + 1}, Rank: -i, Phases: slices.Clone(s.Phases), Safety: cert.Safety{Headroom: new(float64)}}
			for _, id := range s.Takes {
				draft.Takes = append(draft.Takes, named(id))
			}
			for i := range draft.Phases {
				if until := draft.Phases[i].Until; until == cert.XAtLeast || until == cert.XAtMost {
					draft.Phases[i].At += dx
				}
			}
			c.Segments = append(c.Segments, draft)
		}
		goal := chunk.Level.Goals[0]
		goal.X0, goal.X1 = goal.X0+dx, goal.X1+dx
		f.Level.Goals, f.Level.Width = []level.Rect{goal}, dx+chunk.Level.Width
	}
	c.Segments[0].Entry, c.Segments[len(c.Segments)-1].To = pack.Certificate.Segments[0].Entry, nil
	f.Certificate = c
	return f
}

// The pack's claim is held to the ordinary checker, which knows nothing of aprons.
func TestRandomConfigsMakePacksThatHoldInAnyOrder(t *testing.T) {
	t.Parallel()
	count, refused := testenv.Count(12, 200), uint64(0)
	for seed := range count {
		cfg := randomConfig(seed)
		cfg.Endless = levelgen.Endless{Grades: 3, Variants: 1, Hardest: 1, ChunkLength: min(cfg.Level.Length/3, 16_384)}
		if seed%3 == 0 {
			cfg.Pieces = levelgen.Pieces{Relics: 0.3, Ferries: 0.3, Lifts: 0.3, Crushers: 0.3, Saws: 0.3, Patrols: 0.3, Balls: 0.3}
		}
		pack, err := levelgen.Generate(t.Context(), cfg, seed)
		if refusal, ok := errors.AsType[*level.Error](err); ok && refusal.Hint != "" && !strings.Contains(refusal.Key, "shapes") {
			refused++
			t.Logf("config %d: %v", seed, err)
			continue
		}
		if err != nil {
			t.Errorf("config %d: %v", seed, err)
			continue
		}
		r := rand.New(rand.NewPCG(seed, 3))
		order := append(r.Perm(3), r.IntN(3), r.IntN(3))
		f := stitched(pack, order)
		if e, err := certify.Complete(t.Context(), f); err != nil || !slices.Contains(e.Claims, "headroom") {
			t.Errorf("config %d in the order %v: %v, %v", seed, order, e.Claims, err)
		}
	}
	if refused > count/5 {
		t.Errorf("%d of %d configs were refused", refused, count)
	}
}

func TestPresetsGeneratePacks(t *testing.T) {
	t.Parallel()
	for _, preset := range []string{"hills", "caves", "ruins", "sky"} {
		cfg, err := levelgen.Preset(preset)
		if err != nil {
			t.Fatal(err)
		}
		cfg.Endless.Grades = 3
		for seed := range testenv.Count(1, 20) {
			pack, err := levelgen.Generate(t.Context(), cfg, seed)
			if err != nil {
				t.Fatalf("%s %d: %v", preset, seed, err)
			}
			windows := map[float64][]float64{}
			for i, chunk := range pack.Chunks {
				for _, s := range runningJumpsOf(pack.Chunk(i)) {
					windows[chunk.Difficulty] = append(windows[chunk.Difficulty], s.Window.Ticks)
				}
			}
			median := func(d float64) float64 { return slices.Sorted(slices.Values(windows[d]))[len(windows[d])/2] }
			if !(median(0) > median(0.5) && median(0.5) > median(1)) {
				t.Errorf("%s %d: the windows do not narrow with the difficulty: %v", preset, seed, windows)
			}
		}
	}
}

func TestARefusedPackOrCameraNamesAValueThatWorks(t *testing.T) {
	t.Parallel()
	for key, text := range map[string]string{
		"endless.rate":         "endless = {grades = 1, variants = 1, drift = 0.05, tightening = 0.02, rate = %v}",
		"endless.chunk_length": "endless = {grades = 1, variants = 1, chunk_length = %v}",
		"camera.top_speed":     "camera.top_speed = %v",
	} {
		try := func(value float64) (*cert.File, error) {
			cfg, err := levelgen.ReadConfig(strings.NewReader(fmt.Sprintf(text, value)), "test.toml")
			if err != nil {
				t.Fatal(err)
			}
			return levelgen.Generate(t.Context(), cfg, 1)
		}
		value := map[bool]float64{true: 0.06, false: 64}[key == "endless.rate"]
		_, err := try(value)
		fault, _ := errors.AsType[*level.Error](err)
		if fault == nil || fault.Key != key {
			t.Fatalf("%s: got %v", key, err)
		}
		if _, err := fmt.Sscanf(fault.Hint, "set "+key+" to %g", &value); err != nil {
			t.Fatalf("%s: %q: %v", key, fault.Hint, err)
		}
		if f, err := try(value); err != nil || f.Certificate.Camera.TopSpeed == 0 {
			t.Errorf("%s = %g: %v", key, value, err)
		}
	}
}

func ExampleGenerate_endless() {
	cfg, err := levelgen.Preset("hills")
	if err != nil {
		panic(err)
	}
	cfg.Endless.Grades = 6
	pack, err := levelgen.Generate(context.Background(), cfg, 1)
	if err != nil {
		panic(err)
	}
	fmt.Println(len(pack.Chunks), "chunks, within", pack.Certificate.Endless.Director.Bound, "of the ideal difficulty")
	// Output: 24 chunks, within 0.3 of the ideal difficulty
}
