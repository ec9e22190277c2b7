package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/internal/flight"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Leap builds a cliff or a gap for a jump that uses every air jump, from level ground. The spec gives the
// window, the lead and the step. A Pit is made as wide as the leap allows, and must be at least gap wide.
// With no obstacle the ground runs to the foot of the cliff.
func (j *Jumper) Leap(from physics.Vec, spec Spec, gap int64) (Site, bool) {
	f := fitting{Jumper: j, Spec: spec, Site: Site{Ground: Ground{from}}}
	f.takeOff()
	near := f.Ground.End()
	first := f.tube
	y := near.Y + spec.Step

	// Air jumps get highest at the top of each flight, and furthest at its end.
	_, down, _, _ := first[len(first)-1].Over(near.Y)
	ticks := (down - first[len(first)-1].X) / j.Body.Run
	high := max(j.Body.Jump/j.Body.Gravity-j.Slack, 1)
	far := max(ticks-2*j.Slack-1, 1)
	var lip int64
	var best flight.Tube
	for _, hold := range [...]int64{high, (high + far) / 2, far} {
		f.tube = j.lastFlights(first, hold)
		x, ok := f.farLip(y)
		if ok && x > lip && (best == nil || spec.Obstacle == Pit) {
			lip, best, f.Hold = x, f.tube, hold
		}
	}
	f.tube = best
	if best == nil || lip-near.X < max(gap, 2*f.sideRoom()) {
		return Site{}, false
	}
	if spec.Obstacle == Pit {
		f.Ground = f.Ground.Cliff(Void)
	} else {
		c, _ := f.tube.Cross(y + pad)
		lip = min(lip, j.CellUp((c.Up+c.First)/2+j.Body.HalfWidth+j.Grid))
	}
	f.Ground = f.Ground.To(lip, 0).Cliff(y)
	f.Edge = near.X
	f.Lip = lip
	f.Extent = lip - near.X
	f.past = lip - j.Body.HalfWidth
	f.Middle = j.joined(f.Middle, f.Hold)
	f.Lands = lip
	f.layLanding()
	if !f.land() {
		return Site{}, false
	}
	// Timings between the extremes may fly a little further than any of them.
	further := int64(j.Body.AirJumps) * j.Slack * j.Body.Run
	f.LastLanding += further
	f.Clear += further
	f.Crest += int64(j.Body.AirJumps) * j.Share(10)
	f.Ground = j.Extend(f.Ground, max(f.Ground.End().X+further, lip+j.RunUp()), 0)
	return f.Site, true
}

// lastFlights returns the extreme flights of a leap's last jump. Before each air jump the button
// is held for so many ticks and let go for one, and each of those changes may be late.
func (j *Jumper) lastFlights(first flight.Tube, hold int64) flight.Tube {
	if j.Body.AirJumps == 0 {
		return first
	}
	var last flight.Tube
	for _, a := range first {
		for _, late := range [...][2]int64{{0, 0}, {0, j.Slack}, {j.Slack, 0}, {j.Slack, j.Slack}} {
			heights := j.hops(a.Heights[1], hold+late[0], 1+late[1])
			ticks := int64(len(heights) - 1)
			last = append(last, j.arc(a.X+ticks*j.Body.Run, a.Y+heights[ticks], j.airLaunch(a.Heights[1])))
		}
	}
	return last
}

// hops returns the height after each tick up to the last air jump.
func (j *Jumper) hops(launch, hold, loose int64) []int64 {
	heights := make([]int64, 1, 1+int64(j.Body.AirJumps)*(hold+loose))
	y := int64(0)
	vy := launch
	for range j.Body.AirJumps {
		for tick := range hold + loose {
			if tick == hold {
				vy, _ = j.Body.Cut(vy)
			}
			y += vy
			heights = append(heights, y)
			vy = j.Body.Pull(vy)
		}
		vy = j.airLaunch(launch)
	}
	return heights
}

// airLaunch returns the speed of an air jump, for a body that is so tired that it leaves level ground at this one.
func (j *Jumper) airLaunch(launch int64) int64 {
	tired := j.Body
	tired.Jump -= j.Body.Launch(0, 0) - launch
	return tired.AirJumpSpeeds().Low
}

// joined returns the whole of a leap that begins with a flight and is half the slack late each time.
func (j *Jumper) joined(a flight.Arc, hold int64) flight.Arc {
	if j.Body.AirJumps == 0 {
		return a
	}
	heights := j.hops(a.Heights[1], hold+j.Slack/2, 1+j.Slack/2)
	top := heights[len(heights)-1]
	last := j.arc(0, 0, j.airLaunch(a.Heights[1]))
	for _, h := range last.Heights[1:] {
		heights = append(heights, top+h)
	}
	a.Heights = heights
	return a
}
