package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// patrol is a target that must be landed on as it turns round. It walks at first, and later also flies, beyond a danger.
func (b *Builder) patrol(nth int) bool {
	t := b.newTimetable()
	spec := challenges.Spec{Target: challenges.Enemy, Lead: b.RunUp()}
	if nth > 0 || b.Chance(whole/4) {
		if !b.Toss() {
			spec.Target = challenges.Jewel
		}
		spec.Perch = challenges.InAir
		spec.Size = b.Between(0, 60)
		danger := challenges.Pit
		if b.Toss() {
			danger = challenges.Spikes
		}
		if nth > 0 {
			spec.Obstacle = danger
		}
	}
	site, ok := b.fitOnFlat(spec)
	if !ok {
		site, ok = b.fitOnFlat(challenges.Spec{Target: challenges.Enemy, Lead: spec.Lead})
	}
	if !ok {
		site, ok = b.fitOnFlat(challenges.Spec{Target: challenges.Enemy, Perch: challenges.InAir, Lead: spec.Lead})
	}
	if !ok {
		return false
	}
	length := b.RoundUp(b.Span * b.Between(50, 80) / 100)
	shuttle, ok := t.Patrol(&site.Site, length, b.Body.Run*b.byDifficulty(25, 50)/100+1)
	b.AddSite(&site.Site, &site.spec)
	b.addToTimetable(t, shuttle)
	b.LayFlatTo(physics.Fixed(b.Shapes[len(b.Shapes)-1].Bounds().X1) + length + b.Body.HalfWidth)
	b.startTimetable(t, cert.Attack, "moving "+nameOf(&site.spec))
	return ok
}

// addWalkers sets enemies walking their beat. No run counts on where they are, and none of them is required.
func (b *Builder) addWalkers(walkers []challenges.Shape, beat challenges.Beat) {
	ticks := beat.Walk/(b.Body.Run*b.byDifficultyAt(beat.X0, 14, 32)/100+1) + 1
	shuttle := challenges.Shuttle{By: physics.Vec{X: beat.Walk}, Out: ticks, Back: ticks}
	at := b.Rand.Int64N(2 * ticks)
	for _, walker := range walkers {
		shape := b.AddFitted(walker)
		shape.Harmful, shape.Motion = true, b.motionOf(&shuttle, at)
		b.noteTop(shape, shape.Track())
	}
}
