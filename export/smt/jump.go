package smt

import (
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func (d *dossier) stateJump(s *segment) {
	if !slices.ContainsFunc(s.Phases, presses) {
		if s.Kind != cert.Move && s.Kind != cert.Encounter {
			d.omit("%v: it is passed without a jump", s)
		}
		return
	}
	j, err := s.firstJump()
	var flights [][]flight
	for fatigue := 0; err == nil && fatigue <= j.mostFatigue(); fatigue++ {
		var some []flight
		some, err = j.flights(fatigue)
		flights = append(flights, some)
	}
	if err != nil {
		d.omit("%v: %v", s, err)
		return
	}
	j.last = j.last || j.dropsIntoExit(slices.Concat(flights...))
	if !j.last {
		d.omit("%v: what follows its first landing", s)
	}
	for fatigue, some := range flights {
		for i := 0; i < len(some) && !d.exhausted(); i++ {
			name := fmt.Sprintf("jump-%03d", s.index)
			if fatigue > 0 {
				name += fmt.Sprintf("-fatigue-%d", fatigue)
				some[i].circumstances += fmt.Sprintf(" The jump is at step %d of fatigue.", fatigue)
			}
			if len(some) > 1 {
				name += fmt.Sprintf("-case-%02d", i)
			}
			d.add(name, j.state(d.subject, &some[i]))
		}
	}
}

// A flightScript is the script of one flight, as it is being written.
type flightScript struct {
	*script
	*jump
	flight *flight
	// landable lists the ticks that pass near a tread on the way down.
	landable []int
}

func (j *jump) state(subject string, f *flight) *script {
	clearance, landing := max(units(j.Safety.Clearance), j.margin), "lands from above on ground that it can stand on"
	if j.last {
		landing = "lands in the segment's exit"
	}
	s := flightScript{jump: j, flight: f, script: newScript("QF_LRA", fmt.Sprintf("%s, %v", subject, j.segment), fmt.Sprintf(
		"From every take-off between x = %.3f and %.3f, the jump meets no wall or ceiling, keeps %g px from every still and deadly hazard, "+
			"takes what is listed below, and %s, to within 1/32 px.%s", f.from.x0.pixels(), f.from.x1.pixels(), clearance.pixels(), landing, f.circumstances))}
	around := j.body.filling(f.bounds()).grown(clearance + j.step())
	solids := j.near(around, j.blocks)
	hazards := j.near(around, func(o *outline) bool { return o.Kind == level.Hazard && o.still() && o.Damage == 0 })
	things := j.near(around, func(o *outline) bool { return o.Kind == level.Target && o.Harmful && o.still() && !j.taken[o.ID] })

	s.comment("Where the feet at (x, y) put the body into a solid, or too near a hazard.")
	s.define("blocked", "(x Real) (y Real)", "Bool", j.overlapping(solids, f.bounds(), -leeway))
	s.define("endangered", "(x Real) (y Real)", "Bool", j.overlapping(hazards, f.bounds().grown(j.step()), clearance-leeway))
	s.define("engulfed", "(x Real) (y Real)", "Bool", j.engulfed(hazards, f.from))
	s.takeOff()
	s.descend()
	s.moment(slices.Concat(solids, hazards, things), clearance)
	claims := []string{"footed", "(not (engulfed x0 y0))", "(=> moment (not (blocked x y)))", "(=> (and moment (not landing)) (not (endangered x y)))"}
	claims = append(claims, s.land()...)
	return s.claim(append(claims, s.take(things)...)...)
}

// ground defines the height of the highest of some treads at x that is no higher than y.
func (s *flightScript) ground(name string, treads []line, x, y string) string {
	highest := (-far).String()
	for i, t := range treads {
		h := t.height(x)
		highest = s.define(fmt.Sprintf("%s-%d", name, i), "", "Real", term("(ite (and %v (<= %v %v %v)) %[3]v %[2]v)", t.spans(x), highest, h, y))
	}
	return s.define(name, "", "Real", highest)
}

func (s *flightScript) takeOff() {
	from := s.flight.from
	s.comment("The feet take off from the ground at (x0, y0). The margin may reach into a wall, and with coyote time over a ledge, and no jump starts there.")
	s.declare("Real", "x0", "y0")
	floor := s.ground("floor", s.treads(from, s.bears), "x0", from.y1.String())
	s.define("footed", "", "Bool", term("(>= %v %v)", floor, from.y0))
	s.assume(from.holds("x0", "y0"), "(=> footed (= y0 floor))")
	starts := "(not (blocked x0 y0))"
	if s.body.CoyoteTicks > 0 {
		starts = and("footed", starts)
	}
	s.assume(or(starts, term("(<= %v x0 %v)", s.window.x0, s.window.x1)))
}

// descend defines, for each tick that might land, whether its move has come down on a tread by (x, y).
func (s *flightScript) descend() {
	f := s.flight
	s.comment("(down-T x y): the move of tick T has come down on a top by the time that it gets to (x, y). aloft-T: no tick up to T has.")
	treads := s.treads(f.bounds().grown(leeway), s.bears)
	for tick := 1; tick < len(f.path); tick++ {
		move, x, y := f.move(tick), f.x(tick-1), f.y(tick-1)
		*s.work += len(treads)
		var crossings []string
		for _, t := range meeting(treads, f.swept(tick).grown(leeway)) {
			passes := t.spans(x)
			if move.x != 0 {
				near, distant := t.left, t.right
				if move.x < 0 {
					near, distant = distant, near
				}
				over := func(p point) string { return term("(+ %v (* %v (- %v %v)))", y, ratio(move.y, move.x), p.x, x) }
				passes = term("(>= %v %v) (<= %v %v)", over(near), near.y-leeway, over(distant), distant.y)
			}
			crossings = append(crossings, term("(and (>= (+ %v %v) %v) (<= y %v) %v)", y, leeway, t.height(x), t.height("x"), passes))
		}
		if move.y > 0 || len(crossings) == 0 {
			continue
		}
		s.define(term("down-%v", tick), "(x Real) (y Real)", "Bool", lines("or", "false", crossings))
		s.define(term("aloft-%v", tick), "", "Bool", and(s.aloft(tick-1), term("(not (down-%v %v %v))", tick, f.x(tick), f.y(tick))))
		s.landable = append(s.landable, tick)
	}
}

// aloft says that the body is still in the air at the end of a tick.
func (s *flightScript) aloft(tick int) string {
	if i, _ := slices.BinarySearch(s.landable, tick+1); i > 0 {
		return term("aloft-%v", s.landable[i-1])
	}
	return "true"
}

// moment defines any point of the flight, among the ticks that pass near an obstacle.
func (s *flightScript) moment(obstacles []*outline, clearance length) {
	f := s.flight
	s.comment("At some moment before it lands, a part of the way through a tick, the feet are at (x, y). Ticks that are near nothing are left out.")
	s.declare("Real", "tick", "part", "x", "y")
	s.declare("Bool", "landing")
	s.assume("(<= 0.0 part 1.0)")
	var ticks []string
	for tick := 1; tick < len(f.path); tick++ {
		filled := s.body.filling(f.swept(tick))
		if !slices.ContainsFunc(obstacles, func(o *outline) bool {
			*s.work += len(o.sides)
			if o.Kind == level.Hazard {
				return len(meeting(o.sides, filled.grown(clearance))) > 0
			}
			return len(meeting(o.sides, filled)) > 0
		}) {
			continue
		}
		move, landing := f.move(tick), "(not landing)"
		if slices.Contains(s.landable, tick) {
			landing = term("(not (down-%[1]v x y)) (or aloft-%[1]v landing)", tick)
		}
		ticks = append(ticks, term("(and (= tick %v) %v (= x (+ %v (* %v part))) (= y (+ %v (* %v part))) %v)",
			tick, s.aloft(tick-1), f.x(tick-1), move.x, f.y(tick-1), move.y, landing))
	}
	s.define("moment", "", "Bool", lines("or", "false", ticks))
}

// land returns the claims about where the flight ends.
func (s *flightScript) land() []string {
	f := s.flight
	s.comment("The tick that lands goes on along the ground, and ends at (x1, y1). It began at the height above, and in free fall would end at below.")
	s.declare("Real", "x1", "above", "below")
	feet := nothing
	for _, tick := range s.landable {
		feet = feet.union(f.swept(tick))
		s.assume(term("(=> (and %v (not aloft-%v)) (and (= x1 %v) (= above %v) (= below %v)))", s.aloft(tick-1), tick, f.x(tick), f.y(tick-1), f.y(tick)))
	}
	s.ground("y1", s.treads(feet.grown(s.step()), s.bears), "x1", term("(+ above %v)", s.step()))
	s.define("stands", "", "Bool", term("(>= y1 (- below %v))", s.step()))
	claims := []string{not(s.aloft(len(f.path))), "(=> stands (not (endangered x1 y1)))"}
	if s.last {
		claims = append(claims, "stands", boxOf(s.Exit.Rect).grown(leeway).holds("x1", "y1"))
	}
	return claims
}

// taking defines whether some tick in the air has ended with the feet in a box, or has come down through its top.
func (s *flightScript) taking(name string, feet box, fromAbove bool) string {
	f := s.flight
	var ticks []string
	for tick := 1; tick < len(f.path); tick++ {
		takes := feet.holds(f.x(tick), f.y(tick))
		if fromAbove {
			takes = term("(<= %v %v %v) (>= %v %v) (< %v %[5]v)", feet.x0, f.x(tick), feet.x1, f.y(tick-1), feet.y1, f.y(tick))
		}
		if feet.meets(f.swept(tick)) {
			ticks = append(ticks, term("(and (<= %v by) %v %v)", tick, s.aloft(tick), takes))
		}
	}
	return s.define(name, "(by Real)", "Bool", lines("or", "false", ticks))
}

// take returns the claims about what the flight takes, and about the harmful targets near it.
func (s *flightScript) take(harmful []*outline) (claims []string) {
	f, takenBy := s.flight, map[string]string{}
	for i, id := range s.Takes {
		o := s.byID[id]
		touching := s.body.touching(o.box).grown(-s.margin)
		// An item may also be taken on the run before the jump or after it, and a target by a later fall.
		onFoot := !s.last || touching.meets(s.from.union(boxOf(s.Entry.Rect))) || touching.meets(boxOf(s.Exit.Rect).grown(s.step()))
		if o.Kind != level.Target && onFoot {
			continue
		}
		touching = touching.grown(leeway)
		s.comment("The %s %+q, less the margin, is taken by a tick.", o.Kind, id)
		if o.Kind != level.Target {
			claims = append(claims, term("(%v %v)", s.taking(term("taken-%v", i), touching, false), len(f.path)))
			continue
		}
		touching.y1 = o.y1
		takenBy[id] = s.taking(term("taken-%v", i), touching, true)
		if s.last || s.Window != (cert.Window{}) && !slices.ContainsFunc(s.Phases[s.first+len(s.phases):], presses) {
			touching.y1 -= s.margin
			claims = append(claims, term("(%v %v)", takenBy[id], len(f.path)), term("(%v %v)", s.taking(term("taken-lower-%v", i), touching, true), len(f.path)))
		}
	}
	for _, o := range harmful {
		safe := not(s.body.touching(o.box).grown(-leeway).surrounds("x", "y"))
		if taken, ok := takenBy[o.ID]; ok {
			safe = or(safe, term("(%v tick)", taken))
		}
		claims = append(claims, term("(=> moment %v)", safe))
	}
	return claims
}
