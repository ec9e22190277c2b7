package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
)

// fire fills the only way on with flames, which take health. A heart before them heals
// everything, so that no earlier wound dooms a player, and one after them has to be jumped for.
func (b *Builder) fire(nth int) bool {
	fence := b.newFence()
	sideRoom := b.Body.HalfWidth + b.Margin
	b.layPickup("heart").Heals = b.Config.Limits.Health - 1
	b.LayFlat(sideRoom + b.Span/6)
	flame := b.FixedShare(34)
	immunity := b.Body.Ticks(draft.ImmunitySeconds)
	flames := min(1+b.Between(0, int64(nth)+b.difficultyAt(0)*2/whole), int64(b.Config.Limits.Health)-1, 2)
	apart := b.RoundUp(max(b.Span*3/5, (immunity+2)*b.Body.Run))
	for i := range flames {
		b.LayFlat(i * (apart - b.FixedShare(90)))
		way := b.gatehouse(flame+b.FixedShare(40), fence)
		b.Ground = b.Ground.To(way.X1, 0)
		way.X0 += b.RoundDown((way.X1 - way.X0 - flame) / 2)
		way.X1 = way.X0 + flame
		b.AddFitted(challenges.Box(level.Hazard, "fire", way)).Damage = 1
		b.runOn(cert.Move, "fire", way.X1+sideRoom)
	}
	b.LayFlat(b.Span / 6)
	heart, ok := b.hangOverDanger("heart", nth)
	if ok {
		heart.Heals = int(flames)
	}
	return ok && flame+2*sideRoom+b.Overrun()+2*b.Body.Run < immunity*b.Body.Run
}
