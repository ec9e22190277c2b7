package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
)

// diagnose says where progress stops in a level that cannot be won, and what would mend it.
func (s *session) diagnose(lead string) {
	var o diagnosis.Obstacle
	found := false
	if s.asked.Diagnose || s.asked.NameObstacle {
		o, found = diagnosis.Find(s.ctx, diagnosis.OfClosure(s.closure), &s.f.Player, s.earlierRoute())
	}
	if !found {
		at := s.furthest(s.standsOn())
		s.find(Blocked, at, "%s: progress stops near %s", lead, s.at(at))
		return
	}
	// A route tells what was meant to be passed.
	if o.Kind != diagnosis.Door && len(s.earlierRoute()) == 0 && s.blameKeylessDoor(lead) {
		return
	}
	s.findObstacle(Blocked, &o, "%s: progress stops at %s: %s%s", lead, s.placeOf(&o), s.causeOf(&o), s.othersLike(&o))
	if s.asked.Diagnose {
		s.offerRepairs(&o)
	}
}

// findObstacle adds a finding at an obstacle, with the best try at it.
func (s *session) findObstacle(kind FindingKind, o *diagnosis.Obstacle, format string, args ...any) {
	s.find(kind, pointOf(o.Place), format, args...)
	finding := &s.Findings[len(s.Findings)-1]
	for _, v := range o.Arc {
		finding.Path = append(finding.Path, pointOf(v))
	}
}
