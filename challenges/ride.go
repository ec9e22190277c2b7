package challenges

import "github.com/surefoot-pcg/surefoot/internal/physics"

// A Ride is a pit that is crossed on a moving platform.
type Ride struct {
	Site
	// Deck is the platform at its near stop.
	Deck physics.Rect
	Shuttle
	// Leave is the time at which the guard for getting off opens.
	Leave int64
	// RunUpTo, if not zero, is a guard that riders run to before they jump off. Otherwise they jump from where they stand.
	RunUpTo int64
}

// Ride builds a pit with a platform that travels at least by an offset, and further if the pit could be jumped.
// It stops for just as long as the runs take to land on it, and to leave it.
func (p *Passage) Ride(from physics.Vec, window int64, by physics.Vec, speed int64) (Ride, bool) {
	b := &p.Body
	f := fitting{Jumper: p.Jumper, Spec: Spec{Window: window, Lead: p.RunUp()}, Site: Site{Ground: Ground{from}}}
	f.takeOff()
	c, ok := f.tube.Cross(from.Y)
	if !ok {
		return Ride{}, false
	}
	// Riders come to rest from x0 to x1.
	x0 := c.First - pad
	x1 := c.Last + (p.Slack+1)*b.Run + physics.Coast(b.Run, b.Braking) + pad
	toe := b.HalfWidth/2 - p.Margin - pad
	r := Ride{Deck: physics.Rect{X0: p.RoundDown(x0 + toe), Y0: from.Y - p.FixedShare(10), X1: p.RoundUp(x1 - toe), Y1: from.Y}}
	r.Deck.X1 = max(r.Deck.X1, r.Deck.X0+p.Share(55))
	f.Ground = f.Ground.To(p.CellDown(r.Deck.X0-p.Span/2), 0)
	f.Edge = f.Ground.End().X

	// The far side is a standing jump away. For a player who has little of one, the platform comes right up to it.
	lip := p.CellDown(x0 + p.standingJump()*4/5)
	step := by.Y
	hops := lip > max(r.Deck.X1, x1+f.sideRoom())+p.Share(10)
	// They still jump off, and all at once. The checker holds those who walk off back by the margin on every tick that one does.
	brink := p.Overrun() + p.Margin + max(p.Margin-b.HalfWidth, 0)
	if !hops {
		lip = p.CellUp(max(r.Deck.X1, x1+brink))
		r.Deck.X1 = lip
		by.Y += p.Share(6)
	}
	reach := p.Reach(p.Rise)
	by.X = p.CellUp(max(by.X, reach.Gap(step)*9/8-(lip-f.Edge)))
	f.Lip = lip + by.X

	r.By = by
	r.Start = p.first(c.First)
	r.Stay = p.last(c.Last+b.Run) - r.Start
	// A lift must come down more slowly than a jump does, or it would be over the runs as they fall.
	stopping := 2*p.Slack + b.Run/b.Braking + 2
	r.Out = max(by.X/speed+1, by.Y*p.AirTicks*2/3/p.weakestRise+1, by.Y/speed+1, stopping)
	r.Back = r.Out
	r.Leave = r.Start + r.Stay + r.Out + spareTicks
	r.Away = p.Width + p.Slack + 2*spareTicks
	f.LastLanding = by.X + x1 + p.Span + 2*b.Run + 2*p.Margin
	if !hops {
		r.RunUpTo = p.RoundDown(f.Lip - brink)
		r.Away += p.ticksFor(lip-x0) + p.Slack
		f.LastLanding = f.Lip + p.Span + p.DropLength(p.Share(8)) + 2*p.Margin
	}
	r.Away = max(r.Away, r.Stay*2/3)
	f.LastLanding = max(f.LastLanding, f.Lip+p.DropLength(p.Share(8))+2*p.Margin)
	f.Ground = f.Ground.Cliff(Void).To(f.Lip, 0).Cliff(from.Y + step)
	f.Crest = from.Y + by.Y + p.Rise
	f.Lands = c.First
	r.Site = f.Site
	return r, f.Edge < r.Deck.X0-2*f.sideRoom()
}

// standingJump returns the least distance that a jump from rest covers before it is back at its own height.
func (j *Jumper) standingJump() (x int64) {
	b := j.tired()
	var y, vx int64
	for vy := b.Launch(0, 0); y+vy > pad; vy = b.Pull(vy) {
		vx = min(b.Steer(vx, 1, false), b.Steer(vx, 1, x == 0))
		x, y = x+vx, y+vy
	}
	return x - j.Margin
}
