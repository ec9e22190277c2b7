package placing

import (
	"cmp"
	"context"
	"image"
	"iter"
	"slices"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A Wish is the plan that is asked for.
type Wish struct {
	Layout settings.Heading
	// Rooms is how many there are to be. With 0 the main path is as long as fits in Size.
	Rooms int
	// Size, in cells, is the most that the level may take up. A side that is 0 has no limit.
	Size  image.Point
	Locks int
	// Generated is the share of the rooms that Make is asked for, as a fraction of [dice.Whole].
	Generated int64
	// Make returns a new room, or nil.
	Make func(dice.Dice, Order) *drawn.Room
}

// An Order asks for a generated room, which can be passed both ways.
type Order struct {
	// Doors counts those in its two sides. IsSteep asks for them at different heights.
	Doors   int
	IsSteep bool
	// Progress is how far along the level it is, as a fraction of [dice.Whole].
	Progress int64
}

// A planner makes one try at a plan.
type planner struct {
	ctx context.Context //nolint:containedctx // a planner lives for one call
	// err is the context's, once a proof has been cut short.
	err error
	*Wish
	*catalogue
	chart
	dice.Dice
	// isStrict says that marked rooms must be the ends of the level, and may be nowhere else.
	isStrict bool
	// tries is how many more rooms may be tried in a place.
	tries int
	// path is the main one, which is to have pathRooms unless that is 0. locks holds the index of the room before each lock.
	path      []*spot
	pathRooms int
	locks     []int
}

// holds reports whether a way through a room is proven. If it is to be taken more than once, it must leave the room as it was.
func (p *planner) holds(room *drawn.Room, way drawn.Way, isRepeated bool) bool {
	passage, err := room.Passage(p.ctx, way)
	p.err = cmp.Or(p.err, err)
	return err == nil && passage.Verdict == drawn.Proven && (!isRepeated || !passage.Spends)
}

// isSound reports whether a room's passages hold with the doors that are open. Its other doors must lead to its way on,
// and if twoWay is set, each must lead to every other.
func (p *planner) isSound(s *spot, twoWay bool) bool {
	isJunction := s.Open != drawn.Between(s.From, s.To).Open
	for from := drawn.Inside; from < len(s.room.Doors); from++ {
		for to := drawn.Inside; to < len(s.room.Doors); to++ {
			areDoors := from != to && from != drawn.Inside && to != drawn.Inside && s.Open.Has(from) && s.Open.Has(to)
			isForward := from == s.From && (to == s.To || to != from && to != drawn.Inside && s.Open.Has(to)) || areDoors && to == s.To
			isRepeated := isJunction || twoWay && areDoors
			if (isForward || twoWay && areDoors) && !p.holds(s.room, drawn.Way{From: from, To: to, Open: s.Open}, isRepeated) {
				return false
			}
		}
	}
	return true
}

// fits reports whether a room's way can begin at a port.
func fits(at port, u *use) bool {
	d := &u.room.Doors[u.From]
	return d.Faces == -at.faces && (d.Side == at.side.Opposite() || u.isMade || at.isMade)
}

// chosen returns the uses that pass a test, in the order to try them: by chance, but those of rooms that the level has yet to show first.
// The cost, if not nil, puts a use later by so many hundredths of what having been shown once does.
func (p *planner) chosen(uses []use, passes func(*use) bool, cost func(*use) int) []use {
	const shown, luck, mostTried = 100, 90, 12
	counts := map[*drawn.Room]int{}
	for i, s := range p.spots {
		counts[original(s.room)] += shown
		if i >= len(p.spots)-2 {
			counts[original(s.room)] += shown
		}
	}
	type ranked struct {
		use
		rank int
	}
	var list []ranked
	// A room is no likelier for having more ways.
	lots := map[*drawn.Room]int{}
	for i := range uses {
		u := &uses[i]
		if !passes(u) {
			continue
		}
		room := original(u.room)
		if lots[room] == 0 {
			lots[room] = 1 + p.Rand.IntN(luck)
		}
		rank := counts[room] + lots[room] + p.Rand.IntN(luck/3)
		if cost != nil {
			rank += cost(u)
		}
		list = append(list, ranked{*u, rank})
	}
	slices.SortStableFunc(list, func(a, b ranked) int { return a.rank - b.rank })
	order := make([]use, min(len(list), mostTried))
	for i := range order {
		order[i] = list[i].use
	}
	return order
}

// mayPass reports whether a room may be put between others.
func (p *planner) mayPass(u *use, twoWay bool) bool {
	return (u.isTwoWay || !twoWay) && (!p.isStrict || !p.marked[original(u.room)])
}

// isTurnToMake reports whether the next room is to be a generated one, which keeps them spread out.
func (p *planner) isTurnToMake() bool {
	if p.Generated == 0 {
		return false
	}
	var made int64
	for _, s := range p.spots {
		if s.isMade {
			made++
		}
	}
	return p.Generated*int64(len(p.spots)+1)-made*dice.Whole > p.Between(dice.Whole/4, 3*dice.Whole/4)
}

// make returns the ways through a new room.
func (p *planner) make(order Order) []use {
	const triesPerRoom = 8
	if p.tries -= triesPerRoom; p.tries < 0 {
		return nil
	}
	room := p.Make(p.Dice, order)
	if room == nil {
		return nil
	}
	c, err := newCatalogue(p.ctx, []*drawn.Room{room})
	if err != nil {
		p.err = err
		return nil
	}
	for i := range c.through {
		u := &c.through[i]
		u.isMade = true
		switch rise := u.room.Doors[u.To].Port.Y - u.room.Doors[u.From].Port.Y; {
		case p.Layout != settings.Climb && p.Layout != settings.Descent:
		case rise > 0:
			u.leads = drawn.Top
		case rise < 0:
			u.leads = drawn.Bottom
		}
	}
	return c.through
}

// offers yields the rooms that may come after a port: the designer's, and a generated one. That comes first if it is its turn.
func (p *planner) offers(at port, order Order, twoWay bool, passes func(*use) bool, cost func(*use) int) iter.Seq[use] {
	fitting := func(u *use) bool { return fits(at, u) && p.mayPass(u, twoWay) && passes(u) }
	return func(yield func(use) bool) {
		goesOn := func(uses []use) bool {
			return !slices.ContainsFunc(p.chosen(uses, fitting, cost), func(u use) bool {
				p.tries--
				return p.tries < 0 || p.err != nil || !yield(u)
			})
		}
		isTurn := p.isTurnToMake()
		if isTurn && !goesOn(p.make(order)) || !goesOn(p.through) {
			return
		}
		if !isTurn && p.Generated > 0 {
			goesOn(p.make(order))
		}
	}
}
