package drawn

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
)

// content says what is in a cell.
type content uint8

const (
	walled    content = 1 << iota // some of it is solid
	sealed                        // all of it is
	deadly                        // a hazard that keeps still
	planked                       // a one-way platform
	rewarding                     // an item
	occupied                      // anything at all, at any time
)

func (r *Room) index(cell image.Point) int { return cell.Y*r.Size.X + cell.X }

func (r *Room) at(x, y int) content {
	if !image.Pt(x, y).In(r.frame()) {
		return walled | sealed | occupied
	}
	return r.cells[y*r.Size.X+x]
}

// all returns what is in any of some cells.
func (r *Room) all(cells image.Rectangle) (found content) {
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			found |= r.at(x, y)
		}
	}
	return found
}

func (r *Room) fillCells() {
	r.cells = make([]content, r.Size.X*r.Size.Y)
	// corners has a bit for each corner of a cell that is solid.
	corners := make([]uint8, len(r.cells))
	kinds := map[level.Kind]content{level.Solid: walled, level.Hazard: deadly, level.OneWay: planked, level.Item: rewarding}
	for i := range r.shapes {
		s := &r.shapes[i]
		moves := s.Motion != nil || s.Roams != nil
		r.eachCell(s.Track(), func(index int, cell level.Rect) {
			switch {
			case moves:
				r.cells[index] |= occupied
			case place.Meets(cell, s.Points) || s.Kind == level.OneWay:
				r.cells[index] |= occupied | kinds[s.Kind]
				if s.Kind == level.Solid {
					corners[index] |= cornersIn(cell, s.Points)
				}
			}
			if corners[index] == 0b1111 {
				r.cells[index] |= sealed
			}
		})
	}
	occupy := func(box level.Rect) { r.eachCell(box, func(index int, _ level.Rect) { r.cells[index] |= occupied }) }
	for _, u := range r.Unmodelled {
		for _, fill := range u.Fills {
			occupy(fill)
		}
	}
	// A door is not walled up over a mark.
	if at, body := r.marks.Start, &r.lib.Player; at != nil {
		occupy(level.Rect{X0: at.X - body.Width/2, Y0: at.Y, X1: at.X + body.Width/2, Y1: at.Y + body.Height})
	}
	for _, mark := range [...]*level.Rect{r.marks.Goal, r.marks.Prize} {
		if mark != nil {
			occupy(*mark)
		}
	}
}

// eachCell visits the cells that a rectangle reaches into. A level line on the border of two counts for the lower.
func (r *Room) eachCell(box level.Rect, visit func(index int, cell level.Rect)) {
	side := float64(r.lib.Cell)
	cells := image.Rect(int(math.Floor(box.X0/side)), int(math.Floor(box.Y0/side)), int(math.Ceil(box.X1/side)), int(math.Ceil(box.Y1/side)))
	cells.Min.Y = min(cells.Min.Y, cells.Max.Y-1)
	cells = cells.Intersect(r.frame())
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			visit(y*r.Size.X+x, r.lib.Pixels(image.Rect(x, y, x+1, y+1)))
		}
	}
}

// cornersIn returns a bit for each corner of a cell that is inside a polygon.
func cornersIn(cell level.Rect, polygon []level.Point) (bits uint8) {
	const speck = 1.0 / 64
	inner := level.Rect{X0: cell.X0 + 8*speck, Y0: cell.Y0 + 16*speck, X1: cell.X1 - 8*speck, Y1: cell.Y1 - 16*speck}
	for i, p := range inner.Points() {
		if place.Meets(level.Rect{X0: p.X - speck, Y0: p.Y - speck, X1: p.X + speck, Y1: p.Y + speck}, polygon) {
			bits |= 1 << i
		}
	}
	return bits
}

// outwardFrom returns the cells that air joins to some, the nearest first.
func (r *Room) outwardFrom(first ...image.Point) []image.Point {
	order := slices.Clone(first)
	seen := make([]bool, len(r.cells))
	for _, at := range first {
		seen[r.index(at)] = true
	}
	for i := 0; i < len(order); i++ {
		for side := range Bottom + 1 {
			if next := order[i].Add(side.outward()); r.at(next.X, next.Y)&sealed == 0 && !seen[r.index(next)] {
				seen[r.index(next)] = true
				order = append(order, next)
			}
		}
	}
	return order
}

// fillOutside makes rock of the empty corners that are left round a room which is not a rectangle, since they are no doors.
func (r *Room) fillOutside() {
	last := r.Size.Sub(image.Pt(1, 1))
	for _, corner := range [...]image.Point{{}, {X: last.X}, {Y: last.Y}, last} {
		if r.at(corner.X, corner.Y) != 0 {
			continue
		}
		pocket := r.outwardFrom(corner)
		if r.isOutside(pocket) {
			r.fillWithRock(pocket)
		}
	}
}

// isOutside reports whether some air holds nothing, does not lead across the room, and is cut off from another opening.
func (r *Room) isOutside(pocket []image.Point) bool {
	var extent image.Rectangle
	isIn := make([]bool, len(r.cells))
	for _, at := range pocket {
		if c := r.at(at.X, at.Y); c != 0 && c&walled == 0 {
			return false
		}
		extent = extent.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		isIn[r.index(at)] = true
	}
	for side := range Bottom + 1 {
		for _, opening := range r.stretches(side, isOpen) {
			if !isIn[r.index(opening.Min)] {
				return extent.Dx() < r.Size.X
			}
		}
	}
	return false
}

func (r *Room) fillWithRock(cells []image.Point) {
	cells = slices.DeleteFunc(cells, func(at image.Point) bool { return r.at(at.X, at.Y) != 0 })
	slices.SortFunc(cells, func(a, b image.Point) int { return r.index(a) - r.index(b) })
	var row image.Rectangle
	for i, at := range cells {
		r.cells[r.index(at)] = walled | sealed | occupied
		row = row.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		if i+1 == len(cells) || cells[i+1] != at.Add(image.Pt(1, 0)) {
			r.shapes = append(r.shapes, level.Shape{ID: fmt.Sprintf("surefoot-outside-%d", len(r.shapes)), Kind: level.Solid, Points: r.lib.Pixels(row).Points()})
			row = image.Rectangle{}
		}
	}
}

// ShutOff returns the cells that no air joins to some open doors, and the ids of the things in them. Nobody can get there, so
// a level has rock in their place. If the room has something that may help, such as a secret wall, somebody might.
func (r *Room) ShutOff(open Doors) (cells []image.Point, ids map[string]bool) {
	if slices.ContainsFunc(r.Unmodelled, func(u level.Unmodelled) bool { return u.MayHelp }) {
		return nil, nil
	}
	var doors []image.Point
	for i := range r.Doors {
		if open.Has(i) {
			doors = append(doors, r.Doors[i].Cells.Min)
		}
	}
	isJoined := make([]bool, len(r.cells))
	for _, at := range r.outwardFrom(doors...) {
		isJoined[r.index(at)] = true
	}
	for i, c := range r.cells {
		if c&sealed == 0 && !isJoined[i] {
			cells = append(cells, image.Pt(i%r.Size.X, i/r.Size.X))
		}
	}
	ids = map[string]bool{}
	for i := range r.shapes {
		s := &r.shapes[i]
		isInReach := s.Kind == level.Solid && s.Motion == nil
		box := s.Track()
		// What lies in a wall may still be touched from beside it.
		r.eachCell(level.Rect{X0: box.X0 - 1, Y0: box.Y0 - 1, X1: box.X1 + 1, Y1: box.Y1 + 1}, func(index int, _ level.Rect) { isInReach = isInReach || isJoined[index] })
		ids[s.ID] = !isInReach
	}
	return cells, ids
}
