package physics

// A Mover says how far a shape is from home. It follows a path that repeats, or else it roams.
//
// A moving shape is met as a still one is, in its own frame: the body's move
// runs from its start less the offset before the tick to its end less the offset after.
type Mover struct {
	// Period is 0 for one that roams.
	Period, phase int64
	// path ends with the first waypoint again, at the period.
	path []waypoint
	// table, unless it is nil, holds the offset at each reading of the clock from -1 to Period - 1.
	table []Vec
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
	// The first waypoint is at tick 0 and the last at the period, so t is always between these two.
	passed, next := 0, len(m.path)-1
	for passed+1 < next {
		middle := (passed + next) >> 1
		if m.path[middle].tick > t {
			next = middle
		} else {
			passed = middle
		}
	}
	a, b := &m.path[passed], &m.path[next]
	elapsed := t - a.tick
	duration := b.tick - a.tick
	return Vec{a.X + (b.X-a.X)*elapsed/duration, a.Y + (b.Y-a.Y)*elapsed/duration}
}

// Move returns the offsets before and after the tick that brings the clock to a reading.
func (m *Mover) Move(clock int64) (before, after Vec) {
	if m.table == nil {
		return m.Offset(clock - 1), m.Offset(clock)
	}
	if clock >= m.Period {
		clock %= m.Period
	}
	return m.table[clock], m.table[clock+1]
}

// mostTabled bounds the entries in the tables of all of a world's movers.
const mostTabled = 1 << 14

// tabulate fills the table of a path, if there is room for it.
func (m *Mover) tabulate(room *int64) {
	if m.Period == 0 || m.Period >= *room {
		return
	}
	m.table = make([]Vec, m.Period+1)
	*room -= m.Period + 1
	for i := range m.table {
		m.table[i] = m.Offset(int64(i) - 1)
	}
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
