package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// RisingSaw puts a hazard of a size in a site's pit, and times it to rise into the way of all jumps but the passage's.
func (p *Passage) RisingSaw(site *Site, size, away int64) (physics.Rect, Shuttle, bool) {
	x0 := p.RoundDown(site.Apex() - size/2)
	sideRoom := p.Body.HalfWidth + p.Margin + pad
	home := physics.Rect{X0: x0, Y0: site.Middle.Y - size*5/4, X1: x0 + size, Y1: site.Middle.Y - size/4}
	free := min(site.flights.Under(x0-sideRoom), site.flights.Under(x0+size+sideRoom)) - p.Margin - pad - home.Y1
	travel := p.RoundUp(site.Crest + size*3/4 - home.Y1)
	if free < travel/4 || x0 < site.Edge || x0+size > site.Lip {
		return home, Shuttle{}, false
	}
	from, to := p.beside(x0, x0+size)
	ticks := max((to-from)*travel/free*2/5, 1)
	return home, p.Crusher(Shuttle{By: physics.Vec{Y: travel}, Out: ticks, Away: away, Back: ticks}, x0, x0+size, free), true
}

// RollingSaw puts a hazard of a size on the ground, with a track that overhangs a site's jump at both ends.
// It comes toward the runs, no faster than a speed, and passes under them all.
func (p *Passage) RollingSaw(site *Site, size, overhang, speed int64) (physics.Rect, Shuttle, bool) {
	floor := site.Middle.Y
	sideRoom := p.Body.HalfWidth + p.Margin + pad
	c, ok := site.flights.Cross(floor + size + p.Margin + pad)
	// Its left side must be right of low until every run is up, and left of high before any comes down.
	low := c.Up + sideRoom
	high := c.First - sideRoom - size
	up := p.last(c.Up)
	down := p.first(c.First)
	if !ok || high <= low {
		return physics.Rect{}, Shuttle{}, false
	}
	if up > down {
		speed = min(speed, (high-low)*3/4/(up-down))
	}
	near := p.RoundDown(site.Window[0] - overhang)
	far := p.RoundUp(site.LastLanding + overhang)
	ticks := (far-near)/max(speed, 1) + 1
	s := Shuttle{By: physics.Vec{X: near - far}, Out: ticks, Back: ticks}
	s.Start = (up+down)/2 - (far-(low+high)/2)*ticks/(far-near)
	return physics.Rect{X0: far, Y0: floor, X1: far + size, Y1: floor + size}, s, speed >= p.Body.Run/10
}
