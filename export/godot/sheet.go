package godot

import (
	"encoding/base64"
	"fmt"
	"sync"

	"github.com/surefoot-pcg/surefoot/export/internal/tileset"
)

// sheetScript holds the picture of the tiles as text, since a level may be built before Godot has imported any image.
const sheetScript = addonFolder + "/internal/sheet.gd"

const sheetTemplate = `@tool
extends RefCounted
## The picture of the tiles. Surefoot writes this file.

## The side of a tile in it, in pixels.
const TILE := %d
const PNG := "%s"
`

var sheetSource = sync.OnceValues(func() ([]byte, error) {
	const size = 64
	picture, err := tileset.PNG(size)
	return fmt.Appendf(nil, sheetTemplate, size, base64.StdEncoding.EncodeToString(picture)), err
})
