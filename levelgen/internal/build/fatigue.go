package build

import "github.com/surefoot-pcg/surefoot/internal/physics"

// tireBy fits the jumps that follow to the worst fatigue that a run can have on getting to x.
func (b *Builder) tireBy(x int64) {
	f := b.Fatigue()
	if f != nil {
		age := (x-b.freshAt)/b.Body.Run*b.Body.Effort(b.Steepest)/physics.Fine + 2
		b.Loss = min(age/b.Body.Ticks(f.Every), int64(f.Steps)) * b.Body.Speed(f.Loses)
	}
}

// noteSpread notes a segment whose runs end this far apart. The checker adds up worst cases, so it counts such a stretch more than once.
func (b *Builder) noteSpread(spread int64) { b.freshAt -= 2*spread + 3*b.Overrun() }

// assumeTired notes that the runs may have been under way for any time.
func (b *Builder) assumeTired() {
	b.freshAt = -1 << 40
	b.tireBy(0)
}

// addPotion lays an item that restores the jump in the player's way.
func (b *Builder) addPotion() {
	b.freshAt = b.Ground.End().X
	b.layPickup("potion").Restores = true
	b.noteSpread(0)
}
