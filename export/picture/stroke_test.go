package picture

import (
	"image"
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
		var painter canvas
		got := 0.0
		for _, covered := range painter.cover(image.Rect(0, 0, 100, 100), strokeOutline([]path{c.line}, width, c.dashes)).Pix {
			got += float64(covered) / 255
		}
		if math.Abs(got-c.want) > 2 {
			t.Errorf("%s covers %.1f px², want %.1f", name, got, c.want)
		}
	}
}
