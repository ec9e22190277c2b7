package route

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// layHall lays challenges from a hall's first door to its other one, or to its prize.
func (ch *chamber) layHall() bool {
	c := ch.Course
	first := 0
	if ch.room.Holds == plan.Barrier && ch.enteredBy() == 1 {
		first = 1
	}
	side, floor := ch.room.Doors[first].Side, c.Bounds.Y0
	from, to := &ch.porches[first], &ch.inside
	if len(ch.porches) == 2 {
		to = &ch.porches[1-first]
	} else if !ch.layInside(-side, floor+ch.dais()) {
		return false
	}
	ch.standOn(from, -side)
	if ch.room.Holds == plan.Barrier {
		ok := ch.layBarrier(to)
		to.place = len(c.Links)
		return ok
	}
	walls := c.Bounds
	motifs := ch.motifs(challenges.Level)
	end := c.Things[to.Ledge].End(side)
	for range 2 + (walls.X1-walls.X0)/c.Span {
		lean := ch.leanToward(to.Y, physics.Abs(end-c.Edge()))
		// Challenges stop short of the far porch, and do not go back over the near one.
		c.Bounds.X0, c.Bounds.X1 = min(c.Edge()+side*4*c.Tread, end), max(c.Edge()+side*4*c.Tread, end)
		c.Bounds = c.Bounds.Within(walls)
		isLaid := ch.crossOn(lean, motifs) || lean != challenges.Level && ch.crossOn(challenges.Level, motifs)
		c.Bounds = walls
		if !isLaid {
			break
		}
	}
	if !ch.closeUp(to, end) {
		return false
	}
	to.place = len(c.Links)
	if ch.room.Holds == plan.Gem && len(ch.porches) == 2 {
		c.Force(c.Item("gem", physics.Vec{X: ch.middleStop().Middle(), Y: ch.middleStop().Y}, c.Share(11)))
	}
	return true
}

func (ch *chamber) middleStop() course.Stance { return ch.Links[len(ch.Links)/2].Stop }

// enteredBy returns the door by which the route first comes in.
func (ch *chamber) enteredBy() int {
	for _, v := range ch.Visits {
		if &ch.Rooms[v.Room] == ch.room {
			return v.From
		}
	}
	return 0
}

// dais is how far over the floor a hall's start or prize is.
func (ch *chamber) dais() int64 { return ch.Step * ch.Between(0, 1) }

// standOn puts the player in the middle of a porch.
func (ch *chamber) standOn(p *porch, heading int64) {
	x := (p.X0 + p.X1) / 2
	half := min((ch.Slack+2)*ch.Body.Run, p.X1-p.X0) / 2
	ch.Begin(p.Stand, course.Stance{X0: x - half, X1: x + half, Y: p.Y}, heading)
}

// leanToward rises in the first part of a hall, and comes back to a height in time.
func (ch *chamber) leanToward(y, left int64) challenges.Lean {
	c := ch.Course
	switch {
	case c.On.Y > y && (left < c.Span*(1+(c.On.Y-y)/c.Step)/2 || c.Chance(50)):
		return challenges.Down
	case c.On.Y < y || left > c.Span && c.Chance(65):
		return challenges.Up
	}
	return challenges.Level
}

func (ch *chamber) crossOn(lean challenges.Lean, motifs []int) bool {
	c, heading := ch.Course, ch.Heading
	return c.Try(func() bool { return ch.challenge(lean, motifs, false, false) && challenges.Alight(c, heading) })
}

// closeUp gets from the last challenge to the far porch, whose ledge begins at end.
func (ch *chamber) closeUp(to *porch, end int64) bool {
	c := ch.Course
	for range 6 {
		left, climb := (end-c.Edge())*c.Heading, to.Y-c.On.Y
		isNear := physics.Abs(climb) <= c.Step
		overPit := func() bool {
			return left >= 2*c.Unit && left <= c.Reach(climb) && ch.theme.parts&challenges.WithPits != 0 && !ch.isPlain &&
				c.Pit(c.Edge(), end, min(c.On.Y, to.Y)) && c.Hop(course.Link{Name: "gap", To: to.Stand, Style: course.Jumping})
		}
		overGround := func() bool {
			link := course.Link{To: to.Stand}
			if climb == 0 {
				link.Style = course.Walking
			}
			return c.Extend(left) && c.Hop(link)
		}
		if isNear && (c.Try(overPit) || c.Try(overGround)) {
			return true
		}
		steps := (physics.Abs(climb) + c.Step - 1) / c.Step
		if !c.Next(course.Leap{Climb: min(max(climb, -c.Step), c.Step), Width: max(c.Down(left/max(steps, 2)), min(c.Tread, left))}) {
			return false
		}
	}
	return false
}

// layBarrier stands a wall across a hall, which is too high for a player who lacks the lock's power-up.
func (ch *chamber) layBarrier(to *porch) bool {
	c := ch.Course
	lock := ch.Locks[ch.room.Lock]
	style := course.Jumping
	if lock.Height > c.Rise*82/100 {
		style = course.Doubled
	}
	end := c.Things[to.Ledge].End(-c.Heading)
	left, width := (end-c.Edge())*c.Heading, c.Tread+c.Unit*c.Between(0, 1)
	// A low passage leads in, so that no jump from the room before can still be rising here.
	wall := c.Side(-c.Heading)
	passage := max(c.Up(c.Span*3/5)-2*ch.Wall(), ch.Porch())
	lintel := c.Ledge(course.Ground, wall, wall+c.Heading*passage, c.Bounds.Y1)
	lintel.Y0 = c.On.Y + c.Headroom
	c.Force(lintel)
	spare := left - width - (passage - ch.Porch()) - 2*c.Tread
	if !c.Extend(passage - ch.Porch() + c.Tread + c.Down(spare*c.Between(30, 70)/100)) {
		return false
	}
	ch.approach = physics.Rect{X0: min(wall-c.Heading*ch.Wall(), c.Edge()), Y0: c.On.Y, X1: max(wall-c.Heading*ch.Wall(), c.Edge()), Y1: c.On.Y}
	if !c.Next(course.Leap{Name: "wall", Climb: lock.Height, Width: width, Style: style}) {
		return false
	}
	ch.barrier = len(c.Links) - 1
	// The floor beyond is one with the porch, so that all of it is a run-up for the way back.
	porch := &c.Things[to.Ledge]
	porch.X0, porch.X1 = min(porch.X0, c.Edge()), max(porch.X1, c.Edge())
	floor, ok := c.StandOn(to.Ledge, c.Edge(), end+c.Heading*ch.Porch())
	return ok && c.Hop(course.Link{Name: "wall", To: floor, Direction: c.Heading}) && c.Hop(course.Link{To: to.Stand, Style: course.Walking, Aim: (to.X0 + to.X1) / 2})
}
