package tiled

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/export/internal/tileset"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
)

type tileLayer struct {
	ID         int         `xml:"id,attr"`
	Name       string      `xml:"name,attr"`
	Width      int         `xml:"width,attr"`
	Height     int         `xml:"height,attr"`
	Properties *properties `xml:"properties"`
	Data       struct {
		Encoding string `xml:"encoding,attr"`
		// The encoder would escape the ends of the lines.
		Rows string `xml:",innerxml"`
	} `xml:"data"`
	// gids go from the top left, and 0 is an empty cell.
	gids []int
}

func (t *tileLayer) gidAt(column, row int) *int { return &t.gids[(t.Height-1-row)*t.Width+column] }

func (t *tileLayer) encode() {
	var rows []string
	for row := range slices.Chunk(t.gids, t.Width) {
		numbers := make([]string, len(row))
		for i, gid := range row {
			numbers[i] = strconv.Itoa(gid)
		}
		rows = append(rows, strings.Join(numbers, ","))
	}
	t.Data.Encoding, t.Data.Rows = "csv", "\n"+strings.Join(rows, ",\n")+"\n"
}

// gridOf returns nil unless the level is a whole number of tiles, since a map's edges are its walls.
func gridOf(l *level.Level) (*tiles.Grid, []bool) {
	g, holds := tileset.GridOf(l)
	if g == nil || float64(g.Columns)*g.Size != l.Width || float64(g.Rows)*g.Size != l.Height {
		return nil, make([]bool, len(l.Shapes))
	}
	return g, holds
}

// addTiles gives the map a tileset and layers of tiles, if the level has a grid. It returns which shapes those hold.
func (m *tmxMap) addTiles(l *level.Level) (holds []bool) {
	g, holds := gridOf(l)
	if g == nil {
		return holds
	}
	m.Width, m.Height, m.TileWidth, m.TileHeight = g.Columns, g.Rows, l.TileSize, l.TileSize
	m.addTerrain(g)
	m.Tileset = newTileset(l.TileSize, m.addPlanks(l, holds))
	for _, layer := range m.TileLayers {
		layer.encode()
	}
	return holds
}

func (m *tmxMap) addTileLayer(name string) *tileLayer {
	layer := &tileLayer{ID: m.NextLayerID, Name: name, Width: m.Width, Height: m.Height, gids: make([]int, m.Width*m.Height)}
	m.TileLayers = append(m.TileLayers, layer)
	m.NextLayerID++
	return layer
}

// addTerrain puts the solids on one layer. A material that its tiles do not describe has another, whose properties do.
func (m *tmxMap) addTerrain(g *tiles.Grid) {
	common := m.addTileLayer("terrain")
	layers := make([]*tileLayer, len(g.Materials))
	for i, material := range g.Materials {
		layers[i] = common
		if material.Ceiling || !slices.Contains(tileset.Looks[:], material.Look) {
			layers[i] = m.addTileLayer(fmt.Sprint("terrain ", len(m.TileLayers)+1))
			layers[i].Properties = &properties{[]property{boolProperty("ceiling", material.Ceiling), {Name: "look", Value: material.Look}}}
		}
	}
	for column := range g.Columns {
		for row := range g.Rows {
			if cell := g.At(column, row); cell.Tile != tiles.Empty {
				*layers[cell.Material].gidAt(column, row) = firstGID + tileset.SlotAt(g, column, row)
			}
		}
	}
}

// A plank is what the one-way platforms on the layer have in common.
type plank struct {
	thickness float64
	look      string
}

// addPlanks lays the one-way platforms that lie along the tops of cells and are like the first that does, and marks them as held.
func (m *tmxMap) addPlanks(l *level.Level, holds []bool) plank {
	size, layer := float64(l.TileSize), m.addTileLayer("one_way tiles")
	var usual *plank
	for i := range l.Shapes {
		s := &l.Shapes[i]
		b := s.Bounds()
		own := plank{b.Y1 - b.Y0, s.Look}
		isBoard := s.Kind == level.OneWay && s.Motion == nil && s.OneWayMargin == 0 && slices.Equal(s.Points, b.Points())
		isOnCells := math.Mod(b.X0, size) == 0 && math.Mod(b.X1, size) == 0 && math.Mod(b.Y1, size) == 0
		isInside := 0 <= b.X0 && b.X0 < b.X1 && b.X1 <= l.Width && 0 <= b.Y0 && b.Y0 < b.Y1 && b.Y1 <= l.Height
		if !isBoard || !isOnCells || !isInside || own.thickness > size || usual != nil && own != *usual {
			continue
		}
		usual, holds[i] = &own, true
		first, last, row := int(b.X0/size), int(b.X1/size)-1, int(b.Y1/size)-1
		for column := first; column <= last; column++ {
			*layer.gidAt(column, row) = firstGID + tileset.Planks
		}
		*layer.gidAt(first, row) += tileset.LeftEnd
		*layer.gidAt(last, row) += tileset.RightEnd
	}
	if usual == nil {
		return plank{thickness: size / 4}
	}
	return *usual
}
