package sketch

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/grid"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// A piece is geometry with a meaning, still in the editor's coordinates.
type piece struct {
	Choice
	tag    *Tag
	origin string
	// name becomes the id of the shape, if it can.
	name     string
	outlines []Outline
}

// pieces returns all that is not ignored: the tiles, joined where they can be, and then the objects.
func (s *Sketch) pieces() ([]piece, error) {
	var list pieceList
	for _, g := range s.Grids {
		if err := list.addGrid(g); err != nil {
			return nil, err
		}
	}
	for _, o := range s.Objects {
		p := piece{Choice: o.Tag.chosen, tag: o.Tag, origin: o.Origin, outlines: reshape(o.Part)}
		if p.Exact && len(o.Tag.Names) > 0 {
			p.name = o.Tag.Names[0]
		}
		if !p.Ignored() && len(p.outlines) > 0 {
			list.pieces = append(list.pieces, s.withBody(p))
		}
	}
	return list.pieces, nil
}

// reshape applies the size and the slope that a rule asks for, and boxes what acts as a box.
func reshape(p Part) []Outline {
	m := p.Tag.chosen.Meaning
	r := Bounds(p.Outlines...)
	if r == nowhere {
		return nil
	}
	route := p.Tag.Route
	if m.Has(meaning.Moving) && route != nil && route.Bodiless {
		r = Bounds(Outline{Points: p.Outlines[0].Points[:1]})
	}
	if m.Size.X > 0 {
		r = around(r, m.Size)
	}
	corners := boxOf(r).Points
	switch {
	case m.Has(meaning.Rising):
		return []Outline{{Points: corners[:3]}}
	case m.Has(meaning.Falling):
		return []Outline{{Points: slices.Delete(corners, 2, 3)}}
	case m.Size.X == 0 && p.keepsItsOutline():
		return p.Outlines
	}
	return []Outline{{Points: corners}}
}

// keepsItsOutline reports whether a part acts in the shape that it is drawn in, and not as the box around that.
func (p Part) keepsItsOutline() bool {
	c := p.Tag.chosen
	first := p.Outlines[0]
	switch {
	case isGround(c.Kind), c.Kind == level.Hazard, first.Endless:
		return true
	case c.InTheWay() && p.Tag.Form == Drawn:
		return true
	}
	isOneShape := len(p.Outlines) == 1 && (!first.Open || len(first.Points) == 2)
	return c.Exact && isOneShape
}

// around returns a rectangle of some size with the same centre.
func around(r level.Rect, size level.Point) level.Rect {
	x, y := (r.X0+r.X1-size.X)/2, (r.Y0+r.Y1-size.Y)/2
	return level.Rect{X0: x, Y0: y, X1: x + size.X, Y1: y + size.Y}
}

// withBody gives a little size to an item or a target that the editor has only as a point.
func (s *Sketch) withBody(p piece) piece {
	r := Bounds(p.outlines...)
	isPoint := r.X0 == r.X1 && r.Y0 == r.Y1
	if isPoint && p.Kind != "" {
		side := s.tileSide() / 2
		p.outlines = []Outline{boxOf(around(r, level.Point{X: side, Y: side}))}
	}
	return p
}

type pieceList struct {
	pieces   []piece
	vertices int
}

// A run holds the cells that have the same rectangle with the same meaning.
type run struct {
	runKey
	tag   *Tag
	cells [][2]int32
}

type runKey struct {
	meaning.Meaning
	rect         level.Rect
	oneWayMargin float64
	// owner keeps apart the tiles of doors, whose properties say which key they need.
	owner *Tag
	// reason keeps apart the tiles that different rules would settle.
	reason selector
}

// A plan says what becomes of each cell that has some stamp.
type plan struct {
	runs  []*run
	loose []piece
}

func (l *pieceList) addGrid(g *Grid) error {
	plans := map[*Stamp]plan{}
	runs := map[runKey]*run{}
	var ordered []*run
	for _, c := range g.Cells {
		p, planned := plans[c.Stamp]
		if !planned {
			p = planFor(c.Stamp, runs, &ordered)
			plans[c.Stamp] = p
		}
		for _, r := range p.runs {
			r.cells = append(r.cells, [2]int32{c.Y, c.X})
		}
		for _, loose := range p.loose {
			at := Move(float64(float64(c.X)*g.Size.X), float64(float64(c.Y)*g.Size.Y)).Then(g.Place)
			placed := piece{Choice: loose.Choice, tag: loose.tag, origin: g.Origin, outlines: at.Apply(loose.outlines...)}
			if err := l.add(placed); err != nil {
				return err
			}
		}
	}
	for _, r := range ordered {
		for _, b := range r.join(g.Size) {
			box := boxOf(level.Rect{
				X0: float64(float64(b.X0)*g.Size.X) + r.rect.X0, Y0: float64(float64(b.Y0)*g.Size.Y) + r.rect.Y0,
				X1: float64(float64(b.X1-1)*g.Size.X) + r.rect.X1, Y1: float64(float64(b.Y1-1)*g.Size.Y) + r.rect.Y1,
			})
			joined := piece{Choice: r.tag.chosen, tag: r.tag, origin: g.Origin, outlines: g.Place.Apply(box)}
			if err := l.add(joined); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *pieceList) add(p piece) error {
	for _, o := range p.outlines {
		l.vertices += len(o.Points)
	}
	l.pieces = append(l.pieces, p)
	if l.vertices > level.MaxPoints {
		return TooMany(level.MaxPoints, "vertices")
	}
	return nil
}

func planFor(stamp *Stamp, runs map[runKey]*run, ordered *[]*run) plan {
	var p plan
	for _, part := range stamp.Parts {
		choice := part.Tag.chosen
		if choice.Ignored() {
			continue
		}
		for _, o := range reshape(part) {
			rect, isRect := o.Rect()
			if !isRect {
				p.loose = append(p.loose, piece{Choice: choice, tag: part.Tag, outlines: []Outline{o}})
				continue
			}
			key := runKey{Meaning: choice.Meaning, rect: rect, oneWayMargin: part.Tag.OneWayMargin}
			if part.Tag.acts && choice.Kind == level.Door {
				key.owner = part.Tag
			}
			if choice.Has(unmodelled | meaning.Start | meaning.Goal) {
				key.reason = part.Tag.reason().selector()
			}
			if runs[key] == nil {
				runs[key] = &run{runKey: key, tag: part.Tag}
				*ordered = append(*ordered, runs[key])
			}
			p.runs = append(p.runs, runs[key])
		}
	}
	return p
}

// join returns blocks of cells, joined in the directions in which their rectangles meet.
func (r *run) join(cell level.Point) []grid.Block {
	join := grid.JoinOf(r.Kind)
	if r.Kind == "" && !r.Has(meaning.Start) {
		join = grid.Across | grid.Down
	}
	if r.rect.X1-r.rect.X0 < cell.X {
		join &^= grid.Across
	}
	if r.rect.Y1-r.rect.Y0 < cell.Y {
		join &^= grid.Down
	}
	slices.SortFunc(r.cells, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	cells := slices.Compact(r.cells)
	var joiner grid.Joiner
	for i := 0; i < len(cells) && len(joiner.Blocks) <= level.MaxPoints; i++ {
		y := cells[i][0]
		x := cells[i][1]
		for i+1 < len(cells) && cells[i+1] == [2]int32{y, cells[i][1] + 1} {
			i++
		}
		joiner.Add(int(x), int(cells[i][1])+1, int(y), 0, join)
	}
	return joiner.Blocks
}
