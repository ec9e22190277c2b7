package build

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// ferry carries the player over a pit. After the first, some climb as they go.
func (b *Builder) ferry(nth int) bool {
	climb := b.Share(b.Between(0, min(int64(nth), 1)) * b.Between(50, 90))
	return b.ride("ferry", physics.Vec{X: b.Span * b.Between(70, 120) / 100, Y: climb})
}

// lift carries the player up a cliff.
func (b *Builder) lift(int) bool {
	reach := b.Reach(b.Rise)
	return b.ride("lift", physics.Vec{Y: b.RoundUp(reach.Height() + b.Share(b.Between(20, 70)))})
}

func (b *Builder) ride(look string, by physics.Vec) bool {
	t := b.newTimetable()
	speed := b.Body.Run*b.byDifficulty(40, 65)/100 + 1
	r, ok := t.Ride(b.Ground.End(), b.windowAt(0, 0), by, speed)
	if !ok {
		return false
	}
	b.Ground = b.Ground.Through(r.Ground...)
	b.NoteFlight(r.Window[0], r.LastLanding, r.Crest)
	b.AddFitted(challenges.Box(level.OneWay, look, r.Deck))
	b.addToTimetable(t, r.Shuttle)
	// Some engines add a rising platform's speed to a jump, and so does a gate's sweep.
	boosted := b.Body.Jump + r.By.Y/r.Out + 1
	b.keepRoofOff(r.Deck.X0, r.Deck.X1+r.By.X, r.Deck.Y1+r.By.Y+max(boosted+physics.Coast(boosted, b.Body.Gravity)-b.Rise, 0))
	b.AddSegment(cert.Move, look, RunTo(r.Jump), cert.Phase{Hold: "RJ", Until: cert.Grounded}, cert.Phase{Until: cert.Rest})
	b.startTimetable(t, cert.Avoid, look)
	riding := b.LastSegment()
	riding.Phases = append(riding.Phases, t.wait(r.Leave))
	if r.RunUpTo != 0 {
		riding.Phases = append(riding.Phases, RunTo(r.RunUpTo))
	}
	riding.Phases = append(riding.Phases, cert.Phase{Hold: "RJ", Until: cert.Grounded}, b.runOut(r.LastLanding+b.Slack*b.Body.Run+b.RunUp()))
	return true
}

// crushers hangs a row of weights from a beam. They lift in a wave, each for just as long as the runs take to pass under it.
func (b *Builder) crushers(nth int) bool {
	t, floor := b.newTimetable(), b.Ground.End().Y
	width, tall, free := b.FixedShare(b.Between(44, 60)), b.FixedShare(62), b.FixedShare(30)
	hang := b.RoundUp(b.Body.Height+b.Margin+px) + free
	// An easy row leaves room to stand between the weights.
	between := b.RoundUp(b.byDifficulty(8*b.Body.HalfWidth+b.Overrun()+2*b.Margin, 2*b.Body.HalfWidth) + b.FixedShare(10))
	count := 1 + min(int64(nth), 1) + b.Between(0, min(int64(nth)+1, 2))
	stroke := challenges.Shuttle{By: physics.Vec{Y: -hang}, Out: b.airTime(22), Away: b.airTime(b.Between(45, 70)), Back: b.airTime(60)}
	x0 := b.RoundUp(t.X1 + b.Body.HalfWidth + b.Margin + max(b.Span/6, 2*px))
	for i := range count {
		x := x0 + i*(width+between)
		b.AddFitted(challenges.Box(level.Hazard, "crusher", physics.Rect{X0: x, Y0: floor + hang, X1: x + width, Y1: floor + hang + tall}))
		b.addToTimetable(t, t.Crusher(stroke, x, x+width, free))
	}
	x1, eave := x0+count*(width+between)-between, b.FixedShare(10)
	b.AddFitted(challenges.Box(level.Solid, "beam", physics.Rect{X0: x0 - eave, Y0: floor + hang + tall, X1: x1 + eave, Y1: floor + hang + tall + b.FixedShare(16)}))
	b.runOn(cert.Move, "", max(x1+b.Body.HalfWidth+b.Margin+px, t.X1+b.RunUp()))
	b.startTimetable(t, cert.Avoid, pick(count == 1, "crusher", "crushers"))
	return true
}

// saws either rise from pits or roll along the ground. A level's first two are one of each.
func (b *Builder) saws(nth int) bool {
	rising := (nth+b.current.parity)%2 == 0
	return pick(rising, b.risingSaws, b.rollingSaw)(nth)
}

func (b *Builder) risingSaws(nth int) bool {
	ground, segments := slices.Clone(b.Ground), len(b.Segments)
	t := b.newTimetable()
	for i := range 1 + min(b.Between(0, int64(nth)+1), 1) {
		site, ok := b.fitOnFlat(challenges.Spec{Obstacle: challenges.Pit, Lead: pick(i == 0, b.RunUp(), 0)})
		if !ok {
			break
		}
		home, shuttle, ok := t.RisingSaw(&site.Site, b.FixedShare(48), b.airTime(70))
		if !ok {
			break
		}
		b.AddSite(&site.Site, &site.spec)
		b.addDisc("saw", home)
		b.addToTimetable(t, shuttle)
	}
	if len(t.moving) == 0 {
		// This player has no pit that holds a saw.
		b.Ground, b.Segments = ground, b.Segments[:segments]
		return b.rollingSaw(nth)
	}
	b.startTimetable(t, cert.Avoid, pick(len(t.moving) == 1, "rising saw", "rising saws"))
	return true
}

func (b *Builder) rollingSaw(int) bool {
	t, overhang := b.newTimetable(), b.Span/5
	lead := max(b.RunUp(), overhang+2*b.Margin+px)
	site, ok := b.Fit(b.Ground.End(), challenges.Spec{Window: b.NarrowestWindow(), Lead: lead})
	for size := b.Share(b.byDifficulty(36, 52)); ok && size > b.Share(12); size = b.RoundDown(size * 3 / 4) {
		home, shuttle, fits := t.RollingSaw(&site, size, overhang, b.Body.Run*b.byDifficulty(55, 95)/100)
		if fits {
			b.AddSite(&site, &challenges.Spec{})
			b.addDisc("saw", home)
			b.addToTimetable(t, shuttle)
			b.runOn(cert.Move, "", max(home.X1+b.Body.HalfWidth+b.Margin+px, site.Clear))
			b.startTimetable(t, cert.Avoid, "rolling saw")
			return true
		}
	}
	return false
}

// addDisc adds the eight-sided hazard that fits a square.
func (b *Builder) addDisc(look string, r physics.Rect) {
	cut := b.RoundDown((r.X1 - r.X0) * 29 / 100)
	b.addShape(level.Hazard, look, slices.Compact([]physics.Vec{
		{X: r.X0 + cut, Y: r.Y0}, {X: r.X1 - cut, Y: r.Y0}, {X: r.X1, Y: r.Y0 + cut}, {X: r.X1, Y: r.Y1 - cut},
		{X: r.X1 - cut, Y: r.Y1}, {X: r.X0 + cut, Y: r.Y1}, {X: r.X0, Y: r.Y1 - cut}, {X: r.X0, Y: r.Y0 + max(cut, 1)},
	}))
}

// patrol is a target that must be landed on as it turns round. It walks at first, and later also flies, beyond a danger.
func (b *Builder) patrol(nth int) bool {
	t := b.newTimetable()
	spec := challenges.Spec{Target: challenges.Enemy, Lead: b.RunUp()}
	if nth > 0 || b.Chance(whole/4) {
		spec.Target, spec.Perch, spec.Size = pick(b.Toss(), challenges.Enemy, challenges.Jewel), challenges.InAir, b.Between(0, 60)
		spec.Obstacle = pick(nth == 0, challenges.NoObstacle, pick(b.Toss(), challenges.Spikes, challenges.Pit))
	}
	site, ok := b.fitOnFlat(spec)
	for _, plainer := range [...]challenges.Spec{{Target: challenges.Enemy, Lead: spec.Lead}, {Target: challenges.Enemy, Perch: challenges.InAir, Lead: spec.Lead}} {
		if !ok {
			site, ok = b.fitOnFlat(plainer)
		}
	}
	if !ok {
		return false
	}
	length := b.RoundUp(b.Span * b.Between(50, 80) / 100)
	shuttle, ok := t.Patrol(&site.Site, length, b.Body.Run*b.byDifficulty(25, 50)/100+1)
	b.AddSite(&site.Site, &site.spec)
	b.addToTimetable(t, shuttle)
	b.Ground = b.Ground.To(b.RoundUp(physics.Fixed(b.Shapes[len(b.Shapes)-1].Bounds().X1)+length+b.Body.HalfWidth), 0)
	b.startTimetable(t, cert.Attack, "moving "+nameOf(&site.spec))
	return ok
}
