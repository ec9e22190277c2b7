package physics

// Deck returns where the feet of a body on a platform may be, at an offset.
func (b *Body) Deck(platform *Zone, offset Vec) Rect {
	home := platform.Home
	return Rect{home.X0 - b.HalfWidth, home.Y1, home.X1 + b.HalfWidth - 1, home.Y1}.Moved(offset)
}

// carry moves a rider along with its platform, as far as the solids allow.
func (w *World) carry(s *State, clock int64) Contact {
	before, after := w.Platforms[s.Riding-1].Mover.Move(clock)
	by := after.Minus(before)
	return w.fly(s, by.X, by.Y, false)
}

// board stands the body on the highest platform whose top its move has met from above.
// A rider stays on by doing so every tick.
func (w *World) board(s *State, from Vec, clock int64) (contact Contact) {
	b := &w.Body
	to := Vec{s.X, s.Y}
	rode := s.Riding
	s.Riding = 0
	// A top that is a Seam above where the move began is still met from above.
	covered := b.Covering(between(from, to))
	covered.Y1 += Seam
	platforms := w.Platforms.NearRect(covered)
	if len(platforms) == 0 {
		return 0
	}
	slab := &w.Slabs[w.SlabAt(s.X)]
	ceiling := slab.Layers[slab.under(s.X, s.Y*Fine)].Ceiling.Height(s.X)
	for i := range platforms {
		platform := &platforms[i]
		before, after := platform.Mover.Move(clock)
		fromAbove := from.Y >= platform.Home.Y1+before.Y-Seam
		if !fromAbove {
			if platform.Solid && !b.Clears(platform.Home, from.Minus(before), to.Minus(after), 0) {
				contact |= Shoved
			}
			continue
		}
		deck := b.Deck(platform, after)
		fits := deck.X0 <= s.X && s.X <= deck.X1 && deck.Y1 <= ceiling
		// Ground, a ladder or another platform is left only for something strictly higher.
		held := s.Stands() || s.Climbing
		reached := s.Y < deck.Y1 || (s.Y == deck.Y1 && !held)
		if fits && reached {
			s.Y = deck.Y1
			s.Mode = b.Boarded(s.Mode, platform.Index)
		}
	}
	if s.Riding != 0 && s.Riding != rode {
		contact |= Landed
	}
	return contact
}

// mostHoist allows for one platform that the body boards as it rises, and for another that an engine then lifts it onto.
func (w *World) mostHoist() int64 {
	var rise, lift int64
	for i := range w.Platforms {
		rise = max(rise, w.Platforms[i].Mover.Speed.Y)
		lift = max(lift, LiftOf(&w.Level.Shapes[w.Platforms[i].Shape]))
	}
	return Seam + rise + lift
}

// Boarded returns the mode of a body that has come to stand on one of the world's Platforms.
func (b *Body) Boarded(m Mode, platform int) Mode {
	b.land(&m, Airborne)
	m.Riding = int16(platform + 1)
	return m
}

// Sill returns the lowest that a zone's top ever is.
func (z *Zone) Sill() int64 {
	if z.Mover == nil {
		return z.Y1
	}
	return z.Home.Y1 + z.Mover.Range.Y0
}

// Berth returns the positions between which a move must pass for a platform to board or shove it, at any time.
func (b *Body) Berth(platform *Zone) Rect {
	r := b.Touching(platform.Rect).Grown(1)
	sill := platform.Sill() - Seam
	if !platform.Solid || sill < r.Y0 {
		r.Y0 = sill
	}
	return r
}

// Roofed reports whether a ceiling might stop a body in a rectangle from being lifted to its top.
func (w *World) Roofed(r Rect) bool {
	for at := w.SlabAt(r.X0); at < len(w.Slabs) && w.Slabs[at].X0 <= r.X1; at++ {
		slab := &w.Slabs[at]
		first, end := slab.LayersNear(r)
		for _, layer := range slab.Layers[first:end] {
			left := layer.Ceiling.Height(max(r.X0, slab.X0))
			right := layer.Ceiling.Height(min(r.X1, slab.X1))
			if min(left, right) < r.Y1 && max(left, right) >= r.Y0-Seam {
				return true
			}
		}
	}
	return false
}
