package prove

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An explorer goes forward from the start, and remembers where it has been. Its Prover is that of the last state reached.
type explorer struct {
	*Prover
	tasks agenda
	// seen holds the places reached, or whole stretches where they hold none of the ground map's.
	seen map[seenKey]bool
	// states holds the states reached, but for those that ride.
	states []*state
}

// A seenKey is a place, and a hash of what a player who was there had taken and suffered.
type seenKey struct {
	history uint64
	place   place
}

func (at *state) key(p place) seenKey {
	return seenKey{at.gainsHash + uint64(at.counters.Wounds), p}
}

func newExplorer(p *Prover) explorer { return explorer{Prover: p, seen: map[seenKey]bool{}} }

// settle returns the state in which the body comes to rest at the start, or nil.
func (p *Prover) settle() *state {
	p.checker.Work.Reset(workPerMove)
	boxes, err := p.checker.Settle()
	if err != nil || len(boxes) == 0 {
		return nil
	}
	footing := boxes[0].Bounds()
	for _, b := range boxes {
		footing = footing.Union(b.Bounds())
	}
	on, ok := p.forStage(0).ground.placeOf(boxes, nil)
	if !ok {
		return nil
	}
	return &state{place: on, counters: p.checker.Before, footing: footing}
}

// isNew reports whether the explorer has yet to reach some of a state's place, with what the state has.
func (e *explorer) isNew(at *state) bool {
	holdsAny := false
	for _, p := range e.forStage(at.stage).ground.placesIn(&at.place) {
		if !e.seen[at.key(*p)] {
			return true
		}
		holdsAny = true
	}
	return !holdsAny && !e.seen[at.key(at.place)]
}

// enter notes a state, and turns the explorer to its world.
func (e *explorer) enter(at *state) {
	e.Prover = e.forStage(at.stage)
	if !at.rides() {
		e.states = append(e.states, at)
	}
	e.seen[at.key(at.place)] = true
	for _, p := range e.ground.placesIn(&at.place) {
		e.seen[at.key(*p)] = true
	}
}

// hasBeenTo reports whether an aim is at a place or a platform that the explorer has reached, with what a state has.
func (e *explorer) hasBeenTo(from *state, to *aim) bool {
	return to.rests() && e.seen[from.key(e.placeAimedAt(from, to))]
}

// placeAimedAt returns the place of an aim that is to be rested on.
func (c *shared) placeAimedAt(from *state, to *aim) place {
	if to.kind == atPlatform {
		return place{to.Rect, trackSurface(to.index)}
	}
	return c.forStage(from.stage).ground.places[to.index]
}

// after returns the state that a move leads to.
func (e *explorer) after(from *state, m *move) *state {
	next := e.glimpse(from, m)
	next.gone = next.gone.With(m.takes)
	return &next
}

// glimpse returns as much of the state after a move as it takes to judge the move. What is gone is left as it was.
func (e *explorer) glimpse(from *state, m *move) state {
	from = from.segmentStart()
	next := *from
	next.place = m.to
	next.parent = from
	next.via = m
	next.stage = m.stage
	next.counters = m.counters
	next.footing = physics.FixedRect(m.segment.Exit.Rect)
	next.speed = e.body.Speed(m.segment.Exit.VX)
	if m.riding != 0 {
		next.footing = m.to.Rect
	}
	winning := e.purpose == witness.Winning
	for _, shape := range m.takes {
		z := e.acting[shape]
		isOwed := winning && e.w.Level.Shapes[shape].Required
		// A race counts a fresh jump in its forecasts.
		helps := z != nil && (z.Boost != 0 || winning && (z.Heals > 0 || !e.keepsSpeed))
		if isOwed {
			next.owed--
		}
		if isOwed || helps {
			next.gainsHash += hashOf(shape)
		}
		next.goneHash += hashOf(shape)
	}
	return next
}

// hashOf scatters a shape's index, so that different sets of shapes have different sums.
func hashOf(shape int) uint64 {
	mixed := uint64(shape+1) * 0x9E3779B97F4A7C15
	mixed ^= mixed >> 29
	return mixed * 0xBF58476D1CE4E5B9
}

// Reached returns the bounds of each place that a way has been proven to.
func (e *explorer) Reached() []physics.Rect {
	rects := make([]physics.Rect, len(e.states))
	for i, at := range e.states {
		rects[i] = at.Rect
	}
	return rects
}

// Taken returns the shapes that any of those ways has taken.
func (e *explorer) Taken() setting.Taken {
	var shapes []int
	for _, at := range e.states {
		if at.via != nil {
			shapes = append(shapes, at.via.takes...)
		}
	}
	return setting.Taken(nil).With(shapes)
}
