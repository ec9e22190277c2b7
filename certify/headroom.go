package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/headroom"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

func (s *session) checkHeadroom() {
	if !s.asked.Headroom {
		return
	}
	room, place, err := headroom.New(s.ctx, s.w, physics.Fixed(s.Certificate.Margin)).Between(-level.MaxSize*physics.Pixel, level.MaxSize*physics.Pixel)
	switch at := middleOf(place.Pixels()); {
	case err != nil:
		s.find(Undecided, s.w.Level.Start, "headroom is undecided: %s", s.whyUnswept())
	case room < 0:
		s.find(LowCeiling, at, "a jump from %s goes %.0f px past the ceiling or the top of the level", s.at(at), physics.Pixels(physics.Pixel-1-room))
	default:
		for i := range s.Certificate.Segments {
			s.Certificate.Segments[i].Safety.Headroom = new(float64)
		}
	}
}
