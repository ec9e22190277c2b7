package sweep

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// roofs holds a figure for each tilt. A flight must pass the test of every one.
type roofs [4]int64

// drop returns how far a roof drops over a distance.
func drop(tilt, distance int64) int64 { return tilt * distance / 4 }

// prepareOutlook chooses tilts from level to twice as steep as a jump lands, and works out the leads.
func (s *sweep) prepareOutlook() {
	const steepest = 1 << 10
	b, o := &s.World.Body, &s.outlook
	speed := max(s.speed, 1)
	for i, quarters := range [...]int64{0, 2, 4, 8} {
		o.tilts[i] = min(quarters*b.Jump/speed, 4*b.MaxFall/speed, steepest)
		o.falls[i] = min(drop(o.tilts[i], speed)+1, b.MaxFall)
		o.jump[i] = s.gain(b.Launch(0, 0), o.falls[i])
		if b.AirJumps > 0 {
			o.airJump[i] = s.gain(b.AirJumpSpeeds().High, o.falls[i])
		}
		// A take-off has the margin, a landing walks the rest of its tick, and Godot lifts a body and meets a corner sooner.
		o.slack[i] = drop(o.tilts[i], s.Margin+s.speed+s.cells.shove+physics.Pixel) + s.dip + s.World.MostLift + physics.Pixel
	}
	rising := s.lead(flight{high: s.rise, airJumps: b.AirJumps})
	dropping := s.lead(flight{airJumps: b.AirJumps, coyote: 1})
	for i := range o.longest {
		o.longest[i] = max(rising[i], dropping[i])
	}
}

// gain bounds how much a body that moves up at vy or less, and is then only pulled, gains on one that sinks at a steady speed.
// That speed is at most the body's top one.
func (s *sweep) gain(vy, sinking int64) int64 {
	b := &s.World.Body
	// A cut or a bump only ends a rise sooner, and the fall then begins from rest or faster.
	ahead := max(sinking+min(vy, 0), 0)
	gain := ahead + physics.Coast(ahead, b.FallGravity)
	if vy > 0 {
		// Each tick of a rise may end by being lifted onto a floor.
		lifted := physics.Seam + physics.Skin + s.World.MostLift
		ticks := vy/b.Gravity + 1
		gain += vy + physics.Coast(vy, b.Gravity) + ticks*(sinking+lifted)
	}
	return gain
}

// lead returns how far above a body its roofs begin: all that it can gain by its flight, and by each jump that it has left.
func (s *sweep) lead(f flight) (lead roofs) {
	o := &s.outlook
	for i := range lead {
		lead[i] = s.gain(f.high, o.falls[i]) + int64(f.airJumps)*o.airJump[i] + o.slack[i]
		if f.coyote > 0 {
			lead[i] += o.jump[i]
		}
	}
	return lead
}
