package picture

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

// Decoration is faint and has no outline, and keeps away from all that acts, so that nobody takes it for a part of the game.

// A decorator fills the air of a tile level with a backdrop and ornaments.
type decorator struct {
	*tiling
	// used holds the cells that have a shape or an ornament in them, by columns.
	used                   []bool
	wall, sky, back, front batch
}

// decorate draws what lies behind the terrain and the things.
func (t *tiling) decorate(p *pen, l *level.Level, start rect) {
	if !t.showsDetail(p) {
		return
	}
	d := t.decorated(l, start)
	p.paint(&d.wall, &d.sky, &d.back)
	if t.look != "ground" {
		var shadows []path
		for _, mass := range t.masses(l.Shapes).figures {
			for _, outline := range mass.paths {
				shadows = append(shadows, moved(outline, pt(0.3*t.Size, -0.35*t.Size)))
			}
		}
		p.fill(faint(ink, 0.13), shadows...)
	}
	p.paint(&d.front)
}

func (t *tiling) decorated(l *level.Level, start rect) *decorator {
	d := &decorator{tiling: t, used: make([]bool, t.Columns*t.Rows)}
	for i := range l.Shapes {
		if s := &l.Shapes[i]; !t.holds[i] && s.Kind != level.Zone {
			d.use(s.Track())
		}
	}
	for _, r := range append([]rect{start}, l.Goals...) {
		d.use(r)
	}
	if t.look == "brick" && l.Edges.Top == level.Open {
		d.battlements()
	}
	place := map[string]func(column, row int){"ground": d.meadow, "brick": d.hall, "rock": d.cavern}[t.look]
	for column := range t.Columns {
		for row := range t.Rows {
			// Between the rooms of a world there is nothing.
			isInside := func(room level.Room) bool { return holds(room.Bounds, centre(t.cell(column, row))) }
			if t.depth(column, row) < 2 && (len(l.Source.Rooms) == 0 || slices.ContainsFunc(l.Source.Rooms, isInside)) {
				place(column, row)
			}
		}
	}
	return d
}

func (d *decorator) use(r rect) {
	d.eachIn(r, func(column, row int) { d.used[column*d.Rows+row] = true })
}

// claim takes a block of cells, from its bottom left one, if they are all free air.
func (d *decorator) claim(column, row, across, up int) (block rect, isFree bool) {
	for i := range across * up {
		x, y := column+i%across, row+i/across
		if !d.Holds(x, y) || d.At(x, y).Tile != tiles.Empty || d.used[x*d.Rows+y] {
			return rect{}, false
		}
	}
	block = part(d.cell(column, row), 0, 0, float64(across), float64(up))
	d.use(block)
	return block, true
}

// isBacked reports whether some cells in a row are all full of terrain that has the level's own look.
func (d *decorator) isBacked(column, row, across int) bool {
	for x := column; x < column+across; x++ {
		if c := d.At(x, row); c.Tile != tiles.Full || d.setFor(d.Materials[c.Material].Look) != tilesets[d.look] {
			return false
		}
	}
	return true
}

// standing claims a block of air on a flat floor, with some likelihood, and hanging one under a flat ceiling.
func (d *decorator) standing(likelihood float64, column, row, across, up int) (rect, bool) {
	if chance(column, row, 40+across+up) >= likelihood || !d.isBacked(column, row-1, across) {
		return rect{}, false
	}
	return d.claim(column, row, across, up)
}

func (d *decorator) hanging(likelihood float64, column, row, down int) (rect, bool) {
	if chance(column, row, 60+down) >= likelihood || !d.isBacked(column, row+1, 1) {
		return rect{}, false
	}
	return d.claim(column, row-down+1, 1, down)
}

var leaf = rgb(0x5c9e55)

func (d *decorator) meadow(column, row int) {
	if d.isBacked(column, row-2, 3) {
		if b, ok := d.standing(0.16, column, row, 3, 5); ok {
			d.tree(part(b, 0, 0, 1, 0.8+0.25*chance(column, row, 7)))
		}
	}
	if b, ok := d.standing(0.16, column, row, 2, 1); ok {
		for _, bush := range [...]rect{part(b, 0, -0.5, 0.5, 0.55), part(b, 0.25, -0.5, 0.78, 0.85), part(b, 0.58, -0.5, 1, 0.5)} {
			d.back.add(rgb(0xa3cf98), oval(bush))
		}
	}
	if b, ok := d.standing(0.4, column, row, 1, 1); ok {
		d.tuft(b, chance(column, row, 1))
	}
	if b, ok := d.hanging(0.16, column, row, 2); ok {
		d.vine(b, chance(column, row, 2))
	}
}

func (d *decorator) tree(b rect) {
	d.back.add(rgb(0xb9b8a2), within(b, 0.43, 0, 0.57, 0, 0.54, 0.4, 0.46, 0.4))
	for _, crown := range [...]rect{part(b, 0, 0.34, 0.56, 0.68), part(b, 0.42, 0.36, 1, 0.72), part(b, 0.16, 0.48, 0.84, 0.92)} {
		d.front.add(rgb(0xb2d4b0), oval(crown))
	}
}

// tuft draws soft blades of grass, and at times a flower among them.
func (d *decorator) tuft(cell rect, luck float64) {
	b := part(cell, 0.5*luck, 0, 0.5*luck+0.5, 0.3)
	d.front.add(turf.top, within(b, 0.2, 0, 0, 0.7, 0.4, 0.3, 0.55, 1, 0.65, 0.3, 1, 0.6, 0.8, 0))
	if luck < 0.35 {
		d.front.add(rgb(0xf0a3bd), oval(around(spot(b, 0.55, 1.1), 0.09*d.Size, 0.09*d.Size)))
	}
}

// vine draws a creeper that is too short and too thin to look like a way up.
func (d *decorator) vine(b rect, luck float64) {
	b.Y0 += 0.5 * luck * (b.Y1 - b.Y0)
	colour := faint(leaf, 0.55)
	d.front.add(colour, within(b, 0.46, 1, 0.54, 1, 0.52, 0.1, 0.48, 0.1))
	for i := range 4 {
		at := spot(b, 0.39+0.22*float64(i%2), 0.88-0.23*float64(i))
		d.front.add(colour, within(around(at, 0.14*d.Size, 0.1*d.Size), 0, 0.5, 0.5, 0, 1, 0.5, 0.5, 1))
	}
}

func (d *decorator) hall(column, row int) {
	cell := d.cell(column, row)
	// The far wall's stones are two cells long, and show in patches.
	if (column+row)%2 == 0 && chance(column, row, 3) < 1.5*swell(float64(column)/3)*swell(float64(row)/2+2) {
		tint := faint(ink, 0.05)
		if chance(column, row, 4) < 0.4 {
			tint = faint(white, 0.16)
		}
		d.wall.add(tint, part(cell, 0.05, 0.05, 1.95, 0.95).Points())
	}
	// Windows keep to bays, as a builder's would.
	if column%4 == 0 && row%3 == 0 && chance(column, row, 5) < 0.25 {
		if b, ok := d.claim(column, row, 3, 4); ok {
			d.window(part(b, 0.29, 0.2, 0.71, 0.82))
		}
	}
	if b, ok := d.standing(0.17, column, row, 3, 3); ok {
		d.torch(spot(b, 0.5, 0.62))
	}
	if b, ok := d.hanging(0.06, column, row, 3); ok {
		d.back.add(faint(rgb(0x96566b), 0.36), within(b, 0.08, 1, 0.92, 1, 0.92, 0.25, 0.5, 0.38, 0.08, 0.25))
		d.front.add(faint(white, 0.4), within(b, 0.5, 0.82, 0.72, 0.7, 0.5, 0.58, 0.28, 0.7))
	}
	if b, ok := d.hanging(0.07, column, row, 2); ok {
		d.vine(b, chance(column, row, 2))
	}
}

// battlements ends the far wall, under the sky, if the top few rows are open air over a roof.
func (d *decorator) battlements() {
	const fewest = 3
	most := max(8, d.Rows/8)
	for open := range most + 1 {
		row, solid := d.Rows-1-open, 0
		for column := range d.Columns {
			if d.At(column, row).Tile != tiles.Empty {
				solid++
			}
		}
		if 2*solid < d.Columns {
			continue
		}
		if open >= fewest {
			sky := part(d.cell(0, row+1), 0, 0, float64(d.Columns), float64(open))
			d.use(sky)
			d.sky.add(tileThemes["ground"].high, box(sky.X0, sky.Y0+0.8*d.Size, sky.X1, sky.Y1+float64(most)*d.Size).Points())
			for column := 0; column < d.Columns; column += 2 {
				d.back.add(tileThemes["brick"].high, part(d.cell(column, row+1), 0, 0.7, 1.1, 1.5).Points())
			}
		}
		return
	}
}

func (d *decorator) window(b rect) {
	arch := func(r rect) path {
		return append(path{pt(r.X0, r.Y0), pt(r.X1, r.Y0)}, upperHalf(rounded(r, (r.X1-r.X0)/2))...)
	}
	d.back.add(faint(ink, 0.12), arch(grown(b, 0.14*d.Size)))
	d.front.add(rgb(0xdcebf5), arch(b))
	d.front.add(rgb(0xbdb6bb), part(b, 0.46, 0, 0.54, 1).Points())
	d.front.add(rgb(0xbdb6bb), part(b, 0, 0.52, 1, 0.56).Points())
}

func (d *decorator) torch(at point) {
	d.glow(at)
	b := around(at, 0.14*d.Size, 0.5*d.Size)
	d.front.add(faint(ink, 0.35), within(b, 0, 0.42, 1, 0.42, 0.62, -0.1, 0.38, -0.1))
	d.front.add(rgb(0xfff3c4), within(b, 0.2, 0.44, 0.8, 0.44, 1, 0.62, 0.55, 0.98, 0, 0.62))
}

func (d *decorator) glow(at point) {
	d.back.add(faint(rgb(0xffe2a0), 0.24), oval(around(at, 1.2*d.Size, 1.2*d.Size)))
	d.back.add(faint(rgb(0xffd98a), 0.36), oval(around(at, 0.65*d.Size, 0.65*d.Size)))
}

func (d *decorator) cavern(column, row int) {
	cell := d.cell(column, row)
	if chance(column, row, 3) < 0.09 {
		slab := part(cell, -0.6, -0.4, 1.2+1.6*chance(column, row, 4), 0.8+chance(column, row, 5))
		d.wall.add(faint(ink, 0.05), within(slab, 0, 0.35, 0.2, 0, 0.75, 0.05, 1, 0.5, 0.72, 1, 0.22, 0.9))
	}
	if d.isBacked(column, row-1, 3) && chance(column, row, 6) < 0.3 {
		d.prop(column, row)
	}
	if b, ok := d.standing(0.2, column, row, 1, 1); ok {
		for _, m := range [...]rect{part(b, 0.1, 0, 0.55, 0.42), part(b, 0.58, 0, 0.88, 0.27)} {
			d.front.add(faint(white, 0.6), part(m, 0.38, 0, 0.62, 0.55).Points())
			d.front.add(rgb(0x86b3c2), upperHalf(oval(part(m, 0, 0, 1, 1))))
		}
	}
	if b, ok := d.hanging(0.14, column, row, 2); ok {
		d.vine(b, chance(column, row, 2))
	}
}

// prop shores up a gallery with two posts and a lamp, if it is low enough. Its beam lies against the ceiling, so it is no platform.
func (d *decorator) prop(column, row int) {
	for up := 3; up <= 7; up++ {
		if !d.isBacked(column, row+up, 3) {
			continue
		}
		if b, ok := d.claim(column, row, 3, up); ok {
			colour := faint(rgb(0x8a6a4a), 0.3)
			d.back.add(colour, part(b, 0.04, 0, 0.14, 1).Points())
			d.back.add(colour, part(b, 0.86, 0, 0.96, 1).Points())
			d.back.add(colour, box(b.X0, b.Y1-0.4*d.Size, b.X1, b.Y1).Points())
			lamp := pt(centre(b).X, b.Y1-0.8*d.Size)
			d.glow(lamp)
			d.front.add(faint(ink, 0.35), part(around(lamp, 0.04*d.Size, 0.4*d.Size), 0, 0.7, 1, 1).Points())
			d.front.add(rgb(0xfff3c4), around(lamp, 0.12*d.Size, 0.16*d.Size).Points())
		}
		return
	}
}
