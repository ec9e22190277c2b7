package route

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// wantsSecret reports whether this room should have one. A rest always should.
func (s *setting) wantsSecret() bool {
	share := physics.Fixed(s.cfg.Level.SideRoutes)
	return !s.isPlain && share > 0 && (s.room.Role == plan.Rest || s.Rand.Int64N(whole) < share*3/5)
}

// sideTrack leads off behind the player, through a harder challenge or two, to a gem. It can be gone back along.
func (s *setting) sideTrack(lean challenges.Lean) bool {
	c := s.Course
	defer func(was bool, difficulty int64, shown []int64) {
		c.TwoWay, c.Difficulty = was, difficulty
		s.theme.restore(shown)
	}(c.TwoWay, c.Difficulty, s.theme.memory())
	c.TwoWay, c.Difficulty = true, min(c.Difficulty+whole/4, whole)
	return c.Aside(func() bool {
		c.Heading = -c.Heading
		heading := c.Heading
		// One plain hop first, so that a track which has no room costs little.
		first := course.Leap{Footing: s.bracket(), Gap: c.Unit, LeastGap: c.Unit, Climb: c.Near(c.Step / 2), Width: c.Tread}
		if lean == challenges.Level {
			first = course.Leap{Width: c.Tread, Style: course.Walking}
		}
		if c.RoomAhead() < c.Span || !c.Next(first) || !s.challenge(challenges.Level, nil, false, false) {
			return false
		}
		if c.Heading == heading && c.RoomAhead() > c.Span && c.Chance(60) {
			s.challenge(lean, nil, false, false)
		}
		c.Force(c.Item("gem", physics.Vec{X: c.At.Middle(), Y: c.On.Y}, c.Share(11)))
		return true
	})
}
