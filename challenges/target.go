package challenges

import (
	"cmp"

	"github.com/surefoot-pcg/surefoot/challenges/internal/flight"
	"github.com/surefoot-pcg/surefoot/level"
)

var targetLooks = [...]string{Enemy: "enemy", Jewel: "jewel", Switch: "switch"}

// target puts a target where every flight comes down on it. If that would be
// too small to look right, it returns how much wider the window has to be.
func (f *fitting) target() (wider int64, ok bool) {
	b := &f.Body
	// base is the ground near the end of the flight, or the top of a perch.
	x := f.Middle.X + f.Span/2
	for f.Middle.At(x) > f.feet(x)+f.Share(25) || x < f.past {
		x += b.Run
	}
	reach := (f.Site.Window[1]-f.Site.Window[0])/2 + 2*b.Run + b.HalfWidth
	base := f.RoundUp(f.Ground.Highest(x-reach, x+reach))
	if f.Perch != OnGround {
		base += cmp.Or(f.Raise, f.Share(22+f.Size*22/100))
	}
	if f.Tile > 0 && f.Perch >= OnPlatform {
		base = max(f.CellNear(base), f.CellUp(f.Ground.Highest(x-reach, x+reach)+f.Share(14)))
	}
	// Engines report an overlap two ticks late, and the body must still be falling then.
	c, ok := f.tube.Cross(base)
	height := max(f.RoundUp(c.Speed*5/2+f.Margin), f.Share(20))
	if f.Perch == InAir {
		height = f.Share(24)
	}
	top := base + height
	lifted, reached := f.tube.Cross(top + f.Margin + pad)
	c, _ = f.tube.Cross(top)
	sunk, _ := f.tube.Cross(top - f.Margin)
	x0 := f.RoundDown(c.First + b.HalfWidth - f.Margin - pad)
	x1 := f.RoundUp(sunk.Last + b.Run - b.HalfWidth + f.Margin + pad)
	hitOnTheWayUp := x0-f.sideRoom() < lifted.Up+b.Run
	fallsThrough := height < sunk.Speed+b.FallGravity+2*f.Margin-b.Height+pad
	if !ok || !reached || !f.inOrder(c.Slowest) || hitOnTheWayUp || fallsThrough {
		return 0, false
	}
	short := f.Share(16) - (x1 - x0)
	if short > 0 {
		return short*Tick/b.Run + Tick/8, true
	}
	if !f.standsOut(x0, x1, top, c.Speed*2+f.Margin) {
		return 0, false
	}

	points := Corners(x0, base, x1, top)
	if f.Perch == OnGround {
		points = f.standing(x0, x1, top)
	}
	f.add(level.Target, targetLooks[f.Target], points...)
	f.Extent = x1 - x0
	_, f.Lands, _, _ = f.Middle.Over(top)
	f.Crest = max(f.Crest, f.tube.Top())
	if b.Bounce > 0 {
		// An engine that is late bounces from lower and further on, so plan for that too.
		low := top - f.Margin - sunk.Speed - b.FallGravity
		vy := b.Pull(b.Bounce)
		f.tube = flight.Tube{f.arc(c.First, low, vy), f.arc(c.First, top, vy), f.arc(sunk.Last+3*b.Run, top, vy), f.arc(sunk.Last+b.Run, low, vy)}
	}
	if f.Perch == OnGround || f.Perch == InAir {
		return 0, true
	}
	return 0, f.perch(x0, x1, base, c.Up)
}

// perch puts a platform or a pedestal under a target, long enough to catch every
// flight. The tube goes on as the drop from its end.
func (f *fitting) perch(x0, x1, top, risen int64) bool {
	b := &f.Body
	first := int64(infinite)
	last := int64(0)
	for i := range f.tube {
		_, x, _, ok := f.tube[i].Over(top)
		if !ok {
			return false
		}
		first = min(first, x)
		last = max(last, x)
	}
	f.Crest = max(f.Crest, f.tube.Top())
	x0 = f.CellDown(min(x0-f.Share(8), first+b.HalfWidth-f.Margin-2*pad))
	x1 = f.CellUp(max(x1+f.Share(8), last+b.Run+f.Margin+pad))
	if !f.standsOut(x0, x1, top, f.Share(14)) {
		return false
	}
	switch {
	case f.Perch == OnPlatform:
		f.add(level.OneWay, "platform", Corners(x0, top-f.Share(9), x1, top)...)
	case x0-f.sideRoom() >= risen && f.climbable(x0, x1, top):
		f.addBlock(x0, x1, top)
	default:
		return false
	}
	f.tube = f.drop(x1, top)
	f.RunTo = last + (f.Slack+2)*b.Run
	return true
}

// drop returns the flights of a run off a ledge.
func (j *Jumper) drop(x, y int64) flight.Tube {
	x += j.Body.HalfWidth
	vy := j.Body.Pull(0)
	return flight.Tube{j.arc(x, y, vy), j.arc(x+j.Body.Run, y, vy)}
}

// DropLength returns how far past a ledge of this height a running player has surely landed.
func (j *Jumper) DropLength(height int64) int64 {
	latest := j.drop(0, height)[1]
	_, x, _, _ := latest.Over(0)
	return x + 2*j.Body.Run
}
