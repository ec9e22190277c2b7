package ldtk

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A tileset holds what the designer said about tiles. An enum tag counts as a property that is true.
type tileset struct {
	tilesetDef
	properties map[int][]sketch.Property
}

// A layerKey tells layers apart. Each room shows or hides a layer for itself.
type layerKey struct {
	name   string
	hidden bool
}

// A stampKey is a tile of a tileset, or a value of an IntGrid, on one layer.
type stampKey struct {
	layer       *sketch.Layer
	isTile      bool
	tileset, id int
	// box is where it is drawn, from the corner of its cell.
	box level.Rect
}

func (r *reader) index(p *project) {
	r.layerDefs = map[int]layerDef{}
	r.tilesets = map[int]tileset{}
	r.pointModes = map[int]string{}
	for _, def := range p.Defs.Entities {
		for _, f := range def.Fields {
			r.pointModes[f.UID] = f.Shown
		}
	}
	for _, def := range p.Defs.Layers {
		r.layerDefs[def.UID] = def
	}
	for _, def := range p.Defs.Tilesets {
		set := tileset{def, map[int][]sketch.Property{}}
		for _, tag := range def.EnumTags {
			for _, id := range tag.Tiles {
				set.properties[id] = append(set.properties[id], sketch.Property{Name: tag.Name, Value: "true"})
			}
		}
		for _, data := range def.CustomData {
			set.properties[data.Tile] = append(set.properties[data.Tile], sketch.Property{Name: "kind", Value: data.Text})
		}
		r.tilesets[def.UID] = set
	}
}

func (r *reader) addLayer(l *layer, in *room) error {
	origin := fmt.Sprintf("layer %q in room %s", l.Name, in.Name)
	if l.Grid < 1 || l.Grid > level.MaxSize {
		return &level.Error{Cause: origin + " has no grid", Hint: sketch.SaveAgain}
	}
	if !slices.Contains([]string{"IntGrid", "Entities", "Tiles", "AutoLayer"}, l.Type) {
		return &level.Error{
			Cause: fmt.Sprintf("%s has the type %.40q, which is not IntGrid, Entities, Tiles or AutoLayer", origin, l.Type),
			Hint:  sketch.SaveAgain,
		}
	}
	def := r.layerDefs[l.Def]
	key := layerKey{name: l.Name, hidden: l.Visible != nil && !*l.Visible}
	if r.layers[key] == nil {
		r.layers[key] = &sketch.Layer{
			Path:     l.Name,
			Logical:  l.Type == "IntGrid",
			Hidden:   key.hidden,
			Backdrop: def.ParallaxX != 0 || def.ParallaxY != 0,
		}
	}
	on := r.layers[key]
	grid := &sketch.Grid{Origin: origin, Size: level.Point{X: l.Grid, Y: l.Grid}, Place: sketch.Move(in.X+l.OffsetX, in.Y+l.OffsetY)}
	r.Grids = append(r.Grids, grid)
	if r.Tile.X == 0 || (on.Logical && !on.Backdrop && l.Grid < r.Tile.X) {
		r.Tile = grid.Size
	}
	for _, e := range l.Entities {
		box := sketch.Box(e.At[0]-float64(e.Pivot[0]*e.Width), e.At[1]-float64(e.Pivot[1]*e.Height), e.Width, e.Height)
		if err := r.AddObject(fmt.Sprintf("entity %s in room %s", e.Name, in.Name), e.tag(on, r.routeOf(&e, l.Grid)), grid.Place.Apply(box)...); err != nil {
			return err
		}
	}
	if on.Logical {
		if err := r.addValues(grid, l, on); err != nil {
			return err
		}
	}
	return r.addTiles(grid, l, on)
}

func (e *entity) tag(on *sketch.Layer, route *sketch.Route) sketch.Tag {
	tag := sketch.Tag{
		Layer:      on,
		Form:       sketch.Drawn,
		Classes:    append([]string{e.Name}, e.Tags...),
		Properties: propertiesOf(e.Fields),
		Route:      route,
	}
	if e.IID != "" {
		tag.IDs = []string{e.IID}
		tag.Properties = append(tag.Properties, sketch.Property{Name: "iid", Value: e.IID})
	}
	return tag
}

func (r *reader) addValues(grid *sketch.Grid, l *layer, on *sketch.Layer) error {
	if err := r.CountTiles(l.Columns, l.Rows); err != nil {
		return err
	}
	if len(l.Values) != l.Columns*l.Rows {
		cause := fmt.Sprintf("%s has %d values where %d by %d were promised", grid.Origin, len(l.Values), l.Columns, l.Rows)
		return &level.Error{Cause: cause, Hint: "open the project in LDtk 1.0 or later, and save it again"}
	}
	for i, value := range l.Values {
		if value == 0 {
			continue
		}
		key := stampKey{layer: on, id: int(value), box: level.Rect{X1: l.Grid, Y1: l.Grid}}
		if r.stamps[key] == nil {
			def := r.layerDefs[l.Def]
			tag := sketch.Tag{Layer: on, Tile: l.Name + ":" + strconv.Itoa(key.id), Classes: def.names(key.id)}
			if err := cmp.Or(r.Spend(len(def.Values)+len(def.Groups)), r.addStamp(key, tag)); err != nil {
				return err
			}
		}
		grid.Cells = append(grid.Cells, sketch.Placed{X: int32(i % l.Columns), Y: int32(i / l.Columns), Stamp: r.stamps[key]})
	}
	return nil
}

// names returns the names of an IntGrid value and of its group.
func (d layerDef) names(value int) []string {
	var names []string
	for i, v := range d.Values {
		if (v.Value == nil && i+1 == value) || (v.Value != nil && *v.Value == value) {
			names = append(names, v.Name)
			for _, group := range d.Groups {
				if group.UID == v.Group {
					names = append(names, group.Name)
				}
			}
			break
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (r *reader) addTiles(grid *sketch.Grid, l *layer, on *sketch.Layer) error {
	tiles := slices.Concat(l.Tiles, l.AutoTiles)
	set := r.tilesets[l.Tileset]
	if err := r.CountTiles(len(tiles), 1); err != nil {
		return err
	}
	for _, t := range tiles {
		if on.Logical && set.properties[t.ID] == nil { // it only shows a value
			continue
		}
		key := stampKey{on, true, l.Tileset, t.ID, r.layerDefs[l.Def].boxOf(t, cmp.Or(set.Size, l.Grid), l.Grid)}
		if r.stamps[key] == nil {
			tag := sketch.Tag{Layer: on, Tile: set.Name + ":" + strconv.Itoa(t.ID), Properties: set.properties[t.ID]}
			if err := r.addStamp(key, tag); err != nil {
				return err
			}
		}
		// A rule may shift its tiles by a few pixels, but games look them up by cell.
		grid.Cells = append(grid.Cells, sketch.Placed{
			X:     int32(math.Round(t.At[0] / l.Grid)),
			Y:     int32(math.Round(t.At[1] / l.Grid)),
			Stamp: r.stamps[key],
		})
	}
	return nil
}

// boxOf returns where a tile of some size is drawn, from the corner of its cell. A flip mirrors it about the middle of the cell.
func (d layerDef) boxOf(t tile, size, cell float64) level.Rect {
	pivotX := d.PivotX
	pivotY := d.PivotY
	if t.Flips&1 != 0 {
		pivotX = 1 - pivotX
	}
	if t.Flips&2 != 0 {
		pivotY = 1 - pivotY
	}
	x, y := float64(pivotX*(cell-size)), float64(pivotY*(cell-size))
	return level.Rect{X0: x, Y0: y, X1: x + size, Y1: y + size}
}

func (r *reader) addStamp(key stampKey, tag sketch.Tag) error {
	part, err := r.NewPart(tag, sketch.Box(key.box.X0, key.box.Y0, key.box.X1-key.box.X0, key.box.Y1-key.box.Y0))
	r.stamps[key] = &sketch.Stamp{Parts: []sketch.Part{part}}
	return err
}
