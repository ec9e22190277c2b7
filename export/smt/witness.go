package smt

import (
	"cmp"
	"errors"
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
	// phases are those played in the air, from the index first. last says that the landing must be in the exit.
	phases []cert.Phase
	first  int
	last   bool
	// lowest is the height under which it has missed its landing.
	lowest length
	zones  []*outline
}

func heading(hold string) length {
	return length(min(strings.Count(hold, "R"), 1) - min(strings.Count(hold, "L"), 1))
}

func presses(p cert.Phase) bool { return strings.Contains(p.Hold, "J") }

func steered(p cert.Phase) bool { return p.Until == cert.XAtLeast || p.Until == cert.XAtMost }

// firstJump reads the witness of a segment that has a jump. Its error says why that is no free flight.
func (s *segment) firstJump() (*jump, error) {
	first := slices.IndexFunc(s.Phases, presses)
	flown := slices.IndexFunc(s.Phases[first:], func(p cert.Phase) bool { return p.Until != cert.Ticks && !steered(p) })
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
	case flown < 0 || s.Phases[first+flown].Until != cert.Grounded && s.Phases[first+flown].Until != cert.Rest || len(s.To) == 0:
		return nil, errors.New("a jump that is steered by its height or speed, or may end at the goal")
	}
	j := &jump{segment: s, body: s.plain, first: first, phases: s.Phases[first : first+flown+1], lowest: -s.plain.height}
	after := s.Phases[first+flown+1:]
	stops := len(after) == 1 && after[0].Hold == "" && after[0].Until == cert.Rest && j.body.Braking == 0
	j.last = (len(after) == 0 || stops) && j.phases[flown].Until == cert.Grounded && !slices.ContainsFunc(j.phases, steered)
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
		return nil, errors.New("a jump with no window, whose start depends on its run-up")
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
	switch {
	case !instant && (!steady || j.hurried(j.from.union(boxOf(s.Entry.Rect)))):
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

// findWindow takes the certificate's window, or else works out from the guard and the slack where the jump
// starts: in the entry if the player waits there, or after a run to the right on level ground.
func (j *jump) findWindow() bool {
	entry, at, run := boxOf(j.Entry.Rect), units(j.Phases[0].At), j.body.run
	switch {
	case j.Window != cert.Window{}:
		j.window = box{x0: units(j.Window.X0), x1: units(j.Window.X1)}
		return true
	case j.first != 1:
		return false
	case j.Phases[0].Hold == "" && j.Entry.VX == 0:
		j.window = entry
		return true
	}
	j.window = box{max(at, entry.x0+run), entry.y0, max(at-1, entry.x1) + length(j.slack+1)*run, entry.y0}
	// From a narrower entry, or at another speed, runs start from only some of that.
	steady := (j.body.speed(j.Entry.VX) == run || j.body.Acceleration == 0) && !j.hurried(entry.union(j.window))
	return steady && entry.x0+run <= entry.x1 && j.runsLevel(j.Segment, j.window)
}

// hurried reports whether a zone changes the speed of a run in a box.
func (j *jump) hurried(way box) bool {
	return slices.ContainsFunc(j.zones, func(z *outline) bool { return z.Effect.RunSpeed != 0 && z.meets(way) })
}

// mayLean is false for the plain jump from a window, which is claimed to be a free flight.
func (j *jump) mayLean() bool {
	return j.Window == (cert.Window{}) || slices.ContainsFunc(j.phases, steered)
}

// dropsIntoExit reports whether the segment ends with a fall straight down, which each flight begins before it can have landed.
func (j *jump) dropsIntoExit(flights []flight) bool {
	end := j.phases[len(j.phases)-1]
	if j.first+len(j.phases) < len(j.Phases) || heading(end.Hold) != 0 || j.body.AirBraking != 0 {
		return false
	}
	return !slices.ContainsFunc(flights, func(f flight) bool {
		for tick := 1; tick <= f.changed; tick++ {
			if f.move(tick).y <= 0 && len(j.treads(f.swept(tick).grown(leeway), j.bears)) > 0 {
				return true
			}
		}
		return false
	})
}

// leans reports whether a flight comes near a solid before it is down to the exit. The rules let a witness slide along one.
func (j *jump) leans(f flight) bool {
	solids, floor := j.near(j.body.filling(f.bounds()), j.blocks), units(j.Exit.Y0)
	for tick := 1; tick < len(f.path); tick++ {
		feet := f.swept(tick)
		filled := j.body.filling(feet)
		if f.move(tick).y < 0 {
			if feet.y1 <= floor {
				break
			}
			filled.y0 = max(filled.y0, floor)
		}
		for _, o := range solids {
			*j.work += len(o.sides)
			if len(meeting(o.sides, filled.grown(-leeway))) > 0 {
				return true
			}
		}
	}
	return false
}

func (j *jump) blocks(o *outline) bool {
	return j.bears(o) && (o.Kind == level.Solid || o.Kind == level.Door)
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
