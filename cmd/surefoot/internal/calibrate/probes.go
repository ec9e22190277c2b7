package calibrate

import (
	"fmt"
	"slices"
)

// probes are the trials that look for moves which the model lacks. Each move is named only on
// seeing it, and by comparing the controller with itself, so that a poor fit is not taken for one.
type probes struct {
	holdThrough, tapBeforeLanding, holdBeforeLanding *trial
	// jumpsInOpen presses jump again and again, and jumpsAtWall do so beside a wall, holding each direction.
	jumpsInOpen *trial
	jumpsAtWall []*trial
	// highWall cannot be climbed, and highLedge is a little over the top of a jump.
	highWall, highLedge, step *trial
}

func (p *probes) all() []*trial {
	singles := []*trial{p.holdThrough, p.tapBeforeLanding, p.holdBeforeLanding, p.jumpsInOpen, p.highWall, p.highLedge, p.step}
	return append(singles, p.jumpsAtWall...)
}

func (f *fitter) newProbes() *probes {
	p := planner{&f.player}
	rise := p.hold("J", p.riseTime())
	// The air jumps are spent first, or the press before the landing would be one.
	spend := slices.Concat([]step{rise}, slices.Repeat([]step{during("", 1), rise}, p.AirJumps), []step{until("", "landing")})
	jumps := func(direction string) []step {
		again := []step{during(direction+"J", 3+f.jumpLag), p.hold("RJ", p.riseTime()*0.8), during("R", 1)}
		return slices.Concat([]step{p.hold("R", 0.5), p.hold("RJ", p.riseTime()), during("R", 1)}, slices.Repeat(again, p.AirJumps+2))
	}
	jumpAtWall := []step{p.hold("R", 0.5), jumpAndHold("R"), until("RJ", "grounded")}
	found := &probes{
		holdThrough:       p.on(floor(), "", jumpAndHold(""), until("J", "grounded"), p.hold("J", 0.3)),
		tapBeforeLanding:  p.on(floor(), "", slices.Concat(spend, []step{during("J", 1), until("", "grounded"), p.hold("", 0.3)})...),
		holdBeforeLanding: p.on(floor(), "", slices.Concat(spend, []step{until("J", "grounded"), p.hold("J", 0.3)})...),
		jumpsInOpen:       p.on(floor(), "", jumps("R")...),
		highWall:          p.on(p.wall(reach), "", jumpAtWall...),
		highLedge:         p.on(p.wall(peak(f.jump)+p.Height/2), "", jumpAtWall...),
		step:              p.on(p.wall(p.Height/16), "", p.hold("R", 1)),
	}
	for _, direction := range []string{"R", "", "L"} {
		found.jumpsAtWall = append(found.jumpsAtWall, p.on(p.wall(reach), "", jumps(direction)...))
	}
	return found
}

// nameMoves adds a gap for each move that the probes saw.
func (f *fitter) nameMoves(p *probes) {
	repeats := f.jumpsOnLanding(p.holdThrough)
	if repeats {
		f.leaveOut("jump repeat", "holding the button jumps again on landing, which reaches nothing new; a player lets go on the way down, but the replay bot does not")
	}
	if f.jumpsOnLanding(p.tapBeforeLanding) || !repeats && f.jumpsOnLanding(p.holdBeforeLanding) {
		f.leaveOut("jump buffer", "a press just before a landing jumps, which reaches nothing new")
	}
	inOpen := f.airJumpsInFlight(p.jumpsInOpen)
	if len(inOpen) > f.player.AirJumps {
		f.leaveOut(f.nameAirJump(inOpen), "the profile has no such jump")
	}
	jumpsMore := func(t *trial) bool { return len(f.airJumpsInFlight(t)) > len(inOpen) }
	if slices.ContainsFunc(p.jumpsAtWall, jumpsMore) || f.leavesWall(p.jumpsAtWall[0]) {
		f.leaveOut("wall jump", "a press beside a wall jumps off it")
	}
	// A tick or two may be lost to rounding.
	const longer = 2
	switch {
	case peak(p.highWall) > max(peak(f.jump), peak(p.jumpsInOpen))+1:
		f.leaveOut("wall climb", "a jump against a wall goes higher than any in the open")
	case airTime(p.highWall) > airTime(f.jump)+longer:
		f.leaveOut("wall slide", "a fall against a wall is slower")
	}
	if peak(p.highLedge) > peak(p.highWall)+1 || airTime(p.highLedge) > airTime(p.highWall)+longer {
		f.leaveOut("ledge grab", "the body catches a ledge that is over the top of its jump")
	}
	if f.body.isBox() && p.step.Ticks[len(p.step.Ticks)-1].X > f.player.Width/2 {
		f.leaveOut("step up", fmt.Sprintf("the body walks up a step of %g px", tidy(f.player.Height/16)))
	}
}

func peak(t *trial) (height float64) {
	for _, k := range t.Ticks {
		height = max(height, k.Y)
	}
	return height
}

// airTime counts the ticks of a trial's first flight.
func airTime(t *trial) int {
	takeOff := t.takeOff()
	if takeOff < 0 {
		return 0
	}
	if landing := slices.IndexFunc(t.Ticks[takeOff:], func(k tick) bool { return k.Grounded }); landing >= 0 {
		return landing
	}
	return len(t.Ticks) - takeOff
}

// airJumpsInFlight is [fitter.airJumpsIn] up to the first landing, which would restore them.
func (f *fitter) airJumpsInFlight(t *trial) []float64 {
	flight := *t
	landing := max(t.takeOff(), 0) + airTime(t)
	flight.Ticks = t.Ticks[:landing]
	return f.airJumpsIn(&flight)
}

// jumpsOnLanding reports whether the body rises again after the landing that follows the last press.
func (f *fitter) jumpsOnLanding(t *trial) bool {
	presses := t.jumpPresses()
	_, up := f.speeds(t)
	landed := false
	for i := presses[len(presses)-1]; i < len(up); i++ {
		if landed && up[i] > f.player.JumpSpeed/8 {
			return true
		}
		landed = landed || t.Ticks[i].Grounded && !t.Ticks[i-1].Grounded
	}
	return false
}

// leavesWall reports whether a body that is held against a wall on its right is pushed off it.
func (f *fitter) leavesWall(t *trial) bool {
	across, _ := f.speeds(t)
	secondPress := t.jumpPresses()[1]
	answered := min(secondPress+f.jumpLag+3, len(across))
	return slices.Min(across[secondPress:answered]) < -f.player.RunSpeed/4
}
