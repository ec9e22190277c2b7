package tiled

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

type tmxMap struct {
	XMLName      xml.Name    `xml:"map"`
	Version      string      `xml:"version,attr"`
	Orientation  string      `xml:"orientation,attr"`
	RenderOrder  string      `xml:"renderorder,attr"`
	Width        int         `xml:"width,attr"`
	Height       int         `xml:"height,attr"`
	TileWidth    int         `xml:"tilewidth,attr"`
	TileHeight   int         `xml:"tileheight,attr"`
	Background   string      `xml:"backgroundcolor,attr"`
	NextLayerID  int         `xml:"nextlayerid,attr"`
	NextObjectID int         `xml:"nextobjectid,attr"`
	Properties   *properties `xml:"properties"`
	Layers       []layer     `xml:"objectgroup"`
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
	Type       string      `xml:"type,attr"`
	Class      string      `xml:"class,attr"`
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

// layerColours lists the layers from back to front. Each is named after the class of its objects.
var layerColours = [...][2]string{
	{"zone", "#0b8a8f"}, {"solid", "#5b4636"}, {"door", "#e69f00"}, {"one_way", "#c98a2b"}, {"ladder", "#8a6d1f"}, {"hazard", "#d62828"}, {"target", "#8e3fc0"},
	{"item", "#e0a800"}, {"path", "#5f6b7a"}, {"unmodelled", "#808080"}, {"may_help", "#808080"}, {"goal", "#1f9d55"}, {"start", "#1565c0"},
}

func mapOf(f *cert.File) *tmxMap {
	l := &f.Level
	m := &tmxMap{Version: "1.8", Orientation: "orthogonal", RenderOrder: "right-down", Background: "#e8f1f8", NextLayerID: 1, NextObjectID: 1}
	m.Width, m.TileWidth = grid(l.Width, l.Source.TileWidth)
	m.Height, m.TileHeight = grid(l.Height, l.Source.TileHeight)
	m.Properties = &properties{slices.Concat(fieldsOf("player.", f.Player), fieldsOf("edges.", l.Edges), rulesOf(l), routeOf(f), doubtOf(f))}
	objects := objectsOf(l, sheet{top: float64(m.Height * m.TileHeight)})
	for _, c := range layerColours {
		group := layer{ID: m.NextLayerID, Name: c[0], Colour: c[1]}
		for _, o := range objects[c[0]] {
			o.ID, o.Type, o.Class = m.NextObjectID, c[0], c[0]
			group.Objects, m.NextObjectID = append(group.Objects, o), m.NextObjectID+1
		}
		if len(group.Objects) > 0 {
			m.Layers, m.NextLayerID = append(m.Layers, group), m.NextLayerID+1
		}
	}
	for _, group := range m.Layers {
		for _, o := range group.Objects {
			o.addLink()
		}
	}
	return m
}

// grid returns a count of tiles and their size that make up the length exactly, since a map's edges are its walls.
func grid(length, preferred float64) (count, size int) {
	whole := int(math.Ceil(length))
	if size = int(preferred); size >= 1 && whole%size == 0 {
		return whole / size, size
	}
	for size = 16; whole%size != 0; {
		size--
	}
	return whole / size, size
}

// objectsOf returns a level's objects by their class.
func objectsOf(l *level.Level, s sheet) map[string][]*object {
	byID, takeable := map[string]*object{}, map[string]*object{}
	objects := map[string][]*object{"start": {s.point(l.Start)}}
	for _, goal := range l.Goals {
		objects["goal"] = append(objects["goal"], s.shape(goal.Points(), goal, false))
	}
	for i := range l.Shapes {
		shape := &l.Shapes[i]
		o := s.shape(shape.Points, shape.Bounds(), shape.Kind == level.Solid || shape.Kind == level.OneWay)
		o.Name, o.Properties = shape.ID, propertiesOf(shape)
		objects[string(shape.Kind)], byID[shape.ID] = append(objects[string(shape.Kind)], o), o
		if shape.Kind == level.Item || shape.Kind == level.Target {
			takeable[shape.ID] = o
		}
		if shape.Motion != nil {
			o.link, o.linked = "path", s.path(shape)
			objects["path"] = append(objects["path"], o.linked)
		}
	}
	for i := range l.Shapes {
		if door := &l.Shapes[i]; door.Kind == level.Door {
			byID[door.ID].link, byID[door.ID].linked = "key", takeable[door.Key]
		}
	}
	// Without these, a level that needs its moving platform would come back refuted.
	for _, u := range l.Unmodelled {
		class := "unmodelled"
		if u.MayHelp {
			class = "may_help"
		}
		for _, o := range s.unmodelled(&u) {
			o.Name = u.What
			objects[class] = append(objects[class], o)
		}
	}
	return objects
}

// unmodelled returns a rectangle for each place that a proof keeps clear of, or a point for a thing that is not in the way.
func (s sheet) unmodelled(u *level.Unmodelled) []*object {
	if len(u.Fills) == 0 {
		return []*object{s.point(level.Point{X: u.X, Y: u.Y})}
	}
	var objects []*object
	for _, fill := range u.Fills {
		objects = append(objects, s.shape(fill.Points(), fill, false))
	}
	return objects
}

// doubtOf marks a level whose verdict hangs on a guess. The map states that guess outright, so it would otherwise come back decided.
func doubtOf(f *cert.File) []property {
	l := &f.Level
	isDecided := f.Certificate != nil && f.Certificate.Verdict != cert.Unknown
	if isDecided || len(l.Alternatives)+len(l.Barring(level.BarsRefutation, level.BarsVerdict)) == 0 {
		return nil
	}
	return []property{{Name: "surefoot.doubt", Value: "it holds one of several readings of " + l.Source.File}}
}

// propertiesOf gives a shape every switch that its kind can have, so that a designer finds a box to tick.
func propertiesOf(s *level.Shape) *properties {
	var list []property
	add := func(name string, applies, value bool) {
		if applies {
			list = append(list, property{name, "bool", strconv.FormatBool(value)})
		}
	}
	add("ceiling", s.Kind == level.Solid, s.Ceiling)
	add("harmful", s.Kind == level.Target, s.Harmful)
	add("required", s.Kind == level.Target || s.Kind == level.Item, s.Required)
	if s.Look != "" {
		list = append(list, property{Name: "look", Value: s.Look})
	}
	if list = append(list, mechanicsOf(s)...); list == nil {
		return nil
	}
	return &properties{list}
}

// fieldsOf returns a property for each field of a flat struct, under its JSON name.
func fieldsOf(prefix string, value any) (list []property) {
	for field, v := range reflect.ValueOf(value).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		p := property{Name: prefix + name, Value: fmt.Sprint(v)}
		switch {
		case v.CanFloat():
			p.Type, p.Value = "float", number(v.Float())
		case v.CanInt():
			p.Type = "int"
		case v.Kind() == reflect.Bool:
			p.Type = "bool"
		case v.Kind() == reflect.Slice && v.Len() == 0:
			continue
		case v.Kind() == reflect.Slice:
			text, _ := json.Marshal(v.Interface()) // a list of texts in JSON is one in TOML too
			p.Value = string(text)
		}
		list = append(list, p)
	}
	return list
}

// A sheet places things in Tiled's coordinates, which count y down from the top.
type sheet struct{ top float64 }

func (s sheet) point(p level.Point) *object {
	return &object{X: number(p.X), Y: number(s.top - p.Y), Point: &struct{}{}}
}

// shape returns a rectangle, a polygon or a line.
//
// Tiled saves six significant digits. So a polygon's points are counted from a
// whole x nearby, which keeps them small, and from the top of the map, so that
// floors that meet at one height still do once it is rounded.
func (s sheet) shape(points []level.Point, b level.Rect, isFloor bool) *object {
	mayRound := isFloor && (b.Y0 != math.Trunc(b.Y0) || b.Y1 != math.Trunc(b.Y1))
	if slices.Equal(points, b.Points()) && b.X0 < b.X1 && b.Y0 < b.Y1 && !mayRound {
		return &object{X: number(b.X0), Y: number(s.top - b.Y1), Width: number(b.X1 - b.X0), Height: number(b.Y1 - b.Y0)}
	}
	left := math.Floor(b.X0)
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = number(p.X-left) + "," + number(s.top-p.Y)
	}
	o, line := &object{X: number(left), Y: "0"}, &outline{strings.Join(pairs, " ")}
	if len(points) == 2 {
		o.Polyline = line
	} else {
		o.Polygon = line
	}
	return o
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
