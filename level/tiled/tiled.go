// Package tiled reads maps of the Tiled editor, in XML (.tmx) or JSON (.tmj).
package tiled

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/internal/textfile"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

const maxTilesets = 1000

// Read reads an orthogonal map, with the tilesets and templates that it refers
// to. It opens no images. What the rules do not cover is guessed, and they may be nil.
//
// Errors are [*level.Error]. If the files are sound but make no level, as when
// nothing was taken for solid, the error comes with a Reading that holds the guesses.
func Read(fsys fs.FS, name string, with *rules.Rules) (*rules.Reading, error) {
	r := &reader{name: name, files: sketch.Files{FS: fsys}, palettes: map[string]*palette{}, patterns: map[string]pattern{}, byID: map[string]*placed{}, byName: map[string]*placed{}}
	if err := r.readMap(); err != nil {
		return nil, place.InFile(err, name)
	}
	reading, err := r.Build(name, with)
	if err == nil {
		reading.Player, reading.Route = r.player, r.property("surefoot.route")
		err = r.addEncounters(&reading.Level)
	}
	return reading, place.InFile(err, name)
}

type reader struct {
	sketch.Sketch
	name     string
	files    sketch.Files
	infinite bool
	player   *level.Player
	ranges   []idRange
	palettes map[string]*palette
	patterns map[string]pattern
	objects  []*placed
	// byName holds nil for a name that several objects have.
	byID, byName map[string]*placed
}

func (r *reader) readMap() error {
	text, err := r.files.Read(r.name, "", "")
	if err != nil {
		return err
	}
	var m tileMap
	if err := decode(text, r.name, &m); err != nil {
		return err
	}
	if err := m.check(); err != nil {
		return err
	}
	r.Format, r.Tile, r.infinite = "tiled", level.Point{X: m.TileWidth, Y: m.TileHeight}, m.Infinite
	r.setBorder(&m)
	r.Properties = m.Properties.over(nil)
	if r.player, err = playerOf(m.Properties); err != nil {
		return err
	}
	for _, set := range m.Tilesets {
		ids, err := r.loadTileset(set, r.name)
		if err != nil {
			return err
		}
		r.ranges = append(r.ranges, ids)
	}
	if err := r.addLayers(m.Layers, &sketch.Layer{}, sketch.Move(0, 0), 0); err != nil {
		return err
	}
	if err := r.linkRoutes(); err != nil {
		return err
	}
	return r.GuessFromNames()
}

func (m *tileMap) check() error {
	switch kind := cmp.Or(m.XMLName.Local, m.Type, "map"); {
	case kind != "map":
		return &level.Error{Cause: fmt.Sprintf("is a Tiled %.40s, not a map", kind), Hint: "give the map that uses it"}
	case m.Orientation != "orthogonal" && m.Orientation != "":
		return &level.Error{Cause: fmt.Sprintf("the map is %.40s, and only an orthogonal map can be a platformer level", m.Orientation), Hint: "change Orientation in the map's properties"}
	case !(min(m.TileWidth, m.TileHeight) >= 1 && max(m.TileWidth, m.TileHeight) <= level.MaxSize) || !m.Infinite && min(m.Width, m.Height) < 1:
		return &level.Error{Cause: "is not a Tiled map: it has no size, or no tile size", Hint: sketch.SaveAgain}
	case len(m.Tilesets) > maxTilesets:
		return sketch.TooMany(maxTilesets, "tilesets")
	}
	return nil
}

// setBorder takes the level's size from the map, and its edges from properties such as "edges.left".
func (r *reader) setBorder(m *tileMap) {
	if m.Infinite {
		r.Edges = level.Edges{Left: level.Open, Right: level.Open}
	} else {
		r.Frame = level.Rect{X1: float64(m.Width) * m.TileWidth, Y1: float64(m.Height) * m.TileHeight}
	}
	edges := map[string]*level.Edge{"edges.left": &r.Edges.Left, "edges.right": &r.Edges.Right, "edges.top": &r.Edges.Top, "edges.bottom": &r.Edges.Bottom}
	for _, p := range m.Properties {
		if edge := edges[p.Name]; edge != nil {
			*edge = level.Edge(p.Value)
		}
	}
}

// playerOf returns the player that properties such as "player.gravity" describe, or nil if there are none.
func playerOf(list properties) (*level.Player, error) {
	config := struct {
		Player level.Player `json:"player"`
	}{level.DefaultPlayer()}
	keys, found := tomlfile.Keys(reflect.TypeOf(config.Player), "player"), false
	for _, p := range list {
		if !slices.Contains(keys, p.Name) {
			continue
		}
		setting, err := tomlfile.Setting(p.Name, p.Name+"="+string(p.Value))
		if err == nil {
			err = setting.Decode(&config)
		}
		if fault, ok := errors.AsType[*level.Error](err); ok {
			return nil, &level.Error{Key: p.Name, Cause: "the map's property " + fault.Cause, Hint: fault.Hint}
		}
		found = true
	}
	if !found {
		return nil, nil
	}
	return &config.Player, config.Player.Validate()
}

// property returns one of the map's own, or "".
func (r *reader) property(name string) string {
	if i := slices.IndexFunc(r.Properties, func(p sketch.Property) bool { return p.Name == name }); i >= 0 {
		return r.Properties[i].Value
	}
	return ""
}

// addEncounters gives back the games that an exported level's consoles start. Without them, a console would be a mere key.
func (r *reader) addEncounters(l *level.Level) error {
	text := r.property("surefoot.encounters")
	if text == "" {
		return nil
	}
	if err := textfile.BoundJSON([]byte(text), r.name); err != nil {
		return err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&l.Encounters); err != nil {
		return &level.Error{Cause: `the map's property "surefoot.encounters" is broken: ` + err.Error(), Hint: "give it the list that level.encounters is in a level's JSON, or remove it"}
	}
	return l.Validate()
}

func (r *reader) addLayers(layers []layer, group *sketch.Layer, offset sketch.Transform, depth int) error {
	if depth > sketch.MaxDepth {
		return sketch.TooDeep("groups of layers")
	}
	for i := range layers {
		l := &layers[i]
		at := sketch.Move(l.OffsetX, l.OffsetY).Then(offset)
		on := &sketch.Layer{
			Path: strings.TrimPrefix(group.Path+"/"+l.Name, "/"), Class: l.Class, Properties: l.Properties.over(group.Properties),
			Backdrop: group.Backdrop || l.ParallaxX != nil && *l.ParallaxX != 1 || l.ParallaxY != nil && *l.ParallaxY != 1,
			Hidden:   group.Hidden || l.Visible == "0" || l.Visible == "false",
		}
		err := cmp.Or(r.CountThings(1), r.Spend((&sketch.Tag{Layer: on, Properties: on.Properties}).Weight()))
		if err != nil {
			return err
		}
		switch cmp.Or(l.XMLName.Local, l.Type) {
		case "group":
			err = r.addLayers(l.Layers, on, at, depth+1)
		case "layer", "tilelayer":
			err = r.addTiles(l, on, at)
		case "objectgroup":
			for j := 0; j < len(l.Objects) && err == nil; j++ {
				err = r.addObject(l.Objects[j], on, at)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addTiles(l *layer, on *sketch.Layer, at sketch.Transform) error {
	grid := &sketch.Grid{Origin: fmt.Sprintf("layer %q", on.Path), Size: r.Tile, Place: at}
	r.Grids = append(r.Grids, grid)
	data, stamps := l.tiles(r.infinite), map[uint32]*sketch.Stamp{}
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
				if stamps[gid], err = r.stamp(gid, on); err != nil {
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
	t, err := findTile(r.ranges, gid)
	if err != nil {
		return nil, &level.Error{Cause: fmt.Sprintf("layer %q: %v", on.Path, err), Hint: sketch.SaveAgain}
	}
	box := t.size
	if t.set.RenderSize == "grid" {
		box = r.Tile
	}
	fit, box := t.fit(box)
	parts, err := r.parts(t, sketch.Tag{Layer: on, Form: sketch.Cell}, fit.Then(sketch.Move(0, r.Tile.Y-box.Y)))
	return &sketch.Stamp{Parts: parts}, err
}
