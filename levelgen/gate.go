package levelgen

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
func (b *builder) cliff() barrier {
	reach := b.Reach(b.Rise)
	spec := challenges.Spec{Step: b.RoundUp(reach.Height() + b.Share(b.between(5, 12)))}
	if b.chance(b.difficultyAt(0) * 3 / 2) {
		spec.Obstacle = challenges.Pit
		return barrier{"cliff over pit", spec, b.Span / 4}
	}
	return barrier{"cliff", spec, 0}
}

// chasm returns a barrier that is too wide.
func (b *builder) chasm() barrier {
	reach, step := b.Reach(b.Rise), b.Share(b.between(0, 1)*b.between(15, 30))
	return barrier{"chasm", challenges.Spec{Obstacle: challenges.Pit, Step: step}, reach.Gap(step)}
}

// reward returns the least of a boost with which a barrier can be passed from the window that the difficulty asks for,
// and sets that window. If there is none, it tries narrower windows.
func (b *builder) reward(bar *barrier, most int, boost func(steps int) level.Effect) (level.Effect, bool) {
	wish, narrowest := b.windowAt(0, 0), b.NarrowestWindow()
	for quarters := int64(4); quarters >= 0; quarters-- {
		bar.spec.Window = narrowest + (wish-narrowest)*quarters/4
		steps, ok := leastSteps(most, func(steps int) bool {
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

func (b *builder) jumpGate(int) bool {
	return b.powerGate("boots", b.cliff(), boostJump.most(&b.cfg.Player), boostJump.effect)
}

func (b *builder) speedGate(int) bool {
	return b.powerGate("bolt", b.chasm(), 2*boostSpeed.most(&b.cfg.Player), boostSpeed.effect)
}

func (b *builder) airJumpGate(int) bool {
	bar := pick(b.chance(whole/2), b.cliff, b.chasm)()
	return b.powerGate("wings", bar, mostAirJumps-int(b.Body.AirJumps), func(steps int) level.Effect { return level.Effect{AirJumps: steps} })
}

const mostAirJumps = 8

// powerGate hangs a power-up in sight of a barrier that needs it. The rest of the level is for the player as it leaves them.
func (b *builder) powerGate(look string, bar barrier, most int, boost func(steps int) level.Effect) bool {
	effect, ok := b.reward(&bar, most, boost)
	if !ok {
		return false
	}
	fence := b.newFence()
	prize, ok := b.fetch(look, &effect)
	if !ok {
		return false
	}
	site := b.pass(&bar, b.Jumper, fence)
	b.claimGate(prize, pick(bar.spec.Obstacle == challenges.Pit, site.Edge, site.Lip))
	return true
}

// gravityGate fills the air around a barrier with a zone in which the player is lighter.
func (b *builder) gravityGate(int) bool {
	bar := pick(b.chance(whole/2), b.cliff, b.chasm)()
	effect, ok := b.reward(&bar, boostGravity.most(&b.cfg.Player), boostGravity.effect)
	if !ok {
		return false
	}
	light, _ := b.With(effect)
	floor := b.ground.End().Y
	site := b.pass(&bar, light, b.newFence())
	area := physics.Rect{
		X0: b.RoundDown(site.Window[0] - b.Margin - b.Body.Run), Y0: b.RoundDown(floor - pick(bar.gap > 0, b.Share(25), b.Margin)),
		X1: b.RoundUp(site.LastLanding), Y1: b.RoundUp(site.Crest + b.Body.Height + b.Margin),
	}
	zone := b.addThing(challenges.Box(level.Zone, "feather", area))
	zone.Effect = &effect
	b.lightest = min(b.lightest, physics.Fixed(effect.GravityScale))
	b.lookouts = append(b.lookouts, physics.Vec{X: area.X1 + b.Span/4, Y: area.Y1 + 2*b.Body.Jump})
	b.keepRoofOff(area.X0, area.X1, area.Y1+2*b.Body.Jump)
	b.gates = append(b.gates, cert.Gate{Needs: zone.ID, Node: len(b.segments) - 1})
	return true
}

// pass builds a barrier that a jumper is known to fit, out of reach of the high places before it. Coins show the way over.
func (b *builder) pass(bar *barrier, j *challenges.Jumper, f fence) challenges.Site {
	site, _ := j.Leap(b.ground.End(), bar.spec, bar.gap)
	if short := b.raiseFence(f, site.Lip, site.Ground.End().Y); short > 0 {
		b.level(short)
		site, _ = j.Leap(b.ground.End(), bar.spec, bar.gap)
	}
	b.commit(&site, &bar.spec)
	b.lastSegment().Name = bar.name
	if b.cfg.Level.Items > 0 {
		b.traceArc(&site)
	}
	return site
}

// A prize is a power-up or a key, and the segment that takes it.
type prize struct {
	id    string
	taker int
}

// fetch hangs a power-up or a key over level ground, where it takes a running jump to get it.
func (b *builder) fetch(look string, effect *level.Effect) (prize, bool) {
	spec, after := challenges.Spec{Window: b.NarrowestWindow()}, b.Jumper
	var entry level.Rect
	// A walk back may take any time, so it can be claimed only where no clock runs against the player.
	if !b.cfg.Limits.hurries() {
		stop, y := b.halt(), b.ground.End().Y
		stop.X1 = max(stop.X1, stop.X0+b.Body.Tap(int(b.Slack)))
		entry = physics.Rect{X0: b.RoundDown(stop.X0), Y0: y, X1: b.RoundUp(stop.X1), Y1: y}.Pixels()
		b.ground, spec.Lead = b.ground.To(b.RoundUp(stop.X1+b.Grid), 0), b.RunUp()
	}
	site, phases, ok := b.springboard(spec)
	if !ok {
		site, ok = b.Fit(b.ground.End(), spec)
	}
	if !ok {
		return prize{}, false
	}
	place, ok := b.Prize(&site, b.FixedShare(14))
	if effect != nil {
		after, _ = b.With(*effect)
	}
	item := b.addThing(challenges.Item(look, place))
	item.Effect = effect
	b.flown(b.ground.End().X, site.LastLanding, site.Crest)
	b.ground = b.ground.To(site.Ground.End().X, 0)
	phases = append(phases, runTo(site.Jump), cert.Phase{Hold: "RJ", Until: cert.Grounded})
	if gain := after.Body.Run - b.Body.Run; gain > 0 {
		// The player speeds up from the moment of taking it.
		phases = append(phases, cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: b.Body.PixelsPerSecond(after.Body.Run)})
		b.level((site.Clear-place.X0+b.Body.HalfWidth+b.Margin)/b.Body.Run*gain + gain + (gain/b.Body.Acceleration+1)*after.Body.Run + after.Overrun())
	}
	taking := b.addSegment(cert.Move, look, phases...)
	taking.Entry.Rect, taking.Takes = entry, []string{item.ID}
	b.become(after)
	return prize{item.ID, len(b.segments) - 1}, ok
}

// springboard sometimes puts a plank over the ground, so that a prize takes two jumps. It returns the second one, and the phases of the first.
func (b *builder) springboard(spec challenges.Spec) (challenges.Site, []cert.Phase, bool) {
	spec.Obstacle, spec.Window, spec.Step = challenges.Pit, b.windowAt(0, whole/5), b.Share(b.between(50, 68))
	up, ok := b.Fit(b.ground.End(), spec)
	if !ok || b.chance(whole/2) {
		return challenges.Site{}, nil, false
	}
	top := up.Ground.End()
	down, ok := b.Fit(top, challenges.Spec{Obstacle: challenges.Pit, Window: b.NarrowestWindow(), Step: -spec.Step})
	if !ok {
		return challenges.Site{}, nil, false
	}
	b.addThing(challenges.Box(level.OneWay, "platform", physics.Rect{X0: up.Lip, Y0: top.Y - b.FixedShare(9), X1: down.Edge, Y1: top.Y}))
	b.lookouts = append(b.lookouts, physics.Vec{X: down.Edge, Y: top.Y})
	return down, []cert.Phase{runTo(up.Jump), {Hold: "RJ", Until: cert.Grounded}}, true
}

// claimGate claims that the last segment needs a prize, and that the prize can be walked back to from as far as x.
func (b *builder) claimGate(p prize, x int64) {
	taking := &b.segments[p.taker]
	retry := taking.Entry.Rect != level.Rect{}
	if retry {
		taking.Approach = taking.Entry.Rect
		taking.Approach.X1 = physics.Pixels(x)
	}
	b.gates = append(b.gates, cert.Gate{Needs: p.id, Node: len(b.segments) - 1, Retry: retry})
}

// become fits all that follows to a new profile.
func (b *builder) become(j *challenges.Jumper) {
	b.stage = b.playedBy(j)
	b.profiles = append(b.profiles, profileFrom{b.ground.End().X, j})
}

// A profileFrom is the player as they are from some x on.
type profileFrom struct {
	x      int64
	jumper *challenges.Jumper
}

// ablest returns the body that headroom is measured for, which has every power-up and is in the best zone.
func (b *builder) ablest() physics.Body { return b.Body.With(&physics.Effect{Gravity: b.lightest}) }
