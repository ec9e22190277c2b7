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
	next := sort.Search(len(m.path), func(i int) bool { return m.path[i].tick > t })
	a, b := m.path[next-1], m.path[next]
	elapsed := t - a.tick
	duration := b.tick - a.tick
	return Vec{a.X + (b.X-a.X)*elapsed/duration, a.Y + (b.Y-a.Y)*elapsed/duration}
}

// measure works out a path's Range and Speed.
func (m *Mover) measure() {
	m.Range = boundsOf([]Vec{m.path[0].Vec})
	for i := 1; i < len(m.path); i++ {
		a, b := m.path[i-1], m.path[i]
		m.Range = m.Range.Union(Rect{b.X, b.Y, b.X, b.Y})
		ticks := b.tick - a.tick
		if ticks <= 0 {
			continue
		}
		steady := Vec{(Abs(b.X-a.X) + ticks - 1) / ticks, (Abs(b.Y-a.Y) + ticks - 1) / ticks}
		// Waypoints on one tick make a leap, which adds to the move of that tick.
		arrival := b.tick - m.phase
		last := m.Offset(arrival).Minus(m.Offset(arrival - 1))
		m.Speed.X = max(m.Speed.X, steady.X, Abs(last.X))
		m.Speed.Y = max(m.Speed.Y, steady.Y, Abs(last.Y))
	}
}

// moving returns the zone of a thing that moves: its whole track, with its own outline at Home.
func moving(home Zone, m *Mover) Zone {
	if m == nil {
		return home
	}
	z := home
	z.Rect = Rect{home.X0 + m.Range.X0, home.Y0 + m.Range.Y0, home.X1 + m.Range.X1, home.Y1 + m.Range.Y1}
	z.corners = nil
	z.axes = nil
	z.Home = &home
	z.Mover = m
	return z
}
