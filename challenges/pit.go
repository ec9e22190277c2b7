package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/internal/flight"
	"github.com/surefoot-pcg/surefoot/level"
)

// farLip returns the furthest x at which ground of this height catches every flight.
func (f *fitting) farLip(y int64) (int64, bool) {
	c, ok := f.tube.Cross(y + pad)
	if !ok {
		return 0, false
	}
	// An uphill landing slides back, and must not slide off.
	back, _ := f.slide(f.Slopes[2], c.Speed+f.Body.FallGravity)
	if back > 0 {
		c, ok = f.tube.Cross(y + pad + (back+pad)*f.Slopes[2]/fine)
		if !ok {
			return 0, false
		}
	}
	lip := f.CellDown(c.First - back - pad + f.Body.HalfWidth)
	return lip, lip-f.Body.HalfWidth-f.Grid > c.Up
}

// pit opens a gap as wide as the earliest flight can cross.
func (f *fitting) pit() bool {
	near := f.Ground.End()
	y := near.Y + f.Step
	lip, ok := f.farLip(y)
	spikesEnd := lip
	if ok && f.Obstacle == SpikedPit {
		var c flight.Crossing
		c, ok = f.tube.Cross(y + f.SpikeHeight() + f.Margin + pad)
		spikesEnd = f.CellDown(c.First - f.sideRoom() - f.recoil)
		lip = spikesEnd - f.Cells(f.Share(48))
		ok = ok && lip-f.sideRoom() >= c.Up
	}
	// A player who only runs must fall short, even with a tick's luck.
	fall := f.arc(near.X+f.Body.HalfWidth+f.Body.Run, near.Y, f.Body.Pull(0))
	wall := lip - f.Body.HalfWidth
	if !ok || wall <= fall.X || fall.At(wall) > y-2*px {
		return false
	}

	bottom := int64(Void)
	if f.Lava {
		surface := min(near.Y, y) - f.RoundUp(f.Margin+f.Share(22))
		bottom = f.CellDown(surface - max(f.Share(24)-f.Tile/2, f.Share(10)))
		f.add(level.Hazard, "lava", Corners(near.X, bottom, lip, surface)...)
	}
	f.Ground = f.Ground.Cliff(bottom).To(lip, 0).Cliff(y)
	f.Edge = near.X
	f.Lip = lip
	f.Extent = lip - near.X
	f.past = wall
	switch f.Obstacle {
	case SpikedPit:
		f.Ground = f.Extend(f.Ground, spikesEnd+f.Body.HalfWidth, 0)
		f.add(level.Hazard, "spikes", Corners(lip, y, spikesEnd, y+f.SpikeHeight())...)
		f.past = spikesEnd
	case PillarPit:
		ok = f.pillar(near.X, lip, max(bottom, 0), min(near.Y, y))
	default:
	}
	f.layLanding()
	return ok
}

// pillar stands a spiked pillar in a pit, reaching up toward the tube.
func (f *fitting) pillar(near, lip, bottom, rim int64) bool {
	width := f.Cells(f.Share(34))
	x0 := f.CellDown((near + lip - width) / 2)
	x1 := x0 + width
	room := min(f.tube.Under(x0-f.sideRoom()), f.tube.Under(x1+f.sideRoom())) - f.Margin - pad - f.SpikeHeight()
	top := f.CellDown(min(room, rim+f.Share(10+f.Size*40/100)))
	f.add(level.Solid, "pillar", Corners(x0, bottom, x1, top)...)
	f.add(level.Hazard, "spikes", Corners(x0, top, x1, top+f.SpikeHeight())...)
	// The body must fit down either side, or it could lodge there.
	return top >= rim && min(x0-near, lip-x1) > 2*f.sideRoom()
}
