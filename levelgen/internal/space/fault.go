package space

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
)

// A Fault is a reason why a config cannot be met.
type Fault uint8

// The faults.
const (
	NoFault Fault = iota
	cannotJump
	noAvoidFits
	noAttackFits
	NoPieceFits
	TooLow
	TooShort
)

// FindFault tries each idea on flat ground with the narrowest window, and gives
// weight to those that fit. A kind of challenge that was asked for must have one.
func (s *Space) FindFault() Fault {
	if s.JumpFlight.Heights == nil {
		return cannotJump
	}
	w := &s.Config.Challenges
	asked := [rhythm.IdeaCount]float64{w.Spikes, w.Pits, w.Blocks, w.Enemies, w.Jewels, w.Platforms}
	var longest int64
	for kind, weight := range [...]float64{w.Avoid, w.Attack} {
		var total, wanted int64
		fits := false
		for i := rhythm.Idea(3 * kind); i < rhythm.Idea(3*kind+3) && weight > 0; i++ {
			if asked[i] == 0 {
				continue
			}
			wanted++
			site, ok := s.FitUnstranded(physics.Vec{Y: s.LowestGround}, s.plainest(i), true)
			if fits = fits || ok; ok && s.HasRoom(&site) {
				s.Weights[i] = max(physics.Fixed(asked[i]), 1)
				total, longest = total+s.Weights[i], max(longest, site.Ground.End().X)
			}
		}
		switch {
		case wanted > 0 && !fits:
			return noAvoidFits + Fault(kind)
		case wanted > 0 && total == 0:
			return TooLow
		}
		for i := 3 * kind; i < 3*kind+3 && total > 0; i++ {
			if s.Weights[i] > 0 {
				s.Weights[i] = max(s.Weights[i]*physics.Fixed(weight)/total, 1)
			}
		}
	}
	switch {
	case s.HighestStand < s.LowestGround:
		return TooLow
	case s.Length < s.RunUpEnd()+longest+s.FinishLength:
		return TooShort
	}
	return NoFault
}
