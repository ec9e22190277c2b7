package godot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// The top bits of a cell's alternative flip its tile, polygons and all. The
// flips of an alternative in the tile set change only its picture.
const (
	flipAcross      = 1 << 12
	flipDown        = 1 << 13
	transposed      = 1 << 14
	alternativeBits = flipAcross - 1
)

type tileSet struct {
	*section
	size    level.Point
	sources map[uint16]*section
	// keys lists, for each atlas, the properties of each "x:y/alternative/".
	keys map[*section]map[string][]string
	// layers holds the collision layers that its polygons may be on.
	layers uint32
}

func (r *reader) tileSet(resource *section) (*tileSet, error) {
	if set := r.tileSets[resource]; set != nil {
		return set, nil
	}
	set := &tileSet{
		section: resource,
		size:    resource.properties["tile_size"].vector(16, 16),
		sources: map[uint16]*section{},
		keys:    map[*section]map[string][]string{},
	}
	if shape := resource.properties["tile_shape"].bits(0); shape != 0 {
		var name string
		switch shape {
		case 1:
			name = "isometric"
		case 2:
			name = "half-offset"
		default:
			name = "hexagonal"
		}
		return nil, resource.fault("the tile set is "+name+", and only square tiles can make a platformer level", "change Tile Shape in the tile set")
	}
	if !(min(set.size.X, set.size.Y) >= 1 && max(set.size.X, set.size.Y) <= level.MaxSize) {
		return nil, resource.fault("the tile set has no usable tile size", sketch.SaveAgain)
	}
	for _, key := range resource.keys {
		if strings.HasPrefix(key, "physics_layer_") && strings.HasSuffix(key, "/collision_layer") {
			set.layers |= resource.properties[key].bits(1)
		}
		number, isSource := strings.CutPrefix(key, "sources/")
		id, err := strconv.ParseUint(number, 10, 16)
		if !isSource || err != nil {
			continue
		}
		source, err := r.resource(resource, resource.properties[key], "tile source")
		if err != nil {
			return nil, err
		}
		set.sources[uint16(id)] = source
		if source != nil && set.keys[source] == nil {
			set.keys[source] = keysByTile(source)
			if err := r.Spend(len(source.keys)); err != nil {
				return nil, err
			}
		}
	}
	r.tileSets[resource] = set
	return set, nil
}

func keysByTile(atlas *section) map[string][]string {
	byTile := map[string][]string{}
	for _, key := range atlas.keys {
		if parts := strings.SplitN(key, "/", 3); len(parts) == 3 {
			tile := key[:len(key)-len(parts[2])]
			byTile[tile] = append(byTile[tile], parts[2])
		}
	}
	return byTile
}

// A polygon is one of a tile's, on one of the tile set's physics layers.
type polygon struct {
	sketch.Outline
	manner
	// layers are the collision layers that it is on, and blocks says that one of them is in the player's mask.
	layers uint32
	blocks bool
	// layerName is the project's name for its collision layer, if it is on just one.
	layerName string
	conveyor  bool
}

// mayCollide reports whether the collision of a layer that has none may be switched on. The scripts
// above it do not count, since most such layers are scenery.
func (n *node) mayCollide() bool { return n.script() != "" || n.moved }

// readTile returns a tile's polygons, from the top left of its cell, and its custom data.
func (r *reader) readTile(layer *tileLayer, id tileID) (polygons []polygon, data []sketch.Property, err error) {
	set := layer.set
	atlas := layer.set.sources[id.source]
	tile := fmt.Sprintf("%d:%d/%d/", id.atlasX, id.atlasY, id.alternative&alternativeBits)
	place := id.flip().Then(sketch.Move(set.size.X/2, set.size.Y/2))
	for _, key := range set.keys[atlas][tile] {
		v := atlas.properties[tile+key]
		if err := r.Spend(1 + len(v)/16); err != nil {
			return nil, nil, err
		}
		if index, ok := strings.CutPrefix(key, "custom_data_"); ok {
			data = append(data, sketch.Property{
				Name:  set.properties["custom_data_layer_"+index+"/name"].text(),
				Value: cmp.Or(v.text(), "none"),
			})
		}
		stem, ok := strings.CutSuffix(key, "/points")
		isPolygon := ok && strings.HasPrefix(key, "physics_layer_") && len(v.points()) >= 3
		if !isPolygon || (!layer.collides && !layer.node.mayCollide()) {
			continue
		}
		physics, _, _ := strings.Cut(key, "/")
		bits := set.properties[physics+"/collision_layer"].bits(1)
		p := polygon{
			Outline:   place.Apply(sketch.Outline{Points: v.points()})[0],
			layers:    bits,
			blocks:    r.contact.blocks(bits) == surely,
			layerName: r.layerNames[bits],
			conveyor:  atlas.properties[tile+physics+"/linear_velocity"].vector(0, 0) != level.Point{},
		}
		if atlas.properties[tile+stem+"/one_way"] == "true" {
			p.side = facingOf(layer.node.place, level.Point{Y: 1})
			p.margin = marginOf(atlas.properties[tile+stem+"/one_way_margin"])
		}
		p.tangled, err = r.isTangled(v.points())
		if err != nil {
			return nil, nil, err
		}
		polygons = append(polygons, p)
	}
	return polygons, data, nil
}

func (r *reader) stamp(layer *tileLayer, id tileID) (*sketch.Stamp, error) {
	stamp := &sketch.Stamp{}
	source := layer.set.sources[id.source]
	if source == nil || source.typeName() != "TileSetAtlasSource" {
		return stamp, r.CountThings(1)
	}
	polygons, data, err := r.readTile(layer, id)
	if err != nil {
		return nil, err
	}
	base := sketch.Tag{Layer: r.layer(layer.path), Tile: fmt.Sprintf("%d:%d,%d", id.source, id.atlasX, id.atlasY), Properties: data}
	blocks := slices.ContainsFunc(polygons, func(p polygon) bool { return p.blocks })
	// A ladder's only polygon is often the ledge at its top.
	if !slices.ContainsFunc(polygons, func(p polygon) bool { return p.side == everySide || clueFor(&base).Sense != sketch.Climbable }) {
		polygons = []polygon{{Outline: sketch.Box(0, 0, layer.set.size.X, layer.set.size.Y)}}
		base.Shaped = false
		blocks = false
	} else {
		base.Shaped = true
	}
	for _, p := range polygons {
		tag := base
		tag.OneWayMargin = p.margin
		sense := sketch.Suggests(p.layerName).Sense
		if sense <= sketch.Climbable && (sense != sketch.Active || !p.blocks) {
			tag.Classes = []string{p.layerName}
		}
		tag.Guess = r.doubtTile(layer, &tag, p, r.guessTile(layer, &tag, p))
		// A script can look up a tile that the physics passes over, if it has a name to go by.
		_, named := clueFor(&tag).Plain()
		unnoticed := r.isElsewhere(layer.node) || (!named && !r.contact.meets(p.layers))
		if blocks && !p.blocks && tag.Guess.Kind == "" && (unnoticed || r.contact.assumed) {
			continue // a second copy of its shape, for enemies perhaps
		}
		if unnoticed {
			tag.Guess.Meaning = outOfTheWay(tag.Guess.Meaning)
		}
		if p.side != everySide {
			tag.Properties = append(slices.Clip(data), sketch.Property{Name: "one_way", Value: "true"})
		}
		part, err := r.NewPart(tag, p.Outline)
		if err != nil {
			return nil, err
		}
		stamp.Parts = append(stamp.Parts, part)
	}
	return stamp, nil
}

// doubtTile returns the guess for a tile, unless the tile may not be there as it is drawn.
func (r *reader) doubtTile(layer *tileLayer, tag *sketch.Tag, p polygon, guess sketch.Choice) sketch.Choice {
	n := layer.node
	c := sketch.Choice{Table: "layer", Key: layer.path}
	absent := !layer.enabled || n.unplaced
	switch {
	case guess.Ignored():
		return guess
	case absent && !n.maySwitch(), r.isAdrift(n) && !tag.Shaped:
	case absent || (!layer.collides && tag.Shaped):
		c.Meaning = sketch.Helper("tiles that are switched off")
	case r.isElsewhere(n):
		c.Meaning = sketch.Helper("tiles in another viewport")
	case r.isAdrift(n):
		c.Meaning = sketch.Helper("tiles that the camera or a layout moves")
	case p.tangled:
		c = sketch.Choice{Meaning: sketch.Helper(tangledPolygon), Table: "tile", Key: tag.Tile}
	default:
		return guess
	}
	return c
}

func (r *reader) guessTile(layer *tileLayer, tag *sketch.Tag, p polygon) sketch.Choice {
	e := clueFor(tag)
	n := layer.node
	m, plain := e.Plain()
	c := sketch.Choice{Table: "layer", Key: layer.path}
	isLadderTile := m.Kind == level.Ladder && e.Table != "layer"
	nameDecides := plain && m.Kind != level.OneWay && (!p.blocks || isLadderTile)
	switch {
	case n.moves() && (tag.Shaped || plain):
		c.Meaning = sketch.Helper("moving tiles")
	case m.Kind == level.Hazard || nameDecides:
		c = e.Means(m)
	case p.side == fromAside:
		c.Meaning = sketch.Helper("one-way wall")
	case p.side == fromAbove && p.blocks:
		c.Kind = level.OneWay
		c.Table = "property"
		c.Key = "one_way"
	case p.blocks:
		c.Kind = level.Solid
	case r.contact.blocks(p.layers) == perhaps:
		c.Meaning = sketch.Helper(otherLayer)
	case tag.Shaped:
		c.Meaning = sketch.Helper("tiles that do not block the player")
	}
	switch {
	case c.Kind == "":
	case p.conveyor:
		c.Flags = meaning.MayHelp
		c.Label = "conveyor"
		c.Table = "tile"
		c.Key = tag.Tile
	case m.Has(meaning.MayHelp):
		c.Flags = meaning.MayHelp
		c.Label = m.Label
		c.Table = e.Table
		c.Key = e.Key
	case n.script() != "" && c.Kind != level.Item:
		c.Flags = meaning.MayHelp
		c.Label = "tiles that a script may change"
		c.Table = "layer"
		c.Key = layer.path
	}
	return c
}
