package placing

import (
	"image"
	"slices"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
)

// A spot is a room in its place. All places are in cells.
type spot struct {
	use
	at image.Point
	// zone counts the locks between it and the start.
	zone int
	// links holds, for each open door, the link outside it.
	links [drawn.MostDoors]*link
	// leaks are the cells beside it that must stay rock.
	leaks []image.Rectangle
	// holds is what lies at the end of a leaf.
	holds content
}

func (s *spot) frame() image.Rectangle { return image.Rectangle{Max: s.room.Size}.Add(s.at) }

func (s *spot) port(door int) port {
	d := &s.room.Doors[door]
	return port{d.Port.Add(s.at), d.Faces, d.Side, s.isMade}
}

func (s *spot) porch(door int) (air []image.Rectangle) {
	return moved(s.room.Doors[door].Porch, s.at)
}

func (s *spot) setOpen(open drawn.Doors) {
	s.Open = open
	s.leaks = moved(s.room.Leaks(open), s.at)
}

func moved(rects []image.Rectangle, by image.Point) []image.Rectangle {
	rects = slices.Clone(rects)
	for i := range rects {
		rects[i] = rects[i].Add(by)
	}
	return rects
}

// A port is the end of a porch, which faces left or right. The side is that of its door.
type port struct {
	image.Point
	faces int
	side  drawn.Side
	// isMade says that the door is a generated room's.
	isMade bool
}

// ahead returns the place on the floor that is some cells further out.
func (p port) ahead(cells int) image.Point { return p.Add(image.Pt(p.faces*cells, 0)) }

// A content is what the end of a way holds. The zero value is nothing, and from firstKey on they are the keys of the locks.
type content int

const (
	theStart content = iota + 1
	theGoal
	treasure
	firstKey
)

// A link is all the air outside a door: its porch, and then the next room's porch or a hall.
type link struct {
	from port
	air  []image.Rectangle
	// length is that of the corridor between the porches, and lock the key of the door in it, if it has one.
	length int
	lock   content
	// It leads to a room, or else to a hall that holds something. A loop leads to neither.
	to    *spot
	holds content
	// fetches says that a key lies somewhere beyond it, off the main path.
	fetches bool
}

// A chart is all that has been placed.
type chart struct {
	*drawn.Gauge
	spots []*spot
	links []*link
	// most is the size that it all has to fit in. A side that is 0 has no limit.
	most image.Point
}

// far returns where a link's own corridor ends.
func (l *link) far() port {
	end := l.from
	end.Point = end.ahead(l.length)
	return end
}

// lengthen makes a link's corridor longer.
func (c *chart) lengthen(l *link, by int) {
	if by > 0 {
		l.air = append(slices.Clip(l.air), c.Corridor(l.far().Point, l.from.faces*by))
		l.length += by
	}
}

func (c *chart) bounds() (all image.Rectangle) {
	for _, s := range c.spots {
		all = all.Union(s.frame())
	}
	for _, l := range c.links {
		for _, air := range l.air {
			all = all.Union(air)
		}
	}
	return all
}

func (c *chart) isInBounds() bool {
	size := c.bounds().Size()
	return (c.most.X == 0 || size.X <= c.most.X) && (c.most.Y == 0 || size.Y <= c.most.Y)
}

// hasRoomFor reports whether a room would be clear of all that has been placed.
func (c *chart) hasRoomFor(s *spot) bool {
	frame := s.frame()
	for _, other := range c.spots {
		if drawn.Adjoin(frame, other.frame()) {
			return false
		}
	}
	return !slices.ContainsFunc(c.links, func(l *link) bool { return slices.ContainsFunc(l.air, s.isOpenedBy) })
}

// isOpenedBy reports whether some air would cut into a room, or let the player out of it.
func (s *spot) isOpenedBy(air image.Rectangle) bool {
	frame := s.frame()
	return frame.Inset(-1).Overlaps(air) && (frame.Overlaps(air) || slices.ContainsFunc(s.leaks, air.Overlaps))
}

// isClear reports whether one of the links meets nothing but its own doors.
func (c *chart) isClear(l *link) bool {
	for _, air := range l.air {
		adjoins := func(other image.Rectangle) bool { return drawn.Adjoin(air, other) }
		meets := func(other *link) bool { return other != l && slices.ContainsFunc(other.air, adjoins) }
		if slices.ContainsFunc(c.links, meets) || slices.ContainsFunc(c.spots, func(s *spot) bool { return s.isOpenedBy(air) }) {
			return false
		}
	}
	return true
}

// A mark is a state of a chart to go back to.
type mark struct{ spots, links int }

func (c *chart) mark() mark { return mark{len(c.spots), len(c.links)} }

func (c *chart) undo(m mark) { c.spots, c.links = c.spots[:m.spots], c.links[:m.links] }

// begin starts a link outside an open door. It returns nil if there is no room for that.
func (c *chart) begin(s *spot, door int, lock content) *link {
	l := &link{from: s.port(door), air: s.porch(door), lock: lock}
	if lock != 0 {
		c.lengthen(l, 2*c.Porch+1)
	}
	if !c.isClear(l) {
		return nil
	}
	s.links[door] = l
	c.links = append(c.links, l)
	return l
}

// join puts a room at the end of a link, by the door that its way begins at. It returns nil, and changes nothing, if it does not fit.
func (c *chart) join(l *link, u use, zone int) *spot {
	longest := 0
	if u.room.Doors[u.From].Side != l.from.side.Opposite() {
		// The corridor has to get clear of the room whose roof or floor it runs along.
		longest = max(u.room.Size.X, c.spots[len(c.spots)-1].room.Size.X)
	}
	before, was := c.mark(), *l
	for by := 0; by <= longest; by += 2 * c.Porch {
		c.lengthen(l, by)
		s := &spot{use: u, at: l.far().Sub(u.room.Doors[u.From].Port), zone: zone}
		s.setOpen(u.Open)
		if c.hasRoomFor(s) {
			c.spots = append(c.spots, s)
			l.air = append(slices.Clip(l.air), s.porch(u.From)...)
			if c.isClear(l) && c.isInBounds() {
				l.to, s.links[u.From] = s, l
				return s
			}
		}
		c.undo(before)
		*l = was
	}
	return nil
}

// hallLength is that of a hall, in porches. What it holds is one porch short of its end.
const hallLength = 5

// endInHall ends a link in a small chamber, as high as there is room for.
func (c *chart) endInHall(l *link, holds content) bool {
	end, air := l.far(), l.air
	for _, height := range [...]int{2 * c.Clear, c.Clear} {
		chamber := c.Corridor(end.ahead(c.Porch), end.faces*(hallLength-1)*c.Porch)
		chamber.Max.Y = chamber.Min.Y + height
		l.air = append(slices.Clip(air), c.Corridor(end.Point, end.faces*c.Porch), chamber)
		if c.isClear(l) && c.isInBounds() {
			l.holds = holds
			return true
		}
	}
	l.air = air
	return false
}

// inHall returns the place in a link's hall where the player turns round, or begins.
func (c *chart) inHall(l *link) image.Point { return l.far().ahead((hallLength - 1) * c.Porch) }
