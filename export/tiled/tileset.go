package tiled

import (
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/export/internal/tileset"
	"github.com/surefoot-pcg/surefoot/level"
)

const firstGID = 1

// A tmxTileset is part of its map, so that no edit to another file can change what the map proves.
type tmxTileset struct {
	FirstGID   int    `xml:"firstgid,attr"`
	Name       string `xml:"name,attr"`
	TileWidth  int    `xml:"tilewidth,attr"`
	TileHeight int    `xml:"tileheight,attr"`
	TileCount  int    `xml:"tilecount,attr"`
	Columns    int    `xml:"columns,attr"`
	Image      struct {
		Source string `xml:"source,attr"`
		Width  int    `xml:"width,attr"`
		Height int    `xml:"height,attr"`
	} `xml:"image"`
	Tiles    []tmxTile `xml:"tile"`
	WangSets []wangSet `xml:"wangsets>wangset"`
}

type tmxTile struct {
	ID         int         `xml:"id,attr"`
	Type       string      `xml:"type,attr"`
	Class      string      `xml:"class,attr"`
	Properties *properties `xml:"properties"`
	Shapes     []*object   `xml:"objectgroup>object"`
}

// A wangSet lets Tiled's terrain brush choose among a look's full tiles, by which of their sides go on.
type wangSet struct {
	Name   string `xml:"name,attr"`
	Type   string `xml:"type,attr"`
	Tile   int    `xml:"tile,attr"`
	Colour struct {
		Name        string `xml:"name,attr"`
		Colour      string `xml:"color,attr"`
		Tile        int    `xml:"tile,attr"`
		Probability int    `xml:"probability,attr"`
	} `xml:"wangcolor"`
	Tiles []wangTile `xml:"wangtile"`
}

type wangTile struct {
	ID     int    `xml:"tileid,attr"`
	WangID string `xml:"wangid,attr"`
}

func newTileset(size int, p plank) *tmxTileset {
	set := &tmxTileset{
		FirstGID: firstGID, Name: "surefoot", TileWidth: size, TileHeight: size,
		TileCount: tileset.Columns * tileset.Rows, Columns: tileset.Columns,
	}
	set.Image.Source = fmt.Sprintf("surefoot-tiles-%d.png", size)
	set.Image.Width, set.Image.Height = tileset.Columns*size, tileset.Rows*size
	side := float64(size)
	for slot := range tileset.Slots {
		tile := level.Shape{Kind: level.OneWay, Look: p.look, Points: level.Rect{Y0: side - p.thickness, X1: side, Y1: side}.Points()}
		if slot < tileset.Planks {
			tile = level.Shape{Kind: level.Solid, Look: tileset.Looks[slot/tileset.PerLook], Points: tileset.TileIn(slot).Corners(side)}
		}
		shape := sheet{top: side}.shape(tile.Points, tile.Bounds(), false)
		shape.ID = 1
		class := string(tile.Kind)
		set.Tiles = append(set.Tiles, tmxTile{slot, class, class, &properties{[]property{{Name: "look", Value: tile.Look}}}, []*object{shape}})
	}
	for i, look := range tileset.Looks {
		set.WangSets = append(set.WangSets, newWangSet(look, i*tileset.PerLook))
	}
	return set
}

func newWangSet(look string, first int) wangSet {
	set := wangSet{Name: look, Type: "edge", Tile: first + tileset.Top}
	set.Colour.Name, set.Colour.Colour, set.Colour.Tile, set.Colour.Probability = look, "#5b4636", set.Tile, 1
	sides := []int{tileset.Top, tileset.Right, tileset.Bottom, tileset.Left}
	// A tile that is open all round has no colour, and so is in no set.
	for open := range 1<<len(sides) - 1 {
		colours := slices.Repeat([]any{1}, len(sides))
		for i, side := range sides {
			if open&side != 0 {
				colours[i] = 0
			}
		}
		set.Tiles = append(set.Tiles, wangTile{first + open, fmt.Sprintf("%d,0,%d,0,%d,0,%d,0", colours...)})
	}
	return set
}
