package sketch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// Limits on one level, over all the files that it is made of.
const (
	// MaxTiles counts the cells of all layers, empty ones too. It also bounds what is decompressed, at 4 bytes a cell.
	MaxTiles = 16_000_000
	// MaxThings counts objects, nodes and the different tiles of each layer.
	MaxThings = 250_000
	// MaxVertices counts the corners of shapes as they are read, before tiles are joined.
	MaxVertices = 4_000_000
	// MaxDepth is how deep groups, nodes and values may nest.
	MaxDepth = 100
	// maxWork bounds what a small file can cost by using a template, a tile or a scene many times.
	maxWork = 20_000_000
)

// Weight measures the work of reading the tag's text.
func (t *Tag) Weight() int {
	const entry = 256 // what an entry costs, in bytes of text
	size := len(t.Tile) + len(t.Layer.Path)*(1+strings.Count(t.Layer.Path, "/"))
	for _, text := range slices.Concat(t.Names, t.Classes) {
		size += entry + len(text)
	}
	for _, p := range t.Properties {
		size += entry + len(p.Name) + len(p.Value)
	}
	return size / 64
}

// Spend returns an error once the work adds up to too much. A unit is about that of copying a property.
func (s *Sketch) Spend(work int) error {
	s.work += work
	if s.work > maxWork {
		return &level.Error{
			Cause: "the level has too many properties, counting each use of a tile, a template or a scene",
			Hint:  "split it into several levels",
		}
	}
	return nil
}

// CountThings returns an error once there are more than [MaxThings].
func (s *Sketch) CountThings(n int) error {
	s.things += n
	if s.things > MaxThings {
		return TooMany(MaxThings, "objects and kinds of tile")
	}
	return nil
}

// CountTiles returns an error once there are more than [MaxTiles]. Call it before making room for them.
func (s *Sketch) CountTiles(columns, rows int) error {
	if columns < 0 || rows < 0 {
		return &level.Error{Cause: fmt.Sprintf("a layer is %d by %d tiles", columns, rows), Hint: SaveAgain}
	}
	if columns > MaxTiles || rows > MaxTiles || int64(s.tiles)+int64(columns)*int64(rows) > MaxTiles {
		return TooMany(MaxTiles, "tiles")
	}
	s.tiles += columns * rows
	return nil
}

// TooMany returns the error for a limit.
func TooMany(limit int, what string) error {
	return &level.Error{Cause: fmt.Sprintf("the level has more than %d %s", limit, what), Hint: "split it into several levels"}
}

// TooDeep returns the error for passing [MaxDepth].
func TooDeep(what string) error {
	return &level.Error{Cause: fmt.Sprintf("%s are nested more than %d deep", what, MaxDepth), Hint: "flatten them"}
}

// countUses notes how many things carry each tag.
func (s *Sketch) countUses() error {
	for _, t := range s.tags {
		t.count = 0
	}
	for _, o := range s.Objects {
		o.Tag.count++
	}
	outlines := 0
	for _, g := range s.Grids {
		for _, c := range g.Cells {
			for _, p := range c.Stamp.Parts {
				p.Tag.count++
				outlines += len(p.Outlines)
			}
			if outlines > MaxTiles {
				return TooMany(MaxTiles, "shapes in its tiles")
			}
		}
	}
	return nil
}

// atMost returns the first n of a list, or all of a shorter one.
func atMost[T any](n int, list []T) []T {
	if len(list) > n {
		return list[:n]
	}
	return list
}
