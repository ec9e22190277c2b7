package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/textfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// The types in this file decode both of Tiled's formats, XML and JSON.

type tileMap struct {
	XMLName     xml.Name   `json:"-"`
	Type        string     `xml:"-" json:"type"`
	Class       string     `xml:"class,attr" json:"class"`
	Orientation string     `xml:"orientation,attr" json:"orientation"`
	Width       int        `xml:"width,attr" json:"width"`
	Height      int        `xml:"height,attr" json:"height"`
	TileWidth   float64    `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight  float64    `xml:"tileheight,attr" json:"tileheight"`
	Infinite    bool       `xml:"infinite,attr" json:"infinite"`
	Properties  properties `xml:"properties>property" json:"properties"`
	Tilesets    []*tileset `xml:"tileset" json:"tilesets"`
	Layers      []layer    `xml:",any" json:"layers"`

	file string
}

type layer struct {
	XMLName xml.Name `json:"-"`
	Type    string   `xml:"-" json:"type"`
	Name    string   `xml:"name,attr" json:"name"`
	Class   string   `xml:"class,attr" json:"class"`
	Visible scalar   `xml:"visible,attr" json:"visible"`
	Width   int      `xml:"width,attr" json:"width"`
	Height  int      `xml:"height,attr" json:"height"`
	// X and Y are in tiles, and move only a layer of tiles.
	X          float64    `xml:"x,attr" json:"x"`
	Y          float64    `xml:"y,attr" json:"y"`
	OffsetX    float64    `xml:"offsetx,attr" json:"offsetx"`
	OffsetY    float64    `xml:"offsety,attr" json:"offsety"`
	ParallaxX  *float64   `xml:"parallaxx,attr" json:"parallaxx"`
	ParallaxY  *float64   `xml:"parallaxy,attr" json:"parallaxy"`
	Properties properties `xml:"properties>property" json:"properties"`
	Objects    []object   `xml:"object" json:"objects"`
	Layers     []layer    `xml:",any" json:"layers"`
	// XML keeps in an element what JSON keeps in the layer itself.
	XMLData     tileData        `xml:"data" json:"-"`
	Data        json.RawMessage `xml:"-" json:"data"`
	Encoding    string          `xml:"-" json:"encoding"`
	Compression string          `xml:"-" json:"compression"`
	Chunks      []chunk         `xml:"-" json:"chunks"`
}

type object struct {
	ID         int        `xml:"id,attr" json:"id"`
	Template   string     `xml:"template,attr" json:"template"`
	X          float64    `xml:"x,attr" json:"x"`
	Y          float64    `xml:"y,attr" json:"y"`
	Type       string     `xml:"type,attr" json:"type"`
	Class      string     `xml:"class,attr" json:"class"`
	Visible    scalar     `xml:"visible,attr" json:"visible"`
	GID        uint32     `xml:"gid,attr" json:"gid"`
	Properties properties `xml:"properties>property" json:"properties"`
	// These are nil where the template's value holds.
	Name     *string  `xml:"name,attr" json:"name"`
	Width    *float64 `xml:"width,attr" json:"width"`
	Height   *float64 `xml:"height,attr" json:"height"`
	Rotation *float64 `xml:"rotation,attr" json:"rotation"`

	Ellipse  mark   `xml:"ellipse" json:"ellipse"`
	Capsule  mark   `xml:"capsule" json:"capsule"`
	Point    mark   `xml:"point" json:"point"`
	Text     mark   `xml:"text" json:"text"`
	Polygon  points `xml:"polygon" json:"polygon"`
	Polyline points `xml:"polyline" json:"polyline"`
}

type template struct {
	Tileset *tileset `xml:"tileset" json:"tileset"`
	Object  *object  `xml:"object" json:"object"`
}

type tileset struct {
	FirstGID   uint32     `xml:"firstgid,attr" json:"firstgid"`
	Source     string     `xml:"source,attr" json:"source"`
	Name       string     `xml:"name,attr" json:"name"`
	TileWidth  float64    `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight float64    `xml:"tileheight,attr" json:"tileheight"`
	Class      string     `xml:"class,attr" json:"class"`
	Properties properties `xml:"properties>property" json:"properties"`
	Alignment  string     `xml:"objectalignment,attr" json:"objectalignment"`
	RenderSize string     `xml:"tilerendersize,attr" json:"tilerendersize"`
	FillMode   string     `xml:"fillmode,attr" json:"fillmode"`
	Offset     struct {
		X float64 `xml:"x,attr" json:"x"`
		Y float64 `xml:"y,attr" json:"y"`
	} `xml:"tileoffset" json:"tileoffset"`
	Tiles tileList `xml:"tile" json:"tiles"`
	// OldProperties is where JSON kept the tiles' properties before Tiled 1.2.
	OldProperties map[uint32]properties `xml:"-" json:"tileproperties"`
}

type tile struct {
	ID         uint32     `xml:"id,attr" json:"id"`
	Type       string     `xml:"type,attr" json:"type"`
	Class      string     `xml:"class,attr" json:"class"`
	Properties properties `xml:"properties>property" json:"properties"`
	Shapes     struct {
		Objects []object `xml:"object" json:"objects"`
	} `xml:"objectgroup" json:"objectgroup"`
	// A tile with an image of its own has the size of the part that it uses, or else of the whole.
	Width       float64 `xml:"width,attr" json:"width"`
	Height      float64 `xml:"height,attr" json:"height"`
	ImageWidth  float64 `xml:"-" json:"imagewidth"`
	ImageHeight float64 `xml:"-" json:"imageheight"`
	Image       struct {
		Width  float64 `xml:"width,attr"`
		Height float64 `xml:"height,attr"`
	} `xml:"image" json:"-"`
}

// A tileList is a list, or before Tiled 1.2 a JSON object with the ids as keys.
type tileList []tile

func (t *tileList) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, (*[]tile)(t))
	}
	var byID map[uint32]tile
	err := json.Unmarshal(text, &byID)
	for id, one := range byID {
		one.ID = id
		*t = append(*t, one)
	}
	return err
}

// A scalar is any value, as text.
type scalar string

func (s *scalar) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, (*string)(s))
	}
	*s = scalar(text)
	return nil
}

func (s scalar) isFalse() bool { return s == "0" || s == "false" }

// A mark is an element that is present, or a JSON value that is not false.
type mark bool

func (m *mark) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

func (m *mark) UnmarshalJSON(text []byte) error {
	*m = string(text) != "false" && string(text) != "null"
	return nil
}

type points []level.Point

func (p *points) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	for pair := range strings.FieldsSeq(element.Points) {
		first, second, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(first, 64)
		y, errY := strconv.ParseFloat(second, 64)
		if errX != nil || errY != nil {
			return fmt.Errorf("%.40q is not a point", pair)
		}
		*p = append(*p, level.Point{X: x, Y: y})
	}
	return nil
}

// decode reads XML or JSON, whatever the file is called.
func decode(text []byte, name string, into any) error {
	if bytes.TrimSpace(text)[0] != '<' {
		return sketch.DecodeJSON(sketch.PlainNumbers(text), name, into)
	}
	if err := textfile.BoundXML(text, name); err != nil {
		return err
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	err := decoder.Decode(into)
	if err == nil {
		return nil
	}
	cause := "is broken: " + err.Error()
	if e, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = "is not valid XML: " + e.Msg
	} else if e, ok := errors.AsType[*strconv.NumError](err); ok {
		cause = fmt.Sprintf("is broken: %.40q is not a number that fits here", e.Num)
	}
	return &level.Error{File: name, Line: sketch.LineAt(text, int(decoder.InputOffset())), Cause: cause, Hint: sketch.SaveAgain}
}
