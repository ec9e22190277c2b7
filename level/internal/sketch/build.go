package sketch

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/internal/rigging"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

const unmodelled = meaning.Unmodelled | meaning.MayHelp

// Build applies the rules and makes the level. If the fault is in what the
// things were taken for, it returns the guesses along with the error.
func (s *Sketch) Build(name string, with *rules.Rules) (*rules.Reading, error) {
	with = cmp.Or(with, &rules.Rules{})
	if err := s.countUses(); err != nil {
		return nil, err
	}
	reading, err := s.decide(with)
	if err != nil {
		return nil, err
	}
	pieces, err := s.pieces()
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.Kind == level.Solid || p.Kind == level.OneWay }) {
		return reading, nothingSolid(reading.Guesses)
	}
	frame, err := s.frame(pieces)
	if err != nil {
		return reading, err
	}
	edges := place.Edges(level.Edges{
		Left: cmp.Or(with.Edges.Left, s.Edges.Left), Right: cmp.Or(with.Edges.Right, s.Edges.Right),
		Top: cmp.Or(with.Edges.Top, s.Edges.Top), Bottom: cmp.Or(with.Edges.Bottom, s.Edges.Bottom),
	})
	reading.Level = level.Level{
		Name: Stem(name), Width: tidy(frame.X1 - frame.X0), Height: tidy(frame.Y1 - frame.Y0),
		Goals: []level.Rect{}, Edges: edges, Unmodelled: []level.Unmodelled{},
		Source: level.Source{Format: s.Format, File: path.Base(name), Left: frame.X0, Bottom: frame.Y1, TileWidth: s.Tile.X, TileHeight: s.Tile.Y},
	}
	b := builder{Reading: reading, frame: frame, ids: map[string]bool{}}
	b.hasDoors = slices.ContainsFunc(pieces, func(p piece) bool { return p.Kind == level.Door })
	for _, room := range s.Rooms {
		b.Level.Source.Rooms = append(b.Level.Source.Rooms, level.Room{Name: room.Name, Bounds: b.rect(room.Bounds)})
	}
	for _, p := range pieces {
		b.add(p)
	}
	if b.stops > level.MaxPoints {
		return reading, TooMany(level.MaxPoints, "points in the paths of its shapes")
	}
	for _, p := range chosen(pieces, meaning.Goal) {
		b.addGoal(p)
	}
	if err := b.addLimits(s.Properties, with); err != nil {
		return reading, err
	}
	b.Notes = append(b.Notes, b.locks.Match(&b.Level)...)
	rigging.Reconcile(&b.Level)
	b.fenceRooms()
	b.listBuriedLadders(pieces)
	if err := b.addStart(chosen(pieces, meaning.Start), with); err != nil {
		return reading, err
	}
	if err := place.Finish(&b.Level, with.Start, with.Goal, with.DefaultGoal, with.LeavesOut); err != nil {
		return reading, err
	}
	return reading, b.Level.Validate()
}

func nothingSolid(guesses []rules.Guess) error {
	cause := "nothing in it was taken for solid ground"
	for _, g := range guesses[:min(len(guesses), 8)] {
		cause += "\n  " + g.String()
	}
	return &level.Error{Key: "solid", Cause: cause, Hint: `say what is in a rules file, as in [layer] Ground = "solid"; "surefoot init FILE" writes one to edit`}
}

// frame returns the border of the level: the editor's own, unless the game goes on well beyond it.
func (s *Sketch) frame(pieces []piece) (level.Rect, error) {
	frame, framed := s.Frame, s.Frame != level.Rect{}
	if !framed {
		frame = nowhere
	}
	for _, p := range pieces {
		r := Bounds(p.outlines...)
		if !(max(-r.X0, -r.Y0, r.X1, r.Y1) <= 2*level.MaxSize) {
			return frame, &level.Error{Cause: fmt.Sprintf("%s is not within %d px of the origin", p.origin, level.MaxSize), Hint: "move it, or ignore it in a rules file"}
		}
		if p.outlines[0].Endless { // leave room to see which side it fills
			r = level.Rect{X0: r.X0 - 16, Y0: r.Y0 - 16, X1: r.X1 + 16, Y1: r.Y1 + 16}
		}
		switch {
		case !framed && p.Has(meaning.Moving):
			home := p.Shape("", []level.Point{{}}, p.tag.Route.plain())
			track := home.Track()
			frame = Union(frame, level.Rect{X0: r.X0 + track.X0, Y0: r.Y0 - track.Y1, X1: r.X1 + track.X1, Y1: r.Y1 - track.Y0})
		case !framed:
			frame = Union(frame, r)
		case !p.Exact && (p.Kind == level.Solid || p.Kind == level.OneWay || p.Has(meaning.Start|meaning.Goal)):
			if r.X0 < s.Frame.X0-2*s.Tile.X || r.X1 > s.Frame.X1+2*s.Tile.X || r.Y0 > s.Frame.Y1 {
				frame = Union(frame, r)
			}
		}
	}
	if framed && frame == s.Frame {
		return frame, nil
	}
	return level.Rect{X0: math.Floor(frame.X0), Y0: math.Floor(frame.Y0), X1: math.Ceil(max(frame.X1, frame.X0+1)), Y1: math.Ceil(max(frame.Y1, frame.Y0+1))}, nil
}

// chosen returns the pieces that have a flag, less those that "first" or "last" rules out.
func chosen(pieces []piece, flag meaning.Flags) []piece {
	var list []piece
	places := map[selector]int{}
	for _, p := range pieces {
		i, seen := places[p.selector()]
		switch {
		case !p.Has(flag):
		case !seen || !p.Has(meaning.First|meaning.Last):
			places[p.selector()], list = len(list), append(list, p)
		case p.Has(meaning.Last):
			list[i] = p
		}
	}
	return list
}

// A builder turns pieces into the parts of a level.
type builder struct {
	*rules.Reading
	frame level.Rect
	ids   map[string]bool
	locks rigging.Locks
	// stops counts the points of paths, once for each shape that follows them.
	stops int
	// hasDoors saves listing the names of every coin in a level that has none.
	hasDoors bool
}

// tidy removes the noise that adding decimals leaves, and the sign of zero.
func tidy(v float64) float64 {
	if exact := v * (1 << 20); exact == math.Trunc(exact) {
		return v + 0
	}
	return math.Round(v*1e6)/1e6 + 0
}

func (b *builder) point(p level.Point) level.Point {
	return level.Point{X: tidy(p.X - b.frame.X0), Y: tidy(b.frame.Y1 - p.Y)}
}

func (b *builder) rect(r level.Rect) level.Rect {
	low, high := b.point(level.Point{X: r.X0, Y: r.Y1}), b.point(level.Point{X: r.X1, Y: r.Y0})
	return level.Rect{X0: low.X, Y0: low.Y, X1: high.X, Y1: high.Y}
}

// feet returns the bottom middle of a piece.
func (b *builder) feet(p piece) level.Point {
	r := Bounds(p.outlines...)
	return b.point(level.Point{X: (r.X0 + r.X1) / 2, Y: r.Y1})
}

// finite cuts a half-plane off at the level's border.
func (b *builder) finite(o Outline) Outline {
	if o.Endless {
		return o.within(b.frame)
	}
	return o
}

func (b *builder) add(p piece) {
	if p.Has(unmodelled) {
		at := b.feet(p)
		b.Level.Unmodelled = append(b.Level.Unmodelled, level.Unmodelled{What: cmp.Or(p.Label, p.tag.reason().Key), Origin: p.origin, X: at.X, Y: at.Y, MayHelp: p.Has(meaning.MayHelp)})
	}
	if p.Kind == "" {
		return
	}
	for _, o := range p.outlines {
		o = b.finite(o)
		points := make([]level.Point, len(o.Points))
		for i, point := range o.Points {
			points[i] = b.point(point)
		}
		points = slices.Compact(points)
		if n := len(points); !o.Open && n > 2 && points[0] == points[n-1] {
			points = points[:n-1]
		}
		if !o.Open && len(points) > 2 {
			if isSimple(points) {
				b.addShape(p, points)
				continue
			}
			// The player meets the same border either way.
			points = append(points, points[0])
		}
		for i := 1; i < len(points); i++ {
			b.addShape(p, points[i-1:i+1:i+1])
		}
	}
}

func isSimple(points []level.Point) bool {
	probe := level.Level{Width: 1, Height: 1, Edges: level.DefaultEdges(), Shapes: []level.Shape{{ID: "probe", Kind: level.Solid, Points: points}}}
	return probe.Validate() == nil
}

func (b *builder) addShape(p piece, points []level.Point) {
	if p.Has(meaning.Moving) && p.tag.Route != nil {
		if b.stops += len(p.tag.Route.Stops); b.stops > level.MaxPoints {
			return
		}
	}
	id := p.name
	for n := len(b.Level.Shapes) + 1; id == "" || b.ids[id]; n += len(b.Level.Shapes) + 1 {
		id = string(p.Kind) + "-" + strconv.Itoa(n)
	}
	b.ids[id] = true
	shape := p.Shape(id, points, p.tag.Route.plain())
	shape.Origin = p.origin
	if shape.Kind == level.OneWay {
		shape.OneWayMargin = p.tag.OneWayMargin
	}
	if b.hasDoors {
		b.addLock(p, len(b.Level.Shapes))
	}
	b.Level.Shapes = append(b.Level.Shapes, shape)
}

func (b *builder) addGoal(p piece) {
	r := Bounds(b.finite(p.outlines[0]))
	goal := place.Touchable(b.rect(Union(r, Bounds(p.outlines[1:]...))))
	switch {
	case p.Has(meaning.Pole):
		goal = place.Column(goal.X0, goal.X1)
	case p.Kind == level.Solid: // it is reached by standing against it
		goal.X0, goal.X1 = goal.X0-1, goal.X1+1
	}
	b.Level.Goals = append(b.Level.Goals, goal)
}
