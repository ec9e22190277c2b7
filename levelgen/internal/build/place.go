package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
)

// windowAt returns the take-off window that the difficulty asks for at x.
func (b *Builder) windowAt(x, ease int64) int64 { return b.WindowFor(b.difficultyAt(x), ease) }

// difficultyAt returns the difficulty at x. A set piece has one difficulty all through.
func (b *Builder) difficultyAt(x int64) int64 {
	if b.current != nil {
		return b.Difficulty(b.current.Along)
	}
	return b.Difficulty(b.Along(x))
}

// fitHere fits a spec to the end of the ground. Once there is anything that a player might have to go back for, it can be crossed both ways.
func (b *Builder) fitHere(spec challenges.Spec) (challenges.Site, bool) {
	// A set piece must come out as it did in its trial, whatever came before it.
	back := b.NeedsWayBack || spec.Target != challenges.NoTarget || b.current != nil
	return b.FitUnstranded(b.Ground.End(), spec, back)
}

func (b *Builder) accepts(site *challenges.Site) bool {
	return b.HasRoom(site) && site.Ground.End().X <= b.Limit
}

// fitOrSimplify builds the spec or, where the player or the room does not allow that,
// the nearest plainer one. The last of these is known to fit the player. It returns false if the level is full.
func (b *Builder) fitOrSimplify(spec *challenges.Spec, i rhythm.Idea) (challenges.Site, bool) {
	// A player who has an air jump is given gaps that need it, and one who has just won it gets no others.
	if spec.Obstacle == challenges.Pit && spec.Target == challenges.NoTarget && b.Body.AirJumps > 0 &&
		(int(b.Body.AirJumps) > b.Config.Player.AirJumps || b.hasDepth() && b.Chance(whole*2/3)) {
		leap := challenges.Spec{Obstacle: challenges.Pit, Window: spec.Window, Lead: spec.Lead + 2*b.Body.HalfWidth, Step: spec.Step}
		if b.NeedsWayBack {
			leap.Step = max(leap.Step, 0)
		}
		site, ok := b.Leap(b.Ground.End(), leap, b.Span)
		if ok && b.accepts(&site) {
			*spec = leap
			return site, true
		}
	}
	wish := *spec
	plain := rhythm.Plain[i]
	plain.Slopes = wish.Slopes
	plain.Window = wish.Window
	plain.Lead = wish.Lead
	narrowest := b.NarrowestWindow()
	tooLong := false
	// Each step keeps a share, in quarters, of the heights, of the slopes and of the window's room.
	steps := [...]struct {
		from                    *challenges.Spec
		heights, slopes, window int64
	}{
		{&wish, 4, 4, 4}, {&wish, 2, 4, 4}, {&wish, 2, 2, 4}, {&wish, 0, 2, 4}, {&wish, 0, 0, 4},
		{&plain, 0, 4, 4}, {&plain, 0, 2, 4}, {&plain, 0, 0, 4}, {&plain, 0, 0, 3}, {&plain, 0, 0, 2}, {&plain, 0, 0, 1}, {&plain, 0, 0, 0},
	}
	for _, step := range steps {
		// A narrower window is shorter too, but would end an easy level on its hardest jump. Only a level with no other gets one.
		if tooLong && step.window < 4 && b.jumps > 0 {
			break
		}
		*spec = *step.from
		spec.Size = spec.Size * step.heights / 4
		spec.Window = narrowest + (spec.Window-narrowest)*step.window/4
		if spec.Obstacle != challenges.Moat {
			spec.Step = spec.Step * step.heights / 4 / b.Cell() * b.Cell()
		}
		spec.Lava = spec.Lava && step.slopes > 0
		spec.Lead = min(spec.Lead, spec.Lead*step.window)
		for k := range spec.Slopes {
			spec.Slopes[k] = b.SlopeWithin(spec.Slopes[k] * step.slopes / 4)
		}
		*spec = b.OnCells(b.Ground.End(), *spec)
		site, ok := b.fitHere(*spec)
		if ok && b.accepts(&site) {
			return site, true
		}
		tooLong = ok && b.HasRoom(&site)
	}
	return challenges.Site{}, false
}

// AddSite adds a site to the level and its jump to the witness.
func (b *Builder) AddSite(site *challenges.Site, spec *challenges.Spec) {
	b.Ground = b.Ground.Through(site.Ground...)
	b.NoteFlight(site.Window[0], site.LastLanding, site.Crest)
	b.jumps++
	if spec.Slopes[0] != 0 {
		b.onSlopes++
	}
	isOptional := b.isLane || b.isUnderRoad && spec.Target == challenges.Enemy
	if spec.Target != challenges.NoTarget && !isOptional {
		b.EndRoadsAt(site.Window[0])
	}
	b.noteSpread(site.Clear - site.FirstLanding)
	phases := append(make([]cert.Phase, 0, 3), RunTo(site.Jump))
	if site.Hold > 0 {
		hold := cert.Phase{Hold: "RJ", Until: cert.Ticks, At: float64(site.Hold)}
		release := cert.Phase{Hold: "R", Until: cert.Ticks, At: 1}
		for range b.Body.AirJumps {
			phases = append(phases, hold, release)
		}
	}
	phases = append(phases, cert.Phase{Hold: "RJ", Until: cert.Grounded})
	if site.RunTo != 0 {
		phases = append(phases, RunTo(site.RunTo))
	}
	kind := cert.Avoid
	if spec.Target != challenges.NoTarget {
		kind = cert.Attack
	}
	segment := b.AddSegment(kind, nameOf(spec), phases...)
	segment.Window = cert.Window{X0: physics.Pixels(site.Window[0]), X1: physics.Pixels(site.Window[1])}
	if site.Beat.Walk > 0 {
		b.addWalkers(site.Shapes, site.Beat)
		return
	}
	for _, fitted := range site.Shapes {
		shape := b.AddFitted(fitted)
		if fitted.Kind == level.Target {
			shape.Required = !isOptional
			shape.Harmful = spec.Target == challenges.Enemy
			b.NeedsWayBack = b.NeedsWayBack || shape.Required
			segment.Takes = append(segment.Takes, shape.ID)
		}
	}
}

// A fittedSite is a site, and the spec that it was built to.
type fittedSite struct {
	challenges.Site
	spec challenges.Spec
}

// fitOnFlat fits a set piece's jump to level ground, with the window that the difficulty asks for. Failing that,
// it narrows the window, and then tries the plain dangers.
func (b *Builder) fitOnFlat(spec challenges.Spec) (fittedSite, bool) {
	wish := b.windowAt(0, 0)
	narrowest := b.NarrowestWindow()
	obstacles := []challenges.Obstacle{spec.Obstacle}
	if spec.Obstacle != challenges.NoObstacle {
		obstacles = append(obstacles, challenges.Spikes, challenges.Pit)
	}
	for _, obstacle := range obstacles {
		for quarters := int64(4); quarters >= 0; quarters-- {
			tried := spec
			tried.Obstacle = obstacle
			tried.Window = narrowest + (wish-narrowest)*quarters/4
			tried.Size = spec.Size * quarters / 4
			if site, ok := b.fitHere(tried); ok {
				return fittedSite{site, tried}, true
			}
		}
	}
	return fittedSite{}, false
}

// byDifficulty goes from one value in the easiest level to another in the hardest.
func (b *Builder) byDifficulty(easiest, hardest int64) int64 {
	return b.byDifficultyAt(b.Ground.End().X, easiest, hardest)
}

func (b *Builder) byDifficultyAt(x, easiest, hardest int64) int64 {
	return easiest + (hardest-easiest)*b.difficultyAt(x)/whole
}
