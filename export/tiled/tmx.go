package tiled

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

type tmxMap struct {
	XMLName      xml.Name     `xml:"map"`
	Version      string       `xml:"version,attr"`
	Orientation  string       `xml:"orientation,attr"`
	RenderOrder  string       `xml:"renderorder,attr"`
	Width        int          `xml:"width,attr"`
	Height       int          `xml:"height,attr"`
	TileWidth    int          `xml:"tilewidth,attr"`
	TileHeight   int          `xml:"tileheight,attr"`
	Background   string       `xml:"backgroundcolor,attr"`
	NextLayerID  int          `xml:"nextlayerid,attr"`
	NextObjectID int          `xml:"nextobjectid,attr"`
	Properties   *properties  `xml:"properties"`
	Tileset      *tmxTileset  `xml:"tileset"`
	TileLayers   []*tileLayer `xml:"layer"`
	Layers       []layer      `xml:"objectgroup"`
}

type layer struct {
	ID      int       `xml:"id,attr"`
	Name    string    `xml:"name,attr"`
	Colour  string    `xml:"color,attr"`
	Objects []*object `xml:"object"`
}

type object struct {
	ID   int    `xml:"id,attr"`
	Name string `xml:"name,attr,omitempty"`
	// Tiled 1.9 calls the attribute class, and every other version type.
	Type       string      `xml:"type,attr,omitempty"`
	Class      string      `xml:"class,attr,omitempty"`
	X          string      `xml:"x,attr"`
	Y          string      `xml:"y,attr"`
	Width      string      `xml:"width,attr,omitempty"`
	Height     string      `xml:"height,attr,omitempty"`
	Properties *properties `xml:"properties"`
	Point      *struct{}   `xml:"point"`
	Polygon    *outline    `xml:"polygon"`
	Polyline   *outline    `xml:"polyline"`
	// link names the property, if any, that refers to another object. With no such object it is Tiled's empty reference.
	link   string
	linked *object
}

type outline struct {
	Points string `xml:"points,attr"`
}

type properties struct {
	List []property `xml:"property"`
}

type property struct {
	Name  string `xml:"name,attr"`
	Type  string `xml:"type,attr,omitempty"`
	Value string `xml:"value,attr"`
}

// layers go from back to front. Each is named after the class of its objects.
var layers = [...]struct{ class, colour string }{
	{"zone", "#0b8a8f"},
	{"solid", "#5b4636"},
	{"door", "#e69f00"},
	{"one_way", "#c98a2b"},
	{"ladder", "#8a6d1f"},
	{"hazard", "#d62828"},
	{"target", "#8e3fc0"},
	{"item", "#e0a800"},
	{"path", "#5f6b7a"},
	{"unmodelled", "#808080"},
	{"may_help", "#808080"},
	{"goal", "#1f9d55"},
	{"start", "#1565c0"},
}

func mapOf(f *cert.File) *tmxMap {
	l := &f.Level
	m := &tmxMap{
		Version:      "1.8",
		Orientation:  "orthogonal",
		RenderOrder:  "right-down",
		Background:   "#e8f1f8",
		NextLayerID:  1,
		NextObjectID: 1,
	}
	m.Width, m.TileWidth = grid(l.Width, l.Source.TileWidth)
	m.Height, m.TileHeight = grid(l.Height, l.Source.TileHeight)
	m.Properties = &properties{slices.Concat(playerOf(f.Player), fieldsOf("edges.", l.Edges), rulesOf(l), routeOf(f), doubtOf(f))}
	painted := m.addTiles(l)
	objects := objectsOf(l, painted, sheet{top: float64(m.Height * m.TileHeight)})
	for _, kind := range layers {
		if len(objects[kind.class]) > 0 {
			m.addLayer(kind.class, kind.colour, objects[kind.class])
		}
	}
	for _, group := range m.Layers {
		for _, o := range group.Objects {
			o.addLink()
		}
	}
	return m
}

// addLayer gives the layer and its objects their ids.
func (m *tmxMap) addLayer(class, colour string, objects []*object) {
	for _, o := range objects {
		o.ID = m.NextObjectID
		o.Type, o.Class = class, class
		m.NextObjectID++
	}
	m.Layers = append(m.Layers, layer{ID: m.NextLayerID, Name: class, Colour: colour, Objects: objects})
	m.NextLayerID++
}

// grid returns a count of tiles and their size that make up the length exactly, since a map's edges are its walls.
func grid(length, preferred float64) (count, size int) {
	whole := int(math.Ceil(length))
	size = int(preferred)
	if size >= 1 && whole%size == 0 {
		return whole / size, size
	}
	size = 16
	for whole%size != 0 {
		size--
	}
	return whole / size, size
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
