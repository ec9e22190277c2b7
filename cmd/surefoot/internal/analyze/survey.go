package analyze

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A Survey gathers the measures of many levels. It keeps counts, a sample of bounded size, and
// for each level only its name and a hash. The same levels in the same order give the same report.
type Survey struct {
	levels                                          int
	linearity, leniency, density, windows           tally[float64]
	severalFloors, riseAndFall, leftward, fullJumps tally[float64]
	challenges, patterns                            tally[string]
	likeness
	// sample is a uniform one, drawn by random.
	sample []specimen
	random *rand.Rand
}

// A specimen is what is kept of a level in the sample.
type specimen struct {
	linearity, leniency float64
	sequence            string
}

const sampleSize = 1000

// NewSurvey returns a survey of no levels.
func NewSurvey() *Survey {
	return &Survey{random: rand.New(rand.NewPCG(1, 1))}
}

// Add counts a level in.
func (s *Survey) Add(name string, m *Measures) {
	s.levels++
	s.linearity.add(m.Linearity)
	s.leniency.add(m.Leniency)
	s.density.add(m.Density)
	s.severalFloors.add(m.SeveralFloors)
	s.riseAndFall.add(m.RiseAndFall)
	s.leftward.add(m.Leftward)
	s.fullJumps.add(m.FullJumps)
	begins := 0
	for i, c := range m.Challenges {
		s.challenges.add(c.Name)
		if c.Window > 0 {
			s.windows.add(c.Window)
		}
		if i+1 == len(m.Challenges) || m.Challenges[i+1].Group != c.Group {
			s.patterns.add(patternOf(m.Challenges[begins : i+1]))
			begins = i + 1
		}
	}
	kept := specimen{m.Linearity, m.Leniency, s.spell(name, m.Challenges)}
	if len(s.sample) < sampleSize {
		s.sample = append(s.sample, kept)
	} else if i := s.random.IntN(s.levels); i < sampleSize {
		s.sample[i] = kept
	}
}

// A Report is what a survey found.
type Report struct {
	Levels    int    `json:"levels"`
	Linearity Spread `json:"linearity"`
	Leniency  Spread `json:"leniency"`
	Density   Spread `json:"density"`
	Windows   Spread `json:"window_ms"`

	SeveralFloors Spread `json:"several_floors"`
	RiseAndFall   Spread `json:"rise_and_fall"`
	Leftward      Spread `json:"leftward"`
	FullJumps     Spread `json:"full_jumps"`

	// Repeats counts the levels whose sequence of challenges an earlier one has, and Twins names the first few.
	Repeats int    `json:"repeats"`
	Twins   []Twin `json:"twins"`
	// Distance is over the pairs of levels in the sample.
	Distance Spread `json:"distance"`
	// Challenges and Patterns have the commonest first.
	Challenges []Share `json:"challenges"`
	Patterns   []Share `json:"patterns"`
	// Sweep is given only for a config.
	Sweep *Sweep `json:"difficulty,omitempty"`

	sample []specimen
}

// Report sums up the levels so far.
func (s *Survey) Report() *Report {
	return &Report{
		Levels:        s.levels,
		Linearity:     spreadOf(s.linearity),
		Leniency:      spreadOf(s.leniency),
		Density:       spreadOf(s.density),
		Windows:       spreadOf(s.windows),
		SeveralFloors: spreadOf(s.severalFloors),
		RiseAndFall:   spreadOf(s.riseAndFall),
		Leftward:      spreadOf(s.leftward),
		FullJumps:     spreadOf(s.fullJumps),
		Repeats:       s.repeats,
		Twins:         append([]Twin{}, s.twins...),
		Distance:      spreadOf(distances(s.sample)),
		Challenges:    sharesOf(s.challenges),
		Patterns:      sharesOf(s.patterns),
		sample:        slices.Clone(s.sample),
	}
}

// A tally counts how often each value has come. Measures are rounded, so they have few values.
type tally[T comparable] map[T]int

func (t *tally[T]) add(value T) {
	if *t == nil {
		*t = tally[T]{}
	}
	(*t)[value]++
}

// A Spread sums up Count values. Low and High are the 5th and 95th percentiles.
type Spread struct {
	Count  int     `json:"count"`
	Least  float64 `json:"least"`
	Low    float64 `json:"p5"`
	Median float64 `json:"median"`
	High   float64 `json:"p95"`
	Most   float64 `json:"most"`

	values, weights []float64
}

func spreadOf(t tally[float64]) Spread {
	s := Spread{values: slices.Sorted(maps.Keys(t))}
	for _, value := range s.values {
		s.Count += t[value]
		s.weights = append(s.weights, float64(t[value]))
	}
	if s.Count > 0 {
		at := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, s.values, s.weights) }
		s.Least = at(0)
		s.Low = at(0.05)
		s.Median = at(0.5)
		s.High = at(0.95)
		s.Most = at(1)
	}
	return s
}

// A Share is how much of a whole, from 0 to 1, has one name.
type Share struct {
	Name  string  `json:"name"`
	Count int     `json:"count"`
	Share float64 `json:"share"`
}

func sharesOf(t tally[string]) []Share {
	shares := []Share{}
	total := 0
	for _, count := range t {
		total += count
	}
	for name, count := range t {
		shares = append(shares, Share{name, count, rounded(float64(count)/float64(total), 10_000)})
	}
	slices.SortFunc(shares, func(a, b Share) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name)) })
	return shares
}
