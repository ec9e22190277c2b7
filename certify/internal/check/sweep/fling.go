package sweep

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Godot turns the velocity of a body that rises into a sloped ceiling along it. That may fling the body across faster than it
// runs, and only steering slows it again. A sweep that meets such a ceiling begins again, with a top speed that allows for it.

// fastestFling is the most px/s that a fling is taken to give. It is the most that a player may run.
const fastestFling = 20_000

// flingOf bounds the speed across with which a tick begins its move, after any number of rises, of up to some speed, into ceilings of one slope.
func (s *sweep) flingOf(ceiling physics.Line, rise int64) int64 {
	b := &s.World.Body
	slope := physics.Abs(ceiling.Slope)
	slowing := max(min(b.AirAcceleration, b.AirBraking), 1)
	// Anything steeper is a wall, which adds no speed. One contact adds at most half of the rise.
	if slope == 0 || slope > b.LenientSlope || rise/2 < slowing {
		return 0
	}
	// At a speed v it adds at most rise²/4v, so steering takes all of that away from a body that is faster than this.
	outweighed := rise * rise / (4 * slowing)
	if outweighed < s.speed {
		return 0
	}
	// A body that is faster than this rises less steeply than the ceiling, and cannot be sped up by it.
	parallel := rise * physics.Fine / slope
	afterContact := min(outweighed+rise/2, parallel)
	return min(afterContact-slowing, b.Speed(fastestFling))
}

// noteFling notes that a move of up to some vertical speed has met a ceiling.
func (s *sweep) noteFling(ceiling physics.Line, rise int64) {
	if s.flings {
		s.flung = max(s.flung, s.flingOf(ceiling, rise))
	}
}

// anyFling bounds the flings of all the world's ceilings, be they in reach or not.
func (s *sweep) anyFling() (speed int64) {
	for at := range s.World.Slabs {
		layers := s.World.Slabs[at].Layers
		for i := range layers {
			speed = max(speed, s.flingOf(layers[i].Ceiling, s.rise))
		}
	}
	return speed
}

// isOutrun reports whether a fling may be faster than the sweep's top speed.
func (s *sweep) isOutrun() bool { return s.flung > s.speed }
