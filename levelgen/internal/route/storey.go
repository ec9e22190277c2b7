package route

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// storeySteepness is the rise of a climb, in hundredths of its run.
const storeySteepness = 90

// layStorey climbs through a room, to a landing that catches whoever falls in the next.
func (s *setting) layStorey(isFirst, isLast bool) bool {
	c := s.Course
	c.Bottom = course.Open
	if isFirst && !s.layGroundFloor() {
		return false
	}
	floor, top := c.On.Y, s.room.Bounds.Y1
	for i := range s.room.Pieces {
		if !s.climbToSide() || !s.layLane(&s.room.Pieces[i].SetPiece, s.room.Pieces[i].Length, 0) || !s.climbPast(c.On.Y) {
			return false
		}
	}
	// No challenge may end much above the landing.
	ceiling := c.Bounds.Y1
	c.Bounds.Y1 = min(top+c.Step+c.Body.Height+c.Rise/2, ceiling)
	motifs := s.motifs(challenges.Up)
	steepness := balance{max(len(c.Links)-30, 0), storeySteepness}
	owesSecret, wasLevel := s.wantsSecret(), false
	for c.On.Y+c.Step < top {
		// The route keeps crossing the room, so that no side of it is idle.
		if c.RoomAhead() < (c.Bounds.X1-c.Bounds.X0)/3 {
			c.Heading = -c.Heading
		}
		isFlat := steepness.isFlat(c)
		switch {
		case !wasLevel && (!isFlat || c.Chance(12)) && s.challenge(challenges.Level, motifs, false, true):
			wasLevel = true
			continue
		case s.challenge(challenges.Up, motifs, isFlat && c.Chance(85), true):
		case !s.stepUp(c.Step, s.floating()):
			return false
		}
		wasLevel = false
		owesSecret = owesSecret && !s.sideTrack(challenges.Up) && !challenges.Alcove(c, s.wishFor(challenges.Up))
	}
	c.Bounds.Y1 = ceiling
	if !s.layLanding(isLast) {
		return false
	}
	s.draft.Halls = append(s.draft.Halls, physics.Rect{X0: c.Bounds.X0, Y0: floor, X1: c.Bounds.X1, Y1: c.On.Y})
	if isLast {
		// The roof is open to the sky, between two parapets.
		parapet := c.On.Y + c.Unit
		s.draft.Halls = append(s.draft.Halls, physics.Rect{X0: c.Bounds.X0, Y0: c.On.Y, X1: c.Bounds.X1, Y1: s.Height}, physics.Rect{Y0: parapet, X1: s.Plan.Width, Y1: s.Height})
	}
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
	return ok
}

// climbToSide goes up by the nearer wall until a lane could pass over all the hops so far, and leaves the player on ground that heads away from it.
func (s *setting) climbToSide() bool {
	c := s.Course
	if c.Heading = 1; c.At.Middle() < (c.Bounds.X0+c.Bounds.X1)/2 {
		c.Heading = -1
	}
	for c.RoomAhead() > 0 {
		if !c.Next(course.Leap{Name: "step", Footing: s.floating(), Gap: c.Unit, Climb: c.Step, Width: c.Tread + c.Unit}) && !s.stepUp(c.Step, s.floating()) {
			return false
		}
	}
	side := c.Heading
	if !s.climbPast(c.On.Y + c.Up(c.Rise+c.Body.Height) + s.Floor() - c.Step) {
		return false
	}
	c.Heading = -side
	return c.Next(course.Leap{Width: c.Tread, Style: course.Walking})
}

// climbPast goes straight up on planks, to over a height.
func (s *setting) climbPast(y int64) bool {
	for s.On.Y <= y {
		if !s.Try(s.throughHatch) && !s.stepUp(s.Step, s.floating()) {
			return false
		}
	}
	return true
}

// layLanding comes up through a hatch, and lays floor from there to the walls as far as the hops below allow.
func (s *setting) layLanding(isLast bool) bool {
	c := s.Course
	if !isLast && s.room.Role != plan.Climax && c.Chance(30) {
		return true
	}
	if !s.climbPast(c.On.Y) {
		return false
	}
	hatch := c.Things[c.On.Ledge].Rect
	if c.Heading = 1; hatch.X0-c.Bounds.X0 > c.Bounds.X1-hatch.X1 {
		c.Heading = -1
	}
	s.layFloor(-c.Heading)
	// The route goes on from the end of a shelf, so that every challenge has an edge to leave by.
	if !c.Next(course.Leap{Width: min(c.Tread, c.RoomAhead()), Style: course.Walking}) && isLast || isLast && !s.finish() {
		return false
	}
	if isLast {
		s.layFloor(c.Heading)
	}
	return true
}

func (s *setting) throughHatch() bool {
	c := s.Course
	if s.floating() != course.Plank {
		return false
	}
	x := c.Ahead(-c.Down((c.Edge() - c.At.Middle()) * c.Heading))
	half := c.Up(c.Tread/2 + c.Unit/2)
	hatch, ok := c.PutLedge(c.Ledge(course.Plank, max(x-half, c.Bounds.X0), min(x+half, c.Bounds.X1), c.On.Y+c.Step))
	return ok && c.Hop(course.Link{To: hatch})
}

// layFloor carries the level of the player's ledge on to one side: as ground where that is free, and as planks where the head of a jump is.
func (s *setting) layFloor(side int64) {
	c := s.Course
	ledge := c.Things[c.On.Ledge].Rect
	for x := (course.Stand{X0: ledge.X0, X1: ledge.X1}).End(side); ; {
		fits := func(footing course.Footing, from, length int64) bool {
			return c.Fits(new(c.Ledge(footing, from, from+side*length, ledge.Y1)))
		}
		footing, to := course.Ground, x
		if !fits(footing, x, c.Cell) {
			footing = s.floating()
		}
		for fits(footing, to, c.Cell) && (footing == course.Ground || to == x || !fits(course.Ground, to, c.Unit)) {
			to += side * c.Cell
		}
		if to == x {
			return
		}
		c.Force(c.Ledge(footing, x, to, ledge.Y1))
		x = to
	}
}
