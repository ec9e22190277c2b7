package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/internal/flight"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A fitting is a site under construction.
type fitting struct {
	*Jumper
	Spec
	Site
	tube flight.Tube
	// past is an x that every flight must get beyond before it lands.
	past int64
	// recoil is how far an engine may slide the landing back toward what was jumped over.
	recoil int64
}

// Fit builds a challenge on from the end of the ground so far. It returns false
// if the spec asks for more than the player can do.
func (j *Jumper) Fit(from physics.Vec, spec Spec) (Site, bool) {
	f := fitting{Jumper: j, Spec: spec, Site: Site{Ground: append(make(Ground, 0, 12), from)}}
	f.takeOff()
	ok := true
	switch spec.Obstacle {
	case Pit, SpikedPit, PillarPit:
		ok = f.pit()
	case Moat:
		ok = f.moat()
	case Spikes:
		f.rollOn()
		ok = f.spikes()
	case Block, SpikedBlock:
		f.rollOn()
		ok = f.block()
	case Walker:
		f.rollOn()
		ok = f.walkers()
	case NoObstacle:
		f.rollOn()
	}
	if ok && spec.Target != NoTarget {
		var wider int64
		wider, ok = f.target()
		if ok && wider > 0 {
			// The smallest target that looks right forgives more than was asked. Claim that.
			spec.Window += wider
			return j.Fit(from, spec)
		}
	}
	if !ok || !f.land() {
		return Site{}, false
	}
	return f.Site, true
}

// feet returns the height at which a body at x stands.
func (f *fitting) feet(x int64) int64 {
	return f.Ground.Highest(x-f.Body.HalfWidth, x+f.Body.HalfWidth)
}

// sideRoom is how far from an obstacle's side the middle of the body must pass.
func (f *fitting) sideRoom() int64 { return f.Body.HalfWidth + f.Margin + pad }

// takeOff lays the run-up, and sets the window, the guard and the tube.
func (f *fitting) takeOff() {
	b := &f.Body
	slope := f.Slopes[0]
	window := f.Spec.Window
	pace := b.Run * fine / b.Effort(slope)
	// On the lip of an uphill pit the body stands level, on its heel, for its own width.
	var heel int64
	if f.Obstacle.IsPit() && slope > 0 {
		heel = min(max(2*b.HalfWidth-f.Margin-pad, 0), window*b.Run/Tick)
	}
	onSlope := window - heel*Tick/b.Run
	after := func(ticks int64) int64 { return (min(ticks, onSlope)*pace + max(ticks-onSlope, 0)*b.Run) / Tick }

	x0 := f.Ground.End().X + b.HalfWidth + b.Run + f.Margin + f.Lead
	end := x0 + after(window) + f.sideRoom()
	if f.Obstacle.IsPit() {
		end -= 2 * b.HalfWidth
	} else {
		end += f.nudge
	}
	bend := f.bendAfter(f.Ground.End().X, end, slope)
	x0 += bend - end
	f.Ground = f.Ground.To(bend, slope)
	f.Site.Window = [2]int64{onGrain(x0), onGrain(x0 + after(window))}
	f.Jump = onGrain(x0 + after((window-(f.Slack+1)*Tick)/2))

	// The body rests on the uphill end of its feet, or on the lip.
	lip := f.Ground.End()
	toe := b.HalfWidth
	heelFrom := int64(infinite)
	if slope < 0 {
		toe = -toe
	} else if f.Obstacle.IsPit() {
		heelFrom = lip.X - toe
	}
	from := func(b *physics.Body, x int64) flight.Arc {
		if x >= heelFrom {
			return f.arc(x, lip.Y, b.Launch(b.Run, 0))
		}
		return f.arc(x, lip.Y+(x+toe-lip.X)*slope/fine, b.Launch(b.Run, slope))
	}
	first := f.Site.Window[0] - f.Margin
	last := f.Site.Window[1] + f.Margin
	f.tube = make(flight.Tube, 0, 4)
	f.Middle = from(b, (first+last)/2)
	bodies := []physics.Body{*b}
	if f.Loss > 0 {
		bodies = append(bodies, f.tired())
	}
	for i := range bodies {
		f.tube = append(f.tube, from(&bodies[i], first), from(&bodies[i], last))
		if slope > 0 && first < heelFrom && heelFrom <= last {
			f.tube = append(f.tube, from(&bodies[i], heelFrom-1), from(&bodies[i], heelFrom))
		}
	}
	f.past, f.flights = last, f.tube
	lowest := f.tube[0].Y + min(slope, 0)*f.Span/fine + min(f.Step, 0)
	if c, ok := f.tube.Cross(lowest); ok {
		f.recoil, _ = f.slide(max(f.Slopes[1], f.Slopes[2]), c.Speed+b.FallGravity)
	}
}

// rollOn lays unbroken ground under the flight and well beyond it.
func (f *fitting) rollOn() {
	x := f.Ground.End().X
	f.Ground = f.Extend(f.Ground, x+f.Span/5, f.Slopes[0])
	f.Ground = f.Extend(f.Ground, x+f.Span/2, f.Slopes[1])
	f.layLanding()
}

// layLanding lays more ground than any flight needs. What is not used is cut off at the end.
func (f *fitting) layLanding() {
	f.Ground = f.Extend(f.Ground, f.Ground.End().X+32*f.Span+8*f.Body.HalfWidth, f.Slopes[2])
}

// land follows the tube to the ground, and ends the site after the buffer zone
// in which a late player is still finishing the jump.
func (f *fitting) land() bool {
	b := &f.Body
	f.FirstLanding = infinite
	for i := range f.tube {
		arc := &f.tube[i]
		heights := arc.Heights
		tick := 1
		for tick < len(heights) && arc.Y+heights[tick] > f.feet(arc.X+int64(tick)*b.Run) {
			f.Crest = max(f.Crest, arc.Y+heights[tick])
			tick++
		}
		x := arc.X + int64(tick)*b.Run
		if tick == len(heights) || x <= f.past {
			return false
		}
		// Flights between these may land a tick sooner, and must be falling too.
		roseLately := tick > 1 && heights[tick-1] > heights[tick-2]
		if heights[tick] >= heights[tick-1] || roseLately {
			return false
		}
		fall := heights[tick-1] - heights[tick]
		_, ahead := f.slide(min(f.Slopes[1], f.Slopes[2]), fall+b.FallGravity)
		if f.Target == NoTarget && !f.inOrder(fall) {
			return false
		}
		f.FirstLanding = min(f.FirstLanding, x-2*b.Run-f.recoil)
		f.LastLanding = max(f.LastLanding, x+b.Run+ahead)
	}
	f.Clear = f.LastLanding + f.Slack*b.Run + pad
	if f.RunTo != 0 {
		f.RunTo = f.RoundUp(max(f.RunTo, f.LastLanding))
		f.Clear = f.RunTo + f.Overrun()
	}
	if f.Lands == 0 {
		f.Lands = f.Middle.X + f.Span/2
		for f.Middle.At(f.Lands) > f.feet(f.Lands) {
			f.Lands += b.Run
		}
	}
	end := f.CellUp(f.Clear + b.HalfWidth)
	if f.Tile > 0 && f.Ground.At(end)%f.Tile != 0 {
		end += f.Tile
	}
	f.Ground = f.Ground.part(f.Ground[0].X, end)
	return true
}

// inOrder reports whether flights that fall this fast come down in the order that
// they took off. From a slope steeper than their fall, a middle one may get furthest.
func (f *fitting) inOrder(fall int64) bool {
	return (fall-f.Body.FallGravity)*fine > -f.Slopes[0]*f.Body.Run
}

func (f *fitting) add(kind level.Kind, look string, points ...physics.Vec) {
	f.Shapes = append(f.Shapes, Shape{kind, look, points})
}

// addBlock stands a block on the ground. On tiles it takes the place of any slope under it.
func (f *fitting) addBlock(x0, x1, top int64) {
	points := f.standing(x0, x1, top)
	if f.Tile > 0 {
		points = Corners(x0, f.CellDown(f.Ground.Lowest(x0, x1)), x1, top)
	}
	f.add(level.Solid, "block", points...)
}

// standing returns a shape with a flat top whose bottom follows the ground.
func (f *fitting) standing(x0, x1, top int64) []physics.Vec {
	return append(f.Ground.part(x0, x1), physics.Vec{X: x1, Y: top}, physics.Vec{X: x0, Y: top})
}
