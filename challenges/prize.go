package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// PrizeRadius returns a radius, no less than the one wished for, at which a running body ends a tick well inside an item.
func (j *Jumper) PrizeRadius(wish int64) int64 {
	return j.RoundUp(max(wish, j.Body.Run+j.Margin+pad-j.Body.HalfWidth, j.Margin+2*pad))
}

// Prize returns a place near the top of a site's jump for an item that every flight takes, and that no one can walk into.
func (j *Jumper) Prize(site *Site, radius int64) (physics.Rect, bool) {
	b := &j.Body
	radius = j.PrizeRadius(radius)
	x := j.RoundDown(site.Apex())
	// Each flight ends a tick between these two places, at a height from low to high.
	x0, x1 := x-b.Run, x+b.Run
	low := min(site.flights.Under(x0), site.flights.Under(x1))
	high := site.Crest
	bottom := j.RoundDown(min(high+b.Height/2-radius, low+b.Height-j.Margin-pad))
	top := j.RoundUp(max(bottom+2*radius, high+j.Margin+pad))
	return physics.Rect{X0: x - radius, Y0: bottom, X1: x + radius, Y1: top}, bottom > site.Middle.Y+b.Height+j.Margin+pad
}
