package placing

import (
	"context"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// Lack says what the rooms do not have that a wish needs, and what to draw. Both are empty if nothing is plainly missing.
func Lack(ctx context.Context, lib *drawn.Library, wish *Wish) (lack, remedy string) {
	c, err := newCatalogue(ctx, lib.Rooms)
	if err != nil {
		return "", ""
	}
	heading, heads := headingOf(wish.Layout)
	leavesBy := func(u use) bool { return u.leads == heading }
	entersBy := func(u use) bool { return u.room.Doors[u.From].Side == heading.Opposite() }
	isJunction := func(u use) bool { return u.isTwoWay && len(u.room.Doors) >= 3 }
	switch {
	case c.isEmpty():
		return "no room has a passage that is proven for this player", "mend what the report of each room says"
	case wish.Rooms == 0 && wish.along(wish.Size)/(&planner{Wish: wish, catalogue: c, chart: chart{Gauge: &lib.Gauge}}).stride() > settings.MostRooms:
		return fmt.Sprintf("it would take more than %d of them to fill the level", settings.MostRooms), "draw larger rooms"
	case wish.Generated > 0:
	case len(c.through) == 0:
		return "no room has a proven passage from one door to another", "draw a room with two doors"
	case heads && !slices.ContainsFunc(slices.Concat(c.first, c.through), leavesBy):
		return fmt.Sprintf("no room has a proven passage to a door in its %s side", heading), fmt.Sprintf("draw a room that leads to its %s side", heading)
	case heads && !slices.ContainsFunc(c.through, entersBy):
		return fmt.Sprintf("no room has a proven passage from a door in its %s side to another", heading.Opposite()), fmt.Sprintf("draw a room that leads on from its %s side", heading.Opposite())
	case (!heads || wish.Locks > 0) && !slices.ContainsFunc(c.through, isJunction):
		return "a side room needs a room with three doors and proven passages both ways, and there is none", "draw such a room"
	}
	return "", ""
}
