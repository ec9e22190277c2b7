package tiled

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A group is what a layer has from itself and the groups around it.
type group struct {
	path       string
	properties properties
	at         sketch.Transform
	parallax   level.Point
	hidden     bool
	depth      int
}

// enter returns the group with one of its layers added.
func (r *reader) enter(g group, l *layer) (group, error) {
	own, err := r.withDefaults(l.Properties, l.Class, "layer")
	one := 1.0
	return group{
		path:       strings.TrimPrefix(g.path+"/"+l.Name, "/"),
		properties: own.over(g.properties),
		at:         sketch.Move(l.OffsetX, l.OffsetY).Then(g.at),
		parallax:   level.Point{X: g.parallax.X * *cmp.Or(l.ParallaxX, &one), Y: g.parallax.Y * *cmp.Or(l.ParallaxY, &one)},
		hidden:     g.hidden || l.Visible.isFalse(),
		depth:      g.depth + 1,
	}, err
}

// layerFor returns the sketch's layer. Those that are alike in the maps of a world are one.
func (r *reader) layerFor(g group, class string) (*sketch.Layer, error) {
	flat, err := r.flatten(g.properties, 0)
	if err != nil {
		return nil, err
	}
	const rounding = 1e-4 // a third is saved with six digits
	scrollsAlong := math.Abs(g.parallax.X-1) < rounding && math.Abs(g.parallax.Y-1) < rounding
	on := &sketch.Layer{Path: g.path, Class: class, Properties: flat, Backdrop: !scrollsAlong, Hidden: g.hidden}
	if err := cmp.Or(r.CountThings(1), r.Spend((&sketch.Tag{Layer: on, Properties: flat}).Weight())); err != nil {
		return nil, err
	}
	if r.inRoom == "" {
		return on, nil
	}
	key := fmt.Sprintf("%#v", *on)
	r.layers[key] = cmp.Or(r.layers[key], on)
	return r.layers[key], nil
}

// hiddenPartOf returns a layer within another for those of its objects that are hidden, so that a rule can select them.
func (r *reader) hiddenPartOf(on *sketch.Layer) *sketch.Layer {
	if on.Hidden {
		return on
	}
	if r.hiddenParts[on] == nil {
		part := *on
		part.Path = on.Path + "/hidden objects"
		part.Hidden = true
		r.hiddenParts[on] = &part
	}
	return r.hiddenParts[on]
}

func (r *reader) addLayers(layers []layer, around group) error {
	if around.depth > sketch.MaxDepth {
		return sketch.TooDeep("groups of layers")
	}
	for i := range layers {
		if err := r.addLayer(&layers[i], around); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addLayer(l *layer, around group) error {
	g, err := r.enter(around, l)
	if err != nil {
		return err
	}
	on, err := r.layerFor(g, l.Class)
	if err != nil {
		return err
	}
	kind := cmp.Or(l.XMLName.Local, l.Type)
	switch {
	case kind == "group":
		return r.addLayers(l.Layers, g)
	case kind == "layer" || kind == "tilelayer":
		return r.addTiles(l, on, g.at)
	case kind == "objectgroup":
		for j := 0; j < len(l.Objects) && err == nil; j++ {
			err = r.addObject(l.Objects[j], on, g.at)
		}
		return err
	case kind == "imagelayer":
		return nil
	// XML has other elements beside its layers, such as the editor's settings.
	case l.XMLName.Local != "" && l.Objects == nil && l.XMLData.isEmpty():
		return nil
	default:
		return &level.Error{
			Cause: fmt.Sprintf("layer %.60q has the type %.40q, which is not tilelayer, objectgroup, imagelayer or group", on.Path, kind),
			Hint:  sketch.SaveAgain,
		}
	}
}

// tileLayerOrigin begins the origin of each shape that is made of a layer's tiles.
const tileLayerOrigin = "layer "

func (r *reader) addTiles(l *layer, on *sketch.Layer, at sketch.Transform) error {
	cell := r.current.cell()
	at = sketch.Move(float64(l.X*cell.X), float64(l.Y*cell.Y)).Then(at)
	grid := &sketch.Grid{Origin: fmt.Sprintf("%s%q%s", tileLayerOrigin, on.Path, r.inRoom), Size: cell, Place: at}
	r.Grids = append(r.Grids, grid)
	data := l.tiles(r.current.Infinite)
	stamps := map[uint32]*sketch.Stamp{}
	for i := range data.Chunks {
		c := &data.Chunks[i]
		if err := r.CountTiles(c.Width, c.Height); err != nil {
			return err
		}
		gids, err := data.gids(c)
		if err != nil {
			return &level.Error{Cause: grid.Origin + ": " + err.Error(), Hint: sketch.SaveAgain}
		}
		for j, gid := range gids {
			if gid&idBits == 0 {
				continue
			}
			if stamps[gid] == nil {
				stamps[gid], err = r.stamp(gid, on)
				if err != nil {
					return err
				}
			}
			grid.Cells = append(grid.Cells, sketch.Placed{X: c.X + int32(j%c.Width), Y: c.Y + int32(j/c.Width), Stamp: stamps[gid]})
		}
	}
	return nil
}

// stamp returns a tile's geometry in a cell. One that is larger than the cell stands on the cell's bottom left corner.
func (r *reader) stamp(gid uint32, on *sketch.Layer) (*sketch.Stamp, error) {
	t, err := findTile(r.current.ranges, gid)
	if err != nil {
		return nil, &level.Error{Cause: fmt.Sprintf("layer %q: %v", on.Path, err), Hint: sketch.SaveAgain}
	}
	box := t.size
	if t.set.RenderSize == "grid" {
		box = r.current.cell()
	}
	fit, box := t.fit(box)
	parts, err := r.parts(t, sketch.Tag{Layer: on, Form: sketch.Cell}, nil, fit.Then(sketch.Move(0, r.current.TileHeight-box.Y)))
	return &sketch.Stamp{Parts: parts}, err
}
