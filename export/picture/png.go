package picture

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A canvas paints figures. It reuses its rasterizer and mask from one to the next.
type canvas struct {
	*image.RGBA
	rasterizer vector.Rasterizer
	mask       []uint8
}

func writePNG(w io.Writer, s *scene) error {
	c := canvas{RGBA: image.NewRGBA(image.Rect(0, 0, s.width, s.height))}
	for i := range s.figures {
		switch f := &s.figures[i]; {
		case f.text != "":
			c.write(f, s.fonts.faces[f.font])
		case f.stroke > 0:
			c.fill(f, strokeOutline(f.paths, f.stroke, f.dashes))
		default:
			c.fill(f, f.paths)
		}
	}
	return png.Encode(w, c.RGBA)
}

func (c *canvas) write(f *figure, face xfont.Face) {
	drawer := xfont.Drawer{Dst: c.RGBA, Src: image.NewUniform(f.colour), Face: face}
	drawer.Dot = fixed.Point26_6{X: fixed.Int26_6(64*f.at.X - f.anchor*float64(drawer.MeasureString(f.text))), Y: fixed.Int26_6(64 * f.at.Y)}
	drawer.DrawString(f.text)
}

// fill paints the polygons as one, so that a faint colour is no darker where they overlap.
func (c *canvas) fill(f *figure, polygons []path) {
	extent := bounds(slices.Concat(polygons...))
	area := image.Rect(int(math.Floor(extent.X0)), int(math.Floor(extent.Y0)), int(math.Ceil(extent.X1)), int(math.Ceil(extent.Y1))).Intersect(c.Rect)
	if area.Empty() {
		return
	}
	mask := c.cover(area, polygons)
	if f.fade == (color.NRGBA{}) {
		draw.DrawMask(c.RGBA, area, image.NewUniform(f.colour), image.Point{}, mask, image.Point{}, draw.Over)
		return
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		colour := blend(f.colour, f.fade, min(max((float64(y)+0.5-extent.Y0)/(extent.Y1-extent.Y0), 0), 1))
		row := image.Rect(area.Min.X, y, area.Max.X, y+1)
		draw.DrawMask(c.RGBA, row, image.NewUniform(colour), image.Point{}, mask, image.Pt(0, y-area.Min.Y), draw.Over)
	}
}

// cover returns how much of each pixel of the area the polygons cover. The mask's origin is the area's corner.
func (c *canvas) cover(area image.Rectangle, polygons []path) *image.Alpha {
	// Up to 512 px square the rasterizer works in fixed point, in which a long edge drifts by 1/512 px a row.
	if area.Dy() > 32 {
		area.Max.X = max(area.Max.X, area.Min.X+513)
	}
	z := &c.rasterizer
	z.Reset(area.Dx(), area.Dy())
	for _, polygon := range polygons {
		for i, p := range polygon {
			if x, y := float32(p.X-float64(area.Min.X)), float32(p.Y-float64(area.Min.Y)); i == 0 {
				z.MoveTo(x, y)
			} else {
				z.LineTo(x, y)
			}
		}
		z.ClosePath()
	}
	c.mask = slices.Grow(c.mask[:0], area.Dx()*area.Dy())
	mask := &image.Alpha{Pix: c.mask[:area.Dx()*area.Dy()], Stride: area.Dx(), Rect: z.Bounds()}
	z.DrawOp = draw.Src
	z.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

func blend(a, b color.NRGBA, t float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*t)) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A)}
}
