package space

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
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
	kinds := [...]struct {
		weight   float64
		ideas    []rhythm.Idea
		noneFits Fault
	}{
		{w.Avoid, []rhythm.Idea{rhythm.Spikes, rhythm.Pits, rhythm.Blocks}, noAvoidFits},
		{w.Attack, []rhythm.Idea{rhythm.Enemies, rhythm.Jewels, rhythm.Platforms}, noAttackFits},
	}
	var longest int64
	for _, kind := range kinds {
		wanted := slices.DeleteFunc(kind.ideas, func(i rhythm.Idea) bool { return asked[i] == 0 })
		if kind.weight == 0 || len(wanted) == 0 {
			continue
		}
		var total int64
		fits := false
		for _, i := range wanted {
			site, ok := s.FitUnstranded(physics.Vec{Y: s.LowestGround}, s.plainest(i), true)
			fits = fits || ok
			if ok && s.HasRoom(&site) {
				s.Weights[i] = max(physics.Fixed(asked[i]), 1)
				total += s.Weights[i]
				longest = max(longest, site.Ground.End().X)
			}
		}
		if !fits {
			return kind.noneFits
		}
		if total == 0 {
			return TooLow
		}
		for _, i := range wanted {
			if s.Weights[i] > 0 {
				s.Weights[i] = max(s.Weights[i]*physics.Fixed(kind.weight)/total, 1)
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

// plainest returns the form of an idea that needs the least room.
func (s *Space) plainest(i rhythm.Idea) challenges.Spec {
	spec := rhythm.Plain[i]
	spec.Window = s.NarrowestWindow()
	return spec
}
