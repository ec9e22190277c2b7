package smt

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// A jump is a segment's first, as its witness describes it.
type jump struct {
	*segment
	// body has the power-ups that the route has taken.
	body body
	// window is where it may start, and from holds all the ground there and within the margin.
	window, from box
	// phases are those played in the air, from the index first. last says that the segment ends with them.
	phases []cert.Phase
	first  int
	last   bool
	// lowest is the height under which it has missed its landing.
	lowest length
	zones  []*outline
}

// A flight is one way in which a jump goes if it meets nothing.
type flight struct {
	// from holds the take-offs, and path the offset from them after each tick, beginning with none.
	from box
	path []point
	// circumstances says in words which of the jump's flights this is.
	circumstances string
}

// maxFlights bounds the flights of one jump at one step of fatigue.
const maxFlights = 256

var errTooManyFlights = errors.New("a jump with too many or too long flights")

func heading(hold string) length {
	return length(min(strings.Count(hold, "R"), 1) - min(strings.Count(hold, "L"), 1))
}

func presses(p cert.Phase) bool { return strings.Contains(p.Hold, "J") }

// firstJump reads the witness of a segment that has a jump. Its error says why that is no free flight.
func (s *segment) firstJump() (*jump, error) {
	first := slices.IndexFunc(s.Phases, presses)
	flown := slices.IndexFunc(s.Phases[first:], func(p cert.Phase) bool { return p.Until != cert.Ticks })
	has := func(test func(cert.Phase) bool) bool { return slices.ContainsFunc(s.Phases, test) }
	switch {
	case has(func(p cert.Phase) bool { return p.Until == cert.Clock }):
		return nil, errors.New("a ride, or a jump timed against moving things")
	case has(func(p cert.Phase) bool { return p.Of != "" }):
		return nil, errors.New("a jump timed against an adversary")
	case has(func(p cert.Phase) bool { return strings.ContainsAny(p.Hold, "UD") }):
		return nil, errors.New("a climb")
	case s.wraps():
		return nil, errors.New("a jump in a level that wraps")
	case flown < 0 || s.Phases[first+flown].Until != cert.Grounded || len(s.To) == 0:
		return nil, errors.New("a jump that is steered by its position, or may end at the goal")
	}
	j := &jump{segment: s, body: s.plain, first: first, phases: s.Phases[first : first+flown+1], last: first+flown+1 == len(s.Phases), lowest: -s.plain.height}
	for _, o := range s.near(box{-far, -far, far, far}, func(o *outline) bool { return o.Effect != nil }) {
		if o.Kind == level.Zone {
			j.zones = append(j.zones, o)
		} else if s.taken[o.ID] {
			j.body = j.body.with(*o.Effect)
		}
	}
	slices.SortStableFunc(j.zones, func(a, b *outline) int { return cmp.Compare(a.x0, b.x0) })
	if j.last {
		j.lowest = units(s.Exit.Y0) - j.step()
	}
	if !j.findWindow() {
		return nil, errors.New("a jump with no take-off window, which may lean on a wall or a ceiling")
	}
	j.findGround()
	for _, id := range s.Takes {
		if o := s.byID[id]; o == nil || j.alteredBy(o.Effect) || !o.still() || o.Kind == level.Target && j.body.bounce > 0 {
			return nil, errors.New("a jump that bounces, takes a moving thing, or takes a power-up that changes it")
		}
	}
	direction := heading(j.phases[0].Hold)
	steady := j.body.speed(s.Entry.VX) == direction*j.body.run && !slices.ContainsFunc(s.Phases[:first], func(p cert.Phase) bool { return heading(p.Hold) != direction })
	instant := direction != 0 && j.body.Acceleration == 0 || direction == 0 && j.body.Braking == 0
	runUp := j.from.union(boxOf(s.Entry.Rect))
	switch {
	case !instant && (!steady || slices.ContainsFunc(j.zones, func(z *outline) bool { return z.Effect.RunSpeed != 0 && z.meets(runUp) })):
		return nil, errors.New("a jump whose speed depends on its run-up")
	case j.body.InheritSlopeSpeed && slices.ContainsFunc(s.treads(j.from, j.bears), line.sloped):
		return nil, errors.New("a jump that inherits the speed of a slope")
	}
	return j, nil
}

// bears reports whether a shape can be stood on during the segment.
func (j *jump) bears(o *outline) bool {
	return o.carries() && o.still() && (o.Kind != level.Door || !j.taken[o.Key] && !slices.Contains(j.Takes, o.Key))
}

// step bounds how far the ground rises or falls under one tick's move.
func (j *jump) step() length { return j.ablest.run*j.steepest/diagonal + leeway }

// alteredBy reports whether a power-up that the segment takes may change this jump.
func (j *jump) alteredBy(e *level.Effect) bool {
	if e == nil {
		return false
	}
	// One that is out of reach until the body has left the ground changes only the next jump, or the speed after it.
	early := j.near(j.body.filling(j.from.union(boxOf(j.Entry.Rect))).grown(j.margin), func(o *outline) bool { return o.Effect == e })
	return len(early) > 0 || len(j.phases) > 1 || e.RunSpeed != 0 || e.GravityScale != 0
}

// findWindow takes the certificate's window. The generator's jumps are free without one
// too, and start where a run has passed its guard by up to the slack.
func (j *jump) findWindow() bool {
	if j.Window != (cert.Window{}) {
		j.window = box{x0: units(j.Window.X0), x1: units(j.Window.X1)}
		return true
	}
	entry, at, run := boxOf(j.Entry.Rect), units(j.Phases[0].At), j.body.run
	j.window = box{at, entry.y0, at + length(j.slack+1)*run - 1, entry.y0}
	return j.level.Source.Format == "generated" && j.first == 1 && j.runsLevel(j.Segment, j.window) &&
		(j.body.speed(j.Entry.VX) == run || j.body.Acceleration == 0) && entry.x0+run <= entry.x1 && entry.x1 < at
}

// findGround follows the ground from the entry, to find the heights that it has in the window.
func (j *jump) findGround() {
	entry := boxOf(j.Entry.Rect)
	j.from = box{j.window.x0 - j.margin, far, j.window.x1 + j.margin, -far}
	treads := j.treads(box{min(entry.x0, j.from.x0), -far, max(entry.x1, j.from.x1), far}, j.bears)
	for _, end := range []length{j.from.x0, j.from.x1} {
		x, low, high := (entry.x0+entry.x1)/2, entry.y0, entry.y1
		for slope := j.steepest*pixel/diagonal + leeway; *j.work <= maxWork; x += min(max(end-x, -pixel), pixel) {
			*j.work += 1 + len(treads)
			y := -far
			for _, t := range treads {
				if at := t.at(x); t.left.x <= x && x <= t.right.x && low-slope <= at && at <= high+slope {
					y = max(y, at)
				}
			}
			// Over a hole the height is kept, and the script finds no ground there.
			if y > -far {
				low, high = y, y
			}
			if j.from.x0 <= x && x <= j.from.x1 {
				j.from.y0, j.from.y1 = min(j.from.y0, low-slope), max(j.from.y1, high+slope)
			}
			if x == end {
				break
			}
		}
	}
	// On level ground the exact height decides whether the feet are in a zone.
	if ground := boundsOf(j.treads(j.from, j.bears)); ground.y0 == ground.y1 {
		j.from.y0, j.from.y1 = ground.y0, ground.y1
	}
}

// mostFatigue returns the most steps of fatigue that the route can have at take-off.
func (j *jump) mostFatigue() int {
	f := j.level.Fatigue
	if f == nil {
		return 0
	}
	// Of the segment's ticks, the way from the window to the exit and the last delay come after.
	exit := boxOf(j.Exit.Rect)
	runUp := j.Ticks - j.slack - int(max(exit.x0-j.from.x0, j.from.x1-exit.x1, 0)/j.ablest.run)
	if speed := j.body.speed(j.Entry.VX); speed > 0 && j.first == 1 && j.runsLevel(j.Segment, j.from) {
		runUp = min(runUp, j.slack+int(max((units(j.Phases[0].At-j.Entry.X0)+speed-1)/speed, 1)))
	}
	return min((j.age+max(runUp, 0))/max(j.body.ticks(f.Every), 1), f.Steps)
}

// A flier is a flight under way.
type flier struct {
	flight
	speed        point
	phase, ticks int
	held         bool
	airJumps     int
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
		if *j.work += len(f.path); tried == maxFlights {
			return nil, errTooManyFlights
		}
		if !slices.ContainsFunc(done, func(g flight) bool { return g.from == f.from && slices.Equal(g.path, f.path) }) {
			done = append(done, f.flight)
		}
	}
	return done, nil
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
		if late := f.ticks - int(max(units(j.phases[f.phase].At)+pixel-1, pixel)/pixel); f.phase < len(j.phases)-1 && late >= 0 {
			if late < j.slack {
				fork()
			}
			f.circumstances += fmt.Sprintf(" Change %d of the buttons is %d ticks late.", f.phase+1, late)
			f.phase, f.ticks = f.phase+1, 0
		}
	}
	return pending, nil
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
