package physics

import "sort"

// A Mover says how far a shape is from home. It follows a path that repeats, or else it roams.
//
// A moving shape is met as a still one is, in its own frame: the body's move
// runs from its start less the offset before the tick to its end less the offset after.
type Mover struct {
	// Period is 0 for one that roams.
	Period, phase int64
	// path ends with the first waypoint again, at the period.
	path []waypoint
	// Range bounds the offsets, and Speed their change in one tick.
	Range Rect
	Speed Vec
	// Waits is the last tick on which a roamer keeps still.
	Waits int64
}

type waypoint struct {
	Vec
	tick int64
}

// Offset returns where a path has got to once so many ticks have been played.
func (m *Mover) Offset(clock int64) Vec {
	t := (clock + m.phase + m.Period) % m.Period
	i := sort.Search(len(m.path), func(i int) bool { return m.path[i].tick > t })
	a, b := m.path[i-1], m.path[i]
	return Vec{a.X + (b.X-a.X)*(t-a.tick)/(b.tick-a.tick), a.Y + (b.Y-a.Y)*(t-a.tick)/(b.tick-a.tick)}
}

// Reach bounds a roamer's offsets for as long as no more than so many ticks have been played.
func (m *Mover) Reach(clock int64) (left, right int64) {
	distance := max(clock-m.Waits, 0) * m.Speed.X
	return max(m.Range.X0, -distance), min(m.Range.X1, distance)
}

// measure works out a path's Range and Speed.
func (m *Mover) measure() {
	m.Range = boundsOf([]Vec{m.path[0].Vec})
	for i, a := range m.path[:len(m.path)-1] {
		// Waypoints on one tick make a leap, which adds to the move of that tick.
		b, ticks := m.path[i+1], m.path[i+1].tick-a.tick
		m.Range = m.Range.Union(Rect{b.X, b.Y, b.X, b.Y})
		if ticks > 0 {
			before, after := m.Offset(b.tick-m.phase-1), m.Offset(b.tick-m.phase)
			m.Speed.X = max(m.Speed.X, (Abs(b.X-a.X)+ticks-1)/ticks, Abs(after.X-before.X))
			m.Speed.Y = max(m.Speed.Y, (Abs(b.Y-a.Y)+ticks-1)/ticks, Abs(after.Y-before.Y))
		}
	}
}

// moving returns the zone of a thing that moves: its whole track, with its own outline at Home.
func moving(home Zone, m *Mover) Zone {
	if m == nil {
		return home
	}
	z := home
	z.Rect = Rect{home.X0 + m.Range.X0, home.Y0 + m.Range.Y0, home.X1 + m.Range.X1, home.Y1 + m.Range.Y1}
	z.corners, z.axes, z.Home, z.Mover = nil, nil, &home, m
	return z
}

// Deck returns where the feet of a body on a platform may be, at an offset.
func (b *Body) Deck(platform *Zone, offset Vec) Rect {
	home := platform.Home
	return Rect{home.X0 - b.HalfWidth, home.Y1, home.X1 + b.HalfWidth - 1, home.Y1}.Moved(offset)
}

// carry moves a rider along with its platform, as far as the solids allow.
func (w *World) carry(s *State, clock int64) Contact {
	m := w.Platforms[s.Riding-1].Mover
	by := m.Offset(clock).Minus(m.Offset(clock - 1))
	return w.fly(s, by.X, by.Y, false)
}

// board stands the body on the highest platform whose top its move has met from above.
// A rider stays on by doing so every tick.
func (w *World) board(s *State, from Vec, clock int64) (contact Contact) {
	b, end, rode := &w.Body, *s, s.Riding
	s.Riding = 0
	slab := &w.Slabs[w.SlabAt(s.X)]
	ceiling := slab.Layers[slab.under(s.X, s.Y*Fine)].Ceiling.Height(s.X)
	for i, n := w.Platforms.Span(min(from.X, s.X)-b.HalfWidth, max(from.X, s.X)+b.HalfWidth); i < n; i++ {
		z := &w.Platforms[i]
		before, after := z.Mover.Offset(clock-1), z.Mover.Offset(clock)
		deck, above := b.Deck(z, after), from.Y >= z.Home.Y1+before.Y-Seam
		if !above && z.Solid && !b.Clears(z.Home, from.Minus(before), Vec{end.X, end.Y}.Minus(after), 0) {
			contact |= Shoved
		}
		// Ground, a ladder or another platform is left only for something strictly higher.
		held := s.Stands() || s.Climbing
		if above && deck.X0 <= s.X && s.X <= deck.X1 && deck.Y1 <= ceiling && (s.Y < deck.Y1 || s.Y == deck.Y1 && !held) {
			s.Y, s.Mode = deck.Y1, b.Boarded(s.Mode, i)
		}
	}
	if s.Riding != 0 && s.Riding != rode {
		contact |= Landed
	}
	return contact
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
	if sill := platform.Sill() - Seam; !platform.Solid || sill < r.Y0 {
		r.Y0 = sill
	}
	return r
}

// Roofed reports whether a ceiling might stop a body in a rectangle from being lifted to its top.
func (w *World) Roofed(r Rect) bool {
	for at := w.SlabAt(r.X0); at < len(w.Slabs) && w.Slabs[at].X0 <= r.X1; at++ {
		slab := &w.Slabs[at]
		for _, layer := range slab.Layers {
			left, right := layer.Ceiling.Height(max(r.X0, slab.X0)), layer.Ceiling.Height(min(r.X1, slab.X1))
			if min(left, right) < r.Y1 && max(left, right) >= r.Y0-Seam {
				return true
			}
		}
	}
	return false
}
