package route

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// gallerySteepness is the rise and fall of a descent, in hundredths of its run.
const gallerySteepness = 48

// layGallery works its way down through a room. Where it meets a side it drops far enough to turn back under itself.
func (s *setting) layGallery(isFirst, isLast bool) bool {
	c := s.Course
	// The lava lies deep.
	c.Bottom = s.bottom(s.room.Along < whole*2/5)
	if isFirst && !s.layPitHead() {
		return false
	}
	walls, pieces := c.Bounds, s.room.Pieces
	motifs := s.motifs(challenges.Down)
	steepness := balance{max(len(c.Links)-20, 0), gallerySteepness}
	owesSecret := s.wantsSecret()
	for tries := 0; c.On.Y > s.room.Bounds.Y0 || len(pieces) > 0; tries++ {
		if len(pieces) > 0 && s.layLane(&pieces[0].SetPiece, pieces[0].Length, 0) {
			pieces = pieces[1:]
			continue
		}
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
		depth := s.turnDepth()
		if len(pieces) > 0 {
			depth = max(depth, s.LaneHeight(c.Player, &pieces[0].SetPiece)+s.Floor()+c.Unit)
		}
		if !isLaid && !s.turnBack(depth) {
			s.isCornered = tries == 0 && !isFirst
			return isLast && len(pieces) == 0 && c.On.Y < s.room.Bounds.Y0+depth && s.finishEitherWay()
		}
		if tries > 64+int((walls.X1-walls.X0)/c.Tread)*(1+len(s.room.Pieces)) {
			return false
		}
		if owesSecret && len(pieces) == 0 {
			owesSecret = !s.sideTrack(challenges.Level) && (c.Chance(75) || !challenges.Alcove(c, s.wishFor(challenges.Up)))
		}
	}
	return !isLast || s.finishEitherWay()
}

func (s *setting) finishEitherWay() bool {
	return challenges.Alight(s.Course, s.Heading) && (s.Try(s.finish) || s.turned(s.finish))
}

// layPitHead starts the player at the top, by one wall.
func (s *setting) layPitHead() bool {
	c := s.Course
	wall, heading := c.Bounds.X0, int64(1)
	if c.Chance(35) {
		wall, heading = c.Bounds.X1, -1
	}
	stand, ok := c.PutLedge(c.Ledge(course.Ground, wall, wall+heading*(s.Porch()+c.Unit), s.room.Bounds.Y1))
	s.begin(stand, heading)
	return ok
}

// goOn lays the next challenge of a gallery, some running jumps, or a slope to rest on.
func (s *setting) goOn(motifs []int, isFlat bool) bool {
	c := s.Course
	heading := c.Heading
	restShare := 10 + physics.Fixed(s.cfg.Level.Rest)*30/whole
	if s.room.Role == plan.Rest {
		restShare += 30
	}
	wasRest := len(c.Links) > 0 && c.Links[len(c.Links)-1].Name == ""
	if !wasRest && c.Chance(restShare) && challenges.Ramp(c, -c.Rise*c.Between(40, 130)/100) {
		return true
	}
	if length := c.Up(build.LaneLength(s.space, 1, nil)); !s.isPlain && c.Chance(s.runningShare()) && c.RoomAhead() > length+c.Tread && s.layLane(nil, length, 2*c.Step) {
		return true
	}
	lean := challenges.Down
	if !isFlat && c.Chance(75) || c.Chance(30) {
		lean = challenges.Level
	}
	for _, lean := range [...]challenges.Lean{lean, challenges.Down - lean} {
		if c.Try(func() bool { return s.challenge(lean, motifs, false, false) && challenges.Alight(c, heading) }) {
			return true
		}
	}
	return challenges.Ramp(c, -c.Step) || s.stepDown(c.Step)
}

// runningShare is how many times in a hundred a running jump is tried before a challenge of several hops.
func (s *setting) runningShare() int64 {
	w := &s.cfg.Challenges
	running := physics.Fixed(w.Avoid + w.Attack)
	return 100 * running / max(running+physics.Fixed(w.Ledges), 1)
}

// turnDepth leaves room for a pit, and a jump under it.
func (s *setting) turnDepth() int64 {
	return s.Floor() + s.Up(s.Rise+s.Body.Height) + s.Unit
}

// turnBack goes down by about a depth, and heads back under the way that it came.
func (s *setting) turnBack(depth int64) bool {
	c := s.Course
	from, heading := c.On.Y, c.Heading
	isDown := c.Try(func() bool {
		return depth == s.turnDepth() && s.challenge(challenges.Down, nil, true, false) && from-c.On.Y >= depth*3/4 && c.Things[c.On.Ledge].IsGround
	})
	if !isDown && !s.stepDown(depth) {
		return false
	}
	c.Heading = -heading
	return true
}
