package space

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Along returns how far through the level x is, as a fraction.
func (s *Space) Along(x int64) int64 { return min(x/(s.Length/whole+1), whole-1) }

// Difficulty reads the config's list, which is spread evenly along the level.
func (s *Space) Difficulty(along int64) int64 {
	list := s.Config.Level.Difficulty
	along *= int64(len(list) - 1)
	i, t := along/whole, along%whole
	if t == 0 {
		return physics.Fixed(list[i])
	}
	return (physics.Fixed(list[i])*(whole-t) + physics.Fixed(list[i+1])*t) / whole
}

// WindowFor returns the take-off window that a difficulty asks for. Ease widens it, or narrows it, by a fraction of the range of windows.
func (s *Space) WindowFor(difficulty, ease int64) int64 {
	narrowest := s.NarrowestWindow()
	widest := max(2*(s.Slack+3)+1, s.AirTicks*3/10) * challenges.Tick
	// Ease counts for less as the level gets harder, so that the hardest one is hard all through.
	easiness := whole - difficulty
	easiness += ease * min(2*easiness, whole) / whole
	return narrowest + (widest-narrowest)*max(easiness, 0)/whole
}
