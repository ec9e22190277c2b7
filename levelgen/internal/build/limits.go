package build

import (
	"context"
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

const (
	immunitySeconds = 1
	longestLimit    = 86_400
)

// isTimed reports whether a clock runs against the player.
func (b *Builder) isTimed() bool { return b.Config.Limits.Time > 0 || b.Config.Limits.Pursuer > 0 }

// tireBy fits the jumps that follow to the worst fatigue that a run can have on getting to x.
func (b *Builder) tireBy(x int64) {
	if f := b.Fatigue(); f != nil {
		age := (x-b.freshAt)/b.Body.Run*b.Body.Effort(b.Steepest)/physics.Fine + 2
		b.Loss = min(age/b.Body.Ticks(f.Every), int64(f.Steps)) * b.Body.Speed(f.Loses)
	}
}

// noteSpread notes a segment whose runs end this far apart. The checker adds up worst cases, so it counts such a stretch more than once.
func (b *Builder) noteSpread(spread int64) { b.freshAt -= 2*spread + 3*b.Overrun() }

// assumeTired notes that the runs may have been under way for any time.
func (b *Builder) assumeTired() {
	b.freshAt = -1 << 40
	b.tireBy(0)
}

// addPotion lays an item that restores the jump in the player's way.
func (b *Builder) addPotion() {
	b.freshAt = b.Ground.End().X
	b.layPickup("potion").Restores = true
	b.noteSpread(0)
}

// addCounters gives a level its health and its fatigue. With health to spare, spikes and saws wound where they would kill.
func (b *Builder) addCounters(l *level.Level) {
	l.Fatigue = b.Fatigue()
	points := b.Config.Limits.Health
	if points > 0 {
		l.Health = &level.Health{Points: points, Immunity: immunitySeconds}
	}
	for i := 0; i < len(l.Shapes) && points > 1; i++ {
		if s := &l.Shapes[i]; s.Look == "spikes" || s.Look == "saw" || s.Look == "ball" {
			s.Damage = 1
		}
	}
}

// addTimeLimits adds the time limit and the pursuer, which follow from the times that the checker finds without them.
func (b *Builder) addTimeLimits(ctx context.Context, f *cert.File) error {
	c := f.Certificate
	gates := c.Gates
	c.Gates = nil
	if _, err := certify.Complete(ctx, f); err != nil {
		return err
	}
	c.Gates = gates
	perSecond := b.Body.TickRate * whole
	seconds := (int64(c.Par)*max(physics.Fixed(b.Config.Limits.Time), whole) + perSecond - 1) / perSecond
	if seconds > longestLimit {
		return settings.Refuse("level.length", fmt.Sprintf("%.10g allows %d s for the level, and a time limit or a pursuer's wait can be at most %d", b.Config.Level.Length, seconds, longestLimit),
			fmt.Sprintf("set level.length to %.0f or less", math.Floor(b.Config.Level.Length*longestLimit/float64(2*seconds))))
	}
	if b.Config.Limits.Time > 0 {
		f.Level.TimeLimit = float64(seconds)
	}
	if b.Config.Limits.Pursuer > 0 {
		b.addPursuer(f)
	}
	return nil
}
