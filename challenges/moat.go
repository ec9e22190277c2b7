package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// moat puts a cliff as far away as the tube allows, and spikes all the way to its foot.
func (f *fitting) moat() bool {
	from := f.Ground.End()
	lip := physics.Vec{Y: from.Y + f.Step}
	var ok bool
	lip.X, ok = f.farLip(lip.Y)
	if !ok || lip.X <= from.X {
		return false
	}
	f.Ground = f.Ground.To(lip.X, 0)
	x0, x1, ok := f.spikeRoom()
	x0 = f.CellUp(x0)
	// A body that lands on the lip is still over the spikes, and the ground may slope down from there.
	sag := max(-f.Slopes[2], 0) * f.Margin / fine
	if !ok || x1 < lip.X-2*f.sideRoom() || x0+f.SpikeHeight() > lip.X || f.Step < f.SpikeHeight()+f.Margin+2*pad+sag {
		return false
	}
	f.laySpikes(x0, lip.X)
	f.Ground = f.Ground.Cliff(lip.Y)
	f.layLanding()
	f.Extent = lip.X - x0
	f.past = lip.X - f.Body.HalfWidth
	return true
}
