package route

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// floating returns what a ledge in the open is made of.
func (s *setting) floating() course.Footing {
	if s.theme.parts&challenges.WithPlatforms != 0 {
		return course.Plank
	}
	return course.Block
}

// bracket is [setting.floating] for a ledge that had better be solid.
func (s *setting) bracket() course.Footing {
	if s.floating() == course.Plank {
		return course.Bracket
	}
	return course.Ground
}

// stepUp climbs by one plain hop, on whichever side has room.
func (s *setting) stepUp(climb int64, footing course.Footing) bool {
	c := s.Course
	for _, gap := range [...]int64{c.Unit, 0, 2 * c.Unit, -c.Unit, 3 * c.Unit} {
		if gap < 0 && c.Revisited {
			continue
		}
		hop := func() bool {
			return c.Next(course.Leap{Name: "step", Footing: footing, Gap: gap, LeastGap: gap, Climb: climb, Width: c.Width() + c.Unit})
		}
		if hop() || s.turned(hop) {
			return true
		}
	}
	// A ledge that fills the room from wall to wall has no edge to leave by.
	x := c.Ahead(-c.Down(physics.Abs(c.Edge() - c.At.Middle())))
	for _, heading := range [...]int64{c.Heading, -c.Heading} {
		hopped := c.Try(func() bool {
			near := x + heading*c.Up(c.Tread/2+c.Unit)
			stand, ok := c.PutLedge(c.Ledge(footing, near, near+heading*c.Tread, c.On.Y+climb))
			return ok && c.Hop(course.Link{Name: "step", To: stand, Direction: heading})
		})
		if hopped {
			return true
		}
	}
	return false
}

// stepDown goes down by one plain drop ahead.
func (s *setting) stepDown(drop int64) bool {
	c := s.Course
	return c.Next(course.Leap{Climb: -drop, Width: c.Tread + c.Unit*c.Between(1, 3)})
}
