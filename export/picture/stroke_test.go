package picture

import (
	"math"
	"testing"
)

func TestStrokesCoverTheirArea(t *testing.T) {
	const width, ends = 4, math.Pi * 2 * 2
	for name, c := range map[string]struct {
		line   path
		dashes []float64
		want   float64
	}{
		"straight":       {path{pt(10, 10), pt(70, 90)}, nil, 100*width + ends},
		"repeated point": {path{pt(10, 10), pt(40, 50), pt(40, 50), pt(70, 90)}, nil, 100*width + ends},
		"left turn":      {path{pt(10, 50), pt(50, 50), pt(50, 90)}, nil, 80*width + ends + ends/4 - 2*2},
		"right turn":     {path{pt(10, 50), pt(50, 50), pt(50, 10)}, nil, 80*width + ends + ends/4 - 2*2},
		"doubling back":  {path{pt(10, 50), pt(90, 50), pt(20, 50)}, nil, 80*width + ends},
		"dashed":         {path{pt(10, 50), pt(33, 50), pt(85, 50)}, []float64{10, 10}, 4 * (10*width + ends)},
	} {
		painter := newCanvas(100, 100)
		painter.stroke(&figure{paths: []path{c.line}, colour: white, stroke: width, dashes: c.dashes})
		got := 0.0
		for _, covered := range painter.bitmap.Pix {
			got += float64(covered) / 255 / 4 // white covers all four channels
		}
		// The rasteriser puts each side of a line within 1/64 px, which is 1% of these lines.
		if math.Abs(got-c.want) > c.want/100 {
			t.Errorf("%s covers %.1f px², want %.1f", name, got, c.want)
		}
	}
}
