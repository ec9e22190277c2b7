package physics

// framed returns a zone's outline, and the body's move in the frame where that stands still.
func framed(z *Zone, from, to Vec, clock int64) (*Zone, Vec, Vec) {
	if z.Mover == nil {
		return z, from, to
	}
	before, after := z.Mover.Move(clock)
	return z.Home, from.Minus(before), to.Minus(after)
}

// meetHazards moves the adversaries, and reports whether they or the hazards near a move have killed the player.
func (w *World) meetHazards(hazards Zones, from, to Vec, p *Progress) (killed bool) {
	b := &w.Body
	var damage int64
	meet := func(z *Zone, from, to Vec) {
		if b.Clears(z, from, to, 0) {
			return
		}
		if z.Damage == 0 {
			killed = true
		}
		damage = max(damage, z.Damage)
	}
	for i := range hazards {
		meet(framed(&hazards[i], from, to, p.Clock))
	}
	for i := range w.Roamers {
		foe := &w.Roamers[i]
		before := p.Foes[i]
		p.Foes[i] = foe.Mover.roam(before, p.Wills[i], p.Clock)
		meet(foe.Home, from.Minus(Vec{X: before}), to.Minus(Vec{X: p.Foes[i]}))
	}
	if damage == 0 {
		return killed
	}
	if p.Immune == 0 {
		p.Wounds += damage
		p.Immune = w.Immunity
	}
	return killed || p.Wounds >= w.Health
}

// meetTargets takes the targets that a move has come down on, and reports whether another has killed the player.
func (w *World) meetTargets(targets Zones, s *State, from Vec, p *Progress) (killed bool) {
	b := &w.Body
	for i := range targets {
		target, start, end := framed(&targets[i], from, Vec{s.X, s.Y}, p.Clock)
		if p.Taken[target.Shape] || b.Clears(target, start, end, 0) {
			continue
		}
		fromAbove := start.Y >= target.Y1
		if fromAbove {
			p.take(target)
			s.Mode = b.Bounced(s.Mode)
		} else if target.Harmful {
			killed = true
		}
	}
	return killed
}

// takeItems takes those of some items that the body touches.
func (w *World) takeItems(items Zones, s *State, p *Progress) {
	for i := range items {
		item := &items[i]
		if !p.Taken[item.Shape] && w.Body.Touching(item.Rect).Holds(s.X, s.Y) {
			p.take(item)
		}
	}
}

// AtGoal reports whether the body touches a goal.
func (w *World) AtGoal(x, y int64) bool {
	goals := w.Goals.NearRect(w.Body.Covering(Rect{x, y, x, y}))
	for i := range goals {
		if w.Body.Touching(goals[i].Rect).Holds(x, y) {
			return true
		}
	}
	return false
}
