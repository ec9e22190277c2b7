package ldtk

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

func propertiesOf(fields []field) []sketch.Property {
	var list []sketch.Property
	for _, f := range fields {
		p := sketch.Property{Name: f.Name, Value: string(f.Value)}
		var reference struct {
			Entity string `json:"entityIid"`
		}
		if f.Type == "EntityRef" && json.Unmarshal(f.Value, &reference) == nil && reference.Entity != "" {
			p.Value = reference.Entity
			p.Refers = true
		} else {
			_ = json.Unmarshal(f.Value, &p.Value) // any other value stays as it is written
		}
		list = append(list, p)
	}
	return list
}

// routeOf returns the way from an entity's own cell through the cells of its field of points, or nil.
func (r *reader) routeOf(e *entity, grid float64) (route *sketch.Route) {
	type cell struct {
		X float64 `json:"cx"`
		Y float64 `json:"cy"`
	}
	home := level.Point{X: math.Floor(e.At[0]/grid) * grid, Y: math.Floor(e.At[1]/grid) * grid}
	if e.Cell != nil {
		home = level.Point{X: e.Cell[0] * grid, Y: e.Cell[1] * grid}
	}
	for _, f := range e.Fields {
		isPath := slices.Contains([]string{"path", "route", "track", "patrol", "waypoints", "points"}, sketch.Squash(f.Name))
		text := f.Value
		if f.Type == "Point" && isPath {
			text = slices.Concat([]byte("["), text, []byte("]"))
		} else if f.Type != "Array<Point>" {
			continue
		}
		var cells []*cell
		if json.Unmarshal(text, &cells) != nil || len(cells) == 0 || slices.Contains(cells, nil) {
			continue
		}
		points := []level.Point{home}
		for _, c := range cells {
			points = append(points, level.Point{X: c.X * grid, Y: c.Y * grid})
		}
		if route != nil { // with two, there is no telling which it follows
			route.Sure = false
			continue
		}
		route = sketch.NewRoute(home, slices.Compact(points))
		if route != nil {
			shown := r.pointModes[f.Def]
			route.Loops = shown == "PointPathLoop"
			route.Sure = isPath || shown == "PointPath" || shown == "PointPathLoop"
		}
	}
	return route
}

// addLimits takes the time limit, health and fatigue from a room's fields. They say nothing about several rooms joined.
func (r *reader) addLimits(rooms []room) {
	if len(rooms) == 1 {
		r.Properties = propertiesOf(rooms[0].Fields)
		return
	}
	for _, one := range rooms {
		if slices.ContainsFunc(propertiesOf(one.Fields), sketch.NamesLimit) {
			r.Notes = append(r.Notes, "the time limit, health and fatigue of room "+one.Name+" count only if it is read alone, with --room")
			return
		}
	}
}
