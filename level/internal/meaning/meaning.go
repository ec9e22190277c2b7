// Package meaning parses what a rule says that a thing is, such as
// "required item: coin".
package meaning

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// Flags qualify a meaning.
type Flags uint32

// The flags, each of which has a word in [flagWords].
const (
	Moving Flags = 1 << iota
	Guard
	PowerUp
	Restores
	Required
	Harmful
	Ceiling
	Rising
	Falling
	First
	Last
	Start
	Goal
	Pole
	Unmodelled
	MayHelp
	Avoid
	Harmless
)

var (
	flagWords = [...]string{
		"moving", "guard", "power_up", "restores", "required", "harmful", "ceiling", "rising", "falling", "first", "last",
		"start", "goal", "pole", "unmodelled", "may_help", "avoid", "harmless",
	}
	kinds = [...]level.Kind{level.Solid, level.OneWay, level.Hazard, level.Ladder, level.Target, level.Item, level.Door, level.Zone}
)

// Hint says how to write a meaning.
const Hint = `use solid, one_way, hazard, ladder, target, item, door, key, power_up, zone, guard, start, goal, may_help, unmodelled or ignore, as in "required item: coin" or "hazard damage=1"`

// Examples shows meanings that have all the figures that they need.
const Examples = `write it like "power_up jump_speed=80", "zone gravity_scale=0.5", "guard left=48 right=48 speed=60" or "one_way move_x=96 period=4"`

// A Meaning is what a thing does to the player. The zero value is "ignore".
type Meaning struct {
	// Kind is empty for a thing that adds no shape.
	Kind  level.Kind
	Flags Flags
	// Label is the look of the shape, or the name of the unmodelled thing.
	Label string
	// Size replaces the size of an object, unless it is zero.
	Size level.Point
	// Key is the name that a door shares with the item or target that opens it.
	Key    string
	Figure [Figures]float64
}

// Has reports whether any of the flags is set.
func (m Meaning) Has(flags Flags) bool { return m.Flags&flags != 0 }

// Ignored reports whether the thing leaves no trace in the level.
func (m Meaning) Ignored() bool { return m.Kind == "" && m.Flags == 0 }

// InTheWay reports whether a proof must keep clear of the thing, because what it does on contact is not known.
func (m Meaning) InTheWay() bool {
	return m.Has(Avoid) || (m.Has(Unmodelled|MayHelp) && m.Kind == "" && !m.Has(Harmless|Start|Goal))
}

// Modelled returns the meaning less all that says that there is more to the thing.
func (m Meaning) Modelled() Meaning {
	m.Flags &^= (Unmodelled | MayHelp | Avoid | Harmless)
	m.Label = ""
	if m.Ignored() {
		return Meaning{}
	}
	return m
}

// Look returns the look of the thing's shape. The label of something that is also unmodelled is not one.
func (m Meaning) Look() string {
	if m.Has(Unmodelled | MayHelp) {
		return ""
	}
	return m.Label
}

// Shape returns a shape of a meaning that lacks nothing. A door's key is left for later, and the route may be nil.
func (m Meaning) Shape(id string, points []level.Point, route *Route) level.Shape {
	s := level.Shape{
		ID: id, Kind: m.Kind, Look: m.Look(), Points: points,
		Ceiling: m.Has(Ceiling), Harmful: m.Has(Harmful), Required: m.Has(Required),
	}
	m.fit(&s, route)
	return s
}

// String is the inverse of [Parse].
func (m Meaning) String() string {
	var words []string
	for i, word := range flagWords {
		if flag := Flags(1 << i); flag == Start && m.Kind != "" {
			words = append(words, string(m.Kind))
		}
		if m.Has(1 << i) {
			words = append(words, word)
		}
	}
	words = append(words, m.figureWords()...)
	if m.Size.X > 0 {
		words = append(words, fmt.Sprintf("%gx%g", m.Size.X, m.Size.Y))
	}
	if words == nil {
		return "ignore"
	}
	if m.Label == "" {
		return strings.Join(words, " ")
	}
	return strings.Join(words, " ") + ": " + m.Label
}

// Parse reads words in any order and any letter case, then an optional colon and label.
func Parse(text string) (Meaning, error) {
	words, label, _ := strings.Cut(text, ":")
	if strings.EqualFold(strings.TrimSpace(words), "ignore") {
		return Meaning{}, nil
	}
	m := Meaning{Label: strings.TrimSpace(label)}
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		word, value, isFigure := strings.Cut(word, "=")
		word = strings.ReplaceAll(word, "-", "_")
		flag := slices.Index(flagWords[:], word)
		switch {
		case isFigure:
			if err := m.set(word, value); err != nil {
				return m, err
			}
		case word == "key":
			m.Key = AnyKey
		case flag >= 0:
			m.Flags |= 1 << flag
		case '0' <= word[0] && word[0] <= '9':
			width, height, _ := strings.Cut(word, "x")
			m.Size.X, _ = strconv.ParseFloat(width, 64) // a fault leaves a value that is out of range
			m.Size.Y, _ = strconv.ParseFloat(height, 64)
			if !(min(m.Size.X, m.Size.Y) > 0 && max(m.Size.X, m.Size.Y) <= level.MaxSize) {
				return m, fmt.Errorf("%q is not a size such as 32x16", word)
			}
		case word == "ignore":
			return m, errors.New(`"ignore" goes with no other word`)
		case !slices.Contains(kinds[:], level.Kind(word)):
			return m, fmt.Errorf("%q is not a meaning", word)
		case m.Kind != "":
			return m, fmt.Errorf("nothing can be both %s and %s", m.Kind, word)
		default:
			m.Kind = level.Kind(word)
		}
	}
	m.imply()
	return m, m.check()
}

func (m Meaning) check() error {
	for _, rule := range [...]struct {
		broken bool
		cause  string
	}{
		{m.Ignored() && m.Size.X == 0, "the meaning is empty"},
		{m.Has(Required) && m.Kind != level.Target && m.Kind != level.Item, `only a target or an item can be "required"`},
		{m.Has(Harmful) && m.Kind != level.Target, `only a target can be "harmful"`},
		{m.Has(Moving) && !m.CanMove(), `only a solid, a one_way, a hazard or a target can be "moving"`},
		{m.Has(Moving) && m.Has(Rising|Falling) && m.Kind != level.Hazard, "a moving platform cannot slope"},
		{m.Has(Guard) && m.Kind != level.Hazard, `only a hazard can be a "guard"`},
		{m.Has(PowerUp|Restores) && m.Kind != level.Item, `only an item can be a "power_up", or one that "restores"`},
		{m.Key != "" && m.Kind != level.Door && m.Kind != level.Item && m.Kind != level.Target, `only a door, an item or a target can have a "key"`},
		{m.Has(Ceiling) && m.Kind != level.Solid, `only a solid can be a "ceiling"`},
		{m.Has(Rising|Falling) && m.Kind != level.Solid && m.Kind != level.OneWay && m.Kind != level.Hazard, "only a solid, a one_way or a hazard can slope"},
		{m.Has(Rising) && m.Has(Falling), `a slope cannot be both "rising" and "falling"`},
		{m.Has(First|Last) && !m.Has(Start|Goal), `"first" and "last" choose among starts or goals`},
		{m.Has(First) && m.Has(Last), `nothing can be both "first" and "last"`},
		{m.Has(Avoid|Harmless) && !m.Has(Unmodelled|MayHelp), `"avoid" and "harmless" go with "unmodelled" or "may_help"`},
		{m.Has(Avoid) && m.Has(Harmless), `nothing can be both "avoid" and "harmless"`},
		{m.Has(Pole) && !m.Has(Goal), `only a goal can be a "pole"`},
	} {
		if rule.broken {
			return errors.New(rule.cause)
		}
	}
	return m.checkFigures()
}
