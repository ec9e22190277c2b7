package textfile

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot-pcg/surefoot/level"
)

// Three bytes of a list can decode to a struct of several hundred, so a file's size does not bound its memory.
const (
	maxObjects = 500_000
	// A point or a placed tile counts as an eighth of an object.
	object = 8
)

// weights holds the lists whose entries are small. Those of weight 0 are plain numbers, which the file's size does bound.
var weights = map[string]int{
	"points": 1, "path": 1, "polygon": 1, "polyline": 1, "gridTiles": 1, "autoLayerTiles": 1, "stack": 1, "table": 1, "to": 1, "moves": 1,
	"data": 0, "intGridCsv": 0, "px": 0, "src": 0, "d": 0,
}

func tooManyObjects(name string) error {
	return &level.Error{File: name, Cause: fmt.Sprintf("has more than %d objects, or %d points and tiles", maxObjects, maxObjects*object), Hint: "split it into several levels"}
}

// BoundJSON refuses JSON that would take too much memory to decode. Broken JSON is left for the decoder to report.
func BoundJSON(text []byte, name string) error {
	if bytes.Count(text, []byte(","))+bytes.Count(text, []byte("[")) <= maxObjects {
		return nil
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	// lists holds the weight of an entry in each list or object that is open.
	lists, key := []int{0}, ""
	for total := 0; total <= maxObjects*object; {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil //nolint:nilerr // the end of the text, or a fault that the decoder will explain
		}
		kind, weight := token.Kind(), lists[len(lists)-1]
		switch kind {
		case ']', '}':
			lists, weight = lists[:len(lists)-1], 0
		case '{':
			lists = append(lists, 0)
		case '[':
			inner, small := weights[key]
			if !small {
				inner = object
			}
			lists = append(lists, inner)
		}
		if total, key = total+weight, ""; kind == '"' && weight == 0 {
			key = token.String()
		}
	}
	return tooManyObjects(name)
}

// BoundXML is [BoundJSON] for a Tiled file.
func BoundXML(text []byte, name string) error {
	if bytes.Count(text, []byte("<"))*object+bytes.Count(text, []byte(",")) <= maxObjects*object {
		return nil
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for total, inCells := 0, false; total <= maxObjects*object; {
		token, err := decoder.RawToken()
		if err != nil {
			return nil //nolint:nilerr // as above
		}
		switch e := token.(type) {
		case xml.StartElement:
			if total++; !inCells {
				total += object - 1
			}
			for _, attribute := range e.Attr {
				if attribute.Name.Local == "points" {
					total += strings.Count(attribute.Value, ",")
				}
			}
			inCells = inCells && e.Name.Local == "tile" || e.Name.Local == "data" || e.Name.Local == "chunk"
		case xml.EndElement:
			inCells = inCells && e.Name.Local == "tile"
		}
	}
	return tooManyObjects(name)
}
