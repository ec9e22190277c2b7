package picture

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
)

func TestNothingGrowsOnARoofOrOnRockThatHangsInIt(t *testing.T) {
	solid := func(x0, y0, x1, y1 float64, isCeiling bool) level.Shape {
		return level.Shape{Kind: level.Solid, Ceiling: isCeiling, Points: within(box(x0, y0, x1, y1), 0, 0, 1, 0, 1, 1, 0, 1)}
	}
	shapes := []level.Shape{solid(0, 0, 400, 40, false), solid(0, 250, 400, 300, true), solid(100, 150, 200, 290, false)}
	crusts := survey(&level.Level{Width: 400, Height: 300}, shapes)
	if len(crusts) != 1 || bounds(crusts[0].top).Y1 > 41 {
		t.Errorf("the crusts are %v, want only the floor's", crusts)
	}
}
