package levelgen

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// ferry carries the player over a pit. After the first, some climb as they go.
func (b *builder) ferry(nth int) bool {
	climb := b.Share(b.between(0, min(int64(nth), 1)) * b.between(50, 90))
	return b.ride("ferry", physics.Vec{X: b.Span * b.between(70, 120) / 100, Y: climb})
}

// lift carries the player up a cliff.
func (b *builder) lift(int) bool {
	reach := b.Reach(b.Rise)
	return b.ride("lift", physics.Vec{Y: b.RoundUp(reach.Height() + b.Share(b.between(20, 70)))})
}

func (b *builder) ride(look string, by physics.Vec) bool {
	t := b.await()
	speed := b.Body.Run*b.byDifficulty(40, 65)/100 + 1
	r, ok := t.Ride(b.ground.End(), b.windowAt(0, 0), by, speed)
	if !ok {
		return false
	}
	b.ground = b.ground.Through(r.Ground...)
	b.flown(r.Window[0], r.LastLanding, r.Crest)
	b.addThing(challenges.Box(level.OneWay, look, r.Deck))
	b.move(t, r.Shuttle)
	// Some engines add a rising platform's speed to a jump, and so does a gate's sweep.
	boosted := b.Body.Jump + r.By.Y/r.Out + 1
	b.keepRoofOff(r.Deck.X0, r.Deck.X1+r.By.X, r.Deck.Y1+r.By.Y+max(boosted+physics.Coast(boosted, b.Body.Gravity)-b.Rise, 0))
	b.addSegment(cert.Move, look, runTo(r.Jump), cert.Phase{Hold: "RJ", Until: cert.Grounded}, cert.Phase{Until: cert.Rest})
	b.keep(t, cert.Avoid, look)
	riding := b.lastSegment()
	riding.Phases = append(riding.Phases, t.wait(r.Leave))
	if r.RunUpTo != 0 {
		riding.Phases = append(riding.Phases, runTo(r.RunUpTo))
	}
	riding.Phases = append(riding.Phases, cert.Phase{Hold: "RJ", Until: cert.Grounded}, b.runOut(r.LastLanding+b.Slack*b.Body.Run+b.RunUp()))
	return true
}

// crushers hangs a row of weights from a beam. They lift in a wave, each for just as long as the runs take to pass under it.
func (b *builder) crushers(nth int) bool {
	t, floor := b.await(), b.ground.End().Y
	width, tall, free := b.FixedShare(b.between(44, 60)), b.FixedShare(62), b.FixedShare(30)
	hang := b.RoundUp(b.Body.Height+b.Margin+px) + free
	// An easy row leaves room to stand between the weights.
	between := b.RoundUp(b.byDifficulty(8*b.Body.HalfWidth+b.Overrun()+2*b.Margin, 2*b.Body.HalfWidth) + b.FixedShare(10))
	count := 1 + min(int64(nth), 1) + b.between(0, min(int64(nth)+1, 2))
	stroke := challenges.Shuttle{By: physics.Vec{Y: -hang}, Out: b.airTime(22), Away: b.airTime(b.between(45, 70)), Back: b.airTime(60)}
	x0 := b.RoundUp(t.X1 + b.Body.HalfWidth + b.Margin + max(b.Span/6, 2*px))
	for i := range count {
		x := x0 + i*(width+between)
		b.addThing(challenges.Box(level.Hazard, "crusher", physics.Rect{X0: x, Y0: floor + hang, X1: x + width, Y1: floor + hang + tall}))
		b.move(t, t.Crusher(stroke, x, x+width, free))
	}
	x1, eave := x0+count*(width+between)-between, b.FixedShare(10)
	b.addThing(challenges.Box(level.Solid, "beam", physics.Rect{X0: x0 - eave, Y0: floor + hang + tall, X1: x1 + eave, Y1: floor + hang + tall + b.FixedShare(16)}))
	b.runOn(cert.Move, "", max(x1+b.Body.HalfWidth+b.Margin+px, t.X1+b.RunUp()))
	b.keep(t, cert.Avoid, pick(count == 1, "crusher", "crushers"))
	return true
}

// saws either rise from pits or roll along the ground. A level's first two are one of each.
func (b *builder) saws(nth int) bool {
	rising := (nth+b.act.parity)%2 == 0
	return pick(rising, b.risingSaws, b.rollingSaw)(nth)
}

func (b *builder) risingSaws(nth int) bool {
	ground, segments := slices.Clone(b.ground), len(b.segments)
	t := b.await()
	for i := range 1 + min(b.between(0, int64(nth)+1), 1) {
		site, ok := b.fitLevel(challenges.Spec{Obstacle: challenges.Pit, Lead: pick(i == 0, b.RunUp(), 0)})
		if !ok {
			break
		}
		home, shuttle, ok := t.RisingSaw(&site.Site, b.FixedShare(48), b.airTime(70))
		if !ok {
			break
		}
		b.commit(&site.Site, &site.spec)
		b.addDisc("saw", home)
		b.move(t, shuttle)
	}
	if len(t.moving) == 0 {
		// This player has no pit that holds a saw.
		b.ground, b.segments = ground, b.segments[:segments]
		return b.rollingSaw(nth)
	}
	b.keep(t, cert.Avoid, pick(len(t.moving) == 1, "rising saw", "rising saws"))
	return true
}

func (b *builder) rollingSaw(int) bool {
	t, overhang := b.await(), b.Span/5
	lead := max(b.RunUp(), overhang+2*b.Margin+px)
	site, ok := b.Fit(b.ground.End(), challenges.Spec{Window: b.NarrowestWindow(), Lead: lead})
	for size := b.Share(b.byDifficulty(36, 52)); ok && size > b.Share(12); size = b.RoundDown(size * 3 / 4) {
		home, shuttle, fits := t.RollingSaw(&site, size, overhang, b.Body.Run*b.byDifficulty(55, 95)/100)
		if fits {
			b.commit(&site, &challenges.Spec{})
			b.addDisc("saw", home)
			b.move(t, shuttle)
			b.runOn(cert.Move, "", max(home.X1+b.Body.HalfWidth+b.Margin+px, site.Clear))
			b.keep(t, cert.Avoid, "rolling saw")
			return true
		}
	}
	return false
}

// addDisc adds the eight-sided hazard that fits a square.
func (b *builder) addDisc(look string, r physics.Rect) {
	cut := b.RoundDown((r.X1 - r.X0) * 29 / 100)
	b.addShape(level.Hazard, look, slices.Compact([]physics.Vec{
		{X: r.X0 + cut, Y: r.Y0}, {X: r.X1 - cut, Y: r.Y0}, {X: r.X1, Y: r.Y0 + cut}, {X: r.X1, Y: r.Y1 - cut},
		{X: r.X1 - cut, Y: r.Y1}, {X: r.X0 + cut, Y: r.Y1}, {X: r.X0, Y: r.Y1 - cut}, {X: r.X0, Y: r.Y0 + max(cut, 1)},
	}))
}

// patrol is a target that must be landed on as it turns round. It walks at first, and later also flies, beyond a danger.
func (b *builder) patrol(nth int) bool {
	t := b.await()
	spec := challenges.Spec{Target: challenges.Enemy, Lead: b.RunUp()}
	if nth > 0 || b.chance(whole/4) {
		spec.Target, spec.Perch, spec.Size = pick(b.chance(whole/2), challenges.Enemy, challenges.Jewel), challenges.InAir, b.between(0, 60)
		spec.Obstacle = pick(nth == 0, challenges.NoObstacle, pick(b.chance(whole/2), challenges.Spikes, challenges.Pit))
	}
	site, ok := b.fitLevel(spec)
	for _, plainer := range [...]challenges.Spec{{Target: challenges.Enemy, Lead: spec.Lead}, {Target: challenges.Enemy, Perch: challenges.InAir, Lead: spec.Lead}} {
		if !ok {
			site, ok = b.fitLevel(plainer)
		}
	}
	if !ok {
		return false
	}
	length := b.RoundUp(b.Span * b.between(50, 80) / 100)
	shuttle, ok := t.Patrol(&site.Site, length, b.Body.Run*b.byDifficulty(25, 50)/100+1)
	b.commit(&site.Site, &site.spec)
	b.move(t, shuttle)
	b.ground = b.ground.To(b.RoundUp(physics.Fixed(b.shapes[len(b.shapes)-1].Bounds().X1)+length+b.Body.HalfWidth), 0)
	b.keep(t, cert.Attack, "moving "+nameOf(&site.spec))
	return ok
}
