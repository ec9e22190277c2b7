package picture

import (
	"image/color"
	"io"
	"slices"

	"github.com/fogleman/gg"
)

func writePNG(w io.Writer, s *scene) error {
	canvas := gg.NewContext(s.width, s.height)
	for i := range s.figures {
		f := &s.figures[i]
		canvas.SetColor(f.colour)
		if f.text != "" {
			canvas.SetFontFace(s.fonts.faces[f.font])
			canvas.DrawStringAnchored(f.text, f.at.X, f.at.Y, f.anchor, 0)
			continue
		}
		for _, points := range f.paths {
			canvas.NewSubPath()
			for _, p := range points {
				canvas.LineTo(p.X, p.Y)
			}
			if f.stroke == 0 {
				canvas.ClosePath()
			}
		}
		if f.stroke > 0 {
			canvas.SetLineWidth(f.stroke)
			canvas.SetDash(f.dashes...)
			canvas.Stroke()
			continue
		}
		if f.fade != (color.NRGBA{}) {
			extent := bounds(slices.Concat(f.paths...))
			fade := gg.NewLinearGradient(0, extent.Y0, 0, extent.Y1)
			fade.AddColorStop(0, f.colour)
			fade.AddColorStop(1, f.fade)
			canvas.SetFillStyle(fade)
		}
		canvas.Fill()
	}
	return canvas.EncodePNG(w)
}
