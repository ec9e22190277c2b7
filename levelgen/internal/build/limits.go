package build

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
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

// addCounters gives a level its health and its fatigue. With health to spare, spikes and saws wound where they would kill.
func (b *Builder) addCounters(l *level.Level) {
	l.Fatigue = b.Fatigue()
	points := b.Config.Limits.Health
	if points > 0 {
		l.Health = &level.Health{Points: points, Immunity: immunitySeconds}
	}
	if points < 2 {
		return
	}
	for i := range l.Shapes {
		s := &l.Shapes[i]
		if s.Look == "spikes" || s.Look == "saw" || s.Look == "ball" {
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

// addPursuer puts a wall of danger behind the start of a certified level. At full pressure it keeps the pace of
// the par time. It waits just long enough to stay behind each segment until the slowest run is through.
func (b *Builder) addPursuer(f *cert.File) {
	c := f.Certificate
	sideRoom := b.Body.HalfWidth + max(b.Margin, px) + px
	front := b.RoundDown(min(b.StartX/2, b.StartX-sideRoom-px))
	pace := (b.Goal.X0 - front) / int64(c.Par)
	pixels := max(b.wholeSpeed(pace*physics.Fixed(b.Config.Limits.Pursuer)/whole), 0.25)
	speed := max(b.Body.Speed(pixels), 1)
	var ticks, waits int64
	for i := range c.Segments {
		ticks += int64(c.Segments[i].Ticks)
		waits = max(waits, ticks+1-(b.leftmostOf(&c.Segments[i])-sideRoom-front)/speed)
	}
	pursuer := b.NewShape(level.Hazard, "pursuer", challenges.Corners(front-b.FixedShare(40), 0, front, b.Height))
	pursuer.Roams = &level.Roaming{Right: physics.Pixels(b.Length - max(front, 0)), Speed: pixels, Waits: b.seconds(waits)}
	f.Level.Shapes = append(f.Level.Shapes, pursuer)
}

// leftmostOf bounds how far left the runs of a certified segment get.
func (b *Builder) leftmostOf(s *cert.Segment) int64 {
	if slices.ContainsFunc(s.Phases, func(p cert.Phase) bool { return strings.Contains(p.Hold, "L") }) {
		return physics.Fixed(min(s.Entry.X0, s.Exit.X0)) - b.Span/2
	}
	return physics.Fixed(s.Entry.X0) - b.Margin
}
