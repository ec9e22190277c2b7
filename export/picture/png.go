package picture

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A canvas is a bitmap that figures are painted on.
type canvas struct {
	bitmap *image.RGBA
	brush  *gg.Context
}

func newCanvas(width, height int) *canvas {
	bitmap := image.NewRGBA(image.Rect(0, 0, width, height))
	brush := gg.NewContextForRGBA(bitmap)
	// These are as in the SVG.
	brush.SetLineCapRound()
	brush.SetLineJoinRound()
	brush.SetFillRuleWinding()
	return &canvas{bitmap, brush}
}

func writePNG(w io.Writer, s *scene) error {
	c := newCanvas(s.width, s.height)
	for i := range s.figures {
		f := &s.figures[i]
		switch {
		case f.text != "":
			c.write(f, s.fonts.faces[f.font])
		case f.stroke > 0:
			c.stroke(f)
		case f.fades():
			c.fillFading(f)
		default:
			c.fill(f)
		}
	}
	return png.Encode(w, c.bitmap)
}

func (c *canvas) write(f *figure, face xfont.Face) {
	drawer := xfont.Drawer{Dst: c.bitmap, Src: image.NewUniform(f.colour), Face: face}
	// A font measures in 64ths of a pixel.
	width := float64(drawer.MeasureString(f.text))
	drawer.Dot.X = fixed.Int26_6(64*f.at.X - float64(f.anchor)*width)
	drawer.Dot.Y = fixed.Int26_6(64 * f.at.Y)
	drawer.DrawString(f.text)
}

func (c *canvas) stroke(f *figure) {
	c.trace(f.paths)
	c.brush.SetColor(f.colour)
	c.brush.SetLineWidth(f.stroke)
	c.brush.SetDash(f.dashes...)
	c.brush.Stroke()
}

// fill paints the polygons as one, so that a faint colour is no darker where they overlap.
func (c *canvas) fill(f *figure) {
	c.trace(f.paths)
	c.brush.SetColor(f.colour)
	c.brush.Fill()
}

func (c *canvas) trace(paths []path) {
	for _, points := range paths {
		for i, p := range points {
			if i == 0 {
				c.brush.MoveTo(p.X, p.Y)
			} else {
				c.brush.LineTo(p.X, p.Y)
			}
		}
	}
}

// fillFading paints a panel's sky, which is a rectangle of whole pixels. A row
// at a time is far quicker than gg's gradient, which works out every pixel.
func (c *canvas) fillFading(f *figure) {
	sky := bounds(f.paths[0])
	for y := sky.Y0; y < sky.Y1; y++ {
		colour := blend(f.colour, f.fade, (y+0.5-sky.Y0)/(sky.Y1-sky.Y0))
		row := image.Rect(int(sky.X0), int(y), int(sky.X1), int(y)+1)
		draw.Draw(c.bitmap, row, image.NewUniform(colour), image.Point{}, draw.Src)
	}
}

func blend(a, b color.NRGBA, t float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*t)) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A)}
}
