package tiled

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

func valueOf[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// place returns the transform from the object's own coordinates to its layer's.
func (o *object) place() sketch.Transform {
	return sketch.Turn(valueOf(o.Rotation) / 180 * math.Pi).Then(sketch.Move(o.X, o.Y))
}

// outline returns the shape of an object that is not a tile.
func (o *object) outline() sketch.Outline {
	width, height := valueOf(o.Width), valueOf(o.Height)
	switch {
	case len(o.Polygon) > 0:
		return sketch.Outline{Points: o.Polygon}
	case len(o.Polyline) > 0:
		return sketch.Outline{Points: o.Polyline, Open: true}
	case bool(o.Point) || (width == 0 && height == 0):
		return sketch.Outline{Points: []level.Point{{}}}
	case bool(o.Ellipse):
		return sketch.Rounded(0, 0, width, height, width/2, height/2)
	case bool(o.Capsule):
		radius := min(width, height) / 2
		return sketch.Rounded(0, 0, width, height, radius, radius)
	}
	return sketch.Box(0, 0, width, height)
}

// A pattern is a template, ready for use.
type pattern struct {
	*object
	ranges []idRange
}

// loadTemplate returns the template that a file refers to, or an empty one if it refers to none.
func (r *reader) loadTemplate(reference, file string) (pattern, error) {
	if reference == "" {
		return pattern{object: &object{}}, nil
	}
	name := sketch.Beside(file, reference)
	if p, loaded := r.patterns[name]; loaded {
		return p, nil
	}
	text, err := r.files.Read(name, "template", file)
	if err != nil {
		return pattern{}, err
	}
	var t template
	if err := decode(text, name, &t); err != nil {
		return pattern{}, err
	}
	if t.Object == nil || t.Object.Template != "" {
		return pattern{}, &level.Error{
			File:  file,
			Cause: fmt.Sprintf("its template %q holds no object, or only a further reference", name),
			Hint:  "mend the reference in Tiled",
		}
	}
	p := pattern{object: t.Object}
	if t.Tileset != nil {
		ids, err := r.loadTileset(t.Tileset, name)
		if err != nil {
			return pattern{}, err
		}
		p.ranges = []idRange{ids}
	}
	r.patterns[name] = p
	return p, nil
}

// inherit fills in what the object leaves to its template, except the tile.
func (o *object) inherit(base *object) {
	o.Name = cmp.Or(o.Name, base.Name)
	o.Rotation = cmp.Or(o.Rotation, base.Rotation)
	o.Width, o.Height = cmp.Or(o.Width, base.Width), cmp.Or(o.Height, base.Height)
	o.Class = cmp.Or(o.Class, o.Type, base.Class, base.Type)
	if o.Polygon == nil && o.Polyline == nil && !o.Ellipse && !o.Capsule && !o.Point {
		o.Polygon = base.Polygon
		o.Polyline = base.Polyline
		o.Ellipse = base.Ellipse
		o.Capsule = base.Capsule
		o.Point = base.Point
	}
	o.Text = o.Text || base.Text
	o.Visible = cmp.Or(o.Visible, base.Visible)
	o.Properties = o.Properties.over(base.Properties)
}

func (r *reader) addObject(o object, on *sketch.Layer, offset sketch.Transform) error {
	base, err := r.loadTemplate(o.Template, r.current.file)
	if err != nil {
		return err
	}
	ranges := r.current.ranges
	o.inherit(base.object)
	if o.GID == 0 {
		o.GID = base.GID
		ranges = base.ranges
	}
	tag := sketch.Tag{Layer: on, Form: sketch.Drawn, Names: nonEmpty(valueOf(o.Name)), Classes: nonEmpty(o.Class)}
	if o.Visible.isFalse() {
		tag.Layer = r.hiddenPartOf(on)
	}
	origin := fmt.Sprintf("object %d", o.ID)
	if name := cmp.Or(valueOf(o.Name), o.Class); name != "" {
		origin += fmt.Sprintf(" %q", name)
	}
	origin += fmt.Sprintf(" on layer %q%s", on.Path, r.inRoom)
	at := o.place().Then(offset)
	tag.IDs = []string{r.inWorld(strconv.Itoa(o.ID))}
	p := &placed{origin: origin, position: at.Origin}
	if o.GID == 0 {
		outline := o.outline()
		if len(outline.Points) == 1 {
			tag.Form = sketch.Spot
		}
		if o.Text {
			tag.Names = nil
			tag.Classes = []string{"text"}
		}
		own, err := r.withDefaults(o.Properties, o.Class, "object")
		if err != nil {
			return err
		}
		part, err := r.newPart(tag, own, at.Apply(outline))
		p.parts = []sketch.Part{part}
		p.isLine = len(o.Polygon)+len(o.Polyline) > 0 || tag.Form == sketch.Spot
		if err == nil {
			r.keep(&o, p)
		}
		return err
	}
	t, err := findTile(ranges, o.GID)
	if err != nil {
		return &level.Error{Cause: origin + ": " + err.Error(), Hint: sketch.SaveAgain}
	}
	fit, box := t.fit(level.Point{X: cmp.Or(valueOf(o.Width), t.size.X), Y: cmp.Or(valueOf(o.Height), t.size.Y)})
	tag.Form = sketch.Picture
	p.parts, err = r.parts(t, tag, o.Properties, fit.Then(align(t.set.Alignment, box)).Then(at))
	if err == nil {
		r.keep(&o, p)
	}
	return err
}

// inWorld keeps the id of an object apart from the same id in the other maps of a world.
func (r *reader) inWorld(id string) string {
	if id == "0" || len(r.Rooms) == 0 {
		return id
	}
	return id + r.inRoom
}

// newPart records geometry under a tag, with properties.
func (r *reader) newPart(tag sketch.Tag, list properties, outlines []sketch.Outline) (part sketch.Part, err error) {
	tag.Properties, err = r.flatten(list, 0)
	if err != nil {
		return part, err
	}
	for i, p := range tag.Properties {
		if p.Refers {
			tag.Properties[i].Value = r.inWorld(p.Value)
		}
	}
	return r.NewPart(tag, outlines...)
}

// keep adds an object's parts to the sketch, and lists it for those that refer to it.
func (r *reader) keep(o *object, p *placed) {
	for _, part := range p.parts {
		r.Objects = append(r.Objects, sketch.Object{Part: part, Origin: p.origin})
	}
	r.current.objects = append(r.current.objects, p)
	if o.ID != 0 {
		r.current.byID[r.inWorld(strconv.Itoa(o.ID))] = p
	}
	if name := valueOf(o.Name); name != "" {
		if _, twice := r.current.byName[name]; twice {
			p = nil
		}
		r.current.byName[name] = p
	}
}

// align moves the point of a box that an object's position stands for to the origin.
func align(alignment string, box level.Point) sketch.Transform {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	share := func(low, high string) float64 {
		switch {
		case strings.Contains(alignment, low):
			return 0
		case strings.Contains(alignment, high):
			return 1
		}
		return 0.5
	}
	return sketch.Move(-box.X*share("left", "right"), -box.Y*share("top", "bottom"))
}
