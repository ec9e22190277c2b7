package setting

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// NearRect is [Setting.Near] for a rectangle, which costs no more in a tall level than in a low one.
func (s *Setting) NearRect(things physics.Zones, r physics.Rect) physics.Zones {
	if len(things) == 0 || s.Work.Spent() {
		return nil
	}
	near := things.NearRect(r)
	s.Work.Pay(work.Lookup, len(near))
	return near
}
