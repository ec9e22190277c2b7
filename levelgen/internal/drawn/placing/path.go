package placing

import (
	"image"
	"slices"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// mostAside is how many rooms in a row may be left by another side than the one that the layout heads for.
const mostAside = 2

// headingOf returns the side that a layout heads for. A maze has none.
func headingOf(layout settings.Heading) (side drawn.Side, ok bool) {
	switch layout {
	case settings.Climb:
		return drawn.Top, true
	case settings.Descent:
		return drawn.Bottom, true
	case settings.Maze:
		return 0, false
	default:
		return drawn.Right, true
	}
}

// mayLeaveBy reports whether the next room of the path may be left by a side.
func (p *planner) mayLeaveBy(side drawn.Side) bool {
	heading, heads := headingOf(p.Layout)
	if !heads || side == heading {
		return true
	}
	last := p.path[max(len(p.path)-mostAside, 0):]
	hasHeaded := len(last) < mostAside || slices.ContainsFunc(last, func(s *spot) bool { return s.leads == heading })
	return side != heading.Opposite() && hasHeaded
}

// hasHeaded reports whether the path has gone the way of its layout at all.
func (p *planner) hasHeaded() bool {
	heading, heads := headingOf(p.Layout)
	return !heads || slices.ContainsFunc(p.path, func(s *spot) bool { return s.leads == heading })
}

// costOfExit prefers the layout's heading, and exits that keep the level together. A maze needs spare doors too.
func (p *planner) costOfExit(at port) func(*use) int {
	heading, heads := headingOf(p.Layout)
	all := p.bounds()
	middle := all.Min.Add(all.Max).Div(2)
	return func(u *use) int {
		doors, size := u.room.Doors, u.room.Size
		exit := at.Sub(doors[u.From].Port).Add(doors[u.To].Port)
		away := func(from image.Point) int {
			off := from.Sub(middle)
			across, up := max(off.X, -off.X), max(off.Y, -off.Y)
			switch {
			case !heads:
				return max(across, 2*up)
			case heading.IsUpright():
				return up
			}
			return across
		}
		cost := 60 * (away(exit) - away(at.Point)) / max(size.X, size.Y)
		if heads && u.leads != heading {
			cost += 70
		}
		if p.needsSpareDoors() && len(doors) < 3 {
			cost += 110
		}
		return cost
	}
}

func (p *planner) needsSpareDoors() bool {
	spare := 0
	for _, s := range p.path {
		spare += max(len(s.room.Doors)-2, 0)
	}
	return (p.Layout == settings.Maze || p.isBeforeALock()) && 3*spare <= 2*len(p.path)
}

// isBeforeALock reports whether a player in the next room of the path may have to go back for a key.
func (p *planner) isBeforeALock() bool {
	return len(p.locks) > 0 && len(p.path) <= p.locks[len(p.locks)-1]
}

// layPath lays the main path, from a room with a start in it or else from a hall.
func (p *planner) layPath() bool {
	mayLeave := func(u *use) bool { return p.mayLeaveBy(u.leads) }
	mustBeMarked := p.isStrict && marksAnEnd(p.first)
	firsts := p.chosen(p.first, func(u *use) bool { return mayLeave(u) && (u.isMarkedEnd() || !mustBeMarked) }, nil)
	if !mustBeMarked {
		var made []use
		if p.isTurnToMake() {
			made = p.make(p.nextOrder())
		}
		heading, heads := headingOf(p.Layout)
		mayBegin := func(u *use) bool {
			return mayLeave(u) && p.mayPass(u, p.isBeforeALock()) && (!heads || u.room.Doors[u.From].Side != heading)
		}
		plain := slices.Concat(p.chosen(made, mayBegin, nil), p.chosen(p.through, mayBegin, p.costOfExit(port{})))
		if firsts = append(firsts, plain...); len(firsts) > 0 && !p.isStrict {
			firsts = firsts[p.Rand.IntN(len(firsts)):]
		}
	}
	for _, u := range firsts {
		s := &spot{use: u}
		s.setOpen(u.Open)
		p.undo(mark{})
		p.spots = append(p.spots, s)
		if u.From != drawn.Inside {
			if l := p.begin(s, u.From, 0); l == nil || !p.endInHall(l, theStart) {
				continue
			}
		}
		if p.goOnFrom(s) {
			return true
		}
	}
	return false
}

// goOnFrom adds a room that has been placed to the path, and lays the rest.
func (p *planner) goOnFrom(s *spot) bool {
	if !p.isSound(s, p.isBeforeALock()) {
		return false
	}
	var lock content
	zone := s.zone
	if slices.Contains(p.locks, len(p.path)) {
		lock, zone = firstKey+content(zone), zone+1
	}
	before := p.mark()
	l := p.begin(s, s.To, lock)
	if l == nil {
		return false
	}
	p.path = append(p.path, s)
	if p.finish(l, zone, true) || p.addRoom(l, zone) || p.finish(l, zone, false) {
		return true
	}
	p.path = p.path[:len(p.path)-1]
	p.undo(before)
	return false
}

// tryAt joins a room to a link, and takes it away again unless the rest works.
func (p *planner) tryAt(l *link, u use, zone int, rest func(*spot) bool) bool {
	before, was := p.mark(), *l
	s := p.join(l, u, zone)
	if s != nil && rest(s) {
		return true
	}
	p.undo(before)
	*l = was
	return false
}

func (p *planner) addRoom(l *link, zone int) bool {
	if len(p.path) == p.pathRooms || len(p.path) == settings.MostRooms {
		return false
	}
	at := l.far()
	for u := range p.offers(at, p.nextOrder(), p.isBeforeALock(), func(u *use) bool { return p.mayLeaveBy(u.leads) }, p.costOfExit(at)) {
		if p.tryAt(l, u, zone, p.goOnFrom) {
			return true
		}
	}
	return false
}

// nextOrder returns what to ask for if the next room of the path is a generated one.
func (p *planner) nextOrder() Order {
	heading, heads := headingOf(p.Layout)
	order := Order{Doors: 2, IsSteep: heads && !heading.IsUpright() || !heads && p.Toss(), Progress: p.progress()}
	if p.needsSpareDoors() {
		order.Doors, order.IsSteep = 3, true
	}
	return order
}

// progress returns how much of the main path has been laid, as a fraction of [dice.Whole].
func (p *planner) progress() int64 {
	if p.pathRooms > 0 {
		return min(int64(len(p.path))*dice.Whole/int64(max(p.pathRooms-1, 1)), dice.Whole)
	}
	return int64(p.along(p.bounds().Size())) * dice.Whole / int64(p.along(p.most))
}

// along returns the side of a size that lies along the layout's heading.
func (w *Wish) along(size image.Point) int {
	if heading, heads := headingOf(w.Layout); heads && !heading.IsUpright() {
		return size.Y
	}
	return size.X
}

// finish ends the path at a link, if it is long enough. A path that goes by size is first asked whether it is due to end, and
// again if no more rooms fit.
func (p *planner) finish(l *link, zone int, isFirstAsked bool) bool {
	roomMayEnd, hallMayEnd := isFirstAsked && len(p.path)+1 == p.pathRooms, isFirstAsked && len(p.path) == p.pathRooms
	if p.pathRooms == 0 {
		roomMayEnd = !isFirstAsked && p.along(p.most)-p.along(p.bounds().Size()) < 3*p.stride()
		hallMayEnd = roomMayEnd
	}
	if zone < len(p.locks) || !p.hasHeaded() {
		return false
	}
	mustBeMarked := p.isStrict && marksAnEnd(p.last)
	if roomMayEnd {
		at := l.far()
		for _, u := range p.chosen(p.last, func(u *use) bool { return fits(at, u) && (u.isMarkedEnd() || !mustBeMarked) }, nil) {
			if p.tryAt(l, u, zone, func(s *spot) bool { return p.isSound(s, false) }) {
				return true
			}
		}
	}
	return hallMayEnd && !mustBeMarked && p.endInHall(l, theGoal)
}

// stride returns how far the usual room takes the level along its heading.
func (p *planner) stride() int {
	if len(p.through) == 0 {
		// Generated rooms are about so large.
		return 16 * p.Porch
	}
	total := 0
	for i := range p.through {
		total += p.along(p.through[i].room.Size)
	}
	return total/len(p.through) + 2*p.Porch
}
