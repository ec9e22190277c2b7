package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/internal/flight"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Site is a challenge with the ground around it.
type Site struct {
	// Ground runs from where the site was asked to start to the end of its buffer zone.
	Ground Ground
	Shapes []Shape
	// The jump works from Window[0] to Window[1]. The witness makes it at the guard Jump.
	Window [2]int64
	Jump   int64
	// RunTo, if not zero, is a guard that the witness runs on to, to be down from a perch.
	RunTo int64
	// Middle is the flight from the middle of the window, which is under way until Lands.
	Middle flight.Arc
	Lands  int64
	// Runs touch down from FirstLanding to LastLanding, and Clear is the furthest that one ends.
	FirstLanding, LastLanding, Clear int64
	// Edge and Lip are the near and the far side of a pit or a leap.
	Edge, Lip int64
	// Hold, in a leap, is for how many ticks the button is held before each air jump.
	Hold int64
	// Crest is the highest that the witness's feet get.
	Crest int64
	// Extent is the width that was fitted: that of the target if there is one, else of the obstacle.
	Extent int64
	// Beat, if not zero, is where its shapes walk.
	Beat Beat

	// flights are the extreme ones from the window.
	flights flight.Tube
}

// Moved returns a copy of the site, moved by an offset.
func (s Site) Moved(by physics.Vec) Site {
	shapes := s.Shapes
	s.Ground = s.Ground.Moved(by)
	s.Shapes = nil
	for _, shape := range shapes {
		shape.Points = Ground(shape.Points).Moved(by)
		s.Shapes = append(s.Shapes, shape)
	}
	s.Window[0] += by.X
	s.Window[1] += by.X
	s.Jump += by.X
	s.Middle.X += by.X
	s.Lands += by.X
	s.LastLanding += by.X
	s.Clear += by.X
	s.Edge += by.X
	s.Lip += by.X
	if s.RunTo != 0 {
		s.RunTo += by.X
	}
	s.Middle.Y += by.Y
	s.Crest += by.Y
	return s
}

// Apex returns where the middle flight is highest.
func (s *Site) Apex() int64 {
	x := s.Middle.X
	for s.Middle.At(x+s.Middle.Run) > s.Middle.At(x) {
		x += s.Middle.Run
	}
	return x
}

func (s *Site) isPit() bool {
	return s.Edge < s.Lip && s.Ground.At((s.Edge+s.Lip)/2) < min(s.Ground.At(s.Edge), s.Ground.At(s.Lip+1))
}
