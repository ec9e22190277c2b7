package tiled

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// objectsOf returns a level's objects by their class. A shape that is painted with tiles has none.
func objectsOf(l *level.Level, painted []bool, s sheet) map[string][]*object {
	byID, takeable := map[string]*object{}, map[string]*object{}
	objects := map[string][]*object{"start": {s.point(l.Start)}}
	for _, goal := range l.Goals {
		objects["goal"] = append(objects["goal"], s.shape(goal.Points(), goal, false))
	}
	for i := range l.Shapes {
		if painted[i] {
			continue
		}
		shape := &l.Shapes[i]
		o := s.shape(shape.Points, shape.Bounds(), shape.Kind == level.Solid || shape.Kind == level.OneWay)
		o.Name = shape.ID
		o.Properties = propertiesOf(shape)
		class := string(shape.Kind)
		objects[class] = append(objects[class], o)
		byID[shape.ID] = o
		if shape.Kind == level.Item || shape.Kind == level.Target {
			takeable[shape.ID] = o
		}
		if shape.Motion != nil {
			o.link = "path"
			o.linked = s.path(shape)
			objects["path"] = append(objects["path"], o.linked)
		}
	}
	for i := range l.Shapes {
		if door := &l.Shapes[i]; door.Kind == level.Door {
			o := byID[door.ID]
			o.link = "key"
			o.linked = takeable[door.Key]
		}
	}
	// Without these, a level that needs its moving platform would come back refuted.
	for _, u := range l.Unmodelled {
		class := "unmodelled"
		if u.MayHelp {
			class = "may_help"
		}
		for _, o := range s.unmodelled(&u) {
			o.Name = u.What
			objects[class] = append(objects[class], o)
		}
	}
	return objects
}

// A sheet places things in Tiled's coordinates, which count y down from the top.
type sheet struct{ top float64 }

func (s sheet) point(p level.Point) *object {
	return &object{X: number(p.X), Y: number(s.top - p.Y), Point: &struct{}{}}
}

// shape returns a rectangle, a polygon or a line.
//
// Tiled saves six significant digits. So a polygon's points are counted from a
// whole x nearby, which keeps them small, and from the top of the map, so that
// floors that meet at one height still do once it is rounded.
func (s sheet) shape(points []level.Point, b level.Rect, isFloor bool) *object {
	mayRound := isFloor && (b.Y0 != math.Trunc(b.Y0) || b.Y1 != math.Trunc(b.Y1))
	isRectangle := slices.Equal(points, b.Points()) && b.X0 < b.X1 && b.Y0 < b.Y1
	if isRectangle && !mayRound {
		return &object{X: number(b.X0), Y: number(s.top - b.Y1), Width: number(b.X1 - b.X0), Height: number(b.Y1 - b.Y0)}
	}
	left := math.Floor(b.X0)
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = number(p.X-left) + "," + number(s.top-p.Y)
	}
	o := &object{X: number(left), Y: "0"}
	o.setOutline(pairs)
	return o
}

// unmodelled returns a rectangle for each place that a proof keeps clear of, or a point for a thing that is not in the way.
func (s sheet) unmodelled(u *level.Unmodelled) []*object {
	if len(u.Fills) == 0 {
		return []*object{s.point(level.Point{X: u.X, Y: u.Y})}
	}
	var objects []*object
	for _, fill := range u.Fills {
		objects = append(objects, s.shape(fill.Points(), fill, false))
	}
	return objects
}

// setOutline makes the object a line if it has two points, and otherwise a polygon.
func (o *object) setOutline(pairs []string) {
	line := &outline{strings.Join(pairs, " ")}
	if len(pairs) == 2 {
		o.Polyline = line
	} else {
		o.Polygon = line
	}
}

// path returns the line that a shape's middle follows. Its position is that middle, so its points are the waypoints.
func (s sheet) path(shape *level.Shape) *object {
	b := shape.Bounds()
	m := shape.Motion
	waypoints := m.Path
	if len(waypoints) == 1 { // Tiled draws no line through one point
		waypoints = slices.Repeat(waypoints, 2)
	}
	var pairs, times []string
	for _, w := range waypoints {
		down := 0 - w.Y // unlike -w.Y, this is never a negative zero
		pairs = append(pairs, number(w.X)+","+number(down))
		times = append(times, number(w.T))
	}
	times = append(times, number(m.Period))
	o := &object{X: number((b.X0 + b.X1) / 2), Y: number(s.top - (b.Y0+b.Y1)/2)}
	o.setOutline(pairs)
	o.Properties = &properties{[]property{{Name: "times", Value: strings.Join(times, " ")}}}
	return o
}

// addLink writes the object's reference, once every object has its id.
func (o *object) addLink() {
	if o.link == "" {
		return
	}
	id := 0
	if o.linked != nil {
		id = o.linked.ID
	}
	if o.Properties == nil {
		o.Properties = &properties{}
	}
	o.Properties.List = append(o.Properties.List, property{o.link, "object", strconv.Itoa(id)})
}
