package picture

import (
	"fmt"
	"image/color"

	"github.com/surefoot-pcg/surefoot/level"
)

// An Area is a part of a planned level to shade, with a few words about it.
type Area struct {
	Kind  AreaKind
	Rect  level.Rect
	Label string
}

// An AreaKind says what an area is for.
type AreaKind string

// The kinds of area.
const (
	BufferZone  AreaKind = "buffer zone"
	StartRegion AreaKind = "start region"
	Conflict    AreaKind = "conflict"
)

var areaShades = map[AreaKind]shade{
	BufferZone:  {green, nil},
	StartRegion: {orange, []float64{2, 4}},
	Conflict:    {vermilion, []float64{7, 4}},
}

func validateAreas(areas []Area) error {
	for i, a := range areas {
		if _, known := areaShades[a.Kind]; !known {
			return &level.Error{Cause: fmt.Sprintf("Options.Areas[%d] has the unknown kind %q", i, a.Kind), Hint: "use BufferZone, StartRegion or Conflict"}
		}
		if err := validatePoints("Areas", i, a.Rect.Points()...); err != nil {
			return err
		}
	}
	return nil
}

func areaEntry(kind AreaKind) thing {
	return thing{string(kind), func(p *pen, _ *theme, outline path) {
		s, r := areaShades[kind], p.visible(outline)
		p.fill(faint(s.colour, 0.16), r.Points())
		p.dashed(faint(s.colour, 0.85), 1.4, s.dashes, closed(r.Points()))
		if kind == Conflict {
			drawHatching(p, faint(s.colour, 0.55), r)
		}
	}, pt(26, 16)}
}

func drawHatching(p *pen, c color.NRGBA, r rect) {
	height := r.Y1 - r.Y0
	var lines []path
	n := p.repeats(r.X1-r.X0+height, 9*p.dot)
	for i := range n {
		x := r.X0 - height + (r.X1-r.X0+height)*(float64(i)+0.5)/float64(n)
		lines = append(lines, clipLine(path{pt(x, r.Y0), pt(x+height, r.Y1)}, r)...)
	}
	p.stroke(c, 1.2, lines...)
}

// drawAreas draws them behind the level. A conflict gets a tag, which goes before all others, and the rest captions.
func (c *chart) drawAreas() {
	for _, a := range c.options.Areas {
		c.draw(areaEntry(a.Kind), a.Rect.Points())
		if a.Label == "" {
			continue
		}
		colour := areaShades[a.Kind].colour
		if a.Kind == Conflict {
			c.labels = append(c.labels, label{at: pt(centre(a.Rect).X, a.Rect.Y0), colour: colour, text: a.Label})
		} else {
			c.captions = append(c.captions, caption{a.Rect, a.Label, colour})
		}
	}
}
