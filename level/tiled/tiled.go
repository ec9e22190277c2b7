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
// to and the classes of the project in or above its folder. It opens no images.
// What the rules do not cover is guessed, and they may be nil.
//
// The maps of a .world file, here called rooms, are joined by their places. If
// the rules name a Room, it reads that one alone.
//
// Errors are [*level.Error]. If the files are sound but make no level, as when
// nothing was taken for solid, the error comes with a Reading that holds the guesses.
func Read(fsys fs.FS, name string, with *rules.Rules) (*rules.Reading, error) {
	with = cmp.Or(with, &rules.Rules{})
	r := &reader{
		name: name, files: sketch.Files{FS: fsys}, palettes: map[string]*palette{}, patterns: map[string]pattern{},
		layers: map[string]*sketch.Layer{}, hiddenParts: map[*sketch.Layer]*sketch.Layer{},
	}
	if err := r.read(with.Room); err != nil {
		return nil, place.InFile(err, name)
	}
	reading, err := r.Build(name, with)
	if err != nil {
		return reading, place.InFile(err, name)
	}
	if isWorld(name) && with.Room != "" {
		reading.Level.Name += "-" + r.Rooms[0].Name
	}
	sketch.DoubtIslands(&reading.Level, r.island, "overlaps another")
	reading.Player = r.player
	reading.Route = r.property("surefoot.route")
	return reading, place.InFile(cmp.Or(r.addEncounters(&reading.Level), r.addTileSize(&reading.Level)), name)
}

type reader struct {
	sketch.Sketch
	name     string
	files    sketch.Files
	player   *level.Player
	palettes map[string]*palette
	patterns map[string]pattern
	// classes is nil until a class is used.
	classes map[string][]*class
	// layers holds those of the maps before this one, by all that is said of them.
	layers      map[string]*sketch.Layer
	hiddenParts map[*sketch.Layer]*sketch.Layer
	// inRoom ends the names of things in a world, and island is its first room that was set apart.
	inRoom, island string
	current        openMap
}

// An openMap is the map that is being added.
type openMap struct {
	*tileMap
	ranges  []idRange
	objects []*placed
	// byName holds nil for a name that several objects have.
	byID, byName map[string]*placed
}

func (r *reader) read(room string) (err error) {
	r.Format = "tiled"
	if isWorld(r.name) {
		err = r.readWorld(room)
	} else {
		err = r.readMap()
	}
	if err != nil {
		return err
	}
	return r.GuessFromNames()
}

func (r *reader) readMap() error {
	m, err := r.loadMap(r.name, "")
	if err != nil {
		return err
	}
	if err := r.takeSettings(m); err != nil {
		return err
	}
	return r.addMap(m)
}

// loadMap decodes a map, and gives it the members of its class. From names the world that it is in, if any.
func (r *reader) loadMap(name, from string) (*tileMap, error) {
	text, err := r.files.Read(name, "map", from)
	if err != nil {
		return nil, err
	}
	m := &tileMap{file: name}
	if err := decode(text, name, m); err != nil {
		return nil, err
	}
	if err := m.check(); err != nil {
		return nil, err
	}
	m.Properties, err = r.withDefaults(m.Properties, m.Class, "map")
	return m, err
}

// takeSettings takes what a map says about the level as a whole.
func (r *reader) takeSettings(m *tileMap) (err error) {
	r.Properties, err = r.flatten(m.Properties, 0)
	if err != nil {
		return err
	}
	r.setBorder(m)
	r.player, err = playerOf(r.Properties)
	return err
}

// addMap adds a map's tiles and objects, in its own coordinates.
func (r *reader) addMap(m *tileMap) error {
	r.current = openMap{tileMap: m, byID: map[string]*placed{}, byName: map[string]*placed{}}
	r.Tile = cmp.Or(r.Tile, m.cell())
	for _, set := range m.Tilesets {
		ids, err := r.loadTileset(set, m.file)
		if err != nil {
			return err
		}
		r.current.ranges = append(r.current.ranges, ids)
	}
	if err := r.addLayers(m.Layers, group{at: sketch.Move(0, 0), parallax: level.Point{X: 1, Y: 1}}); err != nil {
		return err
	}
	return r.linkRoutes()
}

func (m *tileMap) cell() level.Point { return level.Point{X: m.TileWidth, Y: m.TileHeight} }

func (m *tileMap) check() error {
	kind := cmp.Or(m.XMLName.Local, m.Type, "map")
	hasTileSize := min(m.TileWidth, m.TileHeight) >= 1 && max(m.TileWidth, m.TileHeight) <= level.MaxSize
	hasSize := m.Infinite || min(m.Width, m.Height) >= 1
	switch {
	case kind != "map":
		return &level.Error{Cause: fmt.Sprintf("is a Tiled %.40s, not a map", kind), Hint: "give the map that uses it"}
	case m.Orientation != "orthogonal" && m.Orientation != "":
		return &level.Error{
			Cause: fmt.Sprintf("the map is %.40s, and only an orthogonal map can be a platformer level", m.Orientation),
			Hint:  "change Orientation in the map's properties",
		}
	case !hasTileSize || !hasSize:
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
	edges := map[string]*level.Edge{
		"edges.left":   &r.Edges.Left,
		"edges.right":  &r.Edges.Right,
		"edges.top":    &r.Edges.Top,
		"edges.bottom": &r.Edges.Bottom,
	}
	for _, p := range r.Properties {
		if edge := edges[p.Name]; edge != nil {
			*edge = level.Edge(p.Value)
		}
	}
}

// playerOf returns the player that properties such as "player.gravity" describe, or nil if there are none.
func playerOf(list []sketch.Property) (*level.Player, error) {
	config := struct {
		Player level.Player `json:"player"`
	}{level.DefaultPlayer()}
	keys := tomlfile.Keys(reflect.TypeOf(config.Player), "player")
	found := false
	for _, p := range list {
		if !slices.Contains(keys, p.Name) {
			continue
		}
		setting, err := tomlfile.Setting(p.Name, p.Name+"="+p.Value)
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
	i := slices.IndexFunc(r.Properties, func(p sketch.Property) bool { return p.Name == name })
	if i >= 0 {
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
		return &level.Error{
			Cause: `the map's property "surefoot.encounters" is broken: ` + err.Error(),
			Hint:  "give it the list that level.encounters is in a level's JSON, or remove it",
		}
	}
	return l.Validate()
}
