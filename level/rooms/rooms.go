// Package rooms builds a level around encounters that come without one.
package rooms

import (
	"reflect"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// Format is the source format of a level that [Build] made.
const Format = "encounter"

// The measures of a room, and of the hall that holds the goal, in pixels.
const (
	width, height = 640, 400
	floor, wall   = 32, 16
	hall          = 112
)

// Build returns a level that is nothing but a room for each encounter, in a row, and a goal behind the last door.
func Build(name string, encounters []level.Encounter) level.Level {
	l := level.Level{
		Name:       name,
		Width:      float64(len(encounters)*width + hall),
		Height:     height,
		Start:      level.Point{X: 48, Y: floor},
		Edges:      level.DefaultEdges(),
		Source:     level.Source{Format: Format},
		Encounters: slices.Clone(encounters),
	}
	l.Edges.Top = level.Wall
	l.Goals = []level.Rect{{X0: l.Width - 64, Y0: floor, X1: l.Width - 16, Y1: floor + 96}}
	ground := level.Rect{X1: l.Width, Y1: floor}
	l.Shapes = []level.Shape{{ID: "floor", Kind: level.Solid, Look: "ground", Points: ground.Points()}}
	for i := range l.Encounters {
		e := &l.Encounters[i]
		left := float64(i * width)
		middle := left + width/2
		right := left + width
		e.Room = level.Rect{X0: left + 2*wall, Y0: floor + 64, X1: right - 3*wall, Y1: height - wall}
		console := level.Rect{X0: middle - 24, Y0: floor, X1: middle, Y1: floor + 40}
		door := level.Rect{X0: right - wall, Y0: floor, X1: right, Y1: height}
		l.Shapes = append(l.Shapes,
			level.Shape{ID: e.ID, Kind: level.Item, Look: "console", Points: console.Points()},
			level.Shape{ID: e.ID + "-door", Kind: level.Door, Key: e.ID, Points: door.Points()},
		)
	}
	return l
}

// IsUnchanged reports whether a level is still just what [Build] makes.
func IsUnchanged(l *level.Level) bool {
	return l.Source.Format == Format && reflect.DeepEqual(l.Shapes, Build("", l.Encounters).Shapes)
}
