package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// A Reach bounds what a player can get to by any input, with all that the checker's sweep adds in their favour.
type Reach struct {
	highest physics.Envelope
	// lift and lunge are what the sweep may add to a flight's height and length.
	lift, lunge, run int64
}

// Reach returns the reach of a jump from level ground, down to a depth under it.
func (j *Jumper) Reach(depth int64) Reach { return j.reach(j.Body.Launch(0, 0), depth) }

// FarthestReach returns the reach from any place to stand: a slope up to this steep, a target, or a lift.
func (j *Jumper) FarthestReach(steepest, depth int64) Reach {
	return j.reach(max(j.Body.FastestLaunch(steepest), j.Body.Bounce)*11/8, depth)
}

func (j *Jumper) reach(launch, depth int64) Reach {
	b := &j.Body
	jumps := int64(j.Body.AirJumps)
	// The sweep rounds heights up to rows at each take-off, cut and air jump.
	row := max(b.Jump*b.Jump/b.Gravity/80, px)
	return Reach{
		highest: b.Envelope(launch+1, depth),
		lift:    row*(3+4*jumps) + px,
		lunge:   2*b.HalfWidth + j.Margin + (2+jumps)*b.Run + px,
		run:     b.Run,
	}
}

// Height returns a height that the feet never get to.
func (r *Reach) Height() int64 { return r.highest.Rise() + r.lift }

// Gap returns a width that cannot be crossed to a ledge this much higher. It is 0 if the ledge is too high anyway.
func (r *Reach) Gap(step int64) int64 {
	if step >= r.Height() {
		return 0
	}
	tick := r.highest.Apex
	for tick < len(r.highest.Heights) && r.highest.Heights[tick]+r.lift >= step {
		tick++
	}
	return int64(tick)*r.run + r.lunge
}
