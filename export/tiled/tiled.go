// Package tiled writes levels as maps for the Tiled editor, so that a designer
// can change them by hand and certify them again.
package tiled

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io/fs"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/tileset"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

// Export returns a TMX map for each file, by its path below the output folder.
// A map holds the level, the player and perhaps a route to try, but no verdict.
//
// Existing is that folder as it is now, and may be nil. A different map of the
// same name there may be a designer's work, so it is a [*level.Error].
//
// Maps of tiles share a picture for each size of tile, which is among the files unless
// the folder has it. One that is there may have been repainted, and is left alone.
func Export(files []*cert.File, existing fs.FS) (map[string][]byte, error) {
	maps := make(map[string][]byte, len(files))
	var names output.Names
	for _, f := range files {
		if err := f.Validate(); err != nil {
			return nil, err
		}
		if len(f.Chunks) > 0 {
			return nil, &level.Error{
				Cause: fmt.Sprintf("%q is a pack for endless play, and a map holds one level", f.Level.Name),
				Hint:  "leave it out, or export it to godot or unity",
			}
		}
		m := mapOf(f)
		if err := addPicture(maps, m.Tileset, existing); err != nil {
			return nil, err
		}
		text, err := xml.MarshalIndent(m, "", " ")
		if err != nil {
			return nil, err
		}
		path := names.Take(f.Level.Name) + ".tmx"
		maps[path] = slices.Concat([]byte(xml.Header), text, []byte("\n"))
		if existing == nil {
			continue
		}
		if old, err := fs.ReadFile(existing, path); err == nil && !bytes.Equal(old, maps[path]) {
			return nil, &level.Error{
				File:  path,
				Cause: "is already there and differs, so exporting could lose edits",
				Hint:  "delete or rename it, or export to another folder",
			}
		}
	}
	return maps, nil
}

func addPicture(tree map[string][]byte, set *tmxTileset, existing fs.FS) (err error) {
	if set == nil || tree[set.Image.Source] != nil {
		return nil
	}
	if existing != nil {
		if _, err := fs.Stat(existing, set.Image.Source); err == nil {
			return nil
		}
	}
	tree[set.Image.Source], err = tileset.PNG(set.TileWidth)
	return err
}
