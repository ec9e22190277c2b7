package levelgen

import (
	"context"
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Limits is the [limits] table. Zero turns each off.
type Limits struct {
	// Time is the time limit, as a multiple of the par time.
	Time float64 `json:"time"`
	// Pursuer is a pursuer's speed, as a share of the pace of the par time.
	Pursuer float64 `json:"pursuer"`
	// Health is the player's hit points.
	Health int `json:"health"`
	// Fatigue is the share of its speed that the jump loses over Stamina seconds.
	Fatigue float64 `json:"fatigue"`
	Stamina float64 `json:"stamina"`
}

const (
	immunitySeconds = 1
	fatigueSteps    = 3
	longestLimit    = 86_400
)

func (l *Limits) hurries() bool { return l.Time > 0 || l.Pursuer > 0 }

// fatigue returns the level's fatigue, or nil.
func (c *Config) fatigue() *level.Fatigue {
	const sixteenth = px / 16
	loses := physics.Fixed(c.Player.JumpSpeed) / whole * physics.Fixed(c.Limits.Fatigue) / fatigueSteps / sixteenth * sixteenth
	if loses == 0 {
		return nil
	}
	return &level.Fatigue{Every: physics.Pixels(max(physics.Fixed(c.Limits.Stamina)/fatigueSteps/sixteenth, 1) * sixteenth), Loses: physics.Pixels(loses), Steps: fatigueSteps}
}

// tireBy fits the jumps that follow to the worst fatigue that a run can have on getting to x.
func (b *builder) tireBy(x int64) {
	if f := b.cfg.fatigue(); f != nil {
		age := (x-b.fresh)/b.Body.Run*b.Body.Effort(b.steepest)/physics.Fine + 2
		b.Loss = min(age/b.Body.Ticks(f.Every), fatigueSteps) * b.Body.Speed(f.Loses)
	}
}

// lag notes a segment whose runs end this far apart. The checker adds up worst cases, so it counts such a stretch more than once.
func (b *builder) lag(spread int64) { b.fresh -= 2*spread + 3*b.Overrun() }

// exhaust notes that the runs may have been under way for any time.
func (b *builder) exhaust() {
	b.fresh = -1 << 40
	b.tireBy(0)
}

// addPotion lays an item that restores the jump in the player's way.
func (b *builder) addPotion() {
	b.fresh = b.ground.End().X
	b.inTheWay("potion").Restores = true
	b.lag(0)
}

// addCounters gives a level its health and its fatigue. With health to spare, spikes and saws wound where they would kill.
func (b *builder) addCounters(l *level.Level) {
	l.Fatigue = b.cfg.fatigue()
	points := b.cfg.Limits.Health
	if points > 0 {
		l.Health = &level.Health{Points: points, Immunity: immunitySeconds}
	}
	for i := 0; i < len(l.Shapes) && points > 1; i++ {
		if s := &l.Shapes[i]; s.Look == "spikes" || s.Look == "saw" || s.Look == "ball" {
			s.Damage = 1
		}
	}
}

// hurry adds the time limit and the pursuer, which follow from the times that the checker finds without them.
func (b *builder) hurry(ctx context.Context, f *cert.File) error {
	c := f.Certificate
	gates := c.Gates
	c.Gates = nil
	if _, err := certify.Complete(ctx, f); err != nil {
		return err
	}
	c.Gates = gates
	perSecond := b.Body.TickRate * whole
	seconds := (int64(c.Par)*max(physics.Fixed(b.cfg.Limits.Time), whole) + perSecond - 1) / perSecond
	if seconds > longestLimit {
		return refuse("level.length", fmt.Sprintf("%.10g allows %d s for the level, and a time limit or a pursuer's wait can be at most %d", b.cfg.Level.Length, seconds, longestLimit),
			fmt.Sprintf("set level.length to %.0f or less", math.Floor(b.cfg.Level.Length*longestLimit/float64(2*seconds))))
	}
	if b.cfg.Limits.Time > 0 {
		f.Level.TimeLimit = float64(seconds)
	}
	if b.cfg.Limits.Pursuer > 0 {
		b.addPursuer(f)
	}
	return nil
}
