package godot

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// An extent is the rectangle that a Control's anchors are shares of.
type extent struct {
	size level.Point
	// unsureX and unsureY say that the size is only a likely one.
	unsureX, unsureY bool
}

var controlEndings = strings.Fields(`Control Container Rect Panel Label Button Bar Slider Edit Separator
	CheckBox SpinBox ItemList Tree ColorPicker VideoStreamPlayer GraphNode GraphFrame GraphElement`)

func (n *node) isControl() bool {
	if n.isViewport() || n.typeName == "AnimationTree" || n.typeName == "TouchScreenButton" {
		return false
	}
	return slices.ContainsFunc(controlEndings, func(ending string) bool { return strings.HasSuffix(n.typeName, ending) })
}

// offsets returns how far a Control's sides are from their anchors. Godot never saves its position and size, but it loads them.
func (n *node) offsets() (near, far level.Point) {
	near = level.Point{X: n.get("offset_left").number(0), Y: n.get("offset_top").number(0)}
	far = level.Point{X: n.get("offset_right").number(0), Y: n.get("offset_bottom").number(0)}
	size := n.get("size").vector(far.X-near.X, far.Y-near.Y)
	near = n.get("position").vector(near.X, near.Y)
	return near, level.Point{X: near.X + size.X, Y: near.Y + size.Y}
}

// anchorsOf returns the extent that a Control is anchored in.
func (r *reader) anchorsOf(n *node) extent {
	switch {
	case n.inherits() && n.parent.isControl():
		return n.parent.extent
	case n.inherits() && n.parent.isNode2D():
		pictured := strings.HasSuffix(n.parent.typeName, "Sprite2D") // it is anchored in the picture, which is not read
		return extent{unsureX: pictured, unsureY: pictured}
	case n.frame.viewport != nil:
		return extent{size: n.frame.viewport.get("size").vector(512, 512), unsureX: true, unsureY: true}
	}
	return extent{size: r.window, unsureX: true, unsureY: true}
}

// layOut sets a Control's place and size, and reports whether that place is sure.
func (n *node) layOut(in extent) (sure bool) {
	least := n.get("custom_minimum_size").vector(0, 0)
	near, far := n.offsets()
	x := n.spanOf(axis{
		near:    "left",
		far:     "right",
		grow:    "grow_horizontal",
		offsets: [2]float64{near.X, far.X},
		least:   least.X,
	}, in.size.X, in.unsureX)
	y := n.spanOf(axis{
		near:    "top",
		far:     "bottom",
		grow:    "grow_vertical",
		offsets: [2]float64{near.Y, far.Y},
		least:   least.Y,
	}, in.size.Y, in.unsureY)
	n.extent = extent{size: level.Point{X: x.length, Y: y.length}, unsureX: x.unsureLength, unsureY: y.unsureLength}
	if n.inherits() && strings.HasSuffix(n.parent.typeName, "Container") { // it undoes any scale and rotation too
		n.local = sketch.Move(x.from, y.from)
		n.extent.unsureX = true
		n.extent.unsureY = true
		return false
	}
	scale := n.get("scale").vector(1, 1)
	rotation := n.rotation()
	pivot := n.get("pivot_offset").vector(0, 0)
	share := n.get("pivot_offset_ratio").vector(0, 0)
	pivot = level.Point{X: pivot.X + float64(share.X*x.length), Y: pivot.Y + float64(share.Y*y.length)}
	n.local = sketch.Move(-pivot.X, -pivot.Y).
		Then(sketch.Scale(scale.X, scale.Y)).
		Then(sketch.Turn(rotation)).
		Then(sketch.Move(pivot.X+x.from, pivot.Y+y.from))
	pivotMatters := rotation != 0 || scale != level.Point{X: 1, Y: 1}
	unsurePivot := (share.X != 0 && x.unsureLength) || (share.Y != 0 && y.unsureLength)
	return !x.unsureFrom && !y.unsureFrom && (!pivotMatters || !unsurePivot)
}

// An axis holds the names of a Control's properties in one direction, its two offsets and its least length.
type axis struct {
	near, far, grow string
	offsets         [2]float64
	least           float64
}

// A span is where a Control is along one axis.
type span struct {
	from, length             float64
	unsureFrom, unsureLength bool
}

// spanOf follows a Control's anchors and offsets on two opposite sides, within a parent of some length.
func (n *node) spanOf(a axis, parent float64, unsureParent bool) span {
	nearAnchor := n.get("anchor_" + a.near).number(0)
	farAnchor := n.get("anchor_" + a.far).number(0)
	from := float64(nearAnchor*parent) + a.offsets[0]
	to := float64(farAnchor*parent) + a.offsets[1]
	s := span{
		from:         from,
		length:       to - from,
		unsureFrom:   unsureParent && nearAnchor != 0,
		unsureLength: unsureParent && nearAnchor != farAnchor,
	}
	// A Control that is too small grows, and this share of the growth is toward its near side.
	const toBeginning, bothWays = "0", "2"
	var backward float64
	switch n.get(a.grow) {
	case toBeginning:
		backward = 1
	case bothWays:
		backward = 0.5
	}
	if s.length < a.least {
		s.from -= float64(backward * (a.least - s.length))
		s.length = a.least
	}
	// Any other needs room for its text, its picture or its children.
	if !slices.Contains([]string{"Control", "ColorRect", "Panel", "ReferenceRect"}, n.typeName) {
		s.unsureFrom = s.unsureFrom || backward != 0
		s.unsureLength = true
	}
	return s
}
