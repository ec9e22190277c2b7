package space

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

const (
	// roomSpans is the length of a group and its rest, in jumps.
	roomSpans = 5
	// freeRises is how many jumps high the ground may range, under the highest flight.
	freeRises = 8
)

// setSize works out a length or a height that the config leaves to the player's needs.
func (s *Space) setSize() {
	l := &s.Config.Level
	s.FreeLength, s.FreeHeight = l.Length == 0, l.Height == 0
	s.Length, s.Height = s.CellDown(physics.Fixed(l.Length)), s.CellDown(physics.Fixed(l.Height))
	var longer, higher int64
	if s.FreeLength {
		// Cells and run-ups add to each of a group's jumps.
		room := roomSpans*s.Span + 3*(s.RunUp()+s.Overrun()+2*s.Body.HalfWidth+s.Tile)
		longer = s.RunUpEnd() + int64(l.Rooms)*room + 4*s.StartX
	}
	if s.FreeHeight {
		highest := s.Body.Envelope(max(s.Body.FastestLaunch(s.Steepest), s.Body.Bounce), 0)
		higher = s.Body.Height + highest.Rise() + freeRises*s.Rise + s.ThinnestRoof()
	}
	s.Grow(longer, higher)
}

// Grow adds to the level's size, as far as a level can go. The space gets a config of its own that says so.
func (s *Space) Grow(longer, higher int64) {
	if longer == 0 && higher == 0 {
		return
	}
	s.Length = min(s.CellUp(s.Length+longer), s.CellDown(level.MaxSize*px))
	s.Height = min(s.CellUp(s.Height+higher), s.CellDown(settings.MaxHeight*px))
	cfg := *s.Config
	cfg.Level.Length, cfg.Level.Height = physics.Pixels(s.Length), physics.Pixels(s.Height)
	s.Config = &cfg
}
