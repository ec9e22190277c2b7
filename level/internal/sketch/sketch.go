// Package sketch is what the readers of editors' files share. A reader lists
// what it sees, under the editor's own names and in the editor's coordinates
// (y down). The sketch decides what each thing means, and builds the level.
package sketch

import (
	"cmp"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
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
	Route *Route
	// Passage covers the space that it may pass, in the editor's coordinates, if the file has its path but no Route.
	Passage []level.Rect
	IsPath  bool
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
		isLevelLine := len(o.Points) == 2 && o.Points[0].Y == o.Points[1].Y && !o.Endless
		if !isRect && !isLevelLine {
			tag.boxes = false
		}
	}
	if s.vertices > MaxVertices {
		return Part{}, TooMany(MaxVertices, "vertices")
	}
	return Part{&tag, outlines}, cmp.Or(s.CountThings(1), s.Spend(tag.Weight()))
}

// AddObject records an object.
func (s *Sketch) AddObject(origin string, tag Tag, outlines ...Outline) error {
	part, err := s.NewPart(tag, outlines...)
	s.Objects = append(s.Objects, Object{part, origin})
	return err
}

// SaveAgain is the hint for a file that its editor cannot have written.
const SaveAgain = "open it in its editor and save it again, or restore an earlier version"
