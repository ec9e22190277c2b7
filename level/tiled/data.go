package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

type tileData struct {
	Encoding    string  `xml:"encoding,attr"`
	Compression string  `xml:"compression,attr"`
	Chunks      []chunk `xml:"chunk"`
	chunk
}

// A chunk is a rectangle of tiles. A finite layer is a single one.
type chunk struct {
	X      int32           `xml:"x,attr" json:"x"`
	Y      int32           `xml:"y,attr" json:"y"`
	Width  int             `xml:"width,attr" json:"width"`
	Height int             `xml:"height,attr" json:"height"`
	JSON   json.RawMessage `xml:"-" json:"data"`
	Text   string          `xml:",chardata" json:"-"`
	Tiles  []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

func (d *tileData) isEmpty() bool {
	return d.Chunks == nil && d.Tiles == nil && strings.TrimSpace(d.Text) == ""
}

// tiles returns the layer's data in the same form for both formats.
func (l *layer) tiles(infinite bool) tileData {
	data := l.XMLData
	if l.XMLName.Local == "" {
		data = tileData{Encoding: l.Encoding, Compression: l.Compression, Chunks: l.Chunks, chunk: chunk{JSON: l.Data}}
	}
	hasOwnTiles := len(data.JSON) > len("[]") || len(data.Tiles) > 0 || strings.TrimSpace(data.Text) != ""
	if len(data.Chunks) == 0 && (!infinite || hasOwnTiles) {
		data.Width, data.Height = l.Width, l.Height
		data.Chunks = []chunk{data.chunk}
	}
	return data
}

// gids returns the global ids of a chunk's tiles, row by row.
func (d *tileData) gids(c *chunk) ([]uint32, error) {
	text := c.Text
	encoding := d.Encoding
	want := c.Width * c.Height
	if bytes.HasPrefix(c.JSON, []byte("[")) {
		text = string(c.JSON[1 : len(c.JSON)-1])
		encoding = "csv"
	} else if c.JSON != nil && json.Unmarshal(c.JSON, &text) != nil {
		return nil, errors.New("its data is neither a list nor text")
	}
	var gids []uint32
	switch encoding {
	case "":
		for _, t := range c.Tiles {
			gids = append(gids, t.GID)
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c <= ' ' }) {
			gid, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%.40q is not a tile", field)
			}
			gids = append(gids, uint32(gid))
		}
	case "base64":
		raw, err := unpack(text, d.Compression, 4*want)
		if err != nil {
			return nil, fmt.Errorf("its data cannot be unpacked: %w", err)
		}
		for ; len(raw) >= 4; raw = raw[4:] {
			gids = append(gids, binary.LittleEndian.Uint32(raw))
		}
	default:
		return nil, fmt.Errorf("its encoding %.40q is not csv or base64", encoding)
	}
	if len(gids) != want {
		return nil, fmt.Errorf("it has %d tiles where %d by %d were promised", len(gids), c.Width, c.Height)
	}
	return gids, nil
}

var blanks = strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "")

// unpack decodes base64 and decompresses it, and refuses to make more than size bytes.
func unpack(text, compression string, size int) ([]byte, error) {
	packed, err := base64.StdEncoding.DecodeString(blanks.Replace(text))
	if err != nil {
		return nil, err
	}
	var r io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "gzip":
		r, err = gzip.NewReader(r)
	case "zlib":
		r, err = zlib.NewReader(r)
	case "zstd":
		var decoder *zstd.Decoder
		decoder, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(4*sketch.MaxTiles))
		if err == nil {
			defer decoder.Close()
		}
		r = decoder
	default:
		err = fmt.Errorf("the compression %.40q is not gzip, zlib or zstd", compression)
	}
	if err != nil {
		return nil, err
	}
	raw, err := io.ReadAll(io.LimitReader(r, int64(size)+1))
	if len(raw) > size {
		return nil, fmt.Errorf("it is larger than the %d bytes that its tiles need", size)
	}
	return raw, err
}
