package space

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

const fatigueSteps = 3

// Fatigue returns the level's fatigue, or nil.
func (s *Space) Fatigue() *level.Fatigue {
	const sixteenth = px / 16
	limits := &s.Config.Limits
	loses := physics.Fixed(s.Config.Player.JumpSpeed) / whole * physics.Fixed(limits.Fatigue) / fatigueSteps / sixteenth * sixteenth
	if loses == 0 {
		return nil
	}
	every := max(physics.Fixed(limits.Stamina)/fatigueSteps/sixteenth, 1) * sixteenth
	return &level.Fatigue{Every: physics.Pixels(every), Loses: physics.Pixels(loses), Steps: fatigueSteps}
}
