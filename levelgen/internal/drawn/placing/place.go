package placing

import (
	"context"
	"errors"
	"image"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// ErrNoPlan says that no way was found to join the rooms as was wished.
var ErrNoPlan = errors.New("the rooms cannot be joined")

// A plan is tried so many times, of which the first are strict about the rooms that the designer has marked.
const (
	mostPlans   = 24
	strictPlans = 8
)

// Place joins some rooms as is wished. Its work is bounded, and its error is [ErrNoPlan] or the context's.
func Place(ctx context.Context, lib *drawn.Library, wish *Wish, d dice.Dice) (*draft.Draft, error) {
	c, err := newCatalogue(ctx, lib.Rooms)
	if err != nil {
		return nil, err
	}
	for try := 0; try < mostPlans && !c.isEmpty(); try++ {
		p := &planner{ctx: ctx, Wish: wish, catalogue: c, Dice: d, isStrict: try < strictPlans}
		p.chart = chart{Gauge: &lib.Gauge, most: image.Pt(inner(wish.Size.X), inner(wish.Size.Y))}
		var built *draft.Draft
		if p.lay(try) && p.isWithinLimits() {
			built = p.build(lib)
		}
		if err := errors.Join(p.err, ctx.Err()); err != nil || built != nil {
			return built, err
		}
	}
	return nil, ErrNoPlan
}

// inner returns how much of a side is inside the border. It stays 0 if it has no limit.
func inner(side int) int {
	if side == 0 {
		return 0
	}
	return max(side-2*border, 1)
}

func (p *planner) isWithinLimits() bool {
	size := p.bounds().Inset(-border).Size()
	return size.X*size.Y <= tiles.MostCells && max(size.X, size.Y)*p.Cell <= level.MaxSize
}

// lay makes one try at a plan. The later the try, the more of the rooms go on the main path, where they are easier to place.
func (p *planner) lay(try int) bool {
	const triesPerRoom, leastTries = 40, 300
	rooms := p.Rooms
	if rooms == 0 {
		rooms = max(p.along(p.most)/p.stride(), 1)
	}
	if rooms > settings.MostRooms {
		return false
	}
	p.tries = leastTries + triesPerRoom*rooms
	aside := min(p.Locks, (rooms-1)/2)
	if p.Layout == settings.Maze {
		aside = max(aside, rooms*9/20)
	}
	aside -= aside * (try % strictPlans) / (strictPlans - 1)
	path := rooms - aside
	if p.Rooms > 0 {
		p.pathRooms = path
	} else {
		path = rooms
	}
	// The last room may be the goal's, which has no lock after it.
	last := max(path-2, p.Locks-1)
	if last >= path {
		return false
	}
	for i := range p.Locks {
		p.locks = append(p.locks, last-(p.Locks-1-i)*(last+1)/p.Locks)
	}
	forKeys := aside
	if p.Layout == settings.Maze {
		forKeys = min(max(aside*2/3, min(aside, p.Locks)), 3*p.Locks)
	}
	if !p.layPath() || !p.hideKeys(forKeys) || !p.addTreasures() {
		return false
	}
	if p.Layout == settings.Maze {
		p.closeLoops()
	}
	return true
}

// Count settles how many rooms and locks there are to be. The size decides if it is given along the layout's heading, or
// both ways for a maze. Otherwise there are so many rooms.
func (w *Wish) Count(lib *drawn.Library, rooms int) {
	const roomsPerLock = 6
	w.Rooms = rooms
	switch {
	case w.Layout != settings.Maze && w.along(w.Size) > 0:
		w.Rooms = 0
	case w.Layout == settings.Maze && w.Size.X > 0 && w.Size.Y > 0:
		// Rooms that are put door to door leave about half of the ground between them as rock.
		area, count := 0, 0
		for _, room := range lib.Rooms {
			if room.Fault == "" {
				area, count = area+(room.Size.X+2*lib.Porch)*(room.Size.Y+lib.Clear), count+1
			}
		}
		w.Rooms = min(max(w.Size.X*w.Size.Y*count/max(area, 1)/3, 1), settings.MostRooms)
	}
	if w.Layout == settings.Maze && w.Locks == 0 {
		// Each lock costs the checker a sweep of all the rooms before it.
		const mostLocks, mostSwept = 6, 400
		w.Locks = max(min(w.Rooms/roomsPerLock, mostLocks, mostSwept/w.Rooms), 1)
	}
}
