package recognise

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"

	"github.com/surefoot-pcg/surefoot/internal/output"
)

var (
	mapHeading = regexp.MustCompile(`^<\?xml [^>]*>\r?\n<map version="1\.8" orientation="orthogonal" renderorder="right-down" ` +
		`width="\d+" height="\d+" tilewidth="\d+" tileheight="\d+" backgroundcolor="#e8f1f8" nextlayerid="\d+" nextobjectid="(\d+)">\r?\n` +
		` <properties>\r?\n  <property name="player\.`)
	objectID = regexp.MustCompile(`<object id="(\d+)"`)
)

// Map reports whether the content is as export tiled writes a map. Tiled saves one in a layout
// of its own, and an object that is added or removed by hand shows in the numbering.
func Map(content []byte) bool {
	heading := mapHeading.FindSubmatch(content)
	if heading == nil {
		return false
	}
	ids := objectID.FindAllSubmatch(content, -1)
	for i, id := range ids {
		if string(id[1]) != strconv.Itoa(i+1) {
			return false
		}
	}
	return string(heading[1]) == strconv.Itoa(len(ids)+1) && output.Same(laidOutAgain(content), content)
}

// laidOutAgain returns a document's elements, and nothing else of it, as Go's encoder indents them. It is nil for a broken one.
func laidOutAgain(content []byte) []byte {
	again := bytes.NewBufferString(xml.Header)
	decoder, encoder := xml.NewDecoder(bytes.NewReader(content)), xml.NewEncoder(again)
	encoder.Indent("", " ")
	// The indentation of a deep document could be far larger than the document.
	for again.Len() <= len(content) {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && encoder.Close() == nil {
			return append(again.Bytes(), '\n')
		}
		switch token.(type) {
		case xml.StartElement, xml.EndElement:
			err = encoder.EncodeToken(token)
		}
		if err != nil {
			break
		}
	}
	return nil
}
