package placing

import (
	"context"
	"slices"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
)

// A use is a room with a proven way through it.
type use struct {
	room *drawn.Room
	drawn.Way
	// isTwoWay says that it can be passed again and again, in both directions.
	isTwoWay bool
	// leads is the way that it takes the level: by the side of its last door or, in a generated room, up or down.
	leads drawn.Side
	// isMade marks a generated room. All its doors are in its sides, so it may be joined to any door by a longer corridor.
	isMade bool
}

// isMarkedEnd reports whether it begins at a start, or ends at a goal, that the designer has marked.
func (u *use) isMarkedEnd() bool {
	marks := u.room.Marks()
	return u.From == drawn.Inside && marks.Start != nil || u.To == drawn.Inside && marks.Goal != nil
}

// A catalogue sorts the uses of some rooms by what they can be in a level.
type catalogue struct {
	// first begin inside and last end there. through lead from door to door, and leaves to a prize and back.
	first, last, through, leaves []use
	// marked holds the rooms that are kept for the ends of a level, if that can be done.
	marked map[*drawn.Room]bool
}

func newCatalogue(ctx context.Context, rooms []*drawn.Room) (*catalogue, error) {
	c := &catalogue{marked: map[*drawn.Room]bool{}}
	for _, room := range rooms {
		ways, err := room.Ways(ctx)
		for _, way := range ways {
			if err == nil {
				err = c.add(ctx, room, way)
			}
		}
		if err != nil {
			return nil, err
		}
		if marks := room.Marks(); marks.Start != nil || marks.Goal != nil {
			c.marked[room] = true
		}
	}
	// If most rooms have a start, that is only there to try them out with.
	if 2*len(c.marked) > len(rooms) {
		clear(c.marked)
	}
	return c, nil
}

func (c *catalogue) add(ctx context.Context, room *drawn.Room, way drawn.Way) error {
	there, err := room.Passage(ctx, way)
	if err != nil || there.Verdict != drawn.Proven {
		return err
	}
	u := use{room: room, Way: way, isTwoWay: !there.Spends}
	list := &c.through
	switch {
	case way.From == drawn.Inside:
		// Nobody has to go back to the start.
		list, u.isTwoWay = &c.first, true
	case way.To == drawn.Inside:
		list, u.isTwoWay = &c.last, true
	case way.From == way.To:
		list = &c.leaves
	default:
		back, err := room.Passage(ctx, drawn.Between(way.To, way.From))
		if err != nil {
			return err
		}
		u.isTwoWay = u.isTwoWay && back.Verdict == drawn.Proven && !back.Spends
	}
	// A mirror's passage is checked only once it is placed.
	mirrored := u
	mirrored.room = room.Mirror
	if way.To != drawn.Inside {
		u.leads, mirrored.leads = room.Doors[way.To].Side, room.Mirror.Doors[way.To].Side
	}
	*list = append(*list, u, mirrored)
	return nil
}

func (c *catalogue) isEmpty() bool { return len(c.first)+len(c.last)+len(c.through) == 0 }

func marksAnEnd(uses []use) bool {
	return slices.ContainsFunc(uses, func(u use) bool { return u.isMarkedEnd() })
}

// original returns a room as its designer drew it.
func original(room *drawn.Room) *drawn.Room {
	if room.IsMirrored {
		return room.Mirror
	}
	return room
}
