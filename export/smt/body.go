package smt

import (
	"cmp"
	"math"

	"github.com/surefoot-pcg/surefoot/level"
)

// A body is the player's numbers, rounded as the rules round them.
type body struct {
	*level.Player
	halfWidth, height                            length
	run, jump, bounce, gravity, falling, maxFall length
	airJumps                                     int
}

const (
	// terminal caps a fall that the player leaves uncapped.
	terminal = 1024 * pixel
	// longestFlight is the most ticks of one flight that are stated.
	longestFlight = 4096
	// diagonal is the slope of 45 degrees.
	diagonal = 1 << 20
)

func units(px float64) length { return length(math.Round(px * float64(pixel))) }

func perTick(px float64, ticks int) length {
	return length(math.Round(float64(units(px)) / float64(ticks)))
}

func newBody(p *level.Player) body {
	b := body{Player: p, halfWidth: units(p.Width)/2 - 1, height: units(p.Height) - 1, airJumps: p.AirJumps}
	b.run, b.jump, b.bounce = b.speed(p.RunSpeed), b.speed(p.JumpSpeed), b.speed(p.BounceSpeed)
	b.gravity, b.falling = b.rate(p.Gravity), b.rate(cmp.Or(p.FallGravity, p.Gravity))
	b.maxFall = cmp.Or(b.speed(p.MaxFallSpeed), terminal)
	return b
}

func (b body) speed(pxPerSecond float64) length { return perTick(pxPerSecond, b.TickRate) }

// rate rounds an acceleration, of which zero is instant.
func (b body) rate(pxPerSecondSquared float64) length {
	if pxPerSecondSquared == 0 {
		return 4 * terminal
	}
	return perTick(pxPerSecondSquared, b.TickRate*b.TickRate)
}

func (b body) ticks(seconds float64) int {
	return int(math.Round(units(seconds).pixels() * float64(b.TickRate)))
}

func (b body) steepestWalk() length {
	return length(math.Round(math.Tan(b.MaxSlope*math.Pi/180) * diagonal))
}

func (b body) with(e level.Effect) body {
	scaled := func(g length) length { return min(max(g*units(cmp.Or(e.GravityScale, 1))/pixel, 1), 4*terminal) }
	b.jump, b.run = max(b.jump+b.speed(e.JumpSpeed), 0), max(b.run+b.speed(e.RunSpeed), 1)
	b.gravity, b.falling, b.airJumps = scaled(b.gravity), scaled(b.falling), max(b.airJumps+e.AirJumps, 0)
	return b
}

// better returns the more helpful of each part of two effects.
func better(a, b level.Effect) level.Effect {
	return level.Effect{
		JumpSpeed: max(a.JumpSpeed, b.JumpSpeed), RunSpeed: max(a.RunSpeed, b.RunSpeed), AirJumps: max(a.AirJumps, b.AirJumps),
		GravityScale: min(cmp.Or(a.GravityScale, 1), cmp.Or(b.GravityScale, 1)),
	}
}

// ablest returns the body with all that helps in every power-up and zone.
func (b body) ablest(shapes []level.Shape) body {
	var zones level.Effect
	for i := range shapes {
		if e := shapes[i].Effect; e != nil && shapes[i].Kind == level.Zone {
			zones = better(zones, *e)
		} else if e != nil {
			b = b.with(better(*e, level.Effect{}))
		}
	}
	return b.with(zones)
}

// pulled returns an upward speed after a tick of gravity.
func (b body) pulled(vy length) length {
	if vy > 0 {
		return max(vy-b.gravity, -b.maxFall)
	}
	return max(vy-b.falling, -b.maxFall)
}

// launch returns the first speed of a jump, to which a slope adds some.
func (b body) launch(added length) length {
	if b.GravityOnJumpTick {
		return b.pulled(b.jump + added)
	}
	return b.jump + added
}

// fastestLaunch bounds the first speed of a jump from ground up to this steep.
func (b body) fastestLaunch(slope length) length {
	if !b.InheritSlopeSpeed {
		return b.launch(0)
	}
	m := float64(slope) / diagonal
	switch b.SlopeSpeed {
	case level.SlopeAlong:
		m /= math.Hypot(1, m)
	case level.SlopeGodot:
		m = min(m, 1)
		m /= 1 + float64(m*m)
	case level.SlopeHorizontal:
	}
	return b.launch(length(math.Ceil(float64(b.run) * m)))
}

// highest returns, for each tick, the most that a flight has risen by then, until that is
// under -depth. No flight beats one that takes the fastest ticks of all its jumps first, and
// hangs level for its coyote time. It is nil if the flight is too long to state.
func (b body) highest(launch, depth length) []length {
	speeds := []length{launch}
	for range b.airJumps {
		speeds = append(speeds, b.launch(0))
	}
	heights := []length{0}
	for y, coyote := length(0), b.CoyoteTicks; len(heights) <= longestFlight; heights = append(heights, y) {
		fastest := &speeds[0]
		for i := range speeds {
			if speeds[i] > *fastest {
				fastest = &speeds[i]
			}
		}
		switch {
		case *fastest <= 0 && coyote > 0:
			coyote--
		case *fastest <= 0 && y < -max(depth, 0):
			return heights
		default:
			// A jump that is cut short may fall more gently than one that barely rose.
			y, *fastest = y+*fastest, max(b.pulled(*fastest), b.pulled(min(*fastest, 0)))
		}
	}
	return nil
}
