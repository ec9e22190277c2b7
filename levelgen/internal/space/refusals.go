package space

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// LeastValue finds, by halving, a whole value of one setting that rids the config of a fault.
func LeastValue(from, to float64, set func(*settings.Config, float64), cfg *settings.Config, bad Fault) float64 {
	trial := *cfg
	from = math.Floor(from)
	to = math.Floor(to)
	for to-from > 1 {
		middle := math.Floor((from + to) / 2)
		set(&trial, middle)
		if Measure(&trial).FindFault() == bad {
			from = middle
		} else {
			to = middle
		}
	}
	return to
}

func explainJump(cfg *settings.Config, s *Space) error {
	// Half a second of rise suits any gravity.
	speed := math.Ceil(min(cfg.Player.Gravity/2, 20_000))
	if s.Rise < 2*px {
		return settings.Refuse("player.jump_speed", fmt.Sprintf("%.10g rises less than 2 px, so there is nothing to build on", cfg.Player.JumpSpeed),
			fmt.Sprintf("set player.jump_speed to about %.0f", speed))
	}
	return settings.Refuse("player.jump_speed", fmt.Sprintf("%.10g keeps the player in the air for more than %d ticks", cfg.Player.JumpSpeed, s.AirTicks-1),
		fmt.Sprintf("set player.jump_speed to about %.0f, or raise player.max_fall_speed", speed))
}

// explainWindow names the smallest change that lets a kind of challenge fit the jump.
func explainWindow(cfg *settings.Config, s *Space, f Fault) error {
	kind := "avoid"
	if f == noAttackFits {
		kind = "attack"
	}
	if err := s.explainTiles(kind); err != nil {
		return err
	}
	fits := func(c *settings.Config) bool {
		got := Measure(c).FindFault()
		return got != noAvoidFits && got != noAttackFits
	}
	trial := *cfg
	for slack := settings.Slack(cfg) - 1; slack >= 0; slack-- {
		trial.Proof.Slack = &slack
		if fits(&trial) {
			return settings.Refuse("proof.slack", fmt.Sprintf("%d is wider than the window of any %s challenge for this player", settings.Slack(cfg), kind),
				fmt.Sprintf("set proof.slack to %d or less, or raise player.jump_speed", slack))
		}
	}
	trial = *cfg
	for margin := math.Ceil(cfg.Proof.Margin) - 1; margin >= 0; margin-- {
		trial.Proof.Margin = margin
		if fits(&trial) {
			return settings.Refuse("proof.margin", fmt.Sprintf("%.10g leaves no room for any %s challenge for this player", cfg.Proof.Margin, kind),
				fmt.Sprintf("set proof.margin to %.0f or less, or raise player.jump_speed", margin))
		}
	}
	trial = *cfg
	hint := fmt.Sprintf("set challenges.%s to 0", kind)
	for speed := math.Ceil(cfg.Player.JumpSpeed * 1.1); ; speed = math.Ceil(speed * 1.1) {
		trial.Player.JumpSpeed = speed
		if trial.Validate() != nil {
			break
		}
		if fits(&trial) {
			hint = fmt.Sprintf("set player.jump_speed to %.0f or more, or challenges.%s to 0", speed, kind)
			break
		}
	}
	return settings.Refuse("player.jump_speed", fmt.Sprintf("%.10g is too small a jump for any %s challenge that a body this size could pass", cfg.Player.JumpSpeed, kind), hint)
}
