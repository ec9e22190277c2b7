package picture

import (
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

type font struct {
	size float64
	bold bool
}

var (
	titleFont  = font{28, true}
	strongFont = font{14, true}
	bodyFont   = font{14, false}
	smallFont  = font{11, false}
	tinyFont   = font{10, true}
)

// fonts measures text for both back ends. A face is not safe to share, so each picture has its own.
type fonts struct{ faces map[font]xfont.Face }

func loadFonts() (*fonts, error) {
	faces := map[font]xfont.Face{}
	for _, f := range [...]font{titleFont, strongFont, bodyFont, smallFont, tinyFont} {
		data := goregular.TTF
		if f.bold {
			data = gobold.TTF
		}
		parsed, err := opentype.Parse(data)
		if err != nil {
			return nil, err
		}
		faces[f], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: f.size, DPI: 72})
		if err != nil {
			return nil, err
		}
	}
	return &fonts{faces}, nil
}

func (fs *fonts) width(text string, f font) float64 {
	total := 0.0
	for _, r := range text {
		if advance, found := fs.faces[f].GlyphAdvance(r); found {
			total += float64(advance) / 64
		} else {
			total += f.size // a browser has the letter, and it may be this wide
		}
	}
	return total
}

// fit makes a user's text one line that is no wider than room.
func (fs *fonts) fit(text string, f font, room float64) string {
	var line strings.Builder
	used := 0.0
	// cut is the longest start of the line that leaves room for an ellipsis.
	cut := ""
	for _, r := range text {
		if unicode.IsControl(r) {
			r = ' '
		}
		used += max(fs.width(string(r), f), 1)
		if used > room {
			return cut + "…"
		}
		line.WriteRune(r)
		if used+f.size <= room {
			cut = line.String()
		}
	}
	return line.String()
}
