package levelgen

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// playGroup builds a group's challenges to one beat. It returns false once the level is full.
func (b *builder) playGroup(notes []note) bool {
	// The pause between jumps is the group's tempo. It shortens as the level gets harder.
	easiness := whole - b.difficultyAt(b.ground.End().X)
	pause := b.Span * b.between(0, 16) / 100 * easiness / whole
	var lastJump, beat int64
	for i, n := range notes {
		b.tireBy(b.ground.End().X + int64(2+b.Body.AirJumps)*b.Span)
		spec := b.specFor(n)
		spec.Lead = pause
		site, ok := b.fitted(&spec, n.idea)
		if !ok {
			return false
		}
		// The first two jumps set the beat. A later one that would come a little early waits for it.
		if early := beat - (site.Jump - lastJump); i > 1 && site.Hold == 0 && early > 0 && early < b.Span/3 {
			onBeat := spec
			onBeat.Lead += early
			if later, ok := b.fitHere(onBeat); ok && b.accepts(&later) {
				site = later
			}
		}
		if i == 1 {
			beat = site.Jump - lastJump
		}
		lastJump = site.Jump
		b.played[n.idea]++
		b.commit(&site, &spec)
		b.addArc(&site)
	}
	return len(notes) > 0
}

// windowAt returns the take-off window that the difficulty asks for at x.
func (b *builder) windowAt(x, ease int64) int64 {
	narrowest := b.NarrowestWindow()
	widest := max(2*(b.Slack+3)+1, b.AirTicks*3/10) * challenges.Tick
	// Ease counts for less as the level gets harder, so that the hardest one is hard all through.
	easiness := whole - b.difficultyAt(x)
	return narrowest + (widest-narrowest)*max(easiness+ease*min(2*easiness, whole)/whole, 0)/whole
}

func (b *builder) specFor(n note) challenges.Spec {
	// A moat is the only way up for flat ground that has no pits to climb by.
	other := b.chance(whole / 2)
	if b.steepest == 0 && max(n.idea, n.with) == blocks {
		other = b.wanted(b.ground.End().X+2*b.Span) > b.ground.End().Y
	}
	spec, ok := combined(n.idea, n.with, other)
	if !ok {
		spec = plainSpecs[n.idea]
	}
	spec.Size = b.between(0, 50)
	if n.varied {
		spec.Size += 50
		if spec.Target != challenges.NoTarget && spec.Perch == challenges.OnGround && b.chance(whole*2/3) {
			spec.Perch = challenges.InAir
		}
	}
	spec.Window = b.windowAt(b.ground.End().X, n.ease+b.between(-whole/14, whole/14))
	// Sloped levels keep a good half of their challenges on slopes.
	if 2*b.onSlopes < b.challenges && b.cfg.Level.Style != Platforms && (n.lie == natural || 3*b.onSlopes < b.challenges) {
		n.lie = incline
	}
	spec.Slopes = b.slopesFor(n.lie)
	if spec.Obstacle.IsPit() || spec.Obstacle == challenges.Moat {
		if n.varied && n.lean == 0 {
			n.lean = pick[int64](b.wanted(b.ground.End().X+2*b.Span) > b.ground.End().Y, 1, -1)
		}
		if n.lie != even {
			spec.Step = b.stepFor(n.lean)
		}
		if spec.Obstacle == challenges.Moat {
			spec.Step = b.Share(b.between(35, 55))
		}
		spec.Lava = b.cfg.Level.Style != Platforms && b.chance(pick[int64](b.cfg.Level.Style == DoublySloped, whole*3/4, 0))
	}
	return spec
}

// fitHere fits a spec to the end of the ground. Once there is anything that a player might have to go back for, it can be crossed both ways.
func (b *builder) fitHere(spec challenges.Spec) (challenges.Site, bool) {
	// A set piece must come out as it did in its rehearsal, whatever came before it.
	back := b.owes || spec.Target != challenges.NoTarget || b.act != nil
	return b.FitUnstranded(b.ground.End(), spec, back)
}

func (b *builder) accepts(site *challenges.Site) bool {
	return b.hasRoom(site) && site.Ground.End().X <= b.limit
}

// fitted builds the spec or, where the player or the room does not allow that,
// the nearest plainer one. The last of these is known to fit the player. It returns false if the level is full.
func (b *builder) fitted(spec *challenges.Spec, i idea) (challenges.Site, bool) {
	// A player who has won an air jump is given gaps that need it.
	if spec.Obstacle == challenges.Pit && spec.Target == challenges.NoTarget && int(b.Body.AirJumps) > b.cfg.Player.AirJumps {
		leap := challenges.Spec{Obstacle: challenges.Pit, Window: spec.Window, Lead: spec.Lead + 2*b.Body.HalfWidth, Step: spec.Step}
		if b.owes {
			leap.Step = max(leap.Step, 0)
		}
		if site, ok := b.Leap(b.ground.End(), leap, b.Span); ok && b.accepts(&site) {
			*spec = leap
			return site, true
		}
	}
	wish := *spec
	plain := plainSpecs[i]
	plain.Slopes, plain.Window, plain.Lead = wish.Slopes, wish.Window, wish.Lead
	narrowest, tooLong := b.NarrowestWindow(), false
	// Each step keeps a share, in quarters, of the heights, of the slopes and of the window's room.
	for _, step := range [...]struct {
		from                    *challenges.Spec
		heights, slopes, window int64
	}{
		{&wish, 4, 4, 4}, {&wish, 2, 4, 4}, {&wish, 2, 2, 4}, {&wish, 0, 2, 4}, {&wish, 0, 0, 4},
		{&plain, 0, 4, 4}, {&plain, 0, 2, 4}, {&plain, 0, 0, 4}, {&plain, 0, 0, 3}, {&plain, 0, 0, 2}, {&plain, 0, 0, 1}, {&plain, 0, 0, 0},
	} {
		// A narrower window is shorter too, but would end an easy level on its hardest jump. Only a level with no other gets one.
		if tooLong && step.window < 4 && b.challenges > 0 {
			break
		}
		*spec = *step.from
		spec.Size, spec.Window = spec.Size*step.heights/4, narrowest+(spec.Window-narrowest)*step.window/4
		if spec.Obstacle != challenges.Moat {
			spec.Step = spec.Step * step.heights / 4 / b.Grid * b.Grid
		}
		spec.Lava = spec.Lava && step.slopes > 0
		spec.Lead = min(spec.Lead, spec.Lead*step.window)
		for k := range spec.Slopes {
			spec.Slopes[k] = spec.Slopes[k] * step.slopes / 4 / notch * notch
		}
		site, ok := b.fitHere(*spec)
		if ok && b.accepts(&site) {
			return site, true
		}
		tooLong = ok && b.hasRoom(&site)
	}
	return challenges.Site{}, false
}

// commit adds a site to the level and its jump to the witness.
func (b *builder) commit(site *challenges.Site, spec *challenges.Spec) {
	b.ground = b.ground.Through(site.Ground...)
	b.flown(site.Window[0], site.LastLanding, site.Crest)
	if b.challenges++; spec.Slopes[0] != 0 {
		b.onSlopes++
	}
	if spec.Target != challenges.NoTarget {
		b.attacks = append(b.attacks, site.Window[0])
	}
	b.lag(site.Clear - site.FirstLanding)
	phases := append(make([]cert.Phase, 0, 3), runTo(site.Jump))
	for i := int8(0); site.Hold > 0 && i < b.Body.AirJumps; i++ {
		phases = append(phases, cert.Phase{Hold: "RJ", Until: cert.Ticks, At: float64(site.Hold)}, cert.Phase{Hold: "R", Until: cert.Ticks, At: 1})
	}
	phases = append(phases, cert.Phase{Hold: "RJ", Until: cert.Grounded})
	if site.RunTo != 0 {
		phases = append(phases, runTo(site.RunTo))
	}
	segment := b.addSegment(pick(spec.Target == challenges.NoTarget, cert.Avoid, cert.Attack), nameOf(spec), phases...)
	segment.Window = cert.Window{X0: physics.Pixels(site.Window[0]), X1: physics.Pixels(site.Window[1])}
	for _, thing := range site.Shapes {
		if shape := b.addThing(thing); thing.Kind == level.Target {
			shape.Required, shape.Harmful = true, spec.Target == challenges.Enemy
			b.owes = true
			segment.Takes = append(segment.Takes, shape.ID)
		}
	}
}

// A fitted is a site, and the spec that it was built to.
type fitted struct {
	challenges.Site
	spec challenges.Spec
}

// fitLevel fits a set piece's jump to level ground, with the window that the difficulty asks for. Failing that,
// it narrows the window, and then tries the plain dangers.
func (b *builder) fitLevel(spec challenges.Spec) (fitted, bool) {
	wish, narrowest := b.windowAt(0, 0), b.NarrowestWindow()
	for _, spec.Obstacle = range [...]challenges.Obstacle{spec.Obstacle, min(spec.Obstacle, challenges.Spikes), pick(spec.Obstacle == challenges.NoObstacle, spec.Obstacle, challenges.Pit)} {
		for quarters := int64(4); quarters >= 0; quarters-- {
			tried := spec
			tried.Window, tried.Size = narrowest+(wish-narrowest)*quarters/4, spec.Size*quarters/4
			if site, ok := b.fitHere(tried); ok {
				return fitted{site, tried}, true
			}
		}
	}
	return fitted{}, false
}
