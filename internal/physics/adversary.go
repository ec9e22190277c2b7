package physics

import "slices"

// roam returns a roamer's offset after a tick, in which it does as much of its will as its limits allow.
func (m *Mover) roam(offset, will, clock int64) int64 {
	if clock <= m.Waits {
		return offset
	}
	step := clamp(will, -m.Speed.X, m.Speed.X)
	return clamp(offset+step, m.Range.X0, m.Range.X1)
}

// Reach bounds a roamer's offsets for as long as no more than so many ticks have been played.
func (m *Mover) Reach(clock int64) (left, right int64) {
	distance := max(clock-m.Waits, 0) * m.Speed.X
	return max(m.Range.X0, -distance), min(m.Range.X1, distance)
}

// Chase sets each adversary's will to go for the body. It is how they behave in play; proofs cover every other way too.
func (w *World) Chase(s *State, p *Progress) {
	for i := range w.Roamers {
		p.Wills[i] = -w.Distance(i, s.X, p.Foes[i])
	}
}

// RoamerNamed returns the index of the adversary with an id, or -1.
func (w *World) RoamerNamed(id string) int {
	return slices.IndexFunc(w.Roamers, func(z Zone) bool { return w.Level.Shapes[z.Shape].ID == id })
}

// Distance returns how far to the right of x the middle of an adversary is, at an offset.
func (w *World) Distance(foe int, x, offset int64) int64 {
	home := w.Roamers[foe].Home
	return (home.X0+home.X1)>>1 + offset - x
}
