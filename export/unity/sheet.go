package unity

import (
	"encoding/base64"
	"fmt"
	"sync"

	"github.com/surefoot-pcg/surefoot/export/internal/tileset"
)

// sheetScript holds the picture of the tiles as text, so that importing a level waits for no other asset.
const sheetScript = packageFolder + "/Editor/Sheet.cs"

const sheetTemplate = `namespace Surefoot
{
    // The picture of the tiles. Surefoot writes this file.
    static class Sheet
    {
        // The side of a tile in it, in pixels, and how many it has across.
        public const int Side = %d, Columns = %d;
        public const string Png = "%s";
    }
}
`

var sheetSource = sync.OnceValues(func() ([]byte, error) {
	const size = 32
	picture, err := tileset.PNG(size)
	return fmt.Appendf(nil, sheetTemplate, size, tileset.Columns, base64.StdEncoding.EncodeToString(picture)), err
})
