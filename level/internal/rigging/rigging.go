// Package rigging settles what depends on a hand-made level as a whole: which
// key opens which door, and what its limits and edges let its things do.
// Whatever cannot be settled is listed as unmodelled, so that no verdict rests on it.
package rigging

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// maxBoosts is the most power-ups and keys that a level may have.
const maxBoosts = 64

// Locks collects a level's doors, and the things that could be their keys. Shapes are given by their indexes.
type Locks struct {
	doors []door
	keys  map[string][]int
}

type door struct {
	shape int
	needs string
}

// Door adds a door that the key with some name opens. Letter case does not count.
func (k *Locks) Door(shape int, needs string) {
	k.doors = append(k.doors, door{shape, strings.ToLower(needs)})
}

// Key adds an item or a target that goes by some names.
func (k *Locks) Key(shape int, names ...string) {
	if k.keys == nil {
		k.keys = map[string][]int{}
	}
	for _, name := range names {
		name = strings.ToLower(name)
		same := k.keys[name]
		if len(same) == 0 || same[len(same)-1] != shape {
			k.keys[name] = append(same, shape)
		}
	}
}

// Match gives each door its key, and returns notes that say which. A door with
// none, or several, stays shut for proofs and may be open for refutations.
func (k *Locks) Match(l *level.Level) (notes []string) {
	if k.doors == nil {
		return nil
	}
	boosts := map[int]bool{}
	for i := range l.Shapes {
		if s := &l.Shapes[i]; s.Kind == level.Item && s.Effect != nil {
			boosts[i] = true
		}
	}
	const mostNotes = 20
	for _, d := range k.doors {
		s := &l.Shapes[d.shape]
		keys := k.keys[d.needs]
		verdict := fmt.Sprintf("is taken to stay shut, since %d things could be its key", len(keys))
		switch {
		case len(keys) == 0:
			verdict = "is taken to stay shut, since no item or target is its key"
		case len(keys) == 1 && len(boosts) >= maxBoosts && !boosts[keys[0]]:
			verdict = fmt.Sprintf("is taken to stay shut, since the level has more than %d power-ups and keys", maxBoosts)
		case len(keys) == 1:
			key := &l.Shapes[keys[0]]
			s.Key = key.ID
			boosts[keys[0]] = true
			verdict = fmt.Sprintf("is opened by the %s at %s", key.Kind, l.Source.Locate(feet(key)))
		}
		if s.Key == "" {
			list(l, s, "the opening of a door whose key cannot be told", true)
		}
		if len(notes) < mostNotes {
			notes = append(notes, fmt.Sprintf("the door at %s %s", l.Source.Locate(feet(s)), verdict))
		}
	}
	return notes
}

// Reconcile takes from the shapes what the level cannot support. Indexes of shapes do not survive it.
func Reconcile(l *level.Level) {
	wraps := l.Edges.Left == level.Wrap || l.Edges.Top == level.Wrap
	listed := false
	for i := range l.Shapes {
		s := &l.Shapes[i]
		if l.Health == nil {
			if s.Damage > 0 && !listed {
				list(l, s, "surviving damage in a level with no health", true)
				l.Unmodelled[len(l.Unmodelled)-1].Rule = "health = {points = 1, immunity = 1}"
				listed = true
			}
			s.Damage = 0
			s.Heals = 0
		}
		s.Restores = s.Restores && l.Fatigue != nil
	}
	if wraps {
		l.Shapes = slices.DeleteFunc(l.Shapes, func(s level.Shape) bool {
			moves := s.Motion != nil || s.Roams != nil
			if moves {
				list(l, &s, "moving "+string(s.Kind)+" in a level that wraps", s.Kind != level.Hazard)
				l.Unmodelled[len(l.Unmodelled)-1].Fills = []level.Rect{s.Bounds()}
			}
			return moves
		})
		for i := range l.Shapes {
			if s := &l.Shapes[i]; s.Key != "" && !slices.ContainsFunc(l.Shapes, func(key level.Shape) bool { return key.ID == s.Key }) {
				s.Key = "" // it was a target that moved
			}
		}
	}
}

func feet(s *level.Shape) level.Point {
	b := s.Bounds()
	return level.Point{X: (b.X0 + b.X1) / 2, Y: b.Y0}
}

func list(l *level.Level, s *level.Shape, what string, mayHelp bool) {
	at := feet(s)
	l.Unmodelled = append(l.Unmodelled, level.Unmodelled{What: what, Origin: s.Origin, X: at.X, Y: at.Y, MayHelp: mayHelp})
}
