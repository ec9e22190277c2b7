package sketch

import (
	"math"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/internal/rigging"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// A draft is a level with all its shapes, and the guesses at its start and its goal.
type draft struct {
	level.Level
	sketch *Sketch
	with   *rules.Rules
	// frame is the level's border in the editor's coordinates.
	frame  level.Rect
	pieces []piece
	// unmodelled holds the piece of each of the first entries of Unmodelled, and boxes the bounds of each shape.
	unmodelled []piece
	boxes      []level.Rect
	notes      []string

	starts      []start
	startMarked bool
	goals       []goal
	// levels names the rooms that are levels of their own, if the file holds several.
	levels []string

	ids          map[string]bool
	layersListed map[[2]string]int
	locks        rigging.Locks
	// stops counts the points of paths, once for each shape that follows them.
	stops int
	// hasDoors saves listing the names of every coin in a level that has none.
	hasDoors bool
}

// draft puts the things, as they are meant now, on a canvas: a level with nothing in it yet.
func (s *Sketch) draft(canvas level.Level, with *rules.Rules) (*draft, error) {
	pieces, err := s.pieces()
	if err != nil {
		return nil, err
	}
	d := &draft{
		Level:        canvas,
		sketch:       s,
		with:         with,
		frame:        s.border,
		pieces:       pieces,
		ids:          map[string]bool{},
		layersListed: map[[2]string]int{},
	}
	d.hasDoors = slices.ContainsFunc(pieces, func(p piece) bool { return p.Kind == level.Door })
	for _, room := range s.Rooms {
		d.Source.Rooms = append(d.Source.Rooms, level.Room{Name: room.Name, Bounds: d.rect(room.Bounds)})
	}
	for _, p := range pieces {
		d.add(p)
	}
	if d.stops > level.MaxPoints {
		return nil, TooMany(level.MaxPoints, "points in the paths of its shapes")
	}
	d.notes = d.locks.Match(&d.Level)
	rigging.Reconcile(&d.Level)
	d.addRulesToRigged()
	d.fenceRooms()
	for i := range d.Shapes {
		d.boxes = append(d.boxes, d.Shapes[i].Bounds())
	}
	d.listBuriedLadders()
	d.findLevels()
	d.findGoals()
	return d, d.findStarts()
}

// finish returns the level with one start and goal.
func (d *draft) finish(from start, to goal) (level.Level, error) {
	l := d.Level
	l.Start = from.at
	l.Goals = []level.Rect{}
	l.Unmodelled = append([]level.Unmodelled{}, d.Unmodelled...)
	for _, p := range to.pieces {
		l.Goals = append(l.Goals, d.areaOf(p))
	}
	if err := place.Finish(&l, "", d.with.Goal, d.with.DefaultGoal, d.with.LeavesOut); err != nil {
		return l, err
	}
	d.clearTheWay(&l)
	return l, l.Validate()
}

// tidy removes the noise that adding decimals leaves, and the sign of zero.
func tidy(v float64) float64 {
	if exact := v * (1 << 20); exact == math.Trunc(exact) {
		return v + 0
	}
	return math.Round(v*1e6)/1e6 + 0
}

func (d *draft) point(p level.Point) level.Point {
	return level.Point{X: tidy(p.X - d.frame.X0), Y: tidy(d.frame.Y1 - p.Y)}
}

func (d *draft) rect(r level.Rect) level.Rect {
	low := d.point(level.Point{X: r.X0, Y: r.Y1})
	high := d.point(level.Point{X: r.X1, Y: r.Y0})
	return level.Rect{X0: low.X, Y0: low.Y, X1: high.X, Y1: high.Y}
}

// feet returns the bottom middle of a piece.
func (d *draft) feet(p piece) level.Point {
	r := Bounds(p.outlines...)
	return d.point(level.Point{X: (r.X0 + r.X1) / 2, Y: r.Y1})
}

// finite cuts a half-plane off at the level's border.
func (d *draft) finite(o Outline) Outline {
	if o.Endless {
		return o.within(d.frame)
	}
	return o
}

func (d *draft) add(p piece) {
	if p.Has(unmodelled) {
		d.addUnmodelled(p)
	}
	if p.Kind == "" {
		return
	}
	for _, o := range p.outlines {
		o = d.finite(o)
		points := make([]level.Point, len(o.Points))
		for i, point := range o.Points {
			points[i] = d.point(point)
		}
		points = slices.Compact(points)
		n := len(points)
		if !o.Open && n > 2 && points[0] == points[n-1] {
			points = points[:n-1]
		}
		if !o.Open && len(points) > 2 {
			if isSimple(points) {
				d.addShape(p, points)
				continue
			}
			// The player meets the same border either way.
			points = append(points, points[0])
		}
		for i := 1; i < len(points); i++ {
			d.addShape(p, points[i-1:i+1:i+1])
		}
	}
}

func isSimple(points []level.Point) bool {
	probe := level.Level{
		Width:  1,
		Height: 1,
		Edges:  level.DefaultEdges(),
		Shapes: []level.Shape{{ID: "probe", Kind: level.Solid, Points: points}},
	}
	return probe.Validate() == nil
}

func (d *draft) addShape(p piece, points []level.Point) {
	if p.Has(meaning.Moving) && p.tag.Route != nil {
		d.stops += len(p.tag.Route.Stops)
		if d.stops > level.MaxPoints {
			return
		}
	}
	id := p.name
	for n := len(d.Shapes) + 1; id == "" || d.ids[id]; n += len(d.Shapes) + 1 {
		id = string(p.Kind) + "-" + strconv.Itoa(n)
	}
	d.ids[id] = true
	shape := p.Shape(id, points, p.tag.Route.plain())
	shape.Origin = p.origin
	if shape.Kind == level.OneWay {
		shape.OneWayMargin = p.tag.OneWayMargin
	}
	if d.hasDoors {
		d.addLock(p, len(d.Shapes))
	}
	d.Shapes = append(d.Shapes, shape)
}
