package smt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// A pace bounds the moves of a living player.
type pace struct {
	// across and up bound every move, and down those that are not falls.
	across, up, down length
	// A fall begins no faster than drop, and gains gravity.
	drop, gravity length
	// top is the highest that the feet get, and width how far apart they can be, or 0 for any distance.
	top, width length
}

// widen makes the pace cover a scene too. It reports false if it knows no bound.
func (p *pace) widen(sc *scene) bool {
	b, l := sc.ablest, sc.level
	run, launch, climb := b.run, b.fastestLaunch(sc.steepest), length(0)
	heavy, zone := sc.plain, 1.0
	gentle, steep, top, perch := sc.steepest, far, units(l.Start.Y), -far
	for i := range sc.outlines {
		o := &sc.outlines[i]
		switch {
		case o.Kind == level.Solid && o.slides:
			return false
		case o.Kind == level.Zone:
			zone = max(zone, o.Effect.GravityScale)
		case o.Effect != nil:
			heavy = heavy.with(level.Effect{GravityScale: max(o.Effect.GravityScale, 1)})
		case o.Kind == level.Ladder:
			climb = cmp.Or(b.speed(b.ClimbSpeed), sc.plain.run/2)
		}
		if o.Kind == level.Target {
			launch = max(launch, b.bounce)
		}
		// A flight may begin up to a tick over the top of a ladder or a target.
		if o.Kind == level.Target || o.Kind == level.Ladder {
			perch = max(perch, o.y1)
		} else if o.carries() {
			top = max(top, boundsOf(o.treads).y1)
		}
		for _, side := range o.sides {
			if o.Kind == level.Solid && side.sloped() && side.steepness() > b.steepestWalk() {
				steep = min(steep, side.steepness())
			} else if o.Kind == level.Solid && side.sloped() {
				gentle = max(gentle, side.steepness())
			}
		}
	}
	heights := b.highest(launch, 0)
	if heights == nil || sc.wraps() {
		return false
	}
	run, heavy = max(run, climb), heavy.with(level.Effect{GravityScale: zone})
	ride := max(sc.carried.y, sc.carried.x*gentle/diagonal)
	up := max(launch, climb, run*gentle/diagonal)
	// A steep ceiling turns a rise into a move sideways.
	p.across = max(p.across, max(run, min(up*diagonal/max(steep, 1), 2*run+up))+sc.carried.x)
	p.up, p.down = max(p.up, up+ride), max(p.down, max(climb, run*gentle/diagonal)+ride)
	p.gravity = max(p.gravity, heavy.gravity, heavy.falling)
	if b.InheritSlopeSpeed {
		p.drop = max(p.drop, run*gentle/diagonal)
	}
	top = max(top, perch+up) + slices.Max(heights)
	if l.Edges.Top != level.Open {
		top = min(top, units(l.Height)+b.height)
	}
	p.top = max(p.top, top)
	if l.Edges.Left != level.Open && l.Edges.Right != level.Open {
		p.width = units(l.Width) + 2*b.halfWidth
	}
	return true
}

const cameraRule = "After each tick the camera moves toward the body by up to its top speed, and lag is how far behind it then is. " +
	"The invariant holds at a spawn, each tick keeps it, and it keeps the body in view."

func (d *dossier) stateCamera(c *cert.Camera, scenes []*scene, endless bool) {
	var p pace
	for _, sc := range scenes {
		if !p.widen(sc) {
			d.omit("the camera, in a level that wraps, or has a floor too steep to stand on or a flight of over %d ticks", longestFlight)
			return
		}
	}
	if endless {
		p.width = 0
	}
	b := scenes[0].plain
	begin := func(axis string, view float64) *script {
		s := newScript("QF_LRA", d.subject+", the camera", fmt.Sprintf(
			"Whatever the input, a camera of %g px/s keeps all of a living player inside a view that is %g px %s. %s", c.TopSpeed, view, axis, cameraRule))
		s.defineClamp("Real")
		s.declare("Real", "lag", "move")
		s.define("next-lag", "", "Real", term("(- (+ lag move) (clamp %v (+ lag move) %v))", -b.speed(c.TopSpeed), b.speed(c.TopSpeed)))
		return s
	}
	d.add("camera-across", p.stateAcross(begin("wide", c.ViewWidth), b.speed(c.TopSpeed), units(c.ViewWidth)/2-b.halfWidth))
	if s := p.stateUpright(begin("high", c.ViewHeight), b, b.speed(c.TopSpeed), (units(c.ViewHeight)-b.height)/2); s != nil {
		d.add("camera-upright", s)
	} else {
		d.omit("the camera's height, since a fall may last over %d ticks", longestFlight)
	}
}

// lost is how much of a distance a camera loses to a body that may be faster.
func lost(distance string, fast, camera length) string {
	if fast <= camera {
		return "0.0"
	}
	return term("(* %v %v)", ratio(fast-camera, fast), distance)
}

func (p *pace) stateAcross(s *script, speed, room length) *script {
	s.assume(within("move", "0.0", p.across))
	if p.width == 0 {
		s.comment("The level has no end, so the camera must never fall behind.")
		s.assume("(= lag 0.0)")
		return s.claim("(= next-lag 0.0)", within("next-lag", "0.0", room))
	}
	s.comment("The body is x from the leftmost place where it can live.")
	s.declare("Real", "x")
	s.define("invariant", "(x Real) (lag Real)", "Bool", term("(<= (- %v) lag %v)", lost(term("(- %v x)", p.width), p.across, speed), lost("x", p.across, speed)))
	s.assume(term("(<= 0.0 x %v)", p.width), term("(<= 0.0 (+ x move) %v)", p.width), "(invariant x lag)")
	return s.claim("(invariant x 0.0)", "(invariant (+ x move) next-lag)", within("lag", "0.0", room))
}

func (p *pace) stateUpright(s *script, b body, speed, room length) *script {
	extent, slow := p.top+b.height, max(p.drop-p.gravity, 0)
	// After each tick of the fastest fall there is a depth that so much speed takes, and a lag that so much depth allows.
	var needs, allows []string
	var depth, lag length
	for v := slow; depth <= extent; v += p.gravity {
		if len(needs) == longestFlight {
			return nil
		}
		drop, fastest := v+p.gravity, max(min(v+2*p.gravity, b.maxFall), p.down)
		needs = append(needs, term("(>= depth %v)", line{point{v, depth}, point{v + p.gravity, depth + drop}}.height("falling")))
		// The share is rounded up to 1/65,536, which keeps the numbers short.
		share := (max(fastest-speed, 0)*pixel + fastest - 1) / fastest
		allows = append(allows, term("(and (>= depth %v) (<= lag (+ %v (* %v (- depth %[1]v)))))", depth, lag, share))
		depth, lag = depth+drop, lag+(drop*share+pixel-1)/pixel
	}
	s.comment("The feet are a depth under the highest place that they can reach, and falling at a speed. Moves and lag count downward.")
	s.declare("Real", "depth", "falling", "next-falling")
	s.define("invariant", "(depth Real) (falling Real) (lag Real)", "Bool", and(
		term("(<= (- %v) lag)", lost(term("(- %v depth)", extent), p.up, speed)), lines("and", "true", needs), lines("or", "false", allows)))
	s.define("fall", "", "Real", term("(clamp 0.0 (+ (clamp %v falling %v) %v) %[2]v)", slow, b.maxFall, p.gravity))
	s.assume(term("(<= 0.0 depth %v)", extent), term("(<= 0.0 (+ depth move) %v)", extent), "(invariant depth falling lag)")
	s.comment("A move is a fall, or else a jump, a climb, a ride or a run on a slope. The body keeps no more speed than it has fallen by.")
	s.assume(term("(>= move %v)", -p.up), term("(or (<= move fall) (<= move %v))", p.down),
		term("(or (<= next-falling %v) (and (<= next-falling move) (<= next-falling fall)))", slow))
	return s.claim("(invariant depth 0.0 0.0)", "(invariant (+ depth move) next-falling next-lag)", within("lag", "0.0", room))
}
