package fit

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// An Obstacle is what a jump passes over.
type Obstacle uint8

// The obstacles.
const (
	NoObstacle  Obstacle = iota
	Spikes               // a field of spikes that follows the ground
	Block                // a block, with a second tier if there is room
	SpikedBlock          // a block with spikes on top
	Pit                  // a gap
	SpikedPit            // a gap with spikes on its far lip
	PillarPit            // a gap with a spiked pillar in it
	Moat                 // spikes at the foot of a cliff
)

// IsPit reports whether the jump is made from the lip of a gap.
func (o Obstacle) IsPit() bool { return o == Pit || o == SpikedPit || o == PillarPit }

// A Quarry is what a jump must land on.
type Quarry uint8

// The quarries.
const (
	NoQuarry Quarry = iota
	Enemy
	Jewel
	Switch
)

// A Perch is what a quarry stands on.
type Perch uint8

// The perches.
const (
	OnGround Perch = iota
	InAir
	OnPlatform
	OnPedestal
)

// A Plan says what to build around one jump.
type Plan struct {
	Obstacle Obstacle
	Quarry   Quarry
	Perch    Perch
	// Window is how long the take-off window lasts, in [Tick].
	Window int64
	// Lead is the run before the window, beyond the least that is needed.
	Lead int64
	// Slopes are those of the take-off, of the ground under the flight, and of the landing.
	Slopes [3]int64
	// Step is how much higher the far side of a pit or a moat is.
	Step int64
	// Size, from 0 to 100, is how tall a block is or how high a quarry is raised.
	Size int64
	// Raise, if not zero, is exactly how high a perched quarry is raised, whatever the Size.
	Raise int64
	// Lava gives a pit a deadly floor.
	Lava bool
}

// A Thing is a shape with its points still in units.
type Thing struct {
	Kind   level.Kind
	Look   string
	Points []physics.Vec
}

// A Site is a challenge with the ground around it.
type Site struct {
	// Ground runs from where the site was asked to start to the end of its buffer zone.
	Ground Ground
	Things []Thing
	// The jump works from Window[0] to Window[1]. The witness makes it at the guard Jump.
	Window [2]int64
	Jump   int64
	// RunTo, if not zero, is a guard that the witness runs on to, to be down from a perch.
	RunTo int64
	// Middle is the flight from the middle of the window, which is under way until Lands.
	Middle Arc
	Lands  int64
	// Runs touch down from FirstLanding to LastLanding, and Clear is the furthest that one ends.
	FirstLanding, LastLanding, Clear int64
	// Edge and Lip are the near and the far side of a pit or a leap.
	Edge, Lip int64
	// Hold, in a leap, is for how many ticks the button is held before each air jump.
	Hold int64
	// Crest is the highest that the witness's feet get.
	Crest int64
	// Extent is the width that was fitted: that of the quarry if there is one, else of the obstacle.
	Extent int64

	// flights are the extreme ones from the window.
	flights tube
}

// A fitting is a site under construction.
type fitting struct {
	*Jumper
	Plan
	Site
	tube tube
	// past is an x that every flight must get beyond before it lands.
	past int64
	// recoil is how far an engine may slide the landing back toward what was jumped over.
	recoil int64
}

// Fit builds a challenge on from the end of the ground so far. It returns false
// if the plan asks for more than the player can do.
func (j *Jumper) Fit(from physics.Vec, plan Plan) (Site, bool) {
	f := fitting{Jumper: j, Plan: plan, Site: Site{Ground: append(make(Ground, 0, 12), from)}}
	f.takeOff()
	ok := true
	switch plan.Obstacle {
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
	case NoObstacle:
		f.rollOn()
	}
	if ok && plan.Quarry != NoQuarry {
		var wider int64
		if wider, ok = f.quarry(); ok && wider > 0 {
			// The smallest quarry that looks right forgives more than was asked. Claim that.
			plan.Window += wider
			return j.Fit(from, plan)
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

// berth is how far from an obstacle's side the middle of the body must pass.
func (f *fitting) berth() int64 { return f.Body.HalfWidth + f.Margin + pad }

// takeOff lays the run-up, and sets the window, the guard and the tube.
func (f *fitting) takeOff() {
	b, slope, window := &f.Body, f.Slopes[0], f.Plan.Window
	pace := b.Run * fine / b.Effort(slope)
	// On the lip of an uphill pit the body stands level, on its heel, for its own width.
	var heel int64
	if f.Obstacle.IsPit() && slope > 0 {
		heel = min(max(2*b.HalfWidth-f.Margin-pad, 0), window*b.Run/Tick)
	}
	onSlope := window - heel*Tick/b.Run
	after := func(ticks int64) int64 { return (min(ticks, onSlope)*pace + max(ticks-onSlope, 0)*b.Run) / Tick }

	x0 := f.Ground.End().X + b.HalfWidth + b.Run + f.Margin + f.Lead
	end := x0 + after(window) + f.berth()
	if f.Obstacle.IsPit() {
		end -= 2 * b.HalfWidth
	}
	x0 += f.Up(end) - end
	f.Ground = f.Ground.To(f.Up(end), slope)
	const grain = px / 16
	f.Site.Window = [2]int64{x0 &^ (grain - 1), (x0 + after(window)) &^ (grain - 1)}
	f.Jump = (x0 + after((window-(f.Slack+1)*Tick)/2)) &^ (grain - 1)

	// The body rests on the uphill end of its feet, or on the lip.
	lip := f.Ground.End()
	toe, heelFrom := b.HalfWidth, int64(1<<60)
	if slope < 0 {
		toe = -toe
	} else if f.Obstacle.IsPit() {
		heelFrom = lip.X - toe
	}
	from := func(b *physics.Body, x int64) Arc {
		if x >= heelFrom {
			return f.arc(x, lip.Y, b.Launch(b.Run, 0))
		}
		return f.arc(x, lip.Y+(x+toe-lip.X)*slope/fine, b.Launch(b.Run, slope))
	}
	first, last := f.Site.Window[0]-f.Margin, f.Site.Window[1]+f.Margin
	f.tube, f.Middle = make(tube, 0, 4), from(b, (first+last)/2)
	bodies := [...]physics.Body{*b, f.tired()}
	for i := range min(f.Loss+1, 2) {
		f.tube = append(f.tube, from(&bodies[i], first), from(&bodies[i], last))
		if slope > 0 && first < heelFrom && heelFrom <= last {
			f.tube = append(f.tube, from(&bodies[i], heelFrom-1), from(&bodies[i], heelFrom))
		}
	}
	f.past, f.flights = last, f.tube
	if c, ok := f.tube.cross(f.tube[0].Y + min(slope, 0)*f.Span/fine + min(f.Step, 0)); ok {
		f.recoil, _ = f.slide(max(f.Slopes[1], f.Slopes[2]), c.speed+b.FallGravity)
	}
}

// rollOn lays unbroken ground under the flight and well beyond it.
func (f *fitting) rollOn() {
	x := f.Ground.End().X
	f.Ground = f.Ground.To(f.Up(x+f.Span/5), f.Slopes[0]).To(f.Up(x+f.Span/2), f.Slopes[1])
	f.layLanding()
}

// layLanding lays more ground than any flight needs. What is not used is cut off at the end.
func (f *fitting) layLanding() {
	f.Ground = f.Ground.To(f.Up(f.Ground.End().X+32*f.Span+8*f.Body.HalfWidth), f.Slopes[2])
}

// land follows the tube to the ground, and ends the site after the buffer zone
// in which a late player is still finishing the jump.
func (f *fitting) land() bool {
	b := &f.Body
	f.FirstLanding = 1 << 60
	for i := range f.tube {
		arc := &f.tube[i]
		tick := 1
		for ; tick < len(arc.heights) && arc.Y+arc.heights[tick] > f.feet(arc.X+int64(tick)*b.Run); tick++ {
			f.Crest = max(f.Crest, arc.Y+arc.heights[tick])
		}
		x := arc.X + int64(tick)*b.Run
		// Flights between these may land a tick sooner, and must be falling too.
		if tick == len(arc.heights) || x <= f.past || arc.heights[tick] >= arc.heights[tick-1] || tick > 1 && arc.heights[tick-1] > arc.heights[tick-2] {
			return false
		}
		fall := arc.heights[tick-1] - arc.heights[tick]
		_, ahead := f.slide(min(f.Slopes[1], f.Slopes[2]), fall+b.FallGravity)
		if f.Quarry == NoQuarry && !f.inOrder(fall) {
			return false
		}
		f.FirstLanding, f.LastLanding = min(f.FirstLanding, x-2*b.Run-f.recoil), max(f.LastLanding, x+b.Run+ahead)
	}
	f.Clear = f.LastLanding + f.Slack*b.Run + pad
	if f.RunTo != 0 {
		f.RunTo = f.Up(max(f.RunTo, f.LastLanding))
		f.Clear = f.RunTo + f.Overrun()
	}
	if f.Lands == 0 {
		for f.Lands = f.Middle.X + f.Span/2; f.Middle.At(f.Lands) > f.feet(f.Lands); {
			f.Lands += b.Run
		}
	}
	f.Ground = f.Ground.Part(f.Ground[0].X, f.Up(f.Clear+b.HalfWidth))
	return true
}

// inOrder reports whether flights that fall this fast come down in the order that
// they took off. From a slope steeper than their fall, a middle one may get furthest.
func (f *fitting) inOrder(fall int64) bool {
	return (fall-f.Body.FallGravity)*fine > -f.Slopes[0]*f.Body.Run
}

func (f *fitting) add(kind level.Kind, look string, points ...physics.Vec) {
	f.Things = append(f.Things, Thing{kind, look, points})
}

// Corners returns a rectangle's points, anticlockwise from the bottom left.
func Corners(x0, y0, x1, y1 int64) []physics.Vec {
	return []physics.Vec{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}}
}

// standing returns a shape with a flat top whose bottom follows the ground.
func (f *fitting) standing(x0, x1, top int64) []physics.Vec {
	return append(f.Ground.Part(x0, x1), physics.Vec{X: x1, Y: top}, physics.Vec{X: x0, Y: top})
}
