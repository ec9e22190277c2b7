package godot

import (
	"cmp"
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

// A manner is how a shape acts, apart from its outline.
type manner struct {
	side facing
	// margin is that of a [sketch.Tag].
	margin float64
	// tangled says that Godot makes something else of the outline, or nothing, and swollen that it collides a little beyond it.
	tangled, swollen bool
}

// marginOf reads a one-way margin. The level keeps 0 for Godot's default, so a stated 0 is the least that it can hold.
func marginOf(v value) float64 {
	const least = 0.001
	margin := v.number(1)
	if margin == 1 {
		return 0
	}
	return max(margin, least)
}

// A shapeGroup holds those of a body's shapes that act in one manner, in the level's coordinates.
type shapeGroup struct {
	manner
	outlines []sketch.Outline
}

// shapesOf returns those of a body's shapes that pass a test, the plain ones first.
func (r *reader) shapesOf(body *node, test func(shape *node) bool) ([]shapeGroup, error) {
	var groups []shapeGroup
	places := map[manner]int{}
	for _, n := range body.children {
		if !n.isShape() || !test(n) {
			continue
		}
		outlines, tangled, err := r.outlinesOf(n)
		if err != nil {
			return nil, err
		}
		if outlines == nil {
			continue
		}
		m := manner{tangled: tangled, swollen: r.isSwollen(n)}
		if n.get("one_way_collision") == "true" && body.typeName != "Area2D" {
			m.side = facingOf(n.place, n.get("one_way_collision_direction").vector(0, 1))
			m.margin = marginOf(n.get("one_way_collision_margin"))
		}
		i, seen := places[m]
		if !seen {
			i = len(groups)
			places[m] = len(groups)
			groups = append(groups, shapeGroup{manner: m})
		}
		groups[i].outlines = append(groups[i].outlines, n.place.Apply(outlines...)...)
	}
	slices.SortStableFunc(groups, func(a, b shapeGroup) int { return cmp.Compare(a.side, b.side) })
	return groups, nil
}

// shapeOf returns the resource of a CollisionShape2D whose outlines have been read, or nil.
func (r *reader) shapeOf(n *node) *section {
	s, reference := n.lookUp("shape")
	shape, _ := r.resource(s, reference, "shape") // outlinesOf reports the error
	return shape
}

// isSwollen reports whether a shape is a skewed rectangle or a stretched round one.
// Godot tests those along the axes that they had before, which leaves in some space around them.
func (r *reader) isSwollen(n *node) bool {
	const slight = 0.02
	shape := r.shapeOf(n)
	x := n.place.X
	y := n.place.Y
	if shape == nil {
		return false
	}
	width, height := distance(x, level.Point{}), distance(y, level.Point{})
	skewed := math.Abs(float64(x.X*y.X)+float64(x.Y*y.Y)) > slight*width*height
	switch shape.typeName() {
	case "RectangleShape2D":
		return skewed
	case "CircleShape2D", "CapsuleShape2D":
		return skewed || math.Abs(width-height) > slight*max(width, height)
	}
	return false
}

// outlinesOf returns the outlines of a CollisionShape2D or a CollisionPolygon2D, in its own coordinates.
func (r *reader) outlinesOf(n *node) (outlines []sketch.Outline, tangled bool, err error) {
	if n.typeName == "CollisionPolygon2D" {
		polygon := n.get("polygon")
		points := polygon.points()
		hollow := n.get("build_mode") == "1"
		if err := r.Spend(len(polygon) / 16); err != nil {
			return nil, false, err
		}
		switch {
		case hollow && len(points) > 1:
			return []sketch.Outline{{Points: append(points, points[0]), Open: true}}, false, nil
		case len(points) > 2:
			tangled, err = r.isTangled(points)
			return []sketch.Outline{{Points: points}}, tangled, err
		}
		return nil, false, nil
	}
	s, reference := n.lookUp("shape")
	shape, err := r.resource(s, reference, "shape")
	if shape == nil {
		return nil, false, err
	}
	if err := r.Spend((len(shape.properties["points"]) + len(shape.properties["segments"])) / 16); err != nil {
		return nil, false, err
	}
	outlines, err = outlinesOfShape(shape)
	if outlines == nil || shape.typeName() != "ConvexPolygonShape2D" {
		return outlines, false, err
	}
	tangled, err = r.isTangled(outlines[0].Points)
	return outlines, tangled || !isConvex(outlines[0].Points), err
}

// outlinesOfShape reads a Shape2D. The fallbacks are Godot's defaults, which it leaves out of files.
func outlinesOfShape(shape *section) ([]sketch.Outline, error) {
	var o sketch.Outline
	p := shape.properties
	switch shape.typeName() {
	case "RectangleShape2D":
		half := p["extents"].vector(10, 10) // Godot 3's word, which Godot 4 still loads
		size := p["size"].vector(2*half.X, 2*half.Y)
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
		normal := p["normal"].vector(0, -1)
		distance := p["distance"].number(0)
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
