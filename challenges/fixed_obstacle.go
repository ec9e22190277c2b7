package challenges

import (
	"sort"

	"github.com/surefoot-pcg/surefoot/challenges/internal/flight"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A FixedObstacle is an obstacle on level ground whose size is fixed, so that the jump
// has to be fitted to it. Its near side is at x 0, and the ground before it at y 0.
type FixedObstacle struct {
	// Obstacle is Spikes, Block or Pit. With NoObstacle there is only the step, which is a cliff.
	Obstacle      Obstacle
	Width, Height int64
	// Step is how much higher the far side of a pit or a cliff is.
	Step int64
}

// Ground returns the ground from the obstacle's near side to its far side.
func (o FixedObstacle) Ground() Ground {
	ground := Ground{{}}
	if o.Obstacle == Pit {
		ground = ground.Cliff(Void)
	}
	return ground.To(o.Width, 0).Cliff(o.Step)
}

// takeOffs returns the first and the last x from which a flight passes the obstacle, or gets on top of it.
func (f *fitting) takeOffs(o FixedObstacle, onto bool) (first, last int64, ok bool) {
	arc := f.arc(0, 0, f.Body.Launch(f.Body.Run, 0))
	toe := f.Body.HalfWidth
	if o.Obstacle == Spikes || o.Obstacle == Block && !onto {
		up, down, _, ok := arc.Over(o.Height + f.Margin + pad)
		return o.Width + f.sideRoom() - down, -f.sideRoom() - up, ok
	}
	wall, top := o.Width, o.Step
	if onto {
		wall, top = 0, o.Height
	}
	up, down, _, ok := arc.Over(top + pad)
	// The heel may hang on the near lip for as long as the toe stays short of the wall.
	first = wall - toe + pad + f.Grid - down
	last = toe - pad
	if top > 0 {
		last = min(last, wall-toe-pad-f.Grid-up)
	}
	return first, last, ok
}

// Over fits a jump, with a window that lasts this long, to an obstacle. The site
// holds no things. It returns false if the obstacle leaves no such window.
func (j *Jumper) Over(o FixedObstacle, window int64) (Site, bool) {
	site, ok := j.over(o, window, false)
	if !ok && o.Obstacle == Block {
		return j.over(o, window, true)
	}
	if !ok && o.Obstacle != Spikes && j.Body.AirJumps > 0 {
		return j.leapOver(o, window)
	}
	return site, ok
}

// leapOver fits a leap with every air jump to a pit or a cliff. The far side is as far as it reaches, and the near ground makes up the rest.
func (j *Jumper) leapOver(o FixedObstacle, window int64) (Site, bool) {
	site, ok := j.Leap(physics.Vec{}, Spec{Obstacle: o.Obstacle, Step: o.Step, Window: window}, o.Width)
	if !ok {
		return Site{}, false
	}
	site = site.Moved(physics.Vec{X: o.Width - site.Lip})
	site.Ground = site.Ground[:1:1].Through(o.Ground()...).To(site.Ground.End().X, 0)
	return site, true
}

func (j *Jumper) over(o FixedObstacle, window int64, onto bool) (Site, bool) {
	f, b := fitting{Jumper: j}, &j.Body
	first, last, ok := f.takeOffs(o, onto)
	length := window * b.Run / Tick
	spare := last - first - 2*j.Margin - length - grain
	if !ok || spare < 0 {
		return Site{}, false
	}
	x0 := first + j.Margin + grain
	if o.Obstacle == Pit {
		// People jump a pit from its lip.
		x0 += spare
	} else {
		x0 += spare / 2
	}
	f.Site.Window = [2]int64{onGrain(x0), onGrain(x0 + length)}
	f.Jump = onGrain(x0 + (window-(j.Slack+1)*Tick)/2*b.Run/Tick)
	from := func(x int64) flight.Arc { return j.arc(x, 0, b.Launch(b.Run, 0)) }
	f.tube = flight.Tube{from(f.Site.Window[0] - j.Margin), from(f.Site.Window[1] + j.Margin)}
	f.Middle = from(x0 + length/2)

	f.Ground = Ground{physics.Vec{X: j.CellDown(min(x0, 0) - b.HalfWidth - b.Run - j.Margin)}}.Through(o.Ground()...)
	f.Extent = o.Width
	f.past = o.Width - b.HalfWidth
	if onto {
		// Some runs land on the block and some beyond it. All are down by the end of the drop.
		f.past = 0
		f.RunTo = o.Width + j.Margin + j.DropLength(o.Height)
	}
	f.layLanding()
	if f.RunTo > f.Ground.End().X-4*j.Span {
		f.Ground = j.Extend(f.Ground, f.RunTo+4*j.Span, 0)
	}
	ok = f.land()
	return f.Site, ok
}

// Widest returns the greatest width of an obstacle that a jump with this window clears, which may be none.
func (j *Jumper) Widest(o FixedObstacle, window int64) int64 {
	f := fitting{Jumper: j}
	width := int64(sort.Search(int(8*j.Span/j.Grid), func(steps int) bool {
		o.Width = int64(steps+1) * j.Grid
		first, last, ok := f.takeOffs(o, false)
		return !ok || last-first-2*j.Margin-px/16 < window*j.Body.Run/Tick
	}))
	return j.CellDown(width * j.Grid)
}
