package route

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// layGallery works its way down through a room. Where it meets a side it drops far enough to turn back under itself.
func (s *setting) layGallery(isFirst, isLast bool) bool {
	c := s.Course
	c.Bottom, c.Rooted = s.bottom(), false
	if isFirst && !s.layPitHead() {
		return false
	}
	walls := c.Bounds
	for i := range s.room.Pieces {
		if !s.layLane(&s.room.Pieces[i]) {
			return false
		}
	}
	motifs := s.motifs(challenges.Down)
	steepness := balance{max(len(c.Links)-12, 0), 50}
	for hasRested, tries := false, 0; c.On.Y > s.room.Bounds.Y0; tries++ {
		// A shaft is kept free at the side ahead, and nothing may climb back toward the gallery above.
		shaft := 2*c.Tread + 2*c.Unit
		c.Bounds.Y1 = min(c.On.Y+c.Up(2*c.Step+c.Rise+c.Body.Height), walls.Y1)
		isAtSide := c.RoomAhead() < shaft+c.Tread+2*c.Unit
		if c.Heading > 0 {
			c.Bounds.X1 -= shaft
		} else {
			c.Bounds.X0 += shaft
		}
		isLaid := !isAtSide && s.goOn(motifs, steepness.isFlat(c))
		c.Bounds = walls
		if !isLaid && !s.turnBack(isLast) {
			return isLast && c.On.Y < s.room.Bounds.Y0+s.turnDepth() && s.finish()
		}
		if !hasRested && c.On.Y < (s.room.Bounds.Y0+s.room.Bounds.Y1)/2 {
			s.rest()
			hasRested = true
		}
		if tries > 64+int((walls.X1-walls.X0)/c.Tread) {
			return false
		}
	}
	return !isLast || challenges.Alight(c, c.Heading) && (c.Try(s.finish) || s.turned(s.finish))
}

// layPitHead starts the player at the top, by one wall.
func (s *setting) layPitHead() bool {
	c := s.Course
	stand, ok := c.PutLedge(c.Ledge(course.Ground, c.Bounds.X0, c.Bounds.X0+s.Porch()+2*c.Unit, s.room.Bounds.Y1))
	s.begin(stand, 1)
	return ok
}

// goOn lays the next challenge of a gallery, or a slope to rest on.
func (s *setting) goOn(motifs []int, isFlat bool) bool {
	c := s.Course
	heading := c.Heading
	restShare := int64(15) + physics.Fixed(s.cfg.Level.Rest)*30/whole
	if s.room.Role == plan.Rest {
		restShare += 30
	}
	wasRest := len(c.Links) > 0 && c.Links[len(c.Links)-1].Name == ""
	if !wasRest && c.Chance(restShare) && challenges.Ramp(c, -c.Rise*c.Between(40, 130)/100) {
		return true
	}
	lean := challenges.Down
	if !isFlat && c.Chance(70) || c.Chance(30) {
		lean = challenges.Level
	}
	for _, lean := range [...]challenges.Lean{lean, challenges.Down - lean} {
		if c.Try(func() bool { return s.challenge(lean, motifs, false, false) && challenges.Alight(c, heading) }) {
			return true
		}
	}
	return challenges.Ramp(c, -c.Step) || s.stepDown(c.Step)
}

// turnDepth leaves room for a pit, and a jump under it.
func (s *setting) turnDepth() int64 {
	return s.Floor() + s.Course.Up(s.Course.Rise+s.Course.Body.Height) + s.Course.Unit
}

// turnBack goes down at a side, and heads back under the way that it came.
func (s *setting) turnBack(isLast bool) bool {
	c := s.Course
	from, heading := c.On.Y, c.Heading
	if isLast && from-s.turnDepth() < c.Bounds.Y0 {
		return false
	}
	return c.Try(func() bool {
		if s.challenge(challenges.Down, nil, true, false) && from-c.On.Y >= s.turnDepth()*3/4 && c.Things[c.On.Ledge].IsGround {
			c.Heading = -heading
			return true
		}
		return false
	}) || c.Try(func() bool {
		ok := s.stepDown(s.turnDepth())
		c.Heading = -heading
		return ok
	})
}
