package certify

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Skip says whether a win can do without a key, a power-up, or damage. It is not a finding: either answer may be what the designer wants.
type Skip struct {
	// ID is that of the key or the power-up, and is empty for damage.
	ID     string     `json:"id,omitempty"`
	Answer SkipAnswer `json:"answer"`
	// Message names places as the level's editor does.
	Message string  `json:"message"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	// Route is the one in the certificate that does without it, if it is bypassed.
	Route []cert.Segment `json:"-"`

	// subject names the thing, way tells of the route, and doubt says what would be taken for granted in calling it needed.
	subject, way, doubt string
}

// A SkipAnswer is what has been shown of a [Skip].
type SkipAnswer string

// The answers.
const (
	SkipNeeded    SkipAnswer = "needed"    // every win takes it
	SkipBypassed  SkipAnswer = "bypassed"  // some win does without
	SkipUndecided SkipAnswer = "undecided" // neither was shown, or not in every reading of the level
)

// Skips tells what the checker has established of each key and power-up, and of damage. It is empty unless [Options.Items] asked.
func (r *Result) Skips() []Skip {
	var skips []Skip
	for _, skip := range r.skippable {
		skip.Answer = r.answerFor(skip.ID)
		skip.Message = skip.inWords()
		if skip.Answer != SkipBypassed {
			skip.Route = nil
		}
		skips = append(skips, skip)
	}
	return skips
}

func (r *Result) answerFor(id string) SkipAnswer {
	switch {
	case slices.Contains(r.Needed, id), id == "" && r.ForcedDamage:
		return SkipNeeded
	case slices.Contains(r.Bypassed, id), id == "" && r.Unhurt:
		return SkipBypassed
	}
	return SkipUndecided
}

func (s *Skip) inWords() string {
	isDamage := s.ID == ""
	switch {
	case s.Answer == SkipNeeded && isDamage:
		return "damage is forced: no win is unhurt"
	case s.Answer == SkipNeeded:
		return "every win takes " + s.subject
	case s.Answer == SkipBypassed && isDamage:
		return "damage is not forced: " + s.way
	case s.Answer == SkipBypassed:
		return s.subject + " can be bypassed: " + s.way
	case isDamage:
		return "undecided whether a win can be unhurt" + s.doubt
	}
	return "undecided whether a win can do without " + s.subject + s.doubt
}

// noteSkippable keeps the words for a thing, given the index of a route that does without it, or -1.
// The answer is left to the checker, which may yet withdraw it.
func (s *skipSearch) noteSkippable(skip Skip, at level.Point, route int) {
	c := s.Certificate
	skip.X, skip.Y = at.X, at.Y
	isNeeded := slices.ContainsFunc(c.Needed, func(n cert.Need) bool { return n.ID == skip.ID }) ||
		slices.ContainsFunc(c.Gates, func(g cert.Gate) bool { return g.Needs == skip.ID }) ||
		skip.ID == "" && c.ForcedDamage != nil
	switch {
	case route >= 0:
		skip.Route = s.routes[route].Segments
		skip.way = s.tellWay(route)
		skip.doubt = ": one does as the level was read, but that was not shown for every other reading"
	case isNeeded && len(s.reservations()) > 0:
		skip.doubt = ": none can, " + s.asFarAsKnown()
	case isNeeded:
		skip.doubt = ": none can as the level was read, but that was not shown for every other reading"
	}
	s.skippable = append(s.skippable, skip)
}

// tellWay says where one of the routes is furthest from the certificate's own, and where it has left that to get there.
func (s *skipSearch) tellWay(route int) string {
	usual := s.Certificate.Segments
	switch {
	case len(usual) == 0:
		return "a route in the certificate does without"
	case route == 0:
		return "the proven route does without"
	}
	apart := max(s.f.Player.Width, s.f.Player.Height)
	var usualPath []level.Point
	for i := range usual {
		usualPath = append(usualPath, thinned(s.pathWithApproach(usual, i), apart/2)...)
	}
	var left, leaves, furthest level.Point
	most := apart
	segments := s.routes[route].Segments
	for i := range segments {
		if entry := middleOf(segments[i].Entry.Rect); i == 0 || distanceTo(usualPath, entry) <= apart {
			left = entry
		}
		for _, p := range thinned(s.pathOf(segments, i), apart/2) {
			if distance := distanceTo(usualPath, p); distance > most {
				most = distance
				leaves = left
				furthest = p
			}
		}
	}
	if most == apart {
		return "a route keeps to the usual way, and passes it by"
	}
	return fmt.Sprintf("a route leaves the usual way at %s, and goes by %s", s.at(leaves), s.at(furthest))
}

// distanceTo returns how far a point is from the nearest of a path's, across and up together.
func distanceTo(path []level.Point, p level.Point) float64 {
	least := math.Inf(1)
	for _, q := range path {
		least = min(least, math.Abs(p.X-q.X)+math.Abs(p.Y-q.Y))
	}
	return least
}

// thinned returns a path with only those points that are some way on from the one before.
func thinned(path []level.Point, step float64) (kept []level.Point) {
	for _, p := range path {
		if len(kept) == 0 || distanceTo(kept[len(kept)-1:], p) >= step {
			kept = append(kept, p)
		}
	}
	return kept
}

// pathWithApproach returns points along a segment's path, and along the ground that leads to it.
func (s *session) pathWithApproach(segments []cert.Segment, index int) []level.Point {
	path := s.pathOf(segments, index)
	approach := segments[index].Approach
	for x := approach.X0; x < approach.X1; x += s.f.Player.Width {
		path = append(path, level.Point{X: x, Y: approach.Y0}, level.Point{X: x, Y: approach.Y1})
	}
	return path
}
