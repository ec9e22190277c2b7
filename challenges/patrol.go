package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// Patrol sets a site's target walking to the right and back at a speed. It turns round just as the runs come down,
// and is widened by what it walks in that time.
func (p *Passage) Patrol(site *Site, length, speed int64) (Shuttle, bool) {
	target := &site.Shapes[len(site.Shapes)-1]
	r := physics.Rect{X0: target.Points[0].X, Y0: target.Points[0].Y, X1: target.Points[0].X + site.Extent, Y1: target.Points[len(target.Points)-1].Y}
	from, to := p.beside(r.X0, r.X1)
	c, _ := site.flights.Cross(r.Y1 + p.Margin + pad)
	room := p.RoundDown(r.X0 - p.Body.HalfWidth - p.Margin - pad - c.Up - p.Body.Run)
	walked := min(p.RoundUp(speed*(to-from)/4), p.Share(16), room)
	ticks := length/speed + 1
	walking := walked / speed
	r.X0 -= walked
	target.Points = Corners(r.X0, r.Y0, r.X1, r.Y1)
	stay := to - from - 2*walking
	return Shuttle{By: physics.Vec{X: length}, Start: from + walking, Stay: stay, Out: ticks, Away: stay / 2, Back: ticks}, room >= 0
}
