package godot

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A tileLayer is a TileMapLayer, or one layer of the older TileMap.
type tileLayer struct {
	node  *node
	path  string
	set   *tileSet
	cells []cell
	// A layer that is not enabled has no tiles and no scenes. One that does not collide lacks only its tiles' polygons.
	enabled, collides bool
}

// A sceneTile is the cell that a scene stands in.
type sceneTile struct {
	place   sketch.Transform
	enabled bool
}

// A cell is stored as six 16-bit numbers.
type cell struct {
	x, y int16
	tileID
}

type tileID struct{ source, atlasX, atlasY, alternative uint16 }

const cellBytes = 12

// flip returns the mirroring of a tile about the centre of its cell.
func (id tileID) flip() sketch.Transform {
	return sketch.Flip(id.alternative&transposed != 0, id.alternative&flipAcross != 0, id.alternative&flipDown != 0)
}

// readTileMap decodes a node's layers, and adds the scenes that its tiles stand for as children.
func (r *reader) readTileMap(n *node) error {
	s, reference := n.lookUp("tile_set")
	resource, err := r.resource(s, reference, "tile set")
	if resource == nil {
		return err
	}
	set, err := r.tileSet(resource)
	if err != nil {
		return err
	}
	for _, key := range n.keys() {
		layer := &tileLayer{
			node:     n,
			path:     n.path,
			set:      set,
			enabled:  n.get("enabled") != "false",
			collides: n.get("collision_enabled") != "false",
		}
		if prefix, old := strings.CutSuffix(key, "/tile_data"); old {
			layer.path = n.path + "/" + prefix
			layer.enabled = n.get(prefix+"/enabled") != "false"
			if name := n.get(prefix + "/name").text(); name != "" {
				layer.path = n.path + "/" + name
			}
		} else if key != "tile_map_data" {
			continue
		}
		layer.cells, err = r.decodeCells(n, key)
		if err != nil {
			return err
		}
		if err := r.placeScenes(layer); err != nil {
			return err
		}
		r.tileLayers[n] = append(r.tileLayers[n], layer)
	}
	return nil
}

func (r *reader) decodeCells(n *node, key string) ([]cell, error) {
	s, v := n.lookUp(key)
	if err := r.Spend(len(v) / 64); err != nil {
		return nil, err
	}
	data, err := bytesOf(v)
	if key == "tile_map_data" && len(data) >= 2 {
		if version := binary.LittleEndian.Uint16(data); version != 0 {
			return nil, s.fault(fmt.Sprintf("the tiles of %s have the format %d, and Surefoot reads 0", n.path, version), "upgrade Surefoot")
		}
		data = data[2:]
	} else if n.get("format").bits(2) != 2 {
		return nil, s.fault(fmt.Sprintf("the tiles of %s are in the format of Godot 3", n.path), "save the scene in Godot 4")
	}
	if err != nil || len(data)%cellBytes != 0 {
		return nil, s.fault(fmt.Sprintf("the tiles of %s are cut short or garbled", n.path), sketch.SaveAgain)
	}
	if err := r.CountTiles(len(data)/cellBytes, 1); err != nil {
		return nil, err
	}
	cells := make([]cell, len(data)/cellBytes)
	for i := range cells {
		field := func(j int) uint16 { return binary.LittleEndian.Uint16(data[i*cellBytes+2*j:]) }
		cells[i] = cell{int16(field(0)), int16(field(1)), tileID{field(2), field(3), field(4), field(5)}}
	}
	return cells, nil
}

// bytesOf reads a packed array of bytes, in base64 or as numbers, or of 32-bit numbers.
func bytesOf(v value) ([]byte, error) {
	if strings.Contains(string(v), `"`) {
		return base64.StdEncoding.DecodeString(v.text())
	}
	var data []byte
	wide := strings.HasPrefix(string(v), "PackedInt32Array")
	for item := range v.items() {
		n, err := strconv.ParseInt(string(item), 10, 32)
		switch {
		case err != nil:
			return nil, err
		case wide:
			data = binary.LittleEndian.AppendUint32(data, uint32(n))
		default:
			data = append(data, byte(n))
		}
	}
	return data, nil
}

func (r *reader) placeScenes(layer *tileLayer) error {
	for _, c := range layer.cells {
		source := layer.set.sources[c.source]
		if source == nil || source.typeName() != "TileSetScenesCollectionSource" {
			continue
		}
		scene := source.properties[fmt.Sprintf("scenes/%d/scene", c.alternative&alternativeBits)]
		if scene == "" {
			continue
		}
		n, err := r.instance(source, scene, []string{r.name})
		if err != nil {
			return err
		}
		// A node in between puts the scene at the centre of its cell. Godot does not flip a Control.
		size := layer.set.size
		place := sketch.Move((float64(c.x)+0.5)*size.X, (float64(c.y)+0.5)*size.Y)
		if !n.isControl() {
			place = c.flip().Then(place)
		}
		holder := &node{
			name: fmt.Sprintf("(%d, %d)", c.x, c.y), typeName: "CanvasGroup", tile: &sceneTile{place, layer.enabled},
			sections: []*section{{file: source.file, properties: map[string]value{"top_level": n.get("top_level")}}},
		}
		n.sections = append(n.sections, &section{file: source.file, properties: map[string]value{"top_level": "false"}})
		holder.adopt(n)
		layer.node.adopt(holder)
	}
	return nil
}

func (r *reader) addTileLayer(layer *tileLayer) error {
	n := layer.node
	size := layer.set.size
	if r.isElsewhere(n) && !n.frame.mayShare(r.home) {
		return nil
	}
	grid := &sketch.Grid{Origin: "node " + layer.path, Size: size, Place: n.place}
	r.Grids = append(r.Grids, grid)
	stamps := map[tileID]*sketch.Stamp{}
	var bare []*sketch.Tag
	var shaped bool
	for _, c := range layer.cells {
		if stamps[c.tileID] == nil {
			stamp, err := r.stamp(layer, c.tileID)
			if err != nil {
				return err
			}
			stamps[c.tileID] = stamp
			for _, part := range stamp.Parts {
				shaped = shaped || isGround(part)
				if part.Tag.Guess.Ignored() {
					bare = append(bare, part.Tag)
				}
			}
		}
		grid.Cells = append(grid.Cells, sketch.Placed{X: int32(c.x), Y: int32(c.y), Stamp: stamps[c.tileID]})
	}
	for _, tag := range bare {
		tag.Guess.Bare = shaped
	}
	return nil
}

// tileSize returns the size of the tiles by which places are named: those of the layer with the most ground.
// Tile coordinates mean something only on an upright grid that starts at the scene's origin. For any other, the size is zero.
func tileSize(grids []*sketch.Grid) level.Point {
	var main *sketch.Grid
	mostGround := -1
	for _, grid := range grids {
		if ground := countGround(grid); ground > mostGround {
			main = grid
			mostGround = ground
		}
	}
	if main == nil || !isAligned(main.Place) {
		return level.Point{}
	}
	return main.Place.Point(main.Size)
}

// isAligned reports whether a transform at most stretches, about the origin.
func isAligned(t sketch.Transform) bool {
	return t.X.X > 0 && t.Y.Y > 0 && t == sketch.Scale(t.X.X, t.Y.Y)
}

func countGround(grid *sketch.Grid) int {
	count := 0
	for _, c := range grid.Cells {
		if slices.ContainsFunc(c.Stamp.Parts, isGround) {
			count++
		}
	}
	return count
}

func isGround(part sketch.Part) bool {
	return part.Tag.Guess.Kind == level.Solid || part.Tag.Guess.Kind == level.OneWay
}
