package course

import (
	"iter"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Style is the way in which a hop is made.
type Style uint8

// The styles.
const (
	Plain    Style = iota // a drop if that will do, and otherwise one full jump
	Jumping               // one full jump
	Short                 // a jump that is cut at once
	Doubled               // a jump and an air jump, or as many as the climb takes
	Walking               // no jump
	Climbing              // up or down the ladder that the hop touches
)

// A tactician lists the ways to try for one hop, the most natural first.
type tactician struct {
	*Course
	link *Link
	// direction is that of the target, which begins at near. The runs should stop round aim.
	direction, near, aim int64
	// edge is the last place to take off from, and climb is how much higher the target is.
	edge, climb int64
}

func (c *Course) newTactician(link *Link) *tactician {
	to := link.To
	t := &tactician{Course: c, link: link, direction: 1, climb: to.Y - link.From.Y}
	switch {
	case link.From.X0 < to.X0 && link.From.X1 < to.X1:
	case link.From.X0 > to.X0 && link.From.X1 > to.X1:
		t.direction = -1
	case (to.X0+to.X1)/2 < c.At.Middle():
		t.direction = -1
	}
	if link.Direction != 0 {
		t.direction = link.Direction
	}
	t.near, t.edge = to.End(-t.direction), link.From.End(t.direction)
	far := to.End(t.direction)
	from := t.near
	if t.climb < 0 && t.isPast(t.edge+t.direction*c.Body.HalfWidth, from) {
		// The target reaches back under the ledge that is being left.
		from = t.edge + t.direction*c.Body.HalfWidth/2
	}
	t.aim = from + t.direction*min(physics.Abs(far-from), c.Tread+c.Body.HalfWidth)/2
	if link.Aim != 0 {
		t.aim = link.Aim
	}
	return t
}

// End returns the stand's last x in a direction.
func (s Stand) End(direction int64) int64 {
	if direction > 0 {
		return s.X1
	}
	return s.X0
}

func (t *tactician) isPast(x, mark int64) bool { return (x-mark)*t.direction > 0 }

// front is the end of the stance that is nearest to the target.
func (t *tactician) front() int64 { return Stand{X0: t.At.X0, X1: t.At.X1}.End(t.direction) }

func toward(direction int64) physics.Buttons {
	if direction > 0 {
		return physics.Right
	}
	return physics.Left
}

// grain is the step of guards, which prints in a few decimals.
const grain = px / 16

func goTo(direction, x int64, also physics.Buttons) action {
	until := cert.XAtLeast
	if direction < 0 {
		until = cert.XAtMost
	}
	return action{hold: toward(direction) | also, until: until, at: x &^ (grain - 1)}
}

func holdFor(ticks int64, hold physics.Buttons) action {
	return action{hold: hold, until: cert.Ticks, at: max(ticks, 1)}
}

func stop(hold physics.Buttons) action { return action{hold: hold, until: cert.Rest} }

// release returns where to let go, for a body that sets out from x at a speed to stop round aim.
func (t *tactician) release(direction, x, speed, aim int64, isGrounded bool) int64 {
	b := &t.Body
	acceleration, braking := b.AirAcceleration, b.AirBraking
	if isGrounded {
		acceleration, braking = b.Acceleration, b.Braking
	}
	left := (aim - x) * direction
	slide := func(v int64) int64 { return physics.Coast(v, braking) + (t.Slack+1)*v/2 }
	for speed < b.Run && left > slide(speed) {
		speed = min(speed+acceleration, b.Run)
		left -= speed
	}
	return aim - direction*min(slide(speed), left+speed)
}

// walk returns the actions that go from the stance to rest round an x.
func (t *tactician) walk(x int64) []action {
	direction := int64(1)
	if x < t.At.Middle() {
		direction = -1
	}
	return []action{goTo(direction, t.release(direction, t.At.Middle(), 0, x, true), 0), stop(0)}
}

// A launch is a way to get to a take-off, which is then round x, at a speed.
type launch struct {
	actions  []action
	x, speed int64
}

// launches lists a running one with the window that was asked for, a standing one, and then those that are less like play.
func (t *tactician) launches() []launch {
	run, d := t.Body.Run, t.direction
	last := t.edge
	if t.climb > 0 {
		// The feet should be over the target by the time that they are beside it.
		if early := t.near - d*(t.Body.HalfWidth/2+run*t.ticksUnder(t.climb)*2/3); t.isPast(last, early) {
			last = early
		}
	}
	var launches []launch
	running := func(last, window int64) {
		guard := last - d*window*run
		if t.isPast(t.front()+d*run, guard) {
			return
		}
		a := goTo(d, guard, 0)
		a.window = window
		launches = append(launches, launch{[]action{a}, guard + d*window*run/2, min(run, t.speedAfter((guard-t.At.Middle())*d))})
	}
	running(last, t.Window)
	// A segment may begin with the button down, so it is let go first.
	launches = append(launches, launch{actions: []action{stop(0)}, x: t.At.Middle()})
	running(last, t.Slack+1)
	if last != t.edge {
		running(t.edge, t.Slack+1)
	}
	spread := (t.Slack+2)*run/2 + t.pad()
	spot := t.edge - d*spread
	if beside := t.near - d*(t.Body.HalfWidth/2+spread+t.pad()); t.climb > 0 && t.isPast(spot, beside) {
		spot = beside
	}
	if physics.Abs(spot-t.At.Middle()) > spread {
		launches = append(launches, launch{actions: t.walk(spot), x: spot})
	}
	return launches
}

// speedAfter returns about the speed of a run from rest, once it has gone a distance.
func (t *tactician) speedAfter(distance int64) (speed int64) {
	for distance > 0 && speed < t.Body.Run {
		speed += t.Body.Acceleration
		distance -= speed
	}
	return speed
}

// tactics lists the actions to try. In each, the last but one is what steers the body onto the target.
func (t *tactician) tactics() iter.Seq[[]action] {
	return func(yield func([]action) bool) {
		switch t.link.Style {
		case Climbing:
			yield(t.ladder())
			return
		case Walking:
			yield(t.walk(t.aim))
			return
		case Plain:
			if t.mayDrop() && !yield(t.drop()) {
				return
			}
		default:
		}
		for _, l := range t.launches() {
			for _, flight := range t.flights(&l) {
				if !yield(append(l.actions[:len(l.actions):len(l.actions)], flight...)) {
					return
				}
			}
		}
	}
}

// mayDrop reports whether a run off the edge has a chance.
func (t *tactician) mayDrop() bool {
	fall := t.ticksOver(t.Rise+t.climb) - t.ticksUnder(t.Rise)
	return t.climb < 0 && (t.near-t.edge)*t.direction < (fall-t.Window/2)*t.Body.Run
}

func (t *tactician) drop() []action {
	x := t.release(t.direction, t.At.Middle(), 0, t.aim, false)
	if off := t.edge + t.direction*(t.Body.HalfWidth/2+2*t.pad()); t.isPast(off, x) {
		x = off
	}
	return []action{goTo(t.direction, x, 0), stop(0)}
}

// ladder takes hold in passing, which needs no exact stop.
func (t *tactician) ladder() []action {
	rungs := &t.Things[t.link.Touches[0]]
	hold, gripped := physics.Up, action{until: cert.YAtLeast, at: t.At.Y + px}
	if t.climb < 0 {
		hold, gripped = physics.Down, action{until: cert.YAtMost, at: t.At.Y - px}
	}
	gripped.hold = hold
	if isBeside := t.At.X0 <= rungs.X0+t.pad() || t.At.X1 >= rungs.X1-t.pad(); isBeside {
		gripped.hold |= toward((rungs.X0+rungs.X1)/2 - t.At.Middle())
	}
	return []action{gripped, {hold: hold, until: cert.Grounded}, stop(0)}
}

// flights lists what may follow a launch.
func (t *tactician) flights(l *launch) (flights [][]action) {
	const jump = physics.Jump
	d, steer := t.direction, toward(t.direction)
	guard := t.release(d, l.x, l.speed, t.aim, false)
	land := []action{goTo(d, guard, jump), stop(jump)}
	apex := t.ticksUnder(t.Rise)
	target := &t.Things[t.link.To.Ledge]
	isWall := t.climb > 0 && target.Kind == level.Solid
	// A body that has slid up a wall starts again from rest.
	overWall := []action{goTo(d, t.release(d, t.near-d*t.Body.HalfWidth/2, 0, t.aim, true), jump), stop(jump)}
	switch t.link.Style {
	case Short:
		return [][]action{{holdFor(t.link.Hold, steer|jump), goTo(d, guard, 0), stop(0)}}
	case Doubled:
		high, far := apex-t.Slack, t.ticksOver(max(t.climb, 0)/2)-2*t.Slack-1
		if t.climb > t.Rise/2 {
			far = high
		}
		if t.link.Hold > 0 {
			far = t.link.Hold
		}
		airJumps := int(min(max(t.climb*10/(t.Rise*9), 1), int64(t.Body.AirJumps)))
		after := func(ticks int64, steer physics.Buttons, rest []action) []action {
			return append(slices.Repeat([]action{holdFor(ticks, steer|jump), holdFor(1, steer)}, airJumps), rest...)
		}
		flights = append(flights, after(far, steer, land))
		if l.speed == 0 {
			flights = append(flights, after(high, 0, land))
		}
		if isWall && overWall[0] != land[0] {
			flights = append(flights, after(high, steer, overWall))
		}
		return flights
	default:
	}
	to := t.link.To
	if l.speed == 0 && len(l.actions) == 1 && t.climb > 0 && to.X0 < t.At.X0-t.pad() && t.At.X1+t.pad() < to.X1 && target.bears() {
		return [][]action{{{hold: jump, until: cert.Grounded}, stop(0)}}
	}
	if !t.canReach(l) {
		return nil
	}
	flights = append(flights, land)
	if isWall && overWall[0] != land[0] {
		flights = append(flights, overWall)
	}
	if under := target.Y0 - t.At.Y - t.Body.Height; isWall && l.speed == 0 && under > -px {
		// The head must be past the underside first.
		flights = append(flights, append([]action{holdFor(t.ticksUnder(under+px), jump)}, overWall...))
	}
	return flights
}

// canReach spares the flying of a launch that is plainly too far off.
func (t *tactician) canReach(l *launch) bool {
	if len(t.link.Takes) > 0 || t.link.To.Ledge == t.link.From.Ledge || t.climb < -5*t.Rise {
		return true
	}
	ticks := t.ticksOver(t.climb)
	reach := t.Body.Run * ticks
	if l.speed == 0 {
		reach = t.flownFromRest(ticks)
	}
	return reach+t.Body.HalfWidth >= (t.near-l.x)*t.direction
}
