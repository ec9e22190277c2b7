package course

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

const (
	px = physics.Pixel
	// Whole is 1 in a fraction, such as a difficulty.
	Whole = physics.Pixel
)

// A Player is who a course is for, with the tolerances to prove and the sizes that follow.
type Player struct {
	// Numbers are the config's, and Body is what power-ups have made of them.
	Numbers *level.Player
	Body    physics.Body
	// Loss is the most speed that a jump may have lost to fatigue.
	Loss          int64
	Slack, Margin int64
	// Cell is the step of all terrain.
	Cell int64

	// Rise and Span are the height and the length of the weakest full jump at a run.
	Rise, Span int64
	// Unit is the side of a block that looks right beside this player. It is a whole number of cells, as are the next four.
	Unit int64
	// Step is the most that one hop should climb.
	Step int64
	// Stone is the narrowest ledge to stop on, and Tread the narrowest that may have a wall at each end.
	Stone, Tread int64
	// Headroom is the height of a passage that can be walked through.
	Headroom int64

	// heights are those of the feet after each tick of that jump, until far below its take-off.
	heights []int64
}

// NewPlayer works out the sizes for a body that can jump. A cell of 0 is for free polygons.
func NewPlayer(numbers *level.Player, body physics.Body, loss int64, slack int, margin, cell int64) *Player {
	p := &Player{Numbers: numbers, Body: body, Loss: loss, Slack: int64(slack), Margin: margin, Cell: cell, heights: []int64{0}}
	weak := p.weakest()
	const longest = 1 << 14
	for y, vy := int64(0), weak.Launch(0, 0); y >= -6*p.Rise && len(p.heights) < longest; vy = weak.Pull(vy) {
		y += vy
		p.Rise = max(p.Rise, y)
		p.heights = append(p.heights, y)
	}
	p.Span = p.ticksOver(0) * body.Run
	if cell == 0 {
		p.Cell = max(p.Rise/20/px, 1) * px
	}
	p.Unit = p.Near(p.Rise * 3 / 8)
	p.Step = max(p.Down(p.Rise*82/100), p.Cell)
	// A slow starter needs room to gather speed, or its landings would spread further with each hop.
	gather := p.coast() + body.Run*body.Run/(2*body.Acceleration) - body.Run/2
	stop := (p.Slack+2)*body.Run + 2*p.pad() + max(gather, 0)*2/3
	p.Stone = p.Up(max(stop-body.HalfWidth, p.Unit*3/4))
	p.Tread = p.Up(max(stop+2*body.HalfWidth, p.Unit*3/2))
	p.Headroom = p.Up(body.Height + max(p.Rise/4, 2*p.pad()))
	return p
}

func (p *Player) weakest() physics.Body {
	b := p.Body
	b.Jump -= p.Loss
	return b
}

// pad is kept between the body and what it must not touch.
func (p *Player) pad() int64 { return p.Margin + px }

// isNimble reports whether the player starts and stops at once.
func (p *Player) isNimble() bool {
	b := &p.Body
	return min(b.Acceleration, b.Braking, b.AirAcceleration, b.AirBraking) >= b.Run
}

// coast is how far the player slides from top speed, on the ground or in the air.
func (p *Player) coast() int64 {
	return physics.Coast(p.Body.Run, min(p.Body.Braking, p.Body.AirBraking))
}

// Down rounds a length down to whole cells.
func (p *Player) Down(length int64) int64 { return length - (length%p.Cell+p.Cell)%p.Cell }

// Up rounds a length up to whole cells.
func (p *Player) Up(length int64) int64 { return p.Down(length + p.Cell - 1) }

// Near rounds a length to the nearest number of cells, which is at least one.
func (p *Player) Near(length int64) int64 { return max(p.Down(length+p.Cell/2), p.Cell) }

// Share returns so many hundredths of the jump's rise, in whole pixels. It sizes what is not terrain.
func (p *Player) Share(percent int64) int64 { return max(p.Rise*percent/100/px, 1) * px }

// CanCut reports whether letting go of the button makes a jump markedly lower.
func (p *Player) CanCut() bool {
	left, cuts := p.Body.Cut(p.Body.Jump)
	return cuts && left <= p.Body.Jump*7/10
}

// ticksOver returns the last tick on which a full jump is at least this high, or 0 if it never is.
func (p *Player) ticksOver(y int64) int64 {
	for tick := len(p.heights) - 1; tick > 0; tick-- {
		if p.heights[tick] >= y {
			return int64(tick)
		}
	}
	return 0
}

// ticksUnder returns the first tick on which a full jump is this high, or that of its top.
func (p *Player) ticksUnder(y int64) int64 {
	tick := 0
	for p.heights[tick] < min(y, p.Rise) {
		tick++
	}
	return int64(tick)
}

// EasyReach returns how far a jump from rest gets across, if it steers only while it is over a height.
func (p *Player) EasyReach(y int64) int64 {
	return p.flownFromRest(p.ticksOver(y)-p.ticksUnder(y)) * 3 / 4
}

// flownFromRest returns how far a jump from rest gets in so many ticks.
func (p *Player) flownFromRest(ticks int64) int64 {
	rising := min(ticks, p.Body.Run/p.Body.AirAcceleration)
	return p.Body.AirAcceleration*rising*(rising+1)/2 + (ticks-rising)*p.Body.Run
}
