package camera

import (
	"math/bits"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Unbounded is the extent of a level that goes on for ever.
const Unbounded = 1 << 60

// A Pace bounds how a living player moves, whatever the input. Speeds are units a tick.
type Pace struct {
	// Extent is how far apart two places of the body can be.
	Extent physics.Vec
	// Across and Up bound every tick's move, and Down that of a body which is not falling.
	Across, Up, Down int64
	// A fall begins no faster than Drop, and gains at most Gravity a tick, up to Terminal.
	// Seams and platforms may add Jolt to it.
	Drop, Gravity, Terminal, Jolt int64
}

// The relief of a level is what its solids can do to a move.
type relief struct {
	// gentle is the steepest floor or ceiling that a move follows. steep is the
	// gentlest one that pushes the body aside instead, or 0 if there is none.
	gentle, steep int64
	// slides says that a floor is too steep to stand on.
	slides bool
	// top is the highest ground, and seams the most that one move is stepped up or down.
	top, seams int64
}

// add takes in one stage's solids, for moves of up to this length.
func (r *relief) add(w *physics.World, length int64) {
	for i := range w.Slabs {
		for _, layer := range w.Slabs[i].Layers {
			r.slides = r.slides || physics.Abs(layer.Floor.Slope) > w.Body.MaxSlope
			for _, slope := range [...]int64{physics.Abs(layer.Floor.Slope), physics.Abs(layer.Ceiling.Slope)} {
				if slope <= w.Body.MaxSlope {
					r.gentle = max(r.gentle, slope)
				} else if r.steep == 0 || slope < r.steep {
					r.steep = slope
				}
			}
		}
	}
	for i := range w.Pieces {
		p := &w.Pieces[i]
		r.top = max(r.top, p.Height(p.X0), p.Height(p.X1))
	}
	r.seams += (setting.MostBorders(w, length) + 2) * physics.Seam
}

// bent bounds a move of up to dx and dy once solids have bent it, seams apart.
func (r *relief) bent(dx, dy int64) physics.Vec {
	v := physics.Vec{X: dx, Y: max(dy, dx*r.gentle/physics.Fine+1)}
	if r.steep != 0 {
		v.X = max(dx, min(dy*physics.Fine/r.steep, 2*dx+dy)+r.seams*physics.Fine/r.steep+2)
	}
	return v
}

// PaceOf bounds the moves in a level, with every power-up, zone and platform that it has.
func PaceOf(w *physics.World) Pace {
	b, carried := w.Fastest()
	run, climb := b.Run, int64(0)
	if len(w.Ladders) > 0 {
		run, climb = max(run, b.Climb), b.Climb
	}
	// Doors are boxes, so a stage between the first and the last has no other slope, and only their tops and sides as other ground and seams.
	r := relief{top: w.Start.Y, seams: int64(2*len(w.Doors)) * physics.Seam}
	r.add(w, run+carried.X)
	if len(w.Doors) > 0 {
		r.add(w.At(w.AllBoosts()), run+carried.X)
	}
	for i := range w.Doors {
		r.top = max(r.top, w.Doors[i].Y1)
	}
	launch := b.FastestRise(r.gentle)
	if len(w.Targets) > 0 {
		launch = max(launch, b.Bounce)
	}
	p := Pace{Down: r.bent(run, climb).Y, Gravity: heaviest(w), Terminal: b.MaxFall, Jolt: r.seams}
	shove := r.bent(run, max(launch, climb))
	if b.InheritSlopeSpeed {
		p.Drop = r.bent(run, 0).Y
	}
	if r.slides {
		// A steep floor can hold a body back while its fall gains speed, so depth says nothing of that speed.
		p.Drop = b.MaxFall
		shove.X = r.bent(run, max(launch, climb, b.MaxFall)).X
	}
	var ride physics.Vec
	if len(w.Platforms) > 0 {
		ride = r.bent(carried.X, carried.Y)
		p.Jolt += ride.Y + r.seams
	}
	p.Across = shove.X + ride.X
	p.Up = shove.Y + p.Jolt
	// A flight begins on the ground, or within a tick of the top of one of these.
	for _, thing := range slices.Concat(w.Ladders, w.Targets, w.Platforms) {
		r.top = max(r.top, thing.Y1+p.Up)
	}
	flight := b.Envelope(launch, 0)
	p.Extent = lifeSpace(w, r.top+flight.Rise()+p.Jolt)
	return p
}

// heaviest returns the strongest gravity that power-ups and zones can make.
func heaviest(w *physics.World) int64 {
	b, inZone := w.Body, int64(physics.Pixel)
	for _, boost := range w.Boosts {
		if boost.Effect != nil {
			b = b.With(&physics.Effect{Gravity: max(boost.Effect.Gravity, physics.Pixel)})
		}
	}
	for i := range w.Fields {
		inZone = max(inZone, w.Fields[i].Effect.Gravity)
	}
	b = b.With(&physics.Effect{Gravity: inZone})
	return max(b.Gravity, b.FallGravity, w.Body.Gravity, w.Body.FallGravity)
}

// lifeSpace returns the size of the space in which the feet are alive, given how high they can get.
func lifeSpace(w *physics.World, top int64) physics.Vec {
	edges := w.Level.Edges
	size := physics.Vec{X: Unbounded, Y: Unbounded}
	closed := func(e level.Edge) bool { return e == level.Wall || e == level.Death }
	if closed(edges.Left) && closed(edges.Right) {
		size.X = max(physics.Fixed(w.Level.Width), w.Start.X) - min(w.Start.X, 0) + 2*w.Body.HalfWidth
	}
	if closed(edges.Top) {
		top = min(top, physics.Fixed(w.Level.Height)+w.Body.Height)
	}
	if edges.Top != level.Wrap {
		size.Y = top - w.Alive.Y0
	}
	return size
}

// Or returns a pace that bounds both. The levels must share their bottom.
func (p Pace) Or(q Pace) Pace {
	return Pace{
		Extent:   physics.Vec{X: max(p.Extent.X, q.Extent.X), Y: max(p.Extent.Y, q.Extent.Y)},
		Across:   max(p.Across, q.Across),
		Up:       max(p.Up, q.Up),
		Down:     max(p.Down, q.Down),
		Drop:     max(p.Drop, q.Drop),
		Gravity:  max(p.Gravity, q.Gravity),
		Terminal: max(p.Terminal, q.Terminal),
		Jolt:     max(p.Jolt, q.Jolt),
	}
}

// Lag bounds how far a camera falls behind, if it starts on the body and after
// each tick moves toward it by up to speed along each axis.
//
// A tick that moves the body by m, at most v, adds m - speed to the lag, which is
// at most the share 1 - speed/v of m. A move back takes off more than its length.
// So the lag is at most the sum of those shares over the level's extent.
func (p *Pace) Lag(speed int64) physics.Vec {
	// A fall can be faster than v only after ticks faster than v - Gravity, v - 2 Gravity and so on, which take depth.
	var fall int64
	left := p.Extent.Y
	for v := p.Drop; left > 0; v += p.Gravity {
		depth := min(v, left)
		if v >= p.Terminal || left == Unbounded {
			v, depth = max(v, p.Terminal), left
		}
		fastest := max(min(v+p.Gravity, p.Terminal), p.Drop, p.Down) + p.Jolt
		fall += lost(depth, fastest, speed)
		left -= depth
	}
	return physics.Vec{X: lost(p.Extent.X, p.Across, speed), Y: max(lost(p.Extent.Y, p.Up, speed), fall)}
}

// lost returns how much of a distance a chaser loses to something faster, rounded up.
func lost(distance, fast, slow int64) int64 {
	if fast <= slow {
		return 0
	}
	if distance == Unbounded {
		return Unbounded
	}
	high, low := bits.Mul64(uint64(distance), uint64(slow)) //nolint:gosec // neither is negative
	kept, _ := bits.Div64(high, low, uint64(fast))          //nolint:gosec // nor is this
	return distance - int64(kept)                           //nolint:gosec // it is less than the distance
}

// Keeps reports whether a camera of this speed keeps all of the body inside a view of this size.
func (p *Pace) Keeps(b *physics.Body, view physics.Vec, speed int64) bool {
	lag := p.Lag(speed)
	return lag.X <= view.X/2-b.HalfWidth-1 && lag.Y <= (view.Y-b.Height)/2-1
}
