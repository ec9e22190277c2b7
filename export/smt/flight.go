package smt

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// A flight is one way in which a jump goes if it meets nothing.
type flight struct {
	// from holds the take-offs, and path the offset from them after each tick, beginning with none.
	from box
	path []point
	// circumstances says in words which of the jump's flights this is.
	circumstances string
	// changed is the tick after which its buttons last change.
	changed int
}

// maxFlights bounds the flights of one jump at one step of fatigue.
const maxFlights = 256

var errTooManyFlights = errors.New("a jump with too many or too long flights")

// A flier is a flight under way.
type flier struct {
	flight
	speed        point
	phase, ticks int
	// due counts the ticks since the phase's guard came true, from 1.
	due      int
	held     bool
	airJumps int
}

// flights returns each different flight at a step of fatigue: for every delay of each
// change of buttons, and for each part of the window that meets the zones on other ticks.
func (j *jump) flights(fatigue int) ([]flight, error) {
	tired := j.body
	if fatigue > 0 {
		tired.jump = max(tired.jump-length(fatigue)*tired.speed(j.level.Fatigue.Loses), 0)
	}
	var done []flight
	pending := []flier{{flight: flight{from: j.from, path: []point{{}}}}}
	for tried := 0; len(pending) > 0; tried++ {
		f := pending[0]
		var err error
		if pending, err = j.fly(&f, tired, pending[1:]); err != nil {
			return nil, err
		}
		*j.work += len(f.path)
		if tried == maxFlights {
			return nil, errTooManyFlights
		}
		if j.mayLean() && j.leans(f.flight) {
			return nil, errors.New("a jump that is steered or has no window, and may lean on a wall or a ceiling")
		}
		done = append(done, f.flight)
	}
	return joinAlike(done), nil
}

// joinAlike makes one of the flights that have one path, and take-offs with no gap between them.
func joinAlike(flights []flight) (joined []flight) {
	slices.SortStableFunc(flights, func(a, b flight) int { return cmp.Compare(a.from.x0, b.from.x0) })
	for _, f := range flights {
		i := slices.IndexFunc(joined, func(g flight) bool { return f.from.x0 <= g.from.x1+1 && slices.Equal(g.path, f.path) })
		if i < 0 {
			joined = append(joined, f)
		} else {
			joined[i].from, joined[i].changed = joined[i].from.union(f.from), max(joined[i].changed, f.changed)
		}
	}
	return joined
}

// fly plays a flight to its end, and adds to pending those that part from it.
func (j *jump) fly(f *flier, tired body, pending []flier) ([]flier, error) {
	fork := func() *flier {
		other := *f
		other.path = slices.Clone(f.path)
		pending = append(pending, other)
		return &pending[len(pending)-1]
	}
	missed := func() bool {
		return f.phase == len(j.phases)-1 && f.ticks > 0 && f.speed.y < 0 && f.from.y1+f.path[len(f.path)-1].y < j.lowest
	}
	for len(f.path) <= j.Ticks && !missed() {
		if len(f.path) > longestFlight || len(pending) > maxFlights {
			return nil, errTooManyFlights
		}
		b, at := tired, f.path[len(f.path)-1]
		for _, z := range j.zones {
			inside := z.moved(point{-at.x, -at.y})
			if !inside.meets(f.from) {
				continue
			}
			if f.from.y0 < inside.y0 || f.from.y1 > inside.y1 {
				return nil, errors.New("a jump from a slope through the top or bottom of a zone")
			}
			if f.from.x0 < inside.x0 {
				fork().from.x1, f.from.x0 = inside.x0-1, inside.x0
			}
			if f.from.x1 > inside.x1 {
				fork().from.x0, f.from.x1 = inside.x1+1, inside.x1
			}
			b = b.with(*z.Effect)
			break
		}
		f.tick(b, j.phases[f.phase])
		if f.phase == len(j.phases)-1 || f.due == 0 && !f.guard(j.phases[f.phase], fork) {
			continue
		}
		if f.due++; f.due <= j.slack {
			fork()
		}
		f.changed = len(f.path) - 1
		f.circumstances += fmt.Sprintf(" Change %d of the buttons comes after tick %d.", f.phase+1, f.changed)
		f.phase, f.ticks, f.due = f.phase+1, 0, 0
	}
	return pending, nil
}

// guard reports whether a phase's guard is true. If it is for only some take-offs, the others go on in a fork.
func (f *flier) guard(p cert.Phase, fork func() *flier) bool {
	at := units(p.At) - f.path[len(f.path)-1].x
	switch {
	case p.Until == cert.Ticks:
		return length(f.ticks)*pixel >= units(p.At)
	case p.Until == cert.XAtLeast && f.from.x0 < at && at <= f.from.x1:
		fork().from.x1, f.from.x0 = at-1, at
	case p.Until == cert.XAtMost && f.from.x0 <= at && at < f.from.x1:
		fork().from.x0, f.from.x1 = at+1, at
	}
	return p.Until == cert.XAtLeast && f.from.x0 >= at || p.Until == cert.XAtMost && f.from.x1 <= at
}

// tick applies gravity, steering, the jump button and the move.
func (f *flier) tick(b body, p cert.Phase) {
	goal, push := heading(p.Hold)*b.run, b.rate(b.AirAcceleration)
	if goal == 0 {
		push = b.rate(b.AirBraking)
	}
	f.speed = point{f.speed.x + min(max(goal-f.speed.x, -push), push), b.pulled(f.speed.y)}
	switch {
	case len(f.path) == 1:
		f.speed = point{goal, b.launch(0)}
	case presses(p) && !f.held && f.airJumps < b.airJumps:
		f.speed.y, f.airJumps = b.launch(0), f.airJumps+1
	case !presses(p) && f.held:
		f.speed.y = min(f.speed.y, f.speed.y*units(b.JumpCut)/pixel)
	}
	at := f.path[len(f.path)-1]
	f.path, f.held, f.ticks = append(f.path, point{at.x + f.speed.x, at.y + f.speed.y}), presses(p), f.ticks+1
}

// swept holds the feet during a tick, which counts from 1.
func (f *flight) swept(tick int) box {
	return f.from.moved(f.path[tick-1]).union(f.from.moved(f.path[tick]))
}

func (f *flight) move(tick int) point {
	return point{f.path[tick].x - f.path[tick-1].x, f.path[tick].y - f.path[tick-1].y}
}

func (f *flight) bounds() box {
	bounds := nothing
	for _, offset := range f.path {
		bounds = bounds.union(f.from.moved(offset))
	}
	return bounds
}

// x and y are where the feet are after a tick.
func (f *flight) x(tick int) string { return term("(+ x0 %v)", f.path[tick].x) }
func (f *flight) y(tick int) string { return term("(+ y0 %v)", f.path[tick].y) }
