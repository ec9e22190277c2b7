package certify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// placeOf says where an obstacle is, and what lies beyond it.
func (s *session) placeOf(o *diagnosis.Obstacle) string {
	place := s.at(pointOf(o.Place))
	if challenge := diagnosis.ChallengeAt(s.earlierRoute(), o.At, o.To); challenge != "" {
		place += ", in " + challenge
	}
	switch o.Kind {
	case diagnosis.Door, diagnosis.FullWall, diagnosis.Slab, diagnosis.LowOpening, diagnosis.NarrowOpening:
	default:
		place += ", short of " + s.at(pointOf(o.Beyond))
	}
	if o.Locked != diagnosis.None {
		door := &s.w.Level.Shapes[o.Locked]
		place += fmt.Sprintf(", on the way to the key %q of the door %q", door.Key, door.ID)
	}
	return place
}

// causeOf says what an obstacle is, and by how much it stops the player.
func (s *session) causeOf(o *diagnosis.Obstacle) string {
	short, low := wholePixels(o.Short), wholePixels(o.Low)
	switch o.Kind {
	case diagnosis.Gap:
		if low > 0 {
			return fmt.Sprintf("%s is too far and too high, and the best jump is %d px too short and %d px too low", s.landingOf(o), short, low)
		}
		return fmt.Sprintf("%s, and the best jump is %d px too short", s.gapOf(o), short)
	case diagnosis.Ledge:
		return fmt.Sprintf("%s is too high, and the best jump is %d px too low", s.landingOf(o), low)
	case diagnosis.HighWall:
		return fmt.Sprintf("%s is too high, and the best jump is %d px too low", s.called("wall", o.Shape), low)
	case diagnosis.FullWall:
		return s.called("wall", o.Shape) + " closes the way from floor to ceiling"
	case diagnosis.Slab:
		if o.To.Y > o.From.Y {
			return s.called("ceiling", o.Shape) + " has no opening"
		}
		return s.called("floor", o.Shape) + " has no opening"
	case diagnosis.LowOpening:
		return fmt.Sprintf("the opening under %s is %d px too low for the body", s.called("ceiling", o.Shape), low)
	case diagnosis.NarrowOpening:
		return fmt.Sprintf("the opening beside %s is %d px too narrow for the body", s.called("wall", o.Shape), short)
	case diagnosis.Ceiling:
		jump := "the jump"
		if o.Over != diagnosis.None {
			jump += " over " + s.called("hazard", o.Over)
		}
		return fmt.Sprintf("%s is long enough, but %s cuts it short", jump, s.called("ceiling", o.Shape))
	case diagnosis.Hazard:
		return s.called("hazard", o.Shape) + " is in the way"
	case diagnosis.RunUp:
		return "the jump needs more speed than there is room to run up to"
	case diagnosis.Door:
		return s.lockOf(&s.w.Level.Shapes[o.Shape])
	}
	return "the jump comes close, but cannot be made"
}

// othersLike returns the clause that names the other walls which may be at fault, if there are any.
func (s *session) othersLike(o *diagnosis.Obstacle) string {
	var places []string
	for _, other := range o.Others {
		// A wall and a floor may be named by the corner that they share.
		if place := s.at(pointOf(other)); place != s.at(pointOf(o.Place)) && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	if len(places) == 0 {
		return ""
	}
	return "; the opening may instead be missing at " + strings.Join(places, ", or at ")
}

// wholePixels rounds a length up, but for the hair by which a body is smaller than it claims.
func wholePixels(length int64) int {
	if length == 0 {
		return 0
	}
	return max(int((length+physics.Pixel-physics.Seam)/physics.Pixel), 1)
}

// gapOf says what is wrong with a jump that is high enough, and too short.
func (s *session) gapOf(o *diagnosis.Obstacle) string {
	switch {
	case o.InAir:
		return s.landingOf(o) + " is too far"
	case o.Over != diagnosis.None:
		return s.called("hazard", o.Over) + " is too wide"
	}
	return "the gap is too wide"
}

// landingOf names what a jump fails to get to.
func (s *session) landingOf(o *diagnosis.Obstacle) string {
	switch {
	case !o.InAir:
		return s.called("ledge", o.Shape)
	case o.Thing == diagnosis.None:
		return "the goal"
	}
	shape := &s.w.Level.Shapes[o.Thing]
	if shape.Kind == level.Solid || shape.Kind == level.OneWay {
		return s.called("moving platform", o.Thing)
	}
	return s.called(string(shape.Kind), o.Thing)
}

// called gives a shape's name in its editor after what it is, as in: the wall "gate". Text has no names, so there the place must do.
func (s *session) called(what string, shape int) string {
	l := s.w.Level
	if shape == diagnosis.None || l.Source.Format == "text" && l.Shapes[shape].Origin == "" {
		return "the " + what
	}
	if origin := l.Shapes[shape].Origin; origin != "" {
		return fmt.Sprintf("the %s (%s)", what, origin)
	}
	return fmt.Sprintf("the %s %q", what, l.Shapes[shape].ID)
}

// lockOf says why a door never opens.
func (s *session) lockOf(door *level.Shape) string {
	if _, exists := setting.Takeable(s.w.Level)[door.Key]; exists {
		return fmt.Sprintf("the door %q stays shut, since its key %q is out of reach", door.ID, door.Key)
	}
	return fmt.Sprintf("the door %q stays shut, since the level has no key %q", door.ID, door.Key)
}
