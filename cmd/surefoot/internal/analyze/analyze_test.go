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

	"github.com/surefoot-pcg/surefoot/level"
)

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
