package repair

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
)

func holds(polygon []level.Point, p level.Point) (inside bool) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (a.X <= p.X) != (b.X <= p.X) && a.Y+(b.Y-a.Y)*(p.X-a.X)/(b.X-a.X) > p.Y {
			inside = !inside
		}
	}
	return inside
}

// The polygons are stars, so that a cut leaves several parts, and have whole corners, so that it often goes through one.
func TestCuttingAHoleLeavesAllTheRest(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var star []level.Point
		for i := range 12 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 6)
			radius := float64(6 + random.IntN(15))
			star = append(star, level.Point{X: math.Round(radius * cos), Y: math.Round(radius * sin)})
		}
		x, y := float64(random.IntN(30)-20), float64(random.IntN(30)-20)
		hole := level.Rect{X0: x, Y0: y, X1: x + float64(1+random.IntN(20)), Y1: y + float64(1+random.IntN(20))}
		parts := without(star, hole)
		for range 100 {
			p := level.Point{X: 40*random.Float64() - 20, Y: 40*random.Float64() - 20}
			covers := 0
			for _, part := range parts {
				if holds(part, p) {
					covers++
				}
			}
			if isLeft := holds(star, p) && !holds(hole.Points(), p); covers > 1 || isLeft != (covers == 1) {
				t.Fatalf("%v is in %d of the parts of %v without %v", p, covers, star, hole)
			}
		}
	}
}
