package tiled

import (
	"encoding/json"
	"fmt"
	"reflect"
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
	if l.TileSize != 0 {
		list = append(list, property{"surefoot.tile_size", "int", strconv.Itoa(l.TileSize)})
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

// routeOf keeps the route of a level that needs timing or power-ups, or is made of tiles, since a search may not find it again.
func routeOf(f *cert.File) []property {
	if f.Certificate == nil || len(f.Certificate.Segments) == 0 {
		return nil
	}
	acts := func(s level.Shape) bool { return s.Motion != nil || s.Roams != nil || s.Effect != nil }
	if f.Level.TimeLimit == 0 && f.Level.TileSize == 0 && !slices.ContainsFunc(f.Level.Shapes, acts) {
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
		list = append(list, boolProperty("restores", true))
	}
	return list
}

// propertiesOf gives a shape every switch that its kind can have, so that a designer finds a box to tick.
func propertiesOf(s *level.Shape) *properties {
	var list []property
	if s.Kind == level.Solid {
		list = append(list, boolProperty("ceiling", s.Ceiling))
	}
	if s.Kind == level.Target {
		list = append(list, boolProperty("harmful", s.Harmful))
	}
	if s.Kind == level.Target || s.Kind == level.Item {
		list = append(list, boolProperty("required", s.Required))
	}
	if s.Look != "" {
		list = append(list, property{Name: "look", Value: s.Look})
	}
	list = append(list, mechanicsOf(s)...)
	if list == nil {
		return nil
	}
	return &properties{list}
}

// fieldsOf returns a property for each field of a flat struct, under its JSON name.
func fieldsOf(prefix string, value any) (list []property) {
	for field, v := range reflect.ValueOf(value).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		p := property{Name: prefix + name, Value: fmt.Sprint(v)}
		switch {
		case v.CanFloat():
			p.Type = "float"
			p.Value = number(v.Float())
		case v.CanInt():
			p.Type = "int"
		case v.Kind() == reflect.Bool:
			p.Type = "bool"
		case v.Kind() == reflect.Slice && v.Len() == 0:
			continue
		case v.Kind() == reflect.Slice:
			text, _ := json.Marshal(v.Interface()) // a list of texts in JSON is one in TOML too
			p.Value = string(text)
		}
		list = append(list, p)
	}
	return list
}

// playerOf leaves out the keys that a level file does: those of optional moves that the player lacks.
func playerOf(p level.Player) []property {
	list := fieldsOf("player.", p)
	for field, value := range reflect.ValueOf(p).Fields() {
		if key, optional := strings.CutSuffix(field.Tag.Get("json"), ",omitzero"); optional && value.IsZero() {
			list = slices.DeleteFunc(list, func(p property) bool { return p.Name == "player."+key })
		}
	}
	return list
}

func boolProperty(name string, value bool) property {
	return property{name, "bool", strconv.FormatBool(value)}
}

// doubtOf marks a level whose verdict hangs on a guess. The map states that guess outright, so it would otherwise come back decided.
func doubtOf(f *cert.File) []property {
	l := &f.Level
	isDecided := f.Certificate != nil && f.Certificate.Verdict != cert.Unknown
	if isDecided || len(l.Alternatives)+len(l.Barring(level.BarsRefutation, level.BarsVerdict)) == 0 {
		return nil
	}
	return []property{{Name: "surefoot.doubt", Value: "it holds one of several readings of " + l.Source.File}}
}
