package physics

// This file bounds a flight from below, as [World.Ablest] and the envelope do from above. That matters only where time is counted.

// Feeblest returns a body that jumps no faster, and falls no slower, than the player with any of a stage's boosts, in any zone and at any step of fatigue.
func (w *World) Feeblest(stage Stage) Body {
	noEffect := Effect{Gravity: Pixel}
	b := w.stages.first.Body
	for i, boost := range w.Boosts {
		if stage.has(i) && boost.Effect != nil {
			harm := worstOf(noEffect, *boost.Effect)
			b = b.With(&harm)
		}
	}
	b.Jump = max(b.Jump-w.Fatigue.Steps*w.Fatigue.Loses, 0)
	worst := noEffect
	for i := range w.Fields {
		worst = worstOf(worst, *w.Fields[i].Effect)
	}
	return b.With(&worst)
}

// worstOf returns what keeps a body lowest of two effects.
func worstOf(a, b Effect) Effect {
	return Effect{Jump: min(a.Jump, b.Jump), Gravity: max(a.Gravity, b.Gravity)}
}

// SlowestAfter bounds from below the vertical speed that one tick in the air makes of any speed from vy up, with no jump.
func (b *Body) SlowestAfter(vy int64) int64 {
	// Gravity changes at zero, so a body that barely rose may end up the slowest.
	pulled := min(b.Pull(vy), b.Pull(max(vy, 1)))
	slowest := pulled
	for _, key := range b.moves.Bounds().Cuts {
		slowest = min(slowest, scaleRise(pulled, b.number(key)))
	}
	return slowest
}

// FastestAfter bounds from above the vertical speed that one tick in the air makes of any speed up to vy, with no jump.
func (b *Body) FastestAfter(vy int64) int64 { return b.mostAfterPull(vy) }
