package diagnosis

import (
	"context"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A cheat is a way to get from one cell to the next that the player does not have.
type cheat uint8

const (
	fair cheat = iota
	floating
	burning
	squeezing
	unlocking
	digging
)

// The prices of a way. They say how unlikely it is that a designer meant it: a jump that falls short
// by its own height is likelier than a wall that was meant to be open, and one mistake is likelier than two.
const (
	perLanding = 1
	// perJump is the price of floating as high, or half as far, as a jump goes.
	perJump = 100_000
	// perMistake is paid for each flight that cheats, but for the first, which every way has.
	perMistake   = 3 * perJump
	perSqueeze   = perJump / 5
	perLowCell   = perJump / 400
	perBurntCell = perJump / 8
	perWall      = 6 * perJump
	// perLine is added for a wall that goes right across the level, since that is likely to be part of its plan.
	perLine    = 5 * perJump
	perDugCell = perJump / 4
	// perBulk settles a choice between walls that are as thick: a small shape is likelier to be there by mistake.
	perBulk = perDugCell / mostBulk
	// offRoute is how many times as dear a cheat is where an earlier route did not go.
	offRoute = 8
)

// A visit is a way to a cell.
type visit struct {
	cell   int32
	parent int32
	age    int16
	// side indexes sides, and cheat is that of the move from the parent.
	side  uint8
	cheat cheat
	// excused says that the flight has paid for its mistake.
	excused bool
}

// A wayFinder looks for the cheapest way from the reached ground to an aim.
type wayFinder struct {
	*chart
	quest  quest
	visits []visit
	queue  queue
	// youngest holds the least age with which each cell has been left. A later visit is dearer, and so must be younger.
	youngest []int16
	// cheapestCheat holds the least price of a cheat that waits to enter each cell.
	cheapestCheat []int64
	isAim         []bool
	// floatUp and floatAcross are the prices of floating by one cell.
	floatUp, floatAcross int64
}

// firstLeg returns the part of the cheapest way that leaves what is reached, unless every way is dearer than a price.
func (c *chart) firstLeg(ctx context.Context, q quest, mostPrice int64) (leg, bool) {
	f := wayFinder{
		chart:         c,
		quest:         q,
		queue:         newQueue(len(c.arc.afterUp)),
		visits:        make([]visit, 0, len(c.marks)),
		youngest:      slices.Repeat([]int16{math.MaxInt16}, len(c.marks)),
		cheapestCheat: slices.Repeat([]int64{math.MaxInt64}, len(c.marks)),
		isAim:         make([]bool, len(c.marks)),
		floatUp:       perJump * c.size.Y / max(c.flight.Rise(), c.body.Height),
		floatAcross:   perJump * c.size.X / max(c.jumpLength()/2, c.body.Height),
	}
	f.markAims()
	f.begin()
	for !f.queue.isEmpty() {
		const visitsPerLook = 1 << 12
		if len(f.visits)%visitsPerLook == 0 && ctx.Err() != nil {
			break
		}
		price, v := f.queue.take()
		if price > mostPrice {
			break
		}
		if v.age >= f.youngest[v.cell] {
			continue
		}
		f.youngest[v.cell] = v.age
		f.visits = append(f.visits, v)
		if f.isAim[v.cell] {
			l := f.firstLegTo(len(f.visits) - 1)
			l.price = price
			return l, true
		}
		for towards, cell := range f.neighbours(v.cell) {
			// Nothing improves on ground that is reached, or that has been left at no age.
			if cell != outside && f.youngest[cell] > 0 && !f.marks[cell].has(reached) {
				f.move(price, towards, cell)
			}
		}
	}
	return leg{}, false
}

func (f *wayFinder) markAims() {
	for _, a := range f.quest.aims {
		cells := slices.Collect(f.cellsIn(a.Rect))
		// A thing is touched from the open, and not from within the floor that it stands on, unless it is buried.
		isBuried := !slices.ContainsFunc(cells, func(cell int32) bool { return f.marks[cell].has(open) })
		for _, cell := range cells {
			m := f.marks[cell]
			counts := m.has(open) || isBuried
			if a.isGround {
				counts = m.has(ground) && !m.has(reached)
			}
			f.isAim[cell] = f.isAim[cell] || counts
		}
	}
}

// begin queues all the ground that is reached, and the start, which may be in the air.
func (f *wayFinder) begin() {
	for cell, m := range f.marks {
		if m.has(reached) {
			f.queue.put(0, visit{cell: int32(cell), parent: None, excused: true})
		}
	}
	for cell := range f.cellsIn(f.w.Start.Box().Bounds()) {
		f.queue.put(0, visit{cell: cell, parent: None, age: f.arc.spent, excused: true})
	}
}

// move queues the move to one side from the latest visit, which had a price.
func (f *wayFinder) move(price int64, towards int, cell int32) {
	parent := len(f.visits) - 1
	from := &f.visits[parent]
	s := sides[towards]
	v := visit{cell: cell, parent: int32(parent), age: f.arc.after(from.age, s), side: uint8(towards), excused: from.excused}
	there := f.marks[cell]
	var toll int64
	v.cheat, toll = f.passage(from, cell, s)
	if v.cheat == digging && f.isSound(cell) {
		return
	}
	if v.age == cannot {
		v.age = f.arc.spent
		v.cheat = max(v.cheat, floating)
		toll += f.floatPrice(s)
	}
	if v.cheat != fair && !v.excused {
		toll += perMistake
		v.excused = true
	}
	switch {
	case there.has(ground | hold):
		v.age = 0
		v.excused = there.has(hold) && v.excused && price+toll == 0
	case v.cheat == squeezing && there.has(squatGround):
		v.age = 0
	}
	if v.age >= f.youngest[cell] {
		return
	}
	// Tolls are rounded, so that there are few prices.
	toll = (toll + perLowCell - 1) / perLowCell * perLowCell
	if toll > 0 && !f.isMeant(cell, v.cheat) {
		toll *= offRoute
	}
	if there.has(ground) && !f.marks[from.cell].has(ground) {
		toll += perLanding
	}
	f.offer(price+toll, v)
}

// offer queues a visit, unless it only floats or digs into a cell that the like is known to enter more cheaply.
func (f *wayFinder) offer(price int64, v visit) {
	if v.cheat != fair && v.age >= f.arc.spent {
		if price >= f.cheapestCheat[v.cell] {
			return
		}
		f.cheapestCheat[v.cell] = price
	}
	f.queue.put(price, v)
}

// passage returns the cheat that it takes for the body to get into a cell, and its price.
func (f *wayFinder) passage(from *visit, cell int32, s side) (cheat, int64) {
	here := f.marks[from.cell]
	there := f.marks[cell]
	both := here & there
	fitsSquat := both.has(openToSquat) && s.across != 0 || both.has(squatGround)
	fitsSlim := both.has(openToSlim) && s.up != 0
	isThroughOneWay := s == downward && here.has(ground) && !here.has(brink|hold) && !there.has(ground)
	switch {
	case both.has(open) && isThroughOneWay:
		return digging, perWall + f.priceOfLine(cell, s)
	case both.has(open) && there.has(deadly) && !there.has(ground):
		return burning, perBurntCell
	case both.has(open):
		return fair, 0
	case both.has(door) || (here|there).has(door) && (here|there).has(open):
		return unlocking, perLowCell
	case (fitsSquat || fitsSlim) && here.has(open):
		return squeezing, perSqueeze
	case fitsSquat || fitsSlim:
		return squeezing, perLowCell
	case from.cheat == digging && !here.has(open):
		return digging, perDugCell + perBulk*int64(f.bulk[cell])
	}
	return digging, perWall + f.priceOfLine(cell, s)
}

// priceOfLine returns what it adds to the price of digging into a cell that it is in line with other walls, or other floors.
func (f *wayFinder) priceOfLine(cell int32, s side) int64 {
	if s.across != 0 {
		return perLine * f.solidInColumn[int64(cell)%f.columns] / f.rows
	}
	return perLine * f.solidInRow[int64(cell)/f.columns] / f.columns
}

func (f *wayFinder) isSound(cell int32) bool {
	at := f.middleOf(cell)
	return slices.ContainsFunc(f.quest.sound, func(r physics.Rect) bool { return r.Holds(at.X, at.Y) })
}

func (f *wayFinder) floatPrice(s side) int64 {
	if s == upward {
		return f.floatUp
	}
	return f.floatAcross
}

// isMeant reports whether an earlier route went through a cell or, for a way that floats, under it: the ground may have been raised.
// With no such route, every cell is as good as another.
func (f *wayFinder) isMeant(cell int32, by cheat) bool {
	at := f.middleOf(cell)
	passes := func(r physics.Rect) bool {
		if by == floating {
			r.Y1 = max(r.Y1, at.Y)
		}
		return r.Holds(at.X, at.Y)
	}
	return len(f.quest.meant) == 0 || slices.ContainsFunc(f.quest.meant, passes)
}
