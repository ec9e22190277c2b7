package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
)

// hastyShare is the share of a search for an exact run that a hasty session makes.
const hastyShare = 100

// hastened returns the effort that a session may spend of one that is called for.
func (s *session) hastened(e prove.Effort) prove.Effort {
	if s.asked.Hasty {
		e.Tries = min(e.Tries, glance.Tries)
		e.Work = min(e.Work, glance.Work)
	}
	return e
}

// traceStates returns the most states that the search for an exact run may keep.
func (s *session) traceStates() int {
	if s.asked.Hasty {
		return traceBudget / hastyShare
	}
	return traceBudget
}
