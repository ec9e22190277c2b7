package fit

import "github.com/surefoot-pcg/surefoot/internal/physics"

// spare is how many ticks a moving thing keeps in hand at each end of its timing, since an engine may be a tick out of step.
const spare = 2

// A Passage bounds where the runs are that wait for a clock guard, and then hold right over level ground or through the air.
// Its time is the ticks since the guard opened.
type Passage struct {
	*Jumper
	// The runs wait from X0 to X1.
	X0, X1 int64
	// Width is that of the guard.
	Width int64
}

// gone returns how far a run has got so many ticks after leaving rest.
func (j *Jumper) gone(ticks int64) int64 {
	b := &j.Body
	rising := min(max(ticks, 0), b.Run/b.Acceleration)
	return b.Acceleration*rising*(rising+1)/2 + max(ticks-rising, 0)*b.Run
}

// ticksFor returns how long it takes to go a distance from rest.
func (j *Jumper) ticksFor(distance int64) int64 {
	ticks := max(distance/j.Body.Run, 0)
	for j.gone(ticks) < distance {
		ticks++
	}
	return ticks
}

// first returns a time before which no run is at x, and last one by which all are past it.
func (p *Passage) first(x int64) int64 { return p.ticksFor(x-p.X1-p.Margin) - 1 - spare }

func (p *Passage) last(x int64) int64 {
	return p.ticksFor(x-p.X0+p.Margin) + p.Width - 1 + p.Slack + spare
}

// beside returns the times between which a run may be over or under something.
func (p *Passage) beside(x0, x1 int64) (from, to int64) {
	berth := p.Body.HalfWidth + p.Margin + pad
	return p.first(x0 - berth), p.last(x1 + berth)
}

// A Shuttle goes back and forth. From the time Start it stays at home, goes out By an offset, stays away, and comes back.
type Shuttle struct {
	By                           physics.Vec
	Start, Stay, Out, Away, Back int64
}

// Period returns the ticks of one round.
func (s *Shuttle) Period() int64 { return s.Stay + s.Out + s.Away + s.Back }

// Shutter times a hazard that moves up or down across the runs' way, from x0 to x1. It is harmless for the first
// part of its travel, free, and is made to stay there just while a run may be passing.
func (p *Passage) Shutter(s Shuttle, x0, x1, free int64) Shuttle {
	from, to := p.beside(x0, x1)
	travel := physics.Abs(s.By.Y)
	s.Start = from + s.Back*free/travel
	s.Stay = max(to-s.Out*free/travel-s.Start, 0)
	return s
}

// Riser puts a hazard of a size in a site's pit, and times it to rise into the way of all jumps but the passage's.
func (p *Passage) Riser(site *Site, size, away int64) (physics.Rect, Shuttle, bool) {
	x0 := p.Down(site.apex() - size/2)
	berth := p.Body.HalfWidth + p.Margin + pad
	home := physics.Rect{X0: x0, Y0: site.Middle.Y - size*5/4, X1: x0 + size, Y1: site.Middle.Y - size/4}
	free := min(site.flights.under(x0-berth), site.flights.under(x0+size+berth)) - p.Margin - pad - home.Y1
	travel := p.Up(site.Crest + size*3/4 - home.Y1)
	if free < travel/4 || x0 < site.Edge || x0+size > site.Lip {
		return home, Shuttle{}, false
	}
	from, to := p.beside(x0, x0+size)
	ticks := max((to-from)*travel/free*2/5, 1)
	return home, p.Shutter(Shuttle{By: physics.Vec{Y: travel}, Out: ticks, Away: away, Back: ticks}, x0, x0+size, free), true
}

// Roller puts a hazard of a size on the ground, with a track that overhangs a site's jump at both ends.
// It comes toward the runs, no faster than a speed, and passes under them all.
func (p *Passage) Roller(site *Site, size, overhang, speed int64) (physics.Rect, Shuttle, bool) {
	floor, berth := site.Middle.Y, p.Body.HalfWidth+p.Margin+pad
	c, ok := site.flights.cross(floor + size + p.Margin + pad)
	// Its left side must be right of low until every run is up, and left of high before any comes down.
	low, high := c.up+berth, c.first-berth-size
	up, down := p.last(c.up), p.first(c.first)
	if !ok || high <= low {
		return physics.Rect{}, Shuttle{}, false
	}
	if up > down {
		speed = min(speed, (high-low)*3/4/(up-down))
	}
	near, far := p.Down(site.Window[0]-overhang), p.Up(site.LastLanding+overhang)
	ticks := (far-near)/max(speed, 1) + 1
	s := Shuttle{By: physics.Vec{X: near - far}, Out: ticks, Back: ticks}
	s.Start = (up+down)/2 - (far-(low+high)/2)*ticks/(far-near)
	return physics.Rect{X0: far, Y0: floor, X1: far + size, Y1: floor + size}, s, speed >= p.Body.Run/10
}

// Patrol sets a site's quarry walking to the right and back at a speed. It turns round just as the runs come down,
// and is widened by what it walks in that time.
func (p *Passage) Patrol(site *Site, length, speed int64) (Shuttle, bool) {
	quarry := &site.Things[len(site.Things)-1]
	r := physics.Rect{X0: quarry.Points[0].X, Y0: quarry.Points[0].Y, X1: quarry.Points[0].X + site.Extent, Y1: quarry.Points[len(quarry.Points)-1].Y}
	from, to := p.beside(r.X0, r.X1)
	c, _ := site.flights.cross(r.Y1 + p.Margin + pad)
	room := p.Down(r.X0 - p.Body.HalfWidth - p.Margin - pad - c.up - p.Body.Run)
	walked := min(p.Up(speed*(to-from)/4), p.Share(16), room)
	ticks, walking := length/speed+1, walked/speed
	r.X0 -= walked
	quarry.Points = Corners(r.X0, r.Y0, r.X1, r.Y1)
	stay := to - from - 2*walking
	return Shuttle{By: physics.Vec{X: length}, Start: from + walking, Stay: stay, Out: ticks, Away: stay / 2, Back: ticks}, room >= 0
}
