package draft

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

const (
	px    = physics.Pixel
	whole = dice.Whole
	// ImmunitySeconds is how long after a hit the next can come.
	ImmunitySeconds = 1
	longestLimit    = 86_400
)

// Prove adds a config's limits to a drafted file, and has the checker complete and accept it.
func Prove(ctx context.Context, s *space.Space, f *cert.File) error {
	l := limiter{s}
	l.addCounters(&f.Level)
	if s.IsTimed() {
		if err := l.addTimeLimits(ctx, f); err != nil {
			return err
		}
	}
	return Complete(ctx, f, &s.Config.Camera)
}

// A limiter works out the limits for the player that a level begins with.
type limiter struct{ *space.Space }

// addCounters gives a level its health and its fatigue. With health to spare, spikes and saws wound where they would kill.
func (l limiter) addCounters(lv *level.Level) {
	lv.Fatigue = l.Fatigue()
	points := l.Config.Limits.Health
	if points > 0 {
		lv.Health = &level.Health{Points: points, Immunity: ImmunitySeconds}
	}
	if points < 2 {
		return
	}
	for i := range lv.Shapes {
		s := &lv.Shapes[i]
		if s.Look == "spikes" || s.Look == "saw" || s.Look == "ball" {
			s.Damage = 1
		}
	}
}

// addTimeLimits adds the time limit and the pursuer, which follow from the times that the checker finds without them.
func (l limiter) addTimeLimits(ctx context.Context, f *cert.File) error {
	c := f.Certificate
	// They add nothing to the par time, and much to the work.
	gates := c.Gates
	c.Gates = nil
	if _, err := certify.Complete(ctx, f); err != nil {
		return err
	}
	c.Gates = gates
	perSecond := l.Body.TickRate * whole
	seconds := (int64(c.Par)*max(physics.Fixed(l.Config.Limits.Time), whole) + perSecond - 1) / perSecond
	if seconds > longestLimit {
		return settings.Refuse("level.length", fmt.Sprintf("%.10g allows %d s for the level, and a time limit or a pursuer's wait can be at most %d", f.Level.Width, seconds, longestLimit),
			fmt.Sprintf("set level.length to %.0f or less", math.Floor(f.Level.Width*longestLimit/float64(2*seconds))))
	}
	if l.Config.Limits.Time > 0 {
		f.Level.TimeLimit = float64(seconds)
	}
	if l.Config.Limits.Pursuer > 0 {
		l.addPursuer(f)
	}
	return nil
}

// addPursuer puts a wall of danger behind the start of a certified level. At full pressure it keeps the pace of
// the par time. It waits just long enough to stay behind each segment until the slowest run is through.
func (l limiter) addPursuer(f *cert.File) {
	c := f.Certificate
	sideRoom := l.Body.HalfWidth + max(l.Margin, px) + px
	front := l.RoundDown(min(l.StartX/2, l.StartX-sideRoom-px))
	pace := (physics.Fixed(f.Level.Goals[0].X0) - front) / int64(c.Par)
	pixels := max(l.WholeSpeed(pace*physics.Fixed(l.Config.Limits.Pursuer)/whole), 0.25)
	speed := max(l.Body.Speed(pixels), 1)
	var ticks, waits int64
	for i := range c.Segments {
		ticks += int64(c.Segments[i].Ticks)
		waits = max(waits, ticks+1-(l.leftmostOf(&c.Segments[i])-sideRoom-front)/speed)
	}
	wall := physics.Rect{X0: front - l.FixedShare(40), X1: front, Y1: physics.Fixed(f.Level.Height)}
	pursuer := level.Shape{ID: "pursuer-1", Kind: level.Hazard, Look: "pursuer", Points: wall.Pixels().Points()}
	pursuer.Roams = &level.Roaming{Right: physics.Pixels(physics.Fixed(f.Level.Width) - max(front, 0)), Speed: pixels, Waits: course.Seconds(waits, l.Body.TickRate)}
	f.Level.Shapes = append(f.Level.Shapes, pursuer)
}

// leftmostOf bounds how far left the runs of a certified segment get.
func (l limiter) leftmostOf(s *cert.Segment) int64 {
	if slices.ContainsFunc(s.Phases, func(p cert.Phase) bool { return strings.Contains(p.Hold, "L") }) {
		return physics.Fixed(min(s.Entry.X0, s.Exit.X0)) - l.Span/2
	}
	return physics.Fixed(s.Entry.X0) - l.Margin
}
