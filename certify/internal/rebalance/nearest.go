// Package rebalance looks for the nearest numbers with which an unfair encounter is proven.
package rebalance

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Mend is a change after which the checker proves an encounter.
type Mend struct {
	Text      string
	Encounter level.Encounter
	// size is the change in thousandths of the old value.
	size int
}

// Nearest returns, for the few numbers that need the least change, the nearest value that is proven.
func Nearest(original *level.Encounter, q encounter.Question) []Mend {
	const most = 4
	e := clone(original)
	mends := turnEach(&e, q, "set ")
	if len(mends) == 0 && e.Skirmish != nil {
		// No health makes up for a range that can be dodged, so it may take both.
		hero := &e.Skirmish.Hero
		health := hero.Health
		hero.Health = 1_000_000
		if turn(&e, q, &hero.Range) {
			hero.Health = health
			mends = turnEach(&e, q, fmt.Sprintf("set skirmish.hero.range to %d, and ", hero.Range))
		}
	}
	// A paddle that covers its court makes no game, so that is the last resort.
	playable := slices.DeleteFunc(slices.Clone(mends), coversCourt)
	if len(playable) > 0 {
		mends = playable
	}
	slices.SortStableFunc(mends, func(a, b Mend) int { return cmp.Compare(a.size, b.size) })
	if len(mends) > most {
		return mends[:most]
	}
	return mends
}

func coversCourt(m Mend) bool {
	r := m.Encounter.Rally
	return r != nil && r.PaddleReach >= r.Height
}

// turnEach returns a mend for each number that is enough on its own. Its text begins with lead.
func turnEach(e *level.Encounter, q encounter.Question, lead string) []Mend {
	var mends []Mend
	for _, k := range knobsOf(e, q) {
		was := *k.value
		if turn(e, q, k.value) {
			mends = append(mends, Mend{
				Text:      fmt.Sprintf("%s%s.%s to %d", lead, e.Kind, k.key, *k.value),
				Encounter: clone(e),
				size:      1000 * abs(*k.value-was) / max(abs(was), 1),
			})
		}
		*k.value = was
	}
	return mends
}

func abs(n int) int { return max(n, -n) }

// turn sets a number to the nearest value with which the encounter is proven, and reports whether there is one.
func turn(e *level.Encounter, q encounter.Question, value *int) bool {
	was := *value
	try := func(v int) (proven, valid bool) {
		*value = v
		if e.Validate() != nil {
			return false, false
		}
		_, err := encounter.Prove(e, q)
		return err == nil, true
	}
	if d := e.Duel; d != nil && (value == &d.Margin || value == &d.Stack[0]) {
		// The player always takes the first number, so these two need no search, which a long stack could not afford.
		proven, _ := try(was - d.Margin - duel.Value(d.Stack))
		return proven
	}
	// Proven values need not be all on one side, so both are walked, in strides that lengthen.
	ways := []int{1, -1}
	near, far := 0, 1
	for len(ways) > 0 {
		var stillValid []int
		for _, way := range ways {
			proven, valid := try(was + way*far)
			if proven {
				// The stride may have passed a nearer value.
				for distance := near + 1; ; distance++ {
					if nearest, _ := try(was + way*distance); nearest {
						return true
					}
				}
			}
			if valid {
				stillValid = append(stillValid, way)
			}
		}
		ways = stillValid
		near = far
		far += 1 + far/128
	}
	return false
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
		c.Skirmish.Enemies = slices.Clone(e.Skirmish.Enemies)
		c.Skirmish.Packs = slices.Clone(e.Skirmish.Packs)
	}
	return c
}
