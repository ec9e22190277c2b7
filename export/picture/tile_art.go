package picture

import (
	"image/color"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

// A tileset is how the tiles of one look are drawn.
type tileset struct {
	body, top color.NRGBA
	// face draws the pattern of one cell, and cap that along a floor.
	face func(f *face)
	cap  func(r rim, size float64) path
}

var (
	turf    = &tileset{rgb(0x96694a), rgb(0x74bf50), drawSoil, fringe}
	walling = &tileset{rgb(0x7b7486), rgb(0xb9b2c4), drawBricks, coping}
	crag    = &tileset{rgb(0x5f5b7a), rgb(0x8fc9bd), drawBoulders, moss}
	blocks  = &tileset{rgb(0xb3a48c), rgb(0xe3d9c4), drawBevel, coping}
	columns = &tileset{rgb(0xa9a59f), rgb(0xe0ddd6), drawFlutes, coping}
	turret  = &tileset{rgb(0xa39d96), rgb(0xe0ddd6), drawBricks, coping}

	tilesets = map[string]*tileset{
		"ground": turf, "island": turf, "brick": walling, "rock": crag, "block": blocks, "pillar": columns, "tower": turret,
	}
)

// setFor gives a solid with no known look that of the level.
func (t *tiling) setFor(look string) *tileset {
	if set, known := tilesets[look]; known {
		return set
	}
	return tilesets[t.look]
}

// A batch gathers polygons by their colours, which keep the order in which they first came.
// A figure for each would make a large map slow to draw.
type batch struct{ figures []figure }

func (b *batch) add(c color.NRGBA, polygon path) {
	if len(polygon) < 3 {
		return
	}
	for i := range b.figures {
		if f := &b.figures[i]; f.colour == c {
			f.paths = append(f.paths, anticlockwise(polygon))
			return
		}
	}
	b.figures = append(b.figures, figure{colour: c, paths: []path{anticlockwise(polygon)}})
}

func (p *pen) paint(batches ...*batch) {
	for _, b := range batches {
		p.figures = append(p.figures, b.figures...)
	}
}

// A face is one cell, as its pattern is drawn.
type face struct {
	*batch
	cell        rect
	outline     path
	column, row int
	depth       uint8
}

// mark draws the part of a rectangle, given in shares of the cell, that is in the tile.
func (f *face) mark(c color.NRGBA, x0, y0, x1, y1 float64) {
	f.add(c, clipPolygon(f.outline, part(f.cell, x0, y0, x1, y1)))
}

func (f *face) chance(purpose int) float64 { return chance(f.column, f.row, purpose) }

var (
	gleam, glint = faint(white, 0.1), faint(white, 0.2)
	shade1       = faint(ink, 0.13)
	mortar       = faint(ink, 0.34)
)

// showsDetail reports whether a cell is large enough in the picture for a pattern.
func (t *tiling) showsDetail(p *pen) bool { return t.Size >= 7*p.dot }

// masses returns the outlines of the solids, by the colours of their bodies.
func (t *tiling) masses(shapes []level.Shape) *batch {
	var masses batch
	for i := range shapes {
		if t.holds[i] {
			masses.add(t.setFor(shapes[i].Look).body, shapes[i].Points)
		}
	}
	return &masses
}

// draw draws the solids as tiles: patterned near the air, darker further in, and edged along the true surface.
func (t *tiling) draw(p *pen, shapes []level.Shape) {
	var patterns, bands, capShadows, caps batch
	var edges []rim
	// Nothing grows under lava.
	isMolten := map[[2]int]bool{}
	for i := range shapes {
		if s := &shapes[i]; isLava(s) {
			t.eachIn(s.Bounds(), func(column, row int) { isMolten[[2]int{column, row}] = true })
		}
	}
	t.each(func(column, row int, c tiles.Cell) {
		depth := t.depth(column, row)
		if depth == deepest {
			return
		}
		set, cell := t.setFor(t.Materials[c.Material].Look), t.cell(column, row)
		if t.showsDetail(p) {
			set.face(&face{&patterns, cell, moved(c.Corners(t.Size), pt(cell.X0, cell.Y0)), column, row, depth})
		}
		for _, r := range t.rims(column, row) {
			line := path{r.from, r.to}
			edges = append(edges, r)
			switch {
			case r.isFloor() && isMolten[[2]int{column, row + 1}]:
			case r.isFloor():
				capShadows.add(mortar, t.kept(raised(set.cap(r, t.Size), -0.08*t.Size), column, row))
				caps.add(set.top, t.kept(set.cap(r, t.Size), column, row))
			case r.isCeiling():
				bands.add(mortar, ribbon(line, raised(line, 0.14*t.Size)))
			case r.to.Y < r.from.Y:
				bands.add(glint, ribbon(line, moved(line, pt(0.12*t.Size, 0))))
			default:
				bands.add(mortar, ribbon(line, moved(line, pt(-0.12*t.Size, 0))))
			}
		}
	})
	p.paint(t.masses(shapes), &patterns)
	for depth := uint8(2); depth <= deepest; depth++ {
		p.fill(faint(rgb(0x1d1826), 0.2), t.deeperThan(depth-1)...)
	}
	p.paint(&bands, &capShadows, &caps)
	p.stroke(rgb(0x2b2533), clamp(0.06*t.Size/p.dot, 0.7, 2), chained(edges)...)
}

// chained joins rims that meet into long lines, which are smoother to draw.
func chained(rims []rim) []path {
	leaving := map[point][]point{}
	for _, r := range rims {
		leaving[r.from] = append(leaving[r.from], r.to)
	}
	var lines []path
	for _, r := range rims {
		line := path{r.from}
		for at := r.from; len(leaving[at]) > 0; at = line[len(line)-1] {
			line = append(line, leaving[at][0])
			leaving[at] = leaving[at][1:]
		}
		if len(line) > 1 {
			lines = append(lines, line)
		}
	}
	return lines
}

// kept cuts off the part of a cap that would hang under a thin slope, in the air.
func (t *tiling) kept(polygon path, column, row int) path {
	if below := t.near(column, row-1); below.Tile == tiles.Full || below.Hangs {
		return polygon
	}
	return clipPolygon(polygon, t.cell(column, row))
}

// deeperThan returns rectangles that cover the cells which are further from the air than some depth.
func (t *tiling) deeperThan(depth uint8) []path {
	var runs []path
	for column := range t.Columns {
		for row := 0; row < t.Rows; row++ {
			first := row
			for row < t.Rows && t.depth(column, row) > depth {
				row++
			}
			if row > first {
				run := t.cell(column, first)
				run.Y1 = t.cell(column, row).Y0
				runs = append(runs, run.Points())
			}
		}
	}
	return runs
}

// hem returns a band under a floor, whose depths are shares of a tile at even steps along it.
func hem(r rim, size float64, depths ...float64) path {
	band := path{r.to, r.from}
	for i, depth := range depths {
		at := between(r.from, r.to, float64(i)/float64(len(depths)-1))
		band = append(band, pt(at.X, at.Y-depth*size))
	}
	return band
}

func fringe(r rim, size float64) path {
	return hem(r, size, 0.26, 0.38, 0.38, 0.26, 0.34, 0.42, 0.34, 0.24, 0.36, 0.26)
}
func coping(r rim, size float64) path { return hem(r, size, 0.2, 0.2) }
func moss(r rim, size float64) path   { return hem(r, size, 0.17, 0.26, 0.16, 0.22, 0.17) }

func drawSoil(f *face) {
	for i, colour := range [...]color.NRGBA{shade1, gleam, shade1} {
		if f.chance(i) < 0.9-0.2*float64(f.depth) {
			x, y := 0.05+0.6*f.chance(10+i), 0.06+0.3*float64(i)
			f.mark(colour, x, y, x+0.14+0.18*f.chance(20+i), y+0.14)
		}
	}
}

// drawBricks lays two courses to a cell, and leaves out more of the bricks the deeper they are.
func drawBricks(f *face) {
	const joint = 0.07
	for _, b := range [...]struct {
		x0, y, x1 float64
		// A brick that lies in two cells goes by the one on its left.
		column, purpose int
	}{{0, 0, 1, f.column, 0}, {-0.5, 0.5, 0.5, f.column - 1, 1}, {0.5, 0.5, 1.5, f.column, 1}} {
		luck := chance(b.column, f.row, b.purpose)
		if f.depth > 2 && luck > 0.3 {
			continue
		}
		f.mark(mortar, b.x0, b.y, b.x1, b.y+joint)
		f.mark(mortar, b.x1-joint, b.y, b.x1, b.y+0.5)
		switch {
		case luck < 0.25:
			f.mark(gleam, b.x0, b.y+joint, b.x1-joint, b.y+0.5)
		case luck > 0.8:
			f.mark(shade1, b.x0, b.y+joint, b.x1-joint, b.y+0.5)
		}
	}
}

// drawBoulders sets stones in the rock, and now and then some crystals. They are inside it, so nobody takes them for gems.
func drawBoulders(f *face) {
	switch luck := f.chance(0); {
	case f.depth == 0:
	case f.depth == 2 && luck < 0.07:
		colour := [...]color.NRGBA{rgb(0x86c4c6), rgb(0xb08fcf)}[int(2*f.chance(1))]
		f.add(colour, within(f.cell, 0.42, 0.12, 0.62, 0.2, 0.7, 0.7, 0.56, 0.92, 0.4, 0.72))
		f.add(faint(colour, 0.6), within(f.cell, 0.36, 0.14, 0.34, 0.5, 0.12, 0.64, 0.12, 0.38))
		f.add(faint(colour, 0.6), within(f.cell, 0.68, 0.16, 0.9, 0.32, 0.92, 0.54, 0.73, 0.44))
	case luck < 1.15-0.28*float64(f.depth):
		x, y := 0.3*f.chance(2), 0.35*f.chance(3)
		stone := part(f.cell, x, y, x+0.45+0.25*f.chance(4), y+0.4+0.25*f.chance(5))
		f.add(mortar, within(stone, 0, 0.3, 0.25, 0, 0.8, 0, 1, 0.35, 1, 0.55, 0.75, 0.2, 0.28, 0.18, 0, 0.5))
		f.add(gleam, within(stone, 0, 0.5, 0.28, 0.18, 0.75, 0.2, 1, 0.55, 0.7, 1, 0.22, 0.92))
	}
}

func drawBevel(f *face) {
	f.mark(glint, 0, 0.12, 0.12, 1)
	f.mark(glint, 0, 0.88, 0.88, 1)
	f.mark(mortar, 0, 0, 1, 0.08)
	f.mark(mortar, 0.92, 0, 1, 1)
	f.mark(shade1, 0.3, 0.28, 0.7, 0.62)
}

func drawFlutes(f *face) {
	for _, x := range [...]float64{0.2, 0.45, 0.7} {
		f.mark(shade1, x, 0, x+0.1, 1)
	}
	if f.row%3 == 0 {
		f.mark(mortar, 0, 0, 1, 0.06)
	}
}

// drawShelf draws a one-way platform as a plank on brackets, since only its top stops anything.
func drawShelf(size float64) drawing {
	return func(p *pen, _ *theme, outline path) {
		b := bounds(outline)
		thickness := clamp(0.26*size, 3*p.dot, 9*p.dot)
		plank := box(b.X0, b.Y1-thickness, b.X1, b.Y1)
		var brackets, joints []path
		n := p.repeats(b.X1-b.X0, max(size, 12*p.dot))
		for i := range n {
			board := part(plank, float64(i)/float64(n), 0, float64(i+1)/float64(n), 1)
			joints = append(joints, within(board, 0, 0, 0, 1))
			if i == 0 || i == n-1 {
				brackets = append(brackets, part(board, 0.36, -0.7, 0.64, 0).Points())
			}
		}
		p.fill(faint(darkWood, 0.75), brackets...)
		p.fill(rgb(0xe0ac62), plank.Points())
		p.stroke(darkWood, 1.1, append(joints, closed(plank.Points()))...)
	}
}
