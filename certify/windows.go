package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/widen"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Window is the widest that the checker accepts for one jump of a route, with no more damage. The
// certificate may claim less: a generated one claims the window that the jump was built for.
type Window struct {
	// Segment is the jump's index in the certificate, and Name that of its challenge.
	Segment int    `json:"segment"`
	Name    string `json:"name,omitempty"`
	cert.Window
}

// measureWindows finds the widest window of each jump that claims one. What is claimed has no part in that.
func (s *session) measureWindows() {
	c := s.Certificate
	hasWindow := make([]bool, len(c.Segments))
	for i := range c.Segments {
		hasWindow[i] = c.Segments[i].Window != cert.Window{}
	}
	if !s.asked.Windows || !slices.Contains(hasWindow, true) {
		return
	}
	bare := s.replay(withoutWindows(c.Segments, hasWindow))
	if bare == nil {
		return
	}
	for i, window := range widen.Each(s.ctx, s.w, c.Slack, physics.Fixed(c.Margin), bare, hasWindow) {
		if window != (cert.Window{}) {
			s.Windows = append(s.Windows, Window{Segment: i, Name: bare[i].Name, Window: window})
		}
	}
}
