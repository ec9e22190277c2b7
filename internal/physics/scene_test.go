package physics_test

import (
	"math"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

type scene struct {
	testworld.Scene
	// will is the move that every adversary would like to make each tick, in pixels.
	will float64
}

// newScene starts the default player at (100, 100), on ground that runs through
// the points or else is flat.
func newScene(script string, ground ...float64) *scene {
	s := &scene{Scene: testworld.Scene{Player: level.DefaultPlayer(), Inputs: testworld.Script(script)}}
	s.Level = &level.Level{Width: 1000, Height: 1000, Edges: level.DefaultEdges(), Start: level.Point{X: 100, Y: 100}}
	if ground == nil {
		ground = []float64{1000, 100}
	}
	testworld.Add(s.Level, level.Solid, testworld.Path(append(append([]float64{0, -900, 0, 100}, ground...), ground[len(ground)-2], -900)...)...)
	return s
}

// slope returns ground that is flat up to x 200, and then rises or falls at an angle for 300 px.
func slope(degrees float64) []float64 {
	y := 100 + 300*math.Tan(degrees*math.Pi/180)
	return []float64{200, 100, 500, y, 1000, y}
}

func (s *scene) with(kind level.Kind, x0, y0, x1, y1 float64) *scene {
	testworld.Add(s.Level, kind, testworld.Box(x0, y0, x1, y1)...)
	return s
}

func (s *scene) edit(change func(*scene)) *scene {
	change(s)
	return s
}

// lift raises the whole scene, to make room for a way down.
func (s *scene) lift() *scene {
	s.Level.Start.Y += 300
	for _, shape := range s.Level.Shapes {
		for i := range shape.Points {
			shape.Points[i].Y += 300
		}
	}
	return s
}

// A frame is the end of one tick, in pixels.
type frame struct {
	X, Y     float64
	Grounded bool

	state    physics.State
	progress physics.Progress
	contact  physics.Contact
	outcome  physics.Outcome
}

// play steps the scene until its inputs run out or the run is over.
func (s *scene) play(t *testing.T) []frame {
	t.Helper()
	w := testworld.Build(t, s.Level, &s.Player)
	state, progress := w.Start, w.Begin()
	for i := range progress.Wills {
		progress.Wills[i] = physics.Fixed(s.will)
	}
	var frames []frame
	for _, hold := range s.Inputs {
		outcome, contact := w.Step(&state, physics.ParseButtons(hold), &progress)
		frames = append(frames, frame{physics.Pixels(state.X), physics.Pixels(state.Y), state.Grounded(), state, progress.Clone(), contact, outcome})
		if outcome != physics.Playing {
			break
		}
	}
	return frames
}
