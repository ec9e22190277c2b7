package placing

import (
	"cmp"
	"image"
	"slices"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
)

// A spare is a door that is still walled up.
type spare struct {
	*spot
	door int
}

// spares returns, in a random order, the doors of some rooms that a side room could be hung on.
func (p *planner) spares(spots []*spot) (doors []spare) {
	for _, s := range spots {
		for door := range s.room.Doors {
			if !s.Open.Has(door) && s.To != drawn.Inside && s.From != s.To {
				doors = append(doors, spare{s, door})
			}
		}
	}
	p.Rand.Shuffle(len(doors), func(i, j int) { doors[i], doors[j] = doors[j], doors[i] })
	return doors
}

// isTwoWay reports whether a player in a room has to be able to go back.
func (p *planner) isTwoWay(s *spot) bool {
	index := slices.Index(p.path, s)
	return index < 0 || len(p.locks) > 0 && index <= p.locks[len(p.locks)-1]
}

// hideKeys hangs a branch with a key before each lock, in the same zone if it can. Together they have about so many rooms.
func (p *planner) hideKeys(rooms int) bool {
	for i, before := range p.locks {
		doors := p.spares(p.path[:before+1])
		slices.SortStableFunc(doors, func(a, b spare) int { return b.zone - a.zone })
		length := rooms / (len(p.locks) - i)
		placed := len(p.spots)
		if !p.branchFromAny(doors, firstKey+content(i), length) {
			return false
		}
		rooms -= len(p.spots) - placed
	}
	return true
}

// addTreasures hangs branches with treasure on spare doors until the level has all its rooms.
func (p *planner) addTreasures() bool {
	const longest = 3
	for len(p.spots) < p.Rooms {
		length := min(1+p.Rand.IntN(longest), p.Rooms-len(p.spots))
		if !slices.ContainsFunc(p.spares(p.spots), func(from spare) bool { return p.branch(from, treasure, length) }) &&
			!slices.ContainsFunc(p.spares(p.spots), func(from spare) bool { return p.branch(from, treasure, 1) }) {
			return false
		}
	}
	return true
}

// branchFromAny hangs a branch of so many rooms, or else of fewer, on the first of some doors that takes it.
func (p *planner) branchFromAny(doors []spare, holds content, rooms int) bool {
	for ; rooms >= 0; rooms-- {
		if slices.ContainsFunc(doors, func(from spare) bool { return p.branch(from, holds, rooms) }) {
			return true
		}
	}
	return false
}

func (p *planner) branch(from spare, holds content, rooms int) bool {
	before, open := p.mark(), from.Open
	from.setOpen(open.With(from.door))
	if p.growFrom(from.spot, from.door, holds, rooms) && p.isSound(from.spot, p.isTwoWay(from.spot)) {
		return true
	}
	p.undo(before)
	from.setOpen(open)
	from.links[from.door] = nil
	return false
}

// growFrom lays a branch outside an open door. It ends in a room with a place for a prize, or else in a hall.
func (p *planner) growFrom(s *spot, door int, holds content, rooms int) bool {
	l := p.begin(s, door, 0)
	if l == nil {
		return false
	}
	l.fetches = holds >= firstKey
	if rooms == 0 {
		return p.endInHall(l, holds)
	}
	at := l.from
	if rooms == 1 {
		hides := func(leaf *spot) bool {
			leaf.holds = holds
			return p.isSound(leaf, false)
		}
		for _, u := range p.chosen(p.leaves, func(u *use) bool { return fits(at, u) && p.mayPass(u, true) && !p.isWornOut(u) }, nil) {
			if p.tryAt(l, u, s.zone, hides) {
				return true
			}
		}
	}
	goesOn := func(next *spot) bool { return p.isSound(next, true) && p.growFrom(next, next.To, holds, rooms-1) }
	order := Order{Doors: 2, IsSteep: p.Toss(), Progress: p.progressAt(s)}
	for u := range p.offers(at, order, true, func(*use) bool { return true }, p.costOfExit(at)) {
		if p.tryAt(l, u, s.zone, goesOn) {
			return true
		}
	}
	return false
}

// isWornOut reports whether the level has shown a room more than its share.
func (p *planner) isWornOut(u *use) bool {
	shown := 0
	for _, s := range p.spots {
		if original(s.room) == original(u.room) {
			shown++
		}
	}
	return len(p.through) > 0 && shown > len(p.spots)/8
}

func (p *planner) progressAt(s *spot) int64 {
	return dice.Whole * int64(s.zone+1) / int64(len(p.locks)+2)
}

// closeLoops joins spare doors that face each other on about one floor, if no lock lies between them.
func (p *planner) closeLoops() {
	longest := 2 * p.stride()
	doors := p.spares(p.spots)
	for _, a := range doors {
		for _, b := range doors {
			from, to := a.port(a.door), b.port(b.door)
			across, steps := to.X-from.X, max(to.Y-from.Y, from.Y-to.Y)
			areFacing := from.faces == 1 && to.faces == -1 && across <= longest && (steps == 0 && across >= 0 || across >= (steps+1)*p.Porch)
			if areFacing && a.spot != b.spot && a.zone == b.zone && !a.Open.Has(a.door) && !b.Open.Has(b.door) {
				p.loop(a, b)
			}
		}
	}
}

func (p *planner) loop(a, b spare) {
	openA, openB := a.Open, b.Open
	a.setOpen(openA.With(a.door))
	b.setOpen(openB.With(b.door))
	from, to := a.port(a.door), b.port(b.door)
	l := &link{from: from, air: slices.Concat(a.porch(a.door), b.porch(b.door))}
	l.air = append(l.air, p.stairs(from.Point, to.Point)...)
	p.links = append(p.links, l)
	if !p.isClear(l) || !p.isInBounds() || !p.isSound(a.spot, p.isTwoWay(a.spot)) || !p.isSound(b.spot, p.isTwoWay(b.spot)) {
		p.links = p.links[:len(p.links)-1]
		a.setOpen(openA)
		b.setOpen(openB)
	}
}

// stairs returns a corridor from left to right, whose floor goes a cell at a time from one height to another.
// The route never takes it, and nobody can be stuck in it, since downhill always leads to a port.
func (c *chart) stairs(from, to image.Point) (air []image.Rectangle) {
	rise := cmp.Compare(to.Y, from.Y)
	treads := (to.Y-from.Y)*rise + 1
	for i := 0; i < treads && from.X < to.X; i++ {
		x0, x1, y := from.X+(to.X-from.X)*i/treads, from.X+(to.X-from.X)*(i+1)/treads, from.Y+i*rise
		air = append(air, image.Rect(x0, y, x1, min(y+1, max(from.Y, to.Y))+c.Clear))
	}
	return air
}
