package tiled

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A placed is an object that has been added to the sketch, kept so that others can refer to it.
type placed struct {
	origin string
	// position is the object's own, in the map.
	position level.Point
	parts    []sketch.Part
	// isLine marks a polyline, a polygon or a point.
	isLine bool
}

func (p *placed) tag() *sketch.Tag { return p.parts[0].Tag }

// referent returns the object that a property with one of the names refers to, by id or by name.
func (r *reader) referent(from *placed, names ...string) *placed {
	for _, p := range from.tag().Properties {
		if !slices.Contains(names, sketch.Squash(p.Name)) {
			continue
		}
		if p.Refers {
			return r.current.byID[p.Value]
		}
		return r.current.byName[p.Value]
	}
	return nil
}

// linkRoutes gives each object the path that it refers to, or that refers to it, or that it is.
func (r *reader) linkRoutes() error {
	for _, p := range r.current.objects {
		mover := p
		path := r.referent(p, "path", "route", "track", "patrol")
		carried := r.referent(p, "carries", "moves", "object", "platform")
		if path == nil && carried != nil {
			mover = carried
			path = p
		}
		if path == nil || path == mover || !path.isLine {
			continue
		}
		if err := r.follow(mover, path); err != nil {
			return err
		}
	}
	for _, p := range r.current.objects {
		tag := p.tag()
		if p.isLine && tag.Form == sketch.Drawn && tag.Route == nil && !tag.IsPath {
			outline := p.parts[0].Outlines[0]
			tag.Route = sketch.NewRoute(outline.Points[0], outline.Points)
			if tag.Route != nil {
				tag.Route.Loops = !outline.Open
				tag.Route.Bodiless = true
			}
		}
	}
	return nil
}

func (r *reader) follow(mover, path *placed) error {
	outline := path.parts[0].Outlines[0]
	points := outline.Points
	anchor := outline.Points[0]
	times, err := timesOf(path)
	switch {
	case err != nil:
		return err
	case times != nil:
		anchor = path.position
	case len(points) == 1: // it is where the object's own position goes
		points = []level.Point{mover.position, anchor}
		anchor = mover.position
	}
	path.tag().IsPath = true
	var timing []sketch.Property
	for _, p := range path.tag().Properties {
		if sketch.IsTiming(p) {
			timing = append(timing, p)
		}
	}
	for _, part := range mover.parts {
		if err := r.Spend(8*len(points) + len(timing)); err != nil {
			return err
		}
		route := sketch.NewRoute(anchor, points)
		if route == nil {
			continue
		}
		// Games differ in which point of a thing is on its path, so that must begin on the thing.
		b := sketch.Bounds(part.Outlines...)
		beginsOnIt := b.X0-1 <= anchor.X && anchor.X <= b.X1+1 && b.Y0-1 <= anchor.Y && anchor.Y <= b.Y1+1
		route.Sure = beginsOnIt && len(outline.Points) > 1
		route.Loops = !outline.Open
		route.Times = times
		part.Tag.Route = route
		part.Tag.Properties = sketch.Inherit(slices.Clip(part.Tag.Properties), timing)
	}
	return nil
}

func riseFromZero(times []float64) bool {
	return times[0] == 0 && times[len(times)-1] != 0 && slices.IsSorted(times)
}

// timesOf reads the seconds at which a path reaches each of its points, and then the first again.
func timesOf(path *placed) ([]float64, error) {
	i := slices.IndexFunc(path.tag().Properties, func(p sketch.Property) bool { return p.Name == "times" && p.Value != "" })
	if i < 0 || !slices.Equal(path.tag().Classes, []string{"path"}) {
		return nil, nil
	}
	var times []float64
	sound := true
	count := len(path.parts[0].Outlines[0].Points)
	for word := range strings.FieldsSeq(strings.ReplaceAll(path.tag().Properties[i].Value, ",", " ")) {
		t, err := strconv.ParseFloat(word, 64)
		times = append(times, t)
		sound = sound && err == nil && t <= level.MaxSize
	}
	if !sound || len(times) != count+1 || !riseFromZero(times) {
		return nil, &level.Error{
			Cause: fmt.Sprintf("%s has %d points, so its times must be %d seconds that rise from 0", path.origin, count, count+1),
			Hint:  `give a time for each point and one for the return to the first, or remove "times" for an even speed`,
		}
	}
	return times, nil
}
