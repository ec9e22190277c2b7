package physics

import "slices"

// An Envelope bounds every flight from one take-off: after t ticks the feet are
// at most Heights[t] above it and t*Run to either side.
type Envelope struct {
	Heights []int64
	// Apex is the tick of the greatest height.
	Apex int
	run  int64
}

// longestEnvelope ends the table of a body that falls very slowly. The last height stands for the rest.
const longestEnvelope = 1 << 14

// Envelope bounds the flights that start with the vertical speed vy, down to
// depth below the take-off. It allows for coyote time and every air jump: no
// order of a flight's ticks climbs faster than taking the fastest ones first.
func (b *Body) Envelope(vy, depth int64) Envelope {
	// speeds holds one speed for each jump, with the fastest first. A jump that begins by sinking is outdone by walking off a ledge.
	speeds := []int64{max(vy, 0)}
	for range b.AirJumps {
		speeds = append(speeds, b.AirJumpSpeeds().High)
	}
	e := Envelope{Heights: make([]int64, 1, 128), run: b.Run}
	y := int64(0)
	coyote := b.CoyoteTicks
	for {
		rising := speeds[0] > 0
		farEnough := y <= -depth || len(e.Heights) >= longestEnvelope
		if farEnough && slices.Max(speeds) <= 0 {
			return e
		}
		if !rising && coyote > 0 {
			coyote--
		} else {
			y += speeds[0]
			speeds[0] = b.mostAfterPull(speeds[0])
		}
		for i := range speeds {
			if speeds[i] > speeds[0] {
				speeds[0], speeds[i] = speeds[i], speeds[0]
			}
		}
		if y >= e.Heights[e.Apex] {
			e.Apex = len(e.Heights)
		}
		e.Heights = append(e.Heights, y)
	}
}

// mostAfterPull bounds [Body.Pull] of every speed up to vy. If falling is gentler
// than rising, a body that was stopped dead ends up faster than one that barely rose.
func (b *Body) mostAfterPull(vy int64) int64 { return max(b.Pull(vy), b.Pull(min(vy, 0))) }

// Rise returns the greatest height.
func (e *Envelope) Rise() int64 { return e.Heights[e.Apex] }

// TickAt returns the tick whose height bounds the flights that have got this far from the take-off.
func (e *Envelope) TickAt(distance int64) int {
	tick := max(distance/e.run, int64(e.Apex))
	last := int64(len(e.Heights) - 1)
	return int(min(tick, last))
}

// At returns the greatest height of the feet at this distance from the take-off, or further.
func (e *Envelope) At(distance int64) int64 { return e.Heights[e.TickAt(distance)] }

// FastestLaunch bounds the vertical speed with which a jump leaves ground that is at most this steep.
func (b *Body) FastestLaunch(slope int64) int64 {
	slope = Abs(slope)
	fastest := b.Launch(b.Run, slope)
	if slope > Fine {
		// Under Godot's rule a runner climbs fastest at 45 degrees.
		fastest = max(fastest, b.Launch(b.Run, Fine))
	}
	// The rounding of the effort could make a gentler slope a unit faster.
	return max(fastest, b.Launch(0, 0)) + 1
}

// FastestRise is [Body.FastestLaunch], for air jumps too.
func (b *Body) FastestRise(slope int64) int64 {
	if b.AirJumps+b.ExtraJumps <= 0 {
		return b.FastestLaunch(slope)
	}
	return max(b.FastestLaunch(slope), b.AirJumpSpeeds().High)
}

// Tap returns the furthest that one tap moves the body from rest: it holds a
// direction for one tick and the slack, and brakes to a stop.
func (b *Body) Tap(slack int) int64 {
	var vx, distance int64
	for range 1 + slack {
		vx = b.Steer(vx, 1, true)
		distance += vx
	}
	return distance + Coast(vx, b.Braking)
}

// Coast returns how far a body goes from a speed while it loses braking each tick.
func Coast(speed, braking int64) int64 {
	ticks := speed / braking
	return ticks*speed - braking*ticks*(ticks+1)/2
}
