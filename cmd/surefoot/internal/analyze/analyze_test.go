package analyze

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func generated(t *testing.T, preset string, edit func(*levelgen.Config)) (*cert.File, *Measures) {
	t.Helper()
	cfg, err := levelgen.Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	edit(&cfg)
	f, err := levelgen.Generate(t.Context(), cfg, 1)
	if err != nil {
		t.Fatal(err)
	}
	m, err := Measure(f)
	if err != nil {
		t.Fatal(err)
	}
	return f, m
}

func TestLeniencyIsFoundByPlay(t *testing.T) {
	for _, c := range []struct {
		weights levelgen.Weights
		health  int
		want    float64
	}{
		{levelgen.Weights{Avoid: 1, Pits: 1}, 0, 0},
		{levelgen.Weights{Avoid: 1, Spikes: 1}, 3, 0},
		{levelgen.Weights{Avoid: 1, Attack: 1, Blocks: 1, Jewels: 1}, 0, 1},
	} {
		_, m := generated(t, "hills", func(cfg *levelgen.Config) { cfg.Challenges, cfg.Limits.Health = c.weights, c.health })
		if m.Leniency != c.want || len(m.Challenges) < 10 {
			t.Errorf("%+v: leniency %v over %d challenges, want %v", c.weights, m.Leniency, len(m.Challenges), c.want)
		}
	}
}

func TestGroupsDensityAndWindowsFollowTheCertificate(t *testing.T) {
	f, m := generated(t, "ruins", func(cfg *levelgen.Config) { cfg.Level.Relief, cfg.Pieces.Crushers = 0, 1 })
	var want []Challenge
	group := -1
	for i, s := range f.Certificate.Segments {
		if s.Kind == cert.Move {
			continue
		}
		if f.Certificate.Segments[i-1].Kind == cert.Move {
			group++
		}
		ticks := s.Window.Ticks
		if strings.HasPrefix(s.Name, "crusher") {
			ticks = float64(s.Phases[0].Width + 4)
		}
		want = append(want, Challenge{Name: s.Name, Group: group, Window: rounded(1000*ticks/60, 10), Harmful: m.Challenges[len(want)].Harmful})
	}
	if diff := cmp.Diff(want, m.Challenges); diff != "" || group < 3 {
		t.Errorf("%d groups: %s", group+1, diff)
	}
	if about := float64(len(want)) / (6400.0 / 300); math.Abs(m.Density/about-1) > 0.05 {
		t.Errorf("density %v, want about %v", m.Density, about)
	}
}

func TestAPlayedWindowIsNearTheCertifiedOne(t *testing.T) {
	f, certified := generated(t, "hills", func(cfg *levelgen.Config) { cfg.Challenges = levelgen.Weights{Avoid: 1, Spikes: 1} })
	for i := range f.Certificate.Segments {
		f.Certificate.Segments[i].Window = cert.Window{}
	}
	played, err := Measure(f)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range played.Challenges {
		if ticks := (c.Window - certified.Challenges[i].Window) * 60 / 1000; math.Abs(ticks) > 2 {
			t.Errorf("challenge %d: played %v ms, certified %v", i, c.Window, certified.Challenges[i].Window)
		}
	}
	if f.Certificate.Segments = nil; !errors.Is(second(Measure(f)), ErrNoRoute) {
		t.Error("a level with no route was measured")
	}
}

func second[A, B any](_ A, b B) B { return b }

func TestLinearity(t *testing.T) {
	jumps100 := &level.Player{JumpSpeed: 400, Gravity: 800}
	for want, path := range map[float64][]level.Point{
		1: {{X: 0, Y: 0}, {X: 10, Y: 500}, {X: 20, Y: 1000}},
		// The heights have a standard deviation of one jump, and no trend.
		0.5: {{X: 0, Y: 100}, {X: 1000, Y: -100}, {X: 2000, Y: 0}, {X: 3000, Y: -100}, {X: 4000, Y: 100}},
	} {
		if got := linearity(path, jumps100); math.Abs(got-want) > 1e-6 {
			t.Errorf("%v has linearity %v, want %v", path, got, want)
		}
	}
}

// written makes measures from groups such as "pit pit|block".
func written(groups string) *Measures {
	m := &Measures{}
	for group, names := range strings.Split(groups, "|") {
		for name := range strings.FieldsSeq(names) {
			m.Challenges = append(m.Challenges, Challenge{Name: name, Group: group})
		}
	}
	return m
}

func TestLikeness(t *testing.T) {
	s := NewSurvey()
	s.Add("first", written("pit pit saw|block"))
	s.Add("regrouped", written("pit|pit saw block"))
	s.Add("other", written("saw saw pit|block"))
	r := s.Report()
	if r.Repeats != 1 || !slices.Equal(r.Twins, []Twin{{"regrouped", "first"}}) {
		t.Errorf("%d repeats: %v", r.Repeats, r.Twins)
	}
	if d := r.Distance; d.Count != 3 || d.Least != 0 || d.Median != 0.75 || d.Most != 0.75 {
		t.Errorf("distances are %+v", d)
	}
	if want := []Share{{"AAB", 2, 0.3333}, {"lone block", 2, 0.3333}, {"ABC", 1, 0.1667}, {"lone pit", 1, 0.1667}}; !slices.Equal(r.Patterns, want) {
		t.Errorf("patterns are %v, want %v", r.Patterns, want)
	}
}

func TestRepeatsAreFoundBeyondTheSample(t *testing.T) {
	s := NewSurvey()
	for i := range 3 * sampleSize {
		s.Add(strconv.Itoa(i), written(strings.Repeat("pit ", mostCompared)+strconv.Itoa(i%(3*sampleSize-1))))
	}
	if len(s.sample) != sampleSize || !slices.Equal(s.twins, []Twin{{"2999", "0"}}) {
		t.Errorf("a sample of %d, and twins %v", len(s.sample), s.twins)
	}
}

func TestRankCorrelation(t *testing.T) {
	for want, ys := range map[float64][]float64{1: {1, 10, 100, 1e6}, -1: {4, 3, 2, 1}, 0: {5, 5, 5, 5}, 0.8: {1, 3, 2, 4}, 0.949: {1, 2, 2, 3}} {
		if got := rounded(rankCorrelation([]float64{1, 2, 3, 4}, ys), 1000); got != want {
			t.Errorf("%v gives %v, want %v", ys, got, want)
		}
	}
}

func TestPlotsTakeAnyNamesAndNoChallenges(t *testing.T) {
	for _, groups := range []string{"", "</text><b>&\x01"} {
		s := NewSurvey()
		s.Add("only", written(groups))
		var raster, vector bytes.Buffer
		if err := errors.Join(s.Report().PNG(&raster), s.Report().SVG(&vector)); err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(second(png.DecodeConfig(&raster)), xml.Unmarshal(vector.Bytes(), new(struct{}))); err != nil || strings.Contains(vector.String(), "NaN") {
			t.Errorf("%q: %v", groups, err)
		}
	}
}
