package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
)

// scaled gives a level with more ground more work, so that its size alone does not leave it undecided.
func (s *session) scaled(e prove.Effort) prove.Effort {
	e.Work += e.Work / 1000 * min(len(s.w.Pieces)+len(s.w.Required)*20, 100_000)
	return e
}
