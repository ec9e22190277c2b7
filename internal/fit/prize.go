package fit

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Item returns an item that fills a rectangle.
func Item(look string, r physics.Rect) Thing { return Box(level.Item, look, r) }

// Box returns a thing that fills a rectangle.
func Box(kind level.Kind, look string, r physics.Rect) Thing {
	return Thing{kind, look, Corners(r.X0, r.Y0, r.X1, r.Y1)}
}

// PrizeRadius returns a radius, no less than the one wished for, at which a running body ends a tick well inside an item.
func (j *Jumper) PrizeRadius(wish int64) int64 {
	return j.Up(max(wish, j.Body.Run+j.Margin+pad-j.Body.HalfWidth, j.Margin+2*pad))
}

// Prize returns a place near the top of a site's jump for an item that every flight takes, and that no one can walk into.
func (j *Jumper) Prize(site *Site, radius int64) (physics.Rect, bool) {
	b, radius := &j.Body, j.PrizeRadius(radius)
	x := j.Down(site.apex())
	// Each flight ends a tick between these two places, at a height from low to high.
	x0, x1 := x-b.Run, x+b.Run
	low, high := min(site.flights.under(x0), site.flights.under(x1)), site.Crest
	bottom := j.Down(min(high+b.Height/2-radius, low+b.Height-j.Margin-pad))
	top := j.Up(max(bottom+2*radius, high+j.Margin+pad))
	return physics.Rect{X0: x - radius, Y0: bottom, X1: x + radius, Y1: top}, bottom > site.Middle.Y+b.Height+j.Margin+pad
}

// apex returns where the middle flight is highest.
func (s *Site) apex() int64 {
	x := s.Middle.X
	for s.Middle.At(x+s.Middle.run) > s.Middle.At(x) {
		x += s.Middle.run
	}
	return x
}
