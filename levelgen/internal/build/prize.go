package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A prize is a power-up or a key, and the segment that takes it.
type prize struct {
	id    string
	taker int
}

// hangPrize hangs a power-up or a key over level ground, where it takes a running jump to get it.
func (b *Builder) hangPrize(look string, effect *level.Effect) (prize, bool) {
	spec := challenges.Spec{Window: b.NarrowestWindow()}
	after := b.Jumper
	var entry level.Rect
	// A walk back may take any time, so it can be claimed only where no clock runs against the player.
	if !b.IsTimed() {
		stop := b.stopPlayer()
		y := b.Ground.End().Y
		stop.X1 = max(stop.X1, stop.X0+b.Body.Tap(int(b.Slack)))
		entry = physics.Rect{X0: b.RoundDown(stop.X0), Y0: y, X1: b.RoundUp(stop.X1), Y1: y}.Pixels()
		b.LayFlatTo(stop.X1 + b.Grid)
		spec.Lead = b.RunUp()
	}
	site, phases, ok := b.springboard(spec)
	if !ok {
		site, ok = b.Fit(b.Ground.End(), spec)
	}
	if !ok {
		return prize{}, false
	}
	place, ok := b.Prize(&site, b.FixedShare(14))
	if effect != nil {
		after, _ = b.With(*effect)
	}
	item := b.AddFitted(challenges.Item(look, place))
	item.Effect = effect
	b.NoteFlight(b.Ground.End().X, site.LastLanding, site.Crest)
	b.Ground = b.Ground.To(site.Ground.End().X, 0)
	phases = append(phases, RunTo(site.Jump), cert.Phase{Hold: "RJ", Until: cert.Grounded})
	gain := after.Body.Run - b.Body.Run
	if gain > 0 {
		// The player speeds up from the moment of taking it.
		phases = append(phases, cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: b.Body.PixelsPerSecond(after.Body.Run)})
		b.LayFlat((site.Clear-place.X0+b.Body.HalfWidth+b.Margin)/b.Body.Run*gain + gain + (gain/b.Body.Acceleration+1)*after.Body.Run + after.Overrun())
	}
	taking := b.AddSegment(cert.Move, look, phases...)
	taking.Entry.Rect = entry
	taking.Takes = []string{item.ID}
	b.ChangePlayer(after)
	return prize{item.ID, len(b.Segments) - 1}, ok
}

// springboard sometimes puts a plank over the ground, so that a prize takes two jumps. It returns the second one, and the phases of the first.
func (b *Builder) springboard(spec challenges.Spec) (challenges.Site, []cert.Phase, bool) {
	spec.Obstacle = challenges.Pit
	spec.Window = b.windowAt(0, whole/5)
	spec.Step = min(b.Cells(b.Share(b.Between(50, 68))), b.Stair(78))
	up, ok := b.Fit(b.Ground.End(), spec)
	if !ok || b.Toss() {
		return challenges.Site{}, nil, false
	}
	top := up.Ground.End()
	down, ok := b.Fit(top, challenges.Spec{Obstacle: challenges.Pit, Window: b.NarrowestWindow(), Step: -spec.Step})
	if !ok {
		return challenges.Site{}, nil, false
	}
	b.AddFitted(challenges.Box(level.OneWay, "platform", physics.Rect{X0: up.Lip, Y0: top.Y - b.FixedShare(9), X1: down.Edge, Y1: top.Y}))
	b.lookouts = append(b.lookouts, physics.Vec{X: down.Edge, Y: top.Y})
	return down, []cert.Phase{RunTo(up.Jump), {Hold: "RJ", Until: cert.Grounded}}, true
}
