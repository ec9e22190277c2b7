package godot

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A facing says from which side a shape blocks.
type facing uint8

const (
	everySide facing = iota
	fromAbove
	// fromAside is one-way, but turned so far that it is a wall or a ceiling.
	fromAside
)

// facingOf returns the facing of a one-way shape that lets bodies pass against a direction of its own.
func facingOf(place sketch.Transform, direction level.Point) facing {
	place.Origin = level.Point{}
	if down := place.Point(direction); down.Y > math.Abs(down.X)/2 {
		return fromAbove
	}
	return fromAside
}

func (n *node) isShape() bool {
	return n.typeName == "CollisionShape2D" || n.typeName == "CollisionPolygon2D"
}

// shapesOf returns a body's shapes in the level's coordinates, by facing.
func (r *reader) shapesOf(body *node) (shapes [3][]sketch.Outline, err error) {
	for _, n := range body.children {
		if !n.isShape() || n.get("disabled") == "true" {
			continue
		}
		outlines, err := r.outlinesOf(n)
		if err != nil {
			return shapes, err
		}
		side := everySide
		if n.get("one_way_collision") == "true" && body.typeName != "Area2D" {
			side = facingOf(n.place, n.get("one_way_collision_direction").vector(0, 1))
		}
		shapes[side] = append(shapes[side], n.place.Apply(outlines...)...)
	}
	return shapes, nil
}

func (r *reader) outlinesOf(n *node) ([]sketch.Outline, error) {
	if n.typeName == "CollisionPolygon2D" {
		polygon := n.get("polygon")
		points, hollow := polygon.points(), n.get("build_mode") == "1"
		if err := r.Spend(len(polygon) / 16); err != nil {
			return nil, err
		}
		switch {
		case hollow && len(points) > 1:
			return []sketch.Outline{{Points: append(points, points[0]), Open: true}}, nil
		case len(points) > 2:
			return []sketch.Outline{{Points: points}}, nil
		}
		return nil, nil
	}
	s, reference := n.lookUp("shape")
	shape, err := r.resource(s, reference, "shape")
	if shape == nil {
		return nil, err
	}
	if err := r.Spend((len(shape.properties["points"]) + len(shape.properties["segments"])) / 16); err != nil {
		return nil, err
	}
	return outlinesOfShape(shape)
}

// outlinesOfShape reads a Shape2D. The fallbacks are Godot's defaults, which it leaves out of files.
func outlinesOfShape(shape *section) ([]sketch.Outline, error) {
	var o sketch.Outline
	switch p := shape.properties; shape.typeName() {
	case "RectangleShape2D":
		size := p["size"].vector(20, 20)
		o = sketch.Box(-size.X/2, -size.Y/2, size.X, size.Y)
	case "CircleShape2D":
		radius := p["radius"].number(10)
		o = sketch.Rounded(-radius, -radius, 2*radius, 2*radius, radius, radius)
	case "CapsuleShape2D":
		radius := p["radius"].number(10)
		height := p["height"].number(max(30, 2*radius))
		radius = min(radius, height/2)
		o = sketch.Rounded(-radius, -height/2, 2*radius, height, radius, radius)
	case "SegmentShape2D":
		o = sketch.Outline{Points: []level.Point{p["a"].vector(0, 0), p["b"].vector(0, 10)}, Open: true}
	case "ConvexPolygonShape2D":
		o.Points = p["points"].points()
	case "WorldBoundaryShape2D":
		normal, distance := p["normal"].vector(0, -1), p["distance"].number(0)
		on := level.Point{X: float64(normal.X * distance), Y: float64(normal.Y * distance)}
		o = sketch.Outline{Points: []level.Point{on, {X: on.X - normal.Y, Y: on.Y + normal.X}}, Endless: true}
	case "ConcavePolygonShape2D":
		var lines []sketch.Outline
		for ends := range slices.Chunk(p["segments"].points(), 2) {
			lines = append(lines, sketch.Outline{Points: ends, Open: true})
		}
		return lines, nil
	case "SeparationRayShape2D": // it only pushes its own body
	default:
		return nil, shape.fault(fmt.Sprintf("%.40q is not a shape that Surefoot knows", shape.typeName()), "use one of Godot's own 2D shapes")
	}
	if len(o.Points) == 0 {
		return nil, nil
	}
	return []sketch.Outline{o}, nil
}
