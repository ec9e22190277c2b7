package encounter

import (
	"reflect"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// Alone is the source format of a level that [Rooms] made.
const Alone = "encounter"

// Rooms returns a level that is nothing but a room for each encounter, in a row, and a goal behind the last door.
func Rooms(name string, encounters []level.Encounter) level.Level {
	const width, height, floor, wall, hall = 640, 400, 32, 16, 112
	l := level.Level{
		Name: name, Width: float64(len(encounters)*width + hall), Height: height, Start: level.Point{X: 48, Y: floor},
		Edges: level.DefaultEdges(), Source: level.Source{Format: Alone}, Encounters: slices.Clone(encounters),
	}
	l.Edges.Top = level.Wall
	l.Goals = []level.Rect{{X0: l.Width - 64, Y0: floor, X1: l.Width - 16, Y1: floor + 96}}
	add := func(s level.Shape, x0, y0, x1, y1 float64) {
		s.Points = []level.Point{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}}
		l.Shapes = append(l.Shapes, s)
	}
	add(level.Shape{ID: "floor", Kind: level.Solid, Look: "ground"}, 0, 0, l.Width, floor)
	for i := range l.Encounters {
		e, left := &l.Encounters[i], float64(i*width)
		e.Room = level.Rect{X0: left + 2*wall, Y0: floor + 64, X1: left + width - 3*wall, Y1: height - wall}
		add(level.Shape{ID: e.ID, Kind: level.Item, Look: "console"}, left+width/2-24, floor, left+width/2, floor+40)
		add(level.Shape{ID: e.ID + "-door", Kind: level.Door, Key: e.ID}, left+width-wall, floor, left+width, height)
	}
	return l
}

// IsAlone reports whether a level is still just what [Rooms] makes.
func IsAlone(l *level.Level) bool {
	return l.Source.Format == Alone && reflect.DeepEqual(l.Shapes, Rooms("", l.Encounters).Shapes)
}
