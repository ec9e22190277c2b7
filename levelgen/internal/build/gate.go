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
	spec := challenges.Spec{Step: b.CellUp(reach.Height() + b.Share(b.Between(5, 12)))}
	if b.Chance(b.difficultyAt(0) * 3 / 2) {
		spec.Obstacle = challenges.Pit
		return barrier{"cliff over pit", spec, b.Span / 4}
	}
	return barrier{"cliff", spec, 0}
}

// chasm returns a barrier that is too wide.
func (b *Builder) chasm() barrier {
	reach := b.Reach(b.Rise)
	step := b.CellNear(b.Share(b.Between(0, 1) * b.Between(15, 30)))
	return barrier{"chasm", challenges.Spec{Obstacle: challenges.Pit, Step: step}, reach.Gap(step)}
}

// anyBarrier returns a cliff or a chasm.
func (b *Builder) anyBarrier() barrier {
	if b.Toss() {
		return b.cliff()
	}
	return b.chasm()
}

// leastEffect returns the least of a boost with which a barrier can be passed from the window that the difficulty asks for,
// and sets that window. If there is none, it tries narrower windows.
func (b *Builder) leastEffect(bar *barrier, most int, boost func(steps int) level.Effect) (level.Effect, bool) {
	wish := b.windowAt(0, 0)
	narrowest := b.NarrowestWindow()
	for quarters := int64(4); quarters >= 0; quarters-- {
		bar.spec.Window = narrowest + (wish-narrowest)*quarters/4
		steps, ok := LeastSteps(most, func(steps int) bool {
			j, ok := b.With(boost(steps))
			if !ok || steps == 0 {
				return false
			}
			_, ok = j.Leap(physics.Vec{}, bar.spec, bar.gap)
			return ok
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
	bar := b.anyBarrier()
	return b.powerGate("wings", bar, MostAirJumps-int(b.Body.AirJumps), BoostAirJump.Effect)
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
	lastFooting := site.Lip
	if bar.spec.Obstacle == challenges.Pit {
		lastFooting = site.Edge
	}
	b.claimGate(prize, lastFooting)
	return true
}

// gravityGate fills the air around a barrier with a zone in which the player is lighter.
func (b *Builder) gravityGate(int) bool {
	bar := b.anyBarrier()
	effect, ok := b.leastEffect(&bar, BoostGravity.Most(&b.Config.Player), BoostGravity.Effect)
	if !ok {
		return false
	}
	light, _ := b.With(effect)
	floor := b.Ground.End().Y
	site := b.layBarrier(&bar, light, b.newFence())
	depth := b.Margin
	if bar.gap > 0 {
		depth = b.Share(25)
	}
	area := physics.Rect{
		X0: b.RoundDown(site.Window[0] - b.Margin - b.Body.Run), Y0: b.RoundDown(floor - depth),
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
	short := b.raiseFence(f, site.Lip, site.Ground.End().Y)
	if short > 0 {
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
