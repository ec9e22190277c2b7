package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A barrier is a cliff or a gap that the player, as they are now, cannot pass by any input.
type barrier struct {
	name string
	spec challenges.Spec
	gap  int64
}

// cliff returns a barrier that is plainly too high. The harder the level, the likelier a drop at its foot, which makes the timing count.
func (b *Builder) cliff() barrier {
	reach := b.Reach(b.Rise)
	spec := challenges.Spec{Step: b.RoundUp(reach.Height() + b.Share(b.Between(5, 12)))}
	if b.Chance(b.difficultyAt(0) * 3 / 2) {
		spec.Obstacle = challenges.Pit
		return barrier{"cliff over pit", spec, b.Span / 4}
	}
	return barrier{"cliff", spec, 0}
}

// chasm returns a barrier that is too wide.
func (b *Builder) chasm() barrier {
	reach, step := b.Reach(b.Rise), b.Share(b.Between(0, 1)*b.Between(15, 30))
	return barrier{"chasm", challenges.Spec{Obstacle: challenges.Pit, Step: step}, reach.Gap(step)}
}

// leastEffect returns the least of a boost with which a barrier can be passed from the window that the difficulty asks for,
// and sets that window. If there is none, it tries narrower windows.
func (b *Builder) leastEffect(bar *barrier, most int, boost func(steps int) level.Effect) (level.Effect, bool) {
	wish, narrowest := b.windowAt(0, 0), b.NarrowestWindow()
	for quarters := int64(4); quarters >= 0; quarters-- {
		bar.spec.Window = narrowest + (wish-narrowest)*quarters/4
		steps, ok := LeastSteps(most, func(steps int) bool {
			j, ok := b.With(boost(steps))
			if ok && steps > 0 {
				_, ok = j.Leap(physics.Vec{}, bar.spec, bar.gap)
			}
			return ok && steps > 0
		})
		if ok {
			return boost(steps), true
		}
	}
	return level.Effect{}, false
}

func (b *Builder) jumpGate(int) bool {
	return b.powerGate("boots", b.cliff(), BoostJump.Most(&b.Config.Player), BoostJump.Effect)
}

func (b *Builder) speedGate(int) bool {
	return b.powerGate("bolt", b.chasm(), 2*BoostSpeed.Most(&b.Config.Player), BoostSpeed.Effect)
}

func (b *Builder) airJumpGate(int) bool {
	bar := pick(b.Toss(), b.cliff, b.chasm)()
	return b.powerGate("wings", bar, MostAirJumps-int(b.Body.AirJumps), func(steps int) level.Effect { return level.Effect{AirJumps: steps} })
}

// powerGate hangs a power-up in sight of a barrier that needs it. The rest of the level is for the player as it leaves them.
func (b *Builder) powerGate(look string, bar barrier, most int, boost func(steps int) level.Effect) bool {
	effect, ok := b.leastEffect(&bar, most, boost)
	if !ok {
		return false
	}
	fence := b.newFence()
	prize, ok := b.hangPrize(look, &effect)
	if !ok {
		return false
	}
	site := b.layBarrier(&bar, b.Jumper, fence)
	b.claimGate(prize, pick(bar.spec.Obstacle == challenges.Pit, site.Edge, site.Lip))
	return true
}

// gravityGate fills the air around a barrier with a zone in which the player is lighter.
func (b *Builder) gravityGate(int) bool {
	bar := pick(b.Toss(), b.cliff, b.chasm)()
	effect, ok := b.leastEffect(&bar, BoostGravity.Most(&b.Config.Player), BoostGravity.Effect)
	if !ok {
		return false
	}
	light, _ := b.With(effect)
	floor := b.Ground.End().Y
	site := b.layBarrier(&bar, light, b.newFence())
	area := physics.Rect{
		X0: b.RoundDown(site.Window[0] - b.Margin - b.Body.Run), Y0: b.RoundDown(floor - pick(bar.gap > 0, b.Share(25), b.Margin)),
		X1: b.RoundUp(site.LastLanding), Y1: b.RoundUp(site.Crest + b.Body.Height + b.Margin),
	}
	zone := b.AddFitted(challenges.Box(level.Zone, "feather", area))
	zone.Effect = &effect
	b.leastGravity = min(b.leastGravity, physics.Fixed(effect.GravityScale))
	b.lookouts = append(b.lookouts, physics.Vec{X: area.X1 + b.Span/4, Y: area.Y1 + 2*b.Body.Jump})
	b.keepRoofOff(area.X0, area.X1, area.Y1+2*b.Body.Jump)
	b.gates = append(b.gates, cert.Gate{Needs: zone.ID, Node: len(b.Segments) - 1})
	return true
}

// layBarrier builds a barrier that a jumper is known to fit, out of reach of the high places before it. Coins show the way over.
func (b *Builder) layBarrier(bar *barrier, j *challenges.Jumper, f fence) challenges.Site {
	site, _ := j.Leap(b.Ground.End(), bar.spec, bar.gap)
	if short := b.raiseFence(f, site.Lip, site.Ground.End().Y); short > 0 {
		b.LayFlat(short)
		site, _ = j.Leap(b.Ground.End(), bar.spec, bar.gap)
	}
	b.AddSite(&site, &bar.spec)
	b.LastSegment().Name = bar.name
	if b.Config.Level.Items > 0 {
		b.traceArc(&site)
	}
	return site
}

// A prize is a power-up or a key, and the segment that takes it.
type prize struct {
	id    string
	taker int
}

// hangPrize hangs a power-up or a key over level ground, where it takes a running jump to get it.
func (b *Builder) hangPrize(look string, effect *level.Effect) (prize, bool) {
	spec, after := challenges.Spec{Window: b.NarrowestWindow()}, b.Jumper
	var entry level.Rect
	// A walk back may take any time, so it can be claimed only where no clock runs against the player.
	if !b.isTimed() {
		stop, y := b.stopPlayer(), b.Ground.End().Y
		stop.X1 = max(stop.X1, stop.X0+b.Body.Tap(int(b.Slack)))
		entry = physics.Rect{X0: b.RoundDown(stop.X0), Y0: y, X1: b.RoundUp(stop.X1), Y1: y}.Pixels()
		b.Ground, spec.Lead = b.Ground.To(b.RoundUp(stop.X1+b.Grid), 0), b.RunUp()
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
	if gain := after.Body.Run - b.Body.Run; gain > 0 {
		// The player speeds up from the moment of taking it.
		phases = append(phases, cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: b.Body.PixelsPerSecond(after.Body.Run)})
		b.LayFlat((site.Clear-place.X0+b.Body.HalfWidth+b.Margin)/b.Body.Run*gain + gain + (gain/b.Body.Acceleration+1)*after.Body.Run + after.Overrun())
	}
	taking := b.AddSegment(cert.Move, look, phases...)
	taking.Entry.Rect, taking.Takes = entry, []string{item.ID}
	b.ChangePlayer(after)
	return prize{item.ID, len(b.Segments) - 1}, ok
}

// springboard sometimes puts a plank over the ground, so that a prize takes two jumps. It returns the second one, and the phases of the first.
func (b *Builder) springboard(spec challenges.Spec) (challenges.Site, []cert.Phase, bool) {
	spec.Obstacle, spec.Window, spec.Step = challenges.Pit, b.windowAt(0, whole/5), b.Share(b.Between(50, 68))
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

// claimGate claims that the last segment needs a prize, and that the prize can be walked back to from as far as x.
func (b *Builder) claimGate(p prize, x int64) {
	taking := &b.Segments[p.taker]
	retry := taking.Entry.Rect != level.Rect{}
	if retry {
		taking.Approach = taking.Entry.Rect
		taking.Approach.X1 = physics.Pixels(x)
	}
	b.gates = append(b.gates, cert.Gate{Needs: p.id, Node: len(b.Segments) - 1, Retry: retry})
}

// ChangePlayer fits all that follows to a new profile.
func (b *Builder) ChangePlayer(j *challenges.Jumper) {
	b.Space = b.WithPlayer(j)
	b.players = append(b.players, playerFrom{b.Ground.End().X, j})
}

// A playerFrom is the player as they are from some x on.
type playerFrom struct {
	x      int64
	jumper *challenges.Jumper
}

// ablest returns the body that headroom is measured for, which has every power-up and is in the best zone.
func (b *Builder) ablest() physics.Body { return b.Body.With(&physics.Effect{Gravity: b.leastGravity}) }
