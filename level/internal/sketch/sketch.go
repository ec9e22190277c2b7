// Package sketch is what the readers of editors' files share. A reader lists
// what it sees, under the editor's own names and in the editor's coordinates
// (y down). The sketch decides what each thing means, and builds the level.
package sketch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// Limits on one level, over all the files that it is made of.
const (
	// MaxTiles counts the cells of all layers, empty ones too. It also bounds what is decompressed, at 4 bytes a cell.
	MaxTiles = 16_000_000
	// MaxThings counts objects, nodes and the different tiles of each layer.
	MaxThings = 250_000
	// MaxVertices counts the corners of shapes as they are read, before tiles are joined.
	MaxVertices = 4_000_000
	// MaxDepth is how deep groups, nodes and values may nest.
	MaxDepth = 100
	// maxWork bounds what a small file can cost by using a template, a tile or a scene many times.
	maxWork = 20_000_000
)

// A Sketch is everything that a reader saw.
type Sketch struct {
	Format string
	// Frame is the editor's own border of the level. It is empty if the editor has none.
	Frame level.Rect
	// Edges holds the sides that differ from the defaults.
	Edges level.Edges
	// Tile is the size of a cell, or zero.
	Tile    level.Point
	Rooms   []level.Room
	Objects []Object
	Grids   []*Grid
	// Properties are those of the whole level, and Notes the reader's remarks for the designer.
	Properties []Property
	Notes      []string

	tags                          []*Tag
	tiles, things, vertices, work int
	// border is that of the level, once it is known what the things are.
	border level.Rect
	// bySelector and settling remember the work of finding rules.
	bySelector map[selector][]*Tag
	settling   map[likeness]string
}

// tileSide returns the size of a tile, or a usual one if the level has none.
func (s *Sketch) tileSide() float64 { return cmp.Or(s.Tile.Y, 16) }

// A Layer is a named group of things.
type Layer struct {
	// Path holds the names of the groups around the layer and its own, with slashes between.
	Path       string
	Class      string
	Properties []Property
	// Backdrop marks a layer that cannot be part of the game, such as one with parallax.
	Backdrop bool
	// Hidden marks a layer that the editor does not show, which the game may or may not use.
	Hidden bool
	// Logical marks a grid whose cells are values rather than pictures.
	Logical bool

	hasGround bool
}

// name returns the layer's own name, without its groups.
func (l *Layer) name() string { return l.Path[strings.LastIndexByte(l.Path, '/')+1:] }

// A Property is a value that the designer gave a name, as text.
type Property struct {
	Name, Value string
	// Refers says that the value is one of the IDs of another thing.
	Refers bool
}

// A Form says what sort of thing an editor holds.
type Form uint8

// The forms.
const (
	Cell    Form = iota // a tile in a grid
	Picture             // a tile that was placed freely
	Drawn               // a shape with no picture
	Spot                // a point
)

// A Tag is all that the editor says about a thing, or about many equal tiles.
type Tag struct {
	Layer *Layer
	Form  Form
	// Names and Classes have the most telling first.
	Names, Classes []string
	// Tile is "TILESET:ID", or empty.
	Tile       string
	Properties []Property
	// Shaped marks a tile that has collision shapes, and Filled one that such a shape covers.
	Shaped, Filled bool
	// IDs are what references to the thing hold.
	IDs []string
	// Route is nil unless the file has a way for the thing to move along. IsPath marks a line that is another thing's.
	Route  *Route
	IsPath bool
	// Moves and Intangible are set if the engine is known to move the thing unasked, or to let the player through it.
	Moves, Intangible bool
	// OneWayMargin is that of a [level.Shape].
	OneWayMargin float64
	// Guess is what the thing is taken for unless a rule says otherwise.
	Guess Choice

	count  int
	chosen Choice
	// boxes says that all its outlines are upright rectangles, or level lines.
	boxes bool
	// acts says that it has a route or a property that may be about mechanics. Most things have neither.
	acts bool
	// ruled says that a rule selects it, and doubtful that its guess could go more than one way.
	ruled, doubtful bool
	// mayBePicture marks a tile that is ground for want of any other, beside objects that are ground too.
	mayBePicture bool
}

// A Choice is a meaning, and the reason for it in the form of a rule.
type Choice struct {
	meaning.Meaning
	Table, Key string
	// Rank orders starts, highest first.
	Rank int
	// Bare marks a tile that is scenery because, unlike others on its layer, it has no collision shape.
	Bare bool
	// Exact marks an object whose class is one of Surefoot's own kinds.
	Exact     bool
	fromRules bool
	// inWords marks a meaning that a property of the thing spells out.
	inWords bool
	// platform and terrain mark ground that only a word such as "platform", or such as "wall", vouches for.
	platform, terrain bool
	// mayBeGround marks tiles that are named like ground, and are scenery only because another layer is named for collisions.
	mayBeGround bool
}

// isStated reports whether the rules or the file give the meaning outright.
func (c Choice) isStated() bool { return c.fromRules || c.Exact || c.inWords }

// A Part is some geometry with one tag.
type Part struct {
	Tag      *Tag
	Outlines []Outline
}

// An Object is a part that was placed freely.
type Object struct {
	Part
	// Origin is the editor's name for it.
	Origin string
}

// A Grid holds the tiles of one layer.
type Grid struct {
	Origin string
	// Size is that of a cell. Cell (0, 0) has its top left corner at the origin of Place.
	Size  level.Point
	Place Transform
	Cells []Placed
}

// A Stamp is a tile's geometry, from the top left corner of its cell.
type Stamp struct{ Parts []Part }

// A Placed is a tile in a cell.
type Placed struct {
	X, Y  int32
	Stamp *Stamp
}

// NewPart records a tag and its geometry.
func (s *Sketch) NewPart(tag Tag, outlines ...Outline) (Part, error) {
	s.tags = append(s.tags, &tag)
	tag.boxes = true
	for _, o := range outlines {
		s.vertices += len(o.Points)
		_, isRect := o.Rect()
		tag.boxes = tag.boxes && (isRect || len(o.Points) == 2 && o.Points[0].Y == o.Points[1].Y && !o.Endless)
	}
	if s.vertices > MaxVertices {
		return Part{}, TooMany(MaxVertices, "vertices")
	}
	return Part{&tag, outlines}, cmp.Or(s.CountThings(1), s.Spend(tag.Weight()))
}

// Weight measures the work of reading the tag's text.
func (t *Tag) Weight() int {
	const entry = 256 // what an entry costs, in bytes of text
	size := len(t.Tile) + len(t.Layer.Path)*(1+strings.Count(t.Layer.Path, "/"))
	for _, text := range slices.Concat(t.Names, t.Classes) {
		size += entry + len(text)
	}
	for _, p := range t.Properties {
		size += entry + len(p.Name) + len(p.Value)
	}
	return size / 64
}

// Spend returns an error once the work adds up to too much. A unit is about that of copying a property.
func (s *Sketch) Spend(work int) error {
	if s.work += work; s.work > maxWork {
		return &level.Error{Cause: "the level has too many properties, counting each use of a tile, a template or a scene", Hint: "split it into several levels"}
	}
	return nil
}

// AddObject records an object.
func (s *Sketch) AddObject(origin string, tag Tag, outlines ...Outline) error {
	part, err := s.NewPart(tag, outlines...)
	s.Objects = append(s.Objects, Object{part, origin})
	return err
}

// CountThings returns an error once there are more than [MaxThings].
func (s *Sketch) CountThings(n int) error {
	if s.things += n; s.things > MaxThings {
		return TooMany(MaxThings, "objects and kinds of tile")
	}
	return nil
}

// CountTiles returns an error once there are more than [MaxTiles]. Call it before making room for them.
func (s *Sketch) CountTiles(columns, rows int) error {
	if columns < 0 || rows < 0 {
		return &level.Error{Cause: fmt.Sprintf("a layer is %d by %d tiles", columns, rows), Hint: SaveAgain}
	}
	if columns > MaxTiles || rows > MaxTiles || int64(s.tiles)+int64(columns)*int64(rows) > MaxTiles {
		return TooMany(MaxTiles, "tiles")
	}
	s.tiles += columns * rows
	return nil
}

// SaveAgain is the hint for a file that its editor cannot have written.
const SaveAgain = "open it in its editor and save it again, or restore an earlier version"

// TooMany returns the error for a limit.
func TooMany(limit int, what string) error {
	return &level.Error{Cause: fmt.Sprintf("the level has more than %d %s", limit, what), Hint: "split it into several levels"}
}

// TooDeep returns the error for passing [MaxDepth].
func TooDeep(what string) error {
	return &level.Error{Cause: fmt.Sprintf("%s are nested more than %d deep", what, MaxDepth), Hint: "flatten them"}
}

// countUses notes how many things carry each tag.
func (s *Sketch) countUses() error {
	for _, t := range s.tags {
		t.count = 0
	}
	for _, o := range s.Objects {
		o.Tag.count++
	}
	outlines := 0
	for _, g := range s.Grids {
		for _, c := range g.Cells {
			for _, p := range c.Stamp.Parts {
				p.Tag.count++
				outlines += len(p.Outlines)
			}
			if outlines > MaxTiles {
				return TooMany(MaxTiles, "shapes in its tiles")
			}
		}
	}
	return nil
}
