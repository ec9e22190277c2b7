package sketch

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// A Route is a way for a thing to move along, and how far that can be trusted.
type Route struct {
	meaning.Route
	// Sure says that the file leaves no doubt that the thing follows it. Otherwise a rule must say "moving".
	Sure bool
	// Timed says that its times are the engine's, whatever the thing's properties say.
	Timed bool
	// Bodiless says that the thing's outline is the route, so that it needs a size.
	Bodiless bool
}

// NewRoute returns a route through points in the editor's coordinates, as seen from an anchor, or nil if there can be none.
func NewRoute(anchor level.Point, points []level.Point) *Route {
	if len(points) == 0 || len(points) > meaning.MaxStops {
		return nil
	}
	r := &Route{}
	for _, p := range points {
		stop := level.Point{X: tidy(p.X - anchor.X), Y: tidy(anchor.Y - p.Y)}
		inRange := max(stop.X, -stop.X, stop.Y, -stop.Y) <= level.MaxSize // and not NaN
		if !inRange {
			return nil
		}
		r.Stops = append(r.Stops, stop)
	}
	return r
}

func (r *Route) plain() *meaning.Route {
	if r == nil {
		return nil
	}
	return &r.Route
}

// track returns a few rectangles that cover all the space that a thing passes along the route, given that which it takes where it is drawn.
func (r *Route) track(drawn []level.Rect) (track []level.Rect) {
	const mostStretches = 16
	var corners []level.Point
	for _, box := range drawn {
		corners = append(corners, box.Points()...)
	}
	body := Bounds(Outline{Points: corners})
	stops := r.Stops
	if r.Loops || r.Times != nil {
		stops = append(slices.Clip(stops), stops[0])
	}
	legs := max((len(stops)+mostStretches-1)/mostStretches, 1)
	for first := 0; first == 0 || first < len(stops)-1; first += legs {
		last := min(first+legs, len(stops)-1)
		moved := Bounds(Outline{Points: stops[first : last+1]})
		track = append(track, level.Rect{X0: body.X0 + moved.X0, Y0: body.Y0 + moved.Y0, X1: body.X1 + moved.X1, Y1: body.Y1 + moved.Y1})
	}
	return track
}

// IsTimed reports whether the file says all about how the thing moves: where, and how fast.
func (t *Tag) IsTimed() bool {
	if t.Route == nil || !t.Route.Sure {
		return false
	}
	if t.Route.Timed {
		return true
	}
	_, hasSpeed := t.figure(meaning.Speed)
	_, hasPeriod := t.figure(meaning.Period)
	doesMore := slices.ContainsFunc(t.Properties, func(p Property) bool {
		return slices.Contains(unknownTiming, Squash(p.Name)) && p.Value != "0"
	})
	return (hasSpeed || hasPeriod) && !doesMore
}

// followsRoute reports whether the thing has a route, and is more than that route.
func (t *Tag) followsRoute() bool { return t.Route != nil && !t.Route.Bodiless }

// unknownTiming holds the properties that show that a game does more than move a thing evenly, for ever.
var unknownTiming = strings.Fields("wait waittime pause delay ease easing acceleration loop loops pingpong yoyo trigger triggered active")

// IsTiming reports whether a property of a path says when things move along it.
func IsTiming(p Property) bool {
	name := Squash(p.Name)
	return name == "speed" || name == "period" || name == "phase" || slices.Contains(unknownTiming, name)
}

// Mover returns what a thing with a timed route is taken for, given what it would be if it stood still.
//
// Each guess is the one that a proof can least go wrong on: a platform that may be
// solid is, and an enemy cannot be landed on. The game may be kinder, so they are listed as well.
func (t *Tag) Mover(still meaning.Meaning) (meaning.Meaning, bool) {
	if !t.IsTimed() {
		return still, false
	}
	m := meaning.Meaning{Kind: still.Kind, Flags: meaning.Moving | meaning.MayHelp, Label: "the push of a moving platform"}
	if still.Kind == "" && still.Label == "moving platform" {
		m.Kind = level.Solid
		for _, name := range slices.Concat(t.Classes, t.Names) {
			for _, word := range split(name) {
				if clue := lookUp(word); clue.Sense == Deadly {
					m.Kind = level.Hazard
				} else if clue.Sense <= Climbable && clue.Label != still.Label {
					return still, false
				}
			}
		}
	}
	switch {
	case m.Kind == level.Hazard:
		m.Flags = meaning.Moving
		m.Label = ""
		if t.hasWord("saw", "sawblade") {
			m.Label = "saw"
		}
	case still.Kind == "" && still.Label == "enemy":
		m.Kind = level.Hazard
		m.Label = "landing on an enemy"
	}
	return m, m.CanMove()
}
