package drawn

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Drawing is a room as a reader has read it.
type Drawing struct {
	// Name is for reports and errors.
	Name string
	// Level holds the room. Its first goal, if it has any, is where a level may end. Its edges and limits do not count.
	Level level.Level
	// MarksStart says that a level may begin at its start.
	MarksStart bool
}

// A Set is a designer's rooms, with all that has been proven of them so far. Goroutines may share it.
type Set struct {
	drawings []Drawing
	// tile is the side of the grid that the rooms are drawn on, or 0 if none has one.
	tile int

	mu        sync.Mutex
	libraries []*Library
}

// NewSet checks that some rooms can stand in one level. Its errors are [*level.Error].
func NewSet(drawings []Drawing) (*Set, error) {
	if len(drawings) == 0 {
		return nil, &level.Error{Cause: "there are no rooms", Hint: "give at least one"}
	}
	s := &Set{drawings: slices.Clone(drawings)}
	var first string
	for i := range drawings {
		d := &drawings[i]
		if err := d.Level.Validate(); err != nil {
			return nil, fmt.Errorf("%s: %w", d.Name, err)
		}
		switch tile := tileOf(&d.Level); {
		case s.tile == 0:
			s.tile, first = tile, d.Name
		case tile != 0 && tile != s.tile:
			return nil, &level.Error{
				File:  d.Name,
				Cause: fmt.Sprintf("its tiles are %d px, but those of %s are %d px", tile, first, s.tile),
				Hint:  "keep rooms of one tile size in a folder; tile_size in a rules file sets that of text rooms",
			}
		}
	}
	return s, nil
}

// tileOf returns the side of a level's tiles, or 0 unless they are square and a whole number of pixels.
func tileOf(l *level.Level) int {
	side := l.Source.TileWidth
	if side != l.Source.TileHeight || side != math.Trunc(side) || side < 1 || side > level.MaxTileSize {
		return l.TileSize
	}
	return int(side)
}

// Len returns the number of rooms.
func (s *Set) Len() int { return len(s.drawings) }

// Terms are whom the rooms are proven for, and with what tolerances.
type Terms struct {
	Player level.Player
	Slack  int
	Margin float64
}

// A Library is a set's rooms as they are for one player.
type Library struct {
	Terms
	Gauge
	// Tiled says that the cells are the designer's own tiles.
	Tiled bool
	Rooms []*Room
}

// For returns the rooms for a valid player. What is proven of them is kept for the next call with the same terms.
func (s *Set) For(t Terms) *Library {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, known := range s.libraries {
		if reflect.DeepEqual(known.Terms, t) {
			return known
		}
	}
	t.Player.LeavesOut = slices.Clone(t.Player.LeavesOut)
	lib := &Library{Terms: t, Gauge: newGauge(&t, s.tile), Tiled: s.tile > 0}
	for i := range s.drawings {
		lib.Rooms = append(lib.Rooms, lib.NewRoom(&s.drawings[i]))
	}
	const mostKept = 4
	s.libraries = append(s.libraries[max(len(s.libraries)-mostKept+1, 0):], lib)
	return lib
}

// A Gauge holds the sizes that all links share.
type Gauge struct {
	// Cell is in pixels.
	Cell int
	// Porch is the length of half a link, and Clear the least height of one, in cells.
	Porch, Clear int
	// reach is half the width of a port, in pixels. A walk whose guard is at one end of a port stops inside it.
	reach int
}

// looseCell is the cell for rooms that are on no grid.
const looseCell = 8

func newGauge(t *Terms, tile int) Gauge {
	g := Gauge{Cell: tile}
	if tile == 0 {
		g.Cell = looseCell
	}
	b := physics.NewBody(&t.Player)
	pad := physics.Fixed(t.Margin) + physics.Pixel
	stop := int64(t.Slack+1)*b.Run + physics.Coast(b.Run, b.Braking)
	g.reach = int(stop/2/physics.Pixel) + 1
	g.Porch = g.cellsFor(int64(g.reach)*physics.Pixel + b.HalfWidth + 2*pad)
	// The room over the head is for getting out of a hole in the floor.
	g.Clear = g.cellsFor(b.Height + max(b.Height/3, 2*pad))
	return g
}

// cellsFor returns how many cells it takes to hold a length in units.
func (g *Gauge) cellsFor(length int64) int {
	cell := int64(g.Cell) * physics.Pixel
	return int((length + cell - 1) / cell)
}
