package tiled

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// The top bits of a global tile id. The fourth is for hexagons.
const (
	flipAcross   = 1 << 31
	flipDown     = 1 << 30
	flipDiagonal = 1 << 29
	idBits       = 1<<28 - 1
)

// A palette is a tileset, ready for use.
type palette struct {
	*tileset
	// file holds it, and is what its templates are relative to.
	file string
	byID map[uint32]*tile
	// heights says that slopes are given as properties. The engines that read those do not read polygons.
	heights bool
}

// A range of global ids, from first on, stands for the tiles of a palette.
type idRange struct {
	first uint32
	*palette
}

// loadTileset returns a tileset that is embedded in a file or referred to by it.
func (r *reader) loadTileset(set *tileset, file string) (idRange, error) {
	if set == nil {
		return idRange{}, &level.Error{File: file, Cause: "has a tileset that is null", Hint: sketch.SaveAgain}
	}
	if set.Source == "" {
		return idRange{set.FirstGID, newPalette(set, file)}, nil
	}
	name := sketch.Beside(file, set.Source)
	if r.palettes[name] == nil {
		text, err := r.files.Read(name, "tileset", file)
		if err != nil {
			return idRange{}, err
		}
		var external tileset
		if err := decode(text, name, &external); err != nil {
			return idRange{}, err
		}
		isEmpty := external.TileWidth == 0 && len(external.Tiles) == 0 && external.Name == ""
		if isEmpty || external.Source != "" || name == file {
			return idRange{}, &level.Error{
				File:  file,
				Cause: fmt.Sprintf("its tileset %q holds no tileset, or only a further reference", name),
				Hint:  "mend the reference in Tiled",
			}
		}
		r.palettes[name] = newPalette(&external, name)
	}
	return idRange{set.FirstGID, r.palettes[name]}, nil
}

func newPalette(set *tileset, file string) *palette {
	p := &palette{tileset: set, file: file, byID: map[uint32]*tile{}}
	for i := range set.Tiles {
		p.byID[set.Tiles[i].ID] = &set.Tiles[i]
	}
	for id, list := range set.OldProperties {
		p.byID[id] = cmp.Or(p.byID[id], &tile{ID: id})
		p.byID[id].Properties = list
	}
	for _, t := range p.byID {
		_, sloped := slope(t.Properties, level.Point{})
		p.heights = p.heights || sloped
	}
	return p
}

// A usedTile is a tile as one global id shows it.
type usedTile struct {
	*tile
	set  *palette
	gid  uint32
	size level.Point
}

func findTile(ranges []idRange, gid uint32) (usedTile, error) {
	var best idRange
	id := gid & idBits
	for _, r := range ranges {
		if r.first <= id && r.first >= best.first {
			best = r
		}
	}
	if best.palette == nil {
		return usedTile{}, fmt.Errorf("tile %d is in no tileset", id)
	}
	t := cmp.Or(best.byID[id-best.first], &tile{ID: id - best.first})
	size := level.Point{
		X: cmp.Or(t.Width, t.ImageWidth, t.Image.Width, best.TileWidth),
		Y: cmp.Or(t.Height, t.ImageHeight, t.Image.Height, best.TileHeight),
	}
	if !(size.X > 0 && size.Y > 0) {
		return usedTile{}, fmt.Errorf("the tiles of tileset %q have no size", best.Name)
	}
	return usedTile{t, best.palette, gid, size}, nil
}

// fit returns the transform from the tile's picture to a box of some size, flipped,
// and the box's size after that. The box has its top left corner at the origin.
func (t usedTile) fit(box level.Point) (sketch.Transform, level.Point) {
	scaleX := box.X / t.size.X
	scaleY := box.Y / t.size.Y
	if t.set.FillMode == "preserve-aspect-fit" {
		scaleX, scaleY = min(scaleX, scaleY), min(scaleX, scaleY)
	}
	if t.gid&flipDiagonal != 0 {
		box.X, box.Y = box.Y, box.X
	}
	return sketch.Move(-t.size.X/2, -t.size.Y/2).
		Then(sketch.Scale(scaleX, scaleY)).
		Then(sketch.Flip(t.gid&flipDiagonal != 0, t.gid&flipAcross != 0, t.gid&flipDown != 0)).
		Then(sketch.Move(box.X/2+float64(t.set.Offset.X*scaleX), box.Y/2+float64(t.set.Offset.Y*scaleY))), box
}

// propertiesOf returns those of a tile under those of the object that shows it, whose class it has if that has none.
// What is said of a whole tileset goes for each of its tiles.
func (r *reader) propertiesOf(t usedTile, tag *sketch.Tag, own properties) (properties, error) {
	class := cmp.Or(t.Class, t.Type)
	uses := []string{"tile"}
	if len(tag.Classes) > 0 && tag.Classes[0] != class {
		class = tag.Classes[0]
		uses = nil
	}
	if tag.Form == sketch.Picture {
		uses = append(uses, "object")
	}
	own, err := r.withDefaults(own.over(t.Properties), class, uses...)
	if err != nil {
		return nil, err
	}
	shared, err := r.withDefaults(t.set.Properties, t.set.Class, "tileset")
	return own.over(shared), err
}

// parts returns the tile's geometry under a tag and an object's properties, to which it adds what the
// tileset says. A collision shape with a class or properties is a part of its own.
func (r *reader) parts(t usedTile, tag sketch.Tag, own properties, at sketch.Transform) ([]sketch.Part, error) {
	list, err := r.propertiesOf(t, &tag, own)
	if err := cmp.Or(err, r.Spend(len(t.Shapes.Objects))); err != nil {
		return nil, err
	}
	tag.Tile = t.set.Name + ":" + strconv.Itoa(int(t.ID))
	tag.Classes = nonEmpty(append(tag.Classes, t.Class, t.Type)...)
	whole := sketch.Box(0, 0, t.size.X, t.size.Y)
	var parts []sketch.Part
	var plain []sketch.Outline
	for _, shape := range t.Shapes.Objects {
		base, err := r.loadTemplate(shape.Template, t.set.file)
		if err != nil {
			return nil, err
		}
		shape.inherit(base.object)
		if (t.set.heights && shape.Polygon != nil) || bool(shape.Point || shape.Text) {
			continue
		}
		outlines := shape.place().Apply(shape.outline())
		box, isBox := outlines[0].Rect()
		tag.Shaped = true
		tag.Filled = tag.Filled || (isBox && box == sketch.Bounds(whole))
		if shape.Class == "" && len(shape.Properties) == 0 {
			plain = append(plain, outlines...)
			continue
		}
		part, err := r.shapePart(&shape, tag, list, at.Apply(outlines...))
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	if ramp, sloped := slope(list, t.size); sloped {
		plain = []sketch.Outline{ramp}
		tag.Shaped = true
	} else if !tag.Shaped {
		plain = append(plain, whole)
	}
	if plain == nil {
		return parts, nil
	}
	part, err := r.newPart(tag, list, at.Apply(plain...))
	return append(parts, part), err
}

// shapePart records a collision shape, whose class and properties come before its tile's.
func (r *reader) shapePart(shape *object, tag sketch.Tag, ofTile properties, outlines []sketch.Outline) (sketch.Part, error) {
	own, err := r.withDefaults(shape.Properties, shape.Class, "object")
	if err != nil {
		return sketch.Part{}, err
	}
	tag.Classes = nonEmpty(append([]string{shape.Class}, tag.Classes...)...)
	return r.newPart(tag, own.over(ofTile), outlines)
}

// slope returns the outline of a tile that has the heights of its two sides as properties.
func slope(list properties, size level.Point) (sketch.Outline, bool) {
	depths := map[string]float64{}
	for _, p := range list {
		value, err := strconv.ParseFloat(string(p.Value), 64)
		if err != nil {
			continue
		}
		switch sketch.Squash(p.Name) {
		case "lefttop", "leftheight", "heightleft":
			depths["left"] = size.Y - value
		case "righttop", "rightheight", "heightright":
			depths["right"] = size.Y - value
		case "nezslopetopleft", "slopetopleft":
			depths["left"] = fromTop(value, size.Y)
		case "nezslopetopright", "slopetopright":
			depths["right"] = fromTop(value, size.Y)
		}
	}
	outline := sketch.Box(0, 0, size.X, size.Y)
	outline.Points[2].Y, outline.Points[3].Y = depths["right"], depths["left"]
	return outline, len(depths) == 2
}

// fromTop converts a row of pixels to a depth. The last row stands for the bottom, or a ramp would have steps.
func fromTop(row, height float64) float64 {
	if row == height-1 {
		return height
	}
	return row
}

func nonEmpty(texts ...string) []string {
	var list []string
	for _, text := range texts {
		if text != "" {
			list = append(list, text)
		}
	}
	return list
}
