package drawn

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// A Side is one of a room's four.
type Side uint8

// The sides.
const (
	Left Side = iota
	Right
	Top
	Bottom
)

func (s Side) String() string { return [...]string{"left", "right", "top", "bottom"}[s] }

// Opposite returns the side of a neighbour that faces this one.
func (s Side) Opposite() Side { return s ^ 1 }

// IsUpright reports whether the side is the left or the right one.
func (s Side) IsUpright() bool { return s == Left || s == Right }

func (s Side) outward() image.Point { return [...]image.Point{{X: -1}, {X: 1}, {Y: 1}, {Y: -1}}[s] }

// A Door is an opening in a room's border that the body fits through.
type Door struct {
	Side Side
	// Cells are those of the border that are open.
	Cells image.Rectangle
	// Plug walls the door up when it is not used. If it is empty, the rock outside does.
	Plug image.Rectangle
	// Porch is the air outside it, and Port the far end of that, on the floor. Faces is 1 if the link goes on to the right, and -1 to the left.
	Porch []image.Rectangle
	Port  image.Point
	Faces int
}

// Doors is a set of a room's doors, with a bit for each.
type Doors uint8

// MostDoors is how many doors of a room are used.
const MostDoors = 8

// Has reports whether a door is in the set.
func (set Doors) Has(door int) bool { return set>>door&1 != 0 }

// With returns the set with one more door. [Inside] is none.
func (set Doors) With(door int) Doors {
	if door == Inside {
		return set
	}
	return set | 1<<door
}

// borderCell returns the nth cell along a side.
func (r *Room) borderCell(side Side, n int) image.Rectangle {
	at := [...]image.Point{{0, n}, {r.Size.X - 1, n}, {n, r.Size.Y - 1}, {n, 0}}[side]
	return image.Rectangle{at, at.Add(image.Pt(1, 1))}
}

// stretches returns the runs of cells along a side that pass a test.
func (r *Room) stretches(side Side, passes func(content) bool) (runs []image.Rectangle) {
	length := r.Size.X
	if side.IsUpright() {
		length = r.Size.Y
	}
	var run image.Rectangle
	for n := 0; n <= length; n++ {
		if cell := r.borderCell(side, n); n < length && passes(r.all(cell)) {
			run = run.Union(cell)
		} else if !run.Empty() {
			runs = append(runs, run)
			run = image.Rectangle{}
		}
	}
	return runs
}

func (r *Room) findDoors() {
	var tooSmall []Door
	for side := range Bottom + 1 {
		for _, cells := range r.stretches(side, isOpen) {
			d := Door{Side: side, Cells: cells}
			if box := r.lib.Pixels(cells); side.IsUpright() && box.Y1-box.Y0 < r.lib.Player.Height || !side.IsUpright() && box.X1-box.X0 < r.lib.Player.Width {
				tooSmall = append(tooSmall, d)
			} else {
				r.Doors = append(r.Doors, d)
			}
		}
	}
	if len(tooSmall) > 0 {
		r.note("the opening in its %s side (%s) is no door, since the body is %g by %g px", tooSmall[0].Side, r.span(&tooSmall[0]), r.lib.Player.Width, r.lib.Player.Height)
	}
	if len(r.Doors) > MostDoors {
		r.note("it has %d doors, of which only the %d widest are used", len(r.Doors), MostDoors)
		slices.SortStableFunc(r.Doors, func(a, b Door) int { return b.Cells.Dx()*b.Cells.Dy() - a.Cells.Dx()*a.Cells.Dy() })
		r.Doors = r.Doors[:MostDoors]
		slices.SortStableFunc(r.Doors, func(a, b Door) int { return int(a.Side) - int(b.Side) })
	}
	if len(r.Doors) == 0 {
		r.Fault = "it has no door: leave an opening in its border that the body fits through"
	}
	for i := range r.Doors {
		r.plug(&r.Doors[i])
		r.addPorch(&r.Doors[i])
	}
}

// plug fills a door's cells, if they are empty and between walls. A hole in the floor is filled to the brim, or it might be a trap.
func (r *Room) plug(d *Door) {
	depth, along := 1, image.Pt(1, 0)
	switch {
	case d.Side == Bottom:
		depth = r.Size.Y / 2
	case d.Side.IsUpright():
		along = image.Pt(0, 1)
	}
	for layer := d.Cells; depth > 0; layer, depth = layer.Sub(d.Side.outward()), depth-1 {
		before, after := layer.Min.Sub(along), layer.Max.Sub(image.Pt(1, 1)).Add(along)
		isFlanked := before.In(r.frame()) && after.In(r.frame()) && r.at(before.X, before.Y)&r.at(after.X, after.Y)&sealed != 0
		if !isFlanked || r.all(layer) != 0 {
			return
		}
		d.Plug = d.Plug.Union(layer)
	}
}

// addPorch gives a door its porch. That of a door in the roof or the floor turns aside, along the room.
func (r *Room) addPorch(d *Door) {
	g, c := &r.lib.Gauge, d.Cells
	if d.Side.IsUpright() {
		d.Faces = d.Side.outward().X
		x := ahead(c, d.Faces)
		d.Port = image.Pt(x+d.Faces*g.Porch, c.Min.Y)
		d.Porch = []image.Rectangle{image.Rect(x, c.Min.Y, d.Port.X, max(c.Max.Y, c.Min.Y+g.Clear))}
		return
	}
	// Turning to the middle keeps a tower upright, but two doors must keep out of each other's way.
	d.Faces = 1
	hasFellow := slices.ContainsFunc(r.Doors, func(other Door) bool { return other.Side == d.Side && other.Cells != c })
	if isOnRight := c.Min.X+c.Max.X > r.Size.X; isOnRight != hasFellow {
		d.Faces = -1
	}
	// The room's own border is the corridor's floor or ceiling, unless it has holes there or a side's porch is in the way.
	x := ahead(c, d.Faces)
	hasHoles := slices.ContainsFunc(r.stretches(d.Side, isLeaky), image.Rect(x, c.Min.Y, x+d.Faces*3*g.Porch, c.Max.Y).Overlaps)
	r.turnAside(d, 0)
	if hasHoles || slices.ContainsFunc(r.Doors, func(other Door) bool { return other.Side.IsUpright() && g.areCrowded(d, &other) }) {
		r.turnAside(d, 1)
	}
}

func isOpen(c content) bool  { return c&(walled|deadly) == 0 }
func isLeaky(c content) bool { return c&sealed == 0 }

// turnAside lays the porch of a door in the roof or the floor, with so many cells of rock between it and the room.
func (r *Room) turnAside(d *Door, rock int) {
	g, c := &r.lib.Gauge, d.Cells
	d.Port = image.Pt(ahead(c, d.Faces)+d.Faces*g.Porch, r.Size.Y+rock)
	shaft := image.Rect(c.Min.X, r.Size.Y, c.Max.X, d.Port.Y+g.Clear)
	if d.Side == Bottom {
		d.Port.Y = -rock - g.Clear
		shaft = image.Rect(c.Min.X, d.Port.Y, c.Max.X, 0)
	}
	d.Porch = []image.Rectangle{shaft, g.Corridor(d.Port, -d.Faces*g.Porch)}
}

// ahead returns the side of a rectangle that lies in a direction.
func ahead(r image.Rectangle, direction int) int {
	if direction > 0 {
		return r.Max.X
	}
	return r.Min.X
}

// Corridor returns the air of a corridor that runs from a port. A negative length is to the left.
func (g *Gauge) Corridor(port image.Point, length int) image.Rectangle {
	return image.Rect(port.X, port.Y, port.X+length, port.Y+g.Clear)
}

func (d Door) mirrored(width int) Door {
	flip := func(r image.Rectangle) image.Rectangle {
		return image.Rect(width-r.Min.X, r.Min.Y, width-r.Max.X, r.Max.Y)
	}
	if d.Side.IsUpright() {
		d.Side = d.Side.Opposite()
	}
	d.Cells, d.Plug, d.Porch = flip(d.Cells), flip(d.Plug), each(d.Porch, flip)
	d.Port.X, d.Faces = width-d.Port.X, -d.Faces
	return d
}

// span says which rows or columns a door takes up, as the room's editor counts them.
func (r *Room) span(d *Door) string {
	s, box := &r.source, r.lib.Pixels(d.Cells)
	what, first, end, tile := "column", s.Left+box.X0, s.Left+box.X1, s.TileWidth
	if d.Side.IsUpright() {
		what, first, end, tile = "row", s.Bottom-box.Y1, s.Bottom-box.Y0, s.TileHeight
	}
	if tile <= 0 {
		return fmt.Sprintf("pixels %.0f to %.0f", first, end)
	}
	first, last := math.Floor(first/tile), math.Ceil(end/tile)-1
	if s.Format == "text" {
		first, last = first+1, last+1
	}
	if first == last {
		return fmt.Sprintf("%s %.0f", what, first+0)
	}
	return fmt.Sprintf("%ss %.0f to %.0f", what, first+0, last+0)
}

// Leaks returns the cells outside the room that have to be rock, since its border has holes there that are no open doors.
func (r *Room) Leaks(open Doors) (leaks []image.Rectangle) {
	for side := range Bottom + 1 {
		for _, hole := range r.stretches(side, isLeaky) {
			isDealtWith := false
			for i, d := range r.Doors {
				isDealtWith = isDealtWith || d.Side == side && d.Cells.Overlaps(hole) && (open.Has(i) || hole.In(d.Plug))
			}
			if !isDealtWith {
				leaks = append(leaks, hole.Add(side.outward()))
			}
		}
	}
	return leaks
}

// Shapes returns the room's own shapes, for when some doors are open. A ladder that leads out by one goes on through its porch.
func (r *Room) Shapes(open Doors) []level.Shape {
	return each(r.shapes, func(s level.Shape) level.Shape {
		for i, d := range r.Doors {
			if s.Kind != level.Ladder || !open.Has(i) || d.Side.IsUpright() {
				continue
			}
			box, door, floor := s.Bounds(), r.lib.Pixels(d.Cells), r.lib.Footing(d.Port).Y0
			if box.X0 >= door.X0 && box.X1 <= door.X1 && box.Y0 <= door.Y0 && box.Y1 >= door.Y1 {
				box.Y0, box.Y1 = min(box.Y0, floor), max(box.Y1, floor)
				s.Points = box.Points()
			}
		}
		return s
	})
}
