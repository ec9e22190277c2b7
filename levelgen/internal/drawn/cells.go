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
	for _, u := range r.Unmodelled {
		for _, fill := range u.Fills {
			r.eachCell(fill, func(index int, _ level.Rect) { r.cells[index] |= occupied })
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

// outwardFrom returns the cells that air joins to one, the nearest first.
func (r *Room) outwardFrom(first image.Point) []image.Point {
	order := []image.Point{first}
	seen := map[image.Point]bool{first: true}
	for i := 0; i < len(order); i++ {
		for side := range Bottom + 1 {
			if next := order[i].Add(side.outward()); !seen[next] && r.at(next.X, next.Y)&sealed == 0 {
				seen[next] = true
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
		isIn[at.Y*r.Size.X+at.X] = true
	}
	for side := range Bottom + 1 {
		for _, opening := range r.stretches(side, isOpen) {
			if !isIn[opening.Min.Y*r.Size.X+opening.Min.X] {
				return extent.Dx() < r.Size.X
			}
		}
	}
	return false
}

func (r *Room) fillWithRock(cells []image.Point) {
	cells = slices.DeleteFunc(cells, func(at image.Point) bool { return r.at(at.X, at.Y) != 0 })
	slices.SortFunc(cells, func(a, b image.Point) int { return (a.Y-b.Y)*r.Size.X + a.X - b.X })
	var row image.Rectangle
	for i, at := range cells {
		r.cells[at.Y*r.Size.X+at.X] = walled | sealed | occupied
		row = row.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		if i+1 == len(cells) || cells[i+1] != at.Add(image.Pt(1, 0)) {
			r.shapes = append(r.shapes, level.Shape{ID: fmt.Sprintf("surefoot-outside-%d", len(r.shapes)), Kind: level.Solid, Points: r.lib.Pixels(row).Points()})
			row = image.Rectangle{}
		}
	}
}
