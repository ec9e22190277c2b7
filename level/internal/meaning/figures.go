package meaning

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// A Figure is a number that a meaning may have, written as in "damage=2". Zero is the same as none.
type Figure uint8

// The figures, each of which has an entry in [figures].
const (
	JumpSpeed Figure = iota
	RunSpeed
	AirJumps
	GravityScale
	Left
	Right
	Waits
	MoveX
	MoveY
	Speed
	Period
	Phase
	Damage
	Heals
	// Figures counts them.
	Figures
)

const maxSpeed = 20_000

var figures = [Figures]struct {
	name      string
	low, high float64
	whole     bool
	// owner names the things that can have it.
	owner string
}{
	{"jump_speed", -maxSpeed, maxSpeed, false, boosts}, {"run_speed", -maxSpeed, maxSpeed, false, boosts},
	{"air_jumps", -8, 8, true, boosts}, {"gravity_scale", 0.05, 20, false, boosts},
	{"left", 0, level.MaxSize, false, guards}, {"right", 0, level.MaxSize, false, guards}, {"waits", 0, 86_400, false, guards},
	{"move_x", -level.MaxSize, level.MaxSize, false, movers}, {"move_y", -level.MaxSize, level.MaxSize, false, movers},
	{"speed", 0, maxSpeed, false, guards + " or " + movers}, {"period", minPeriod, maxPeriod, false, movers}, {"phase", 0, maxPeriod, false, movers},
	{"damage", 0, 1000, true, "a hazard"}, {"heals", 0, 1000, true, "an item"},
}

const boosts, guards, movers = "an item or a zone", "a guard", "a moving thing"

func (f Figure) String() string { return figures[f].name }

// Parse reads a value of the figure.
func (f Figure) Parse(text string) (float64, error) {
	about := &figures[f]
	kind := "a number"
	if about.whole {
		kind = "a whole number"
	}
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	inRange := v == 0 || (about.low <= v && v <= about.high)
	if err != nil || !inRange || (about.whole && v != math.Trunc(v)) {
		return 0, fmt.Errorf("%s is %.40q, and must be %s from %s to %s", f, text, kind, decimal(about.low), decimal(about.high))
	}
	return v + 0, nil
}

func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// Takes reports whether a figure means anything to the thing.
func (m Meaning) Takes(f Figure) bool {
	switch {
	case f <= GravityScale:
		return m.Has(PowerUp) || m.Kind == level.Zone
	case f <= Waits:
		return m.Has(Guard)
	case f == Speed:
		return m.Has(Guard | Moving)
	case f <= Phase:
		return m.Has(Moving)
	case f == Damage:
		return m.Kind == level.Hazard
	}
	return m.Kind == level.Item
}

// set reads a word such as "damage=2" or "key=red".
func (m *Meaning) set(name, value string) (err error) {
	if name == "key" && value != "" {
		m.Key = value
		return nil
	}
	for f := range Figures {
		if f.String() == name {
			m.Figure[f], err = f.Parse(value)
			return err
		}
	}
	return fmt.Errorf("%q is not a figure such as damage=1, period=4 or key=red", name+"="+value)
}

// gives reports whether any figure from first to last is set.
func (m Meaning) gives(first, last Figure) bool {
	for _, v := range m.Figure[first : last+1] {
		if v != 0 {
			return true
		}
	}
	return false
}

// imply adds the words that go without saying, so that "key" is an item and "item air_jumps=1" a power-up.
func (m *Meaning) imply() {
	switch {
	case m.Kind != "":
	case m.Has(Guard):
		m.Kind = level.Hazard
	case m.Has(PowerUp|Restores) || m.Key != "" || m.gives(Heals, Heals):
		m.Kind = level.Item
	}
	if m.Kind == level.Item && m.gives(JumpSpeed, GravityScale) {
		m.Flags |= PowerUp
	}
	if m.gives(MoveX, MoveY) || (m.gives(Speed, Phase) && !m.Has(Guard) && !m.gives(Left, Waits)) {
		m.Flags |= Moving
	}
}

// CanMove reports whether the model lets a thing of this kind follow a path.
func (m Meaning) CanMove() bool {
	movableKind := m.Kind == level.Solid || m.Kind == level.OneWay || m.Kind == level.Hazard || m.Kind == level.Target
	return movableKind && !m.Has(Guard|Ceiling|Start|Goal)
}

// Lacks names what must still be said for the thing to be modelled, or is empty. The route may be nil.
func (m Meaning) Lacks(r *Route) string {
	r = m.route(r)
	switch {
	case m.Takes(JumpSpeed) && !m.gives(JumpSpeed, GravityScale):
		return "effect"
	case m.Has(Guard) && m.Figure[Speed] == 0:
		return "speed"
	case m.Has(Guard) && !m.gives(Left, Right):
		return "range"
	case m.Has(Moving) && r == nil:
		return "path"
	case m.Has(Moving) && m.period(r) == 0:
		return "speed or period"
	}
	return ""
}

// fit gives a shape what the figures say.
func (m Meaning) fit(s *level.Shape, r *Route) {
	v := &m.Figure
	s.Damage = int(v[Damage])
	s.Heals = int(v[Heals])
	s.Restores = m.Has(Restores)
	switch {
	case m.Takes(JumpSpeed):
		s.Effect = &level.Effect{
			JumpSpeed:    v[JumpSpeed],
			RunSpeed:     v[RunSpeed],
			AirJumps:     int(v[AirJumps]),
			GravityScale: v[GravityScale],
		}
	case m.Has(Guard):
		s.Roams = &level.Roaming{Left: v[Left], Right: v[Right], Speed: v[Speed], Waits: v[Waits]}
	case m.Has(Moving):
		s.Motion = m.motion(m.route(r))
	}
}

// figureWords is the inverse of [Meaning.set].
func (m Meaning) figureWords() (words []string) {
	if m.Key != "" {
		words = append(words, "key="+m.Key)
	}
	for f := range Figures {
		if v := m.Figure[f]; v != 0 {
			words = append(words, f.String()+"="+decimal(v))
		}
	}
	return words
}

func (m Meaning) checkFigures() error {
	for f := range Figures {
		if m.Figure[f] != 0 && !m.Takes(f) {
			return fmt.Errorf("only %s can have %q", figures[f].owner, f)
		}
	}
	return nil
}

// AnyKey is the key of a door that names none, and what the word "key" alone stands for.
const AnyKey = "key"

// Needs returns the name of the key that opens a door of this meaning.
func (m Meaning) Needs() string { return cmp.Or(m.Key, AnyKey) }
