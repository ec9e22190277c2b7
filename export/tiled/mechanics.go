package tiled

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// rulesOf returns the map's properties for what belongs to the level as a whole.
func rulesOf(l *level.Level) (list []property) {
	if len(l.Encounters) > 0 {
		text, _ := json.Marshal(l.Encounters) // the level was validated, so its numbers are finite
		list = append(list, property{Name: "surefoot.encounters", Value: string(text)})
	}
	if l.TimeLimit != 0 {
		list = append(list, property{"time_limit", "float", number(l.TimeLimit)})
	}
	if l.Health != nil {
		list = append(list, fieldsOf("health.", *l.Health)...)
	}
	if l.Fatigue != nil {
		list = append(list, fieldsOf("fatigue.", *l.Fatigue)...)
	}
	return list
}

// routeOf keeps the route of a level that needs timing or power-ups, since a search may not find it again.
func routeOf(f *cert.File) []property {
	acts := func(s level.Shape) bool { return s.Motion != nil || s.Roams != nil || s.Effect != nil }
	if f.Certificate == nil || len(f.Certificate.Segments) == 0 || f.Level.TimeLimit == 0 && !slices.ContainsFunc(f.Level.Shapes, acts) {
		return nil
	}
	text, _ := json.Marshal(f.Certificate.Segments) // the file was validated, so its numbers are finite
	return []property{{Name: "surefoot.route", Value: string(text)}}
}

func mechanicsOf(s *level.Shape) (list []property) {
	if s.Effect != nil {
		list = append(list, fieldsOf("effect.", *s.Effect)...)
	}
	if s.Roams != nil {
		list = append(list, fieldsOf("roams.", *s.Roams)...)
	}
	if m := s.Motion; m != nil {
		list = append(list, property{"period", "float", number(m.Period)}, property{"phase", "float", number(m.Phase)})
	}
	if s.Damage != 0 {
		list = append(list, property{"damage", "int", strconv.Itoa(s.Damage)})
	}
	if s.Heals != 0 {
		list = append(list, property{"heals", "int", strconv.Itoa(s.Heals)})
	}
	if s.Restores {
		list = append(list, property{"restores", "bool", "true"})
	}
	return list
}

// path returns the line that a shape's middle follows. Its position is that middle, so its points are the waypoints.
func (s sheet) path(shape *level.Shape) *object {
	b, m := shape.Bounds(), shape.Motion
	waypoints := m.Path
	if len(waypoints) == 1 { // Tiled draws no line through one point
		waypoints = slices.Repeat(waypoints, 2)
	}
	var pairs, times []string
	for _, w := range waypoints {
		pairs, times = append(pairs, number(w.X)+","+number(0-w.Y)), append(times, number(w.T))
	}
	o, line := &object{X: number((b.X0 + b.X1) / 2), Y: number(s.top - (b.Y0+b.Y1)/2)}, &outline{strings.Join(pairs, " ")}
	if len(waypoints) == 2 {
		o.Polyline = line
	} else {
		o.Polygon = line
	}
	o.Properties = &properties{[]property{{Name: "times", Value: strings.Join(append(times, number(m.Period)), " ")}}}
	return o
}

// addLink writes the object's reference, once every object has its id.
func (o *object) addLink() {
	if o.link != "" {
		o.Properties = cmp.Or(o.Properties, &properties{})
		o.Properties.List = append(o.Properties.List, property{o.link, "object", strconv.Itoa(cmp.Or(o.linked, &object{}).ID)})
	}
}
