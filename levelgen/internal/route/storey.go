package route

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// layStorey climbs through a room, to a landing that catches whoever falls in the next.
func (s *setting) layStorey(isFirst, isLast bool) bool {
	c := s.Course
	c.Bottom, c.Rooted = course.Open, false
	if isFirst && !s.layGroundFloor() {
		return false
	}
	floor, top := c.On.Y, s.room.Bounds.Y1
	// No challenge may end much above the landing.
	ceiling := c.Bounds.Y1
	c.Bounds.Y1 = min(top+c.Step+c.Body.Height+c.Rise/2, ceiling)
	for i := range s.room.Pieces {
		if !s.layLane(&s.room.Pieces[i]) {
			return false
		}
	}
	motifs := s.motifs(challenges.Up)
	steepness := balance{max(len(c.Links)-12, 0), 95}
	crossings := 1
	if s.room.Role >= plan.Twist && s.room.Role != plan.Rest {
		crossings = 2
	}
	for hasRested := false; c.On.Y+c.Step < top; {
		isFlat := steepness.isFlat(c)
		switch {
		case crossings > 0 && (!isFlat || c.Chance(25)) && s.challenge(challenges.Level, motifs, false, true):
			crossings--
		case s.challenge(challenges.Up, motifs, isFlat && c.Chance(70), true):
		case !s.stepUp(c.Step, s.floating()):
			return false
		}
		if !hasRested {
			s.rest()
			hasRested = true
		}
	}
	c.Bounds.Y1 = ceiling
	if !s.layLanding(isLast) {
		return false
	}
	hall := physics.Rect{X0: c.Bounds.X0, Y0: floor, X1: c.Bounds.X1, Y1: c.On.Y}
	if isLast {
		hall.Y1 = s.Plan.Height
	}
	s.draft.Halls = append(s.draft.Halls, hall)
	return true
}

// layGroundFloor starts the player by one wall.
func (s *setting) layGroundFloor() bool {
	c := s.Course
	wall, heading := c.Bounds.X0, int64(1)
	if c.Chance(50) {
		wall, heading = c.Bounds.X1, -1
	}
	stand, ok := c.PutLedge(c.Ledge(course.Ground, wall, wall+heading*(s.Porch()+c.Unit), s.room.Bounds.Y0))
	s.begin(stand, heading)
	return ok && c.Extend(c.Down(c.RoomAhead()*c.Between(15, 35)/100))
}

// layLanding comes up through a hatch, and lays floor from there to the walls as far as the hops below allow.
func (s *setting) layLanding(isLast bool) bool {
	c := s.Course
	if !c.Try(s.throughHatch) && !(s.stepUp(c.Step, s.floating()) && c.Try(s.throughHatch)) {
		return false
	}
	hatch := c.Things[c.On.Ledge].Rect
	if c.Heading = 1; hatch.X0-c.Bounds.X0 > c.Bounds.X1-hatch.X1 {
		c.Heading = -1
	}
	s.layFloor(-c.Heading, c.Bounds.X1)
	// The route goes on from the end of a shelf, so that every challenge has an edge to leave by.
	length := max(c.Down(c.RoomAhead()*c.Between(15, 40)/100), c.Tread)
	if !c.Next(course.Leap{Width: min(length, c.RoomAhead()), Style: course.Walking}) && isLast {
		return false
	}
	return !isLast || s.finish() && s.layFloor(c.Heading, c.Bounds.X1)
}

func (s *setting) throughHatch() bool {
	c := s.Course
	y := c.On.Y + c.Step
	if s.floating() != course.Plank {
		return s.stepUp(c.Step, course.Ground)
	}
	x := c.Ahead(-c.Down(physics.Abs(c.Edge() - c.At.Middle())))
	half := c.Up(c.Tread/2 + c.Unit)
	x0, x1 := max(x-half, c.Bounds.X0), min(x+half, c.Bounds.X1)
	hatch, ok := c.PutLedge(c.Ledge(course.Plank, x0, x1, y))
	return ok && c.Hop(course.Link{To: hatch})
}

// layFloor carries the level of the player's ledge on to one side, up to a length: as ground where that is free, and as planks where the head of a jump is.
func (s *setting) layFloor(side, length int64) bool {
	c := s.Course
	ledge := c.Things[c.On.Ledge].Rect
	x := ledge.X1
	if side < 0 {
		x = ledge.X0
	}
	for end := x + side*length; (end-x)*side > 0; {
		footing, to := course.Ground, x
		fits := func(to int64) bool { return (end-to)*side >= 0 && c.Fits(new(c.Ledge(footing, x, to, ledge.Y1))) }
		if !fits(x + side*c.Cell) {
			footing = s.floating()
		}
		for fits(to+side*c.Cell) && (footing == course.Ground || to == x || !c.Fits(new(c.Ledge(course.Ground, to, to+side*c.Unit, ledge.Y1)))) {
			to += side * c.Cell
		}
		if to == x {
			break
		}
		c.Force(c.Ledge(footing, x, to, ledge.Y1))
		x = to
	}
	return true
}
