package encounter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/level"
)

// A knob is one of an encounter's numbers, under its key.
type knob struct {
	key   string
	value *int
}

// A Mend is a change after which the checker proves an encounter.
type Mend struct {
	Text      string
	Encounter level.Encounter
	// size is the change in thousandths of the old value.
	size int
}

// Nearest returns, for the few numbers that need the least change, the nearest value that is proven.
func Nearest(original *level.Encounter, q Question) []Mend {
	const most = 4
	e := clone(original)
	mends := turnEach(&e, q, "set ")
	if k := e.Skirmish; len(mends) == 0 && k != nil {
		// No health makes up for a range that can be dodged, so it may take both.
		health := k.Hero.Health
		k.Hero.Health = 1_000_000
		if turn(&e, q, &k.Hero.Range) {
			k.Hero.Health = health
			mends = turnEach(&e, q, fmt.Sprintf("set skirmish.hero.range to %d, and ", k.Hero.Range))
		}
	}
	// A paddle that covers its court makes no game, so that is the last resort.
	covers := func(m Mend) bool { r := m.Encounter.Rally; return r != nil && r.PaddleReach >= r.Height }
	if games := slices.DeleteFunc(slices.Clone(mends), covers); len(games) > 0 {
		mends = games
	}
	slices.SortStableFunc(mends, func(a, b Mend) int { return cmp.Compare(a.size, b.size) })
	return mends[:min(len(mends), most)]
}

func turnEach(e *level.Encounter, q Question, lead string) (mends []Mend) {
	for _, k := range knobsOf(e, q) {
		was := *k.value
		if turn(e, q, k.value) {
			size := 1000 * max(*k.value-was, was-*k.value) / max(was, -was, 1)
			mends = append(mends, Mend{fmt.Sprintf("%s%s.%s to %d", lead, e.Kind, k.key, *k.value), clone(e), size})
		}
		*k.value = was
	}
	return mends
}

// turn sets a number to the nearest value with which the encounter is proven, and reports whether there is one.
func turn(e *level.Encounter, q Question, value *int) bool {
	was := *value
	works := func(v int) (proven, valid bool) {
		if *value = v; e.Validate() != nil {
			return false, false
		}
		_, err := Prove(e, q)
		return err == nil, true
	}
	if d := e.Duel; d != nil && (value == &d.Margin || value == &d.Stack[0]) {
		// The player always takes the first number, so these two need no search, which a long stack could not afford.
		proven, _ := works(was - d.Margin - duel.Value(d.Stack))
		return proven
	}
	// Proven values need not be all on one side, so both are walked, in strides that lengthen.
	open := []int{1, -1}
	for near, far := 0, 1; len(open) > 0; near, far = far, far+1+far/128 {
		for _, way := range slices.Clone(open) {
			switch proven, valid := works(was + way*far); {
			case proven:
				for far = near + 1; ; far++ {
					if proven, _ = works(was + way*far); proven {
						return true
					}
				}
			case !valid:
				open = slices.DeleteFunc(open, func(w int) bool { return w == way })
			}
		}
	}
	return false
}

func knobsOf(e *level.Encounter, q Question) (knobs []knob) {
	const shortStack = 32
	switch r, d, k := e.Rally, e.Duel, e.Skirmish; {
	case r != nil:
		knobs = []knob{{"paddle_reach", &r.PaddleReach}, {"ball_vx", &r.BallVX}, {"ball_vy", &r.BallVY}, {"width", &r.Width}, {"height", &r.Height}}
		if q.Paddle == cert.Matching {
			return append(knobs, knob{"returns", &r.Returns})
		}
		return append(knobs, knob{"paddle_speed", &r.PaddleSpeed})
	case d != nil:
		knobs = []knob{{"margin", &d.Margin}, {"stack[0]", &d.Stack[0]}}
		for i := 1; i < len(d.Stack) && len(d.Stack) <= shortStack; i++ {
			knobs = append(knobs, knob{fmt.Sprintf("stack[%d]", i), &d.Stack[i]})
		}
	default:
		add := func(key string, f *level.Fighter) {
			knobs = append(knobs, knob{key + "health", &f.Health}, knob{key + "damage", &f.Damage}, knob{key + "range", &f.Range}, knob{key + "speed", &f.Speed})
		}
		add("hero.", &k.Hero)
		for i := range k.Enemies {
			add(fmt.Sprintf("enemies[%d].", i), &k.Enemies[i])
		}
		for i := range k.Packs {
			knobs = append(knobs, knob{fmt.Sprintf("packs[%d].heal", i), &k.Packs[i].Heal})
		}
		knobs = append(knobs, knob{"red_line", &k.RedLine})
	}
	return knobs
}

func clone(e *level.Encounter) level.Encounter {
	c := *e
	switch {
	case e.Rally != nil:
		c.Rally = new(*e.Rally)
	case e.Duel != nil:
		c.Duel = new(*e.Duel)
		c.Duel.Stack = slices.Clone(e.Duel.Stack)
	default:
		c.Skirmish = new(*e.Skirmish)
		c.Skirmish.Enemies, c.Skirmish.Packs = slices.Clone(e.Skirmish.Enemies), slices.Clone(e.Skirmish.Packs)
	}
	return c
}
