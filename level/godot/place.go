package godot

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A frame is what a node's place is measured in. Two nodes keep their distance only if they have the same one.
type frame struct {
	// viewport is the nearest above, each of which has a physics world of its own. It is nil for the scene's.
	viewport *node
	// drifter is the nearest node, itself or above, that the camera, the window or a container places.
	drifter *node
}

// An extent is the rectangle that a Control's anchors are shares of.
type extent struct {
	size level.Point
	// unsureX and unsureY say that the size is only a likely one.
	unsureX, unsureY bool
}

func (n *node) isViewport() bool {
	return n.typeName == "SubViewport" || n.typeName == "Window" || strings.HasPrefix(n.typeName, "Popup") || strings.HasSuffix(n.typeName, "Dialog")
}

func (n *node) isNode2D() bool {
	others := []string{"TileMap", "TileMapLayer", "CanvasGroup", "CanvasModulate", "BackBufferCopy", "ParallaxLayer", "TouchScreenButton"}
	if slices.Contains(others, n.typeName) || strings.HasSuffix(n.typeName, "2D") && n.typeName != "NavigationAgent2D" {
		return true
	}
	return strings.HasPrefix(string(n.get("position")), "Vector2(") // a class from an extension
}

var controlEndings = strings.Fields(`Control Container Rect Panel Label Button Bar Slider Edit Separator
	CheckBox SpinBox ItemList Tree ColorPicker VideoStreamPlayer GraphNode GraphFrame GraphElement`)

func (n *node) isControl() bool {
	if n.isViewport() || n.typeName == "AnimationTree" || n.typeName == "TouchScreenButton" {
		return false
	}
	return slices.ContainsFunc(controlEndings, func(ending string) bool { return strings.HasSuffix(n.typeName, ending) })
}

// inherits reports whether the node's place is measured from its parent's.
// A collision shape's always is, since its body reads only its local transform.
func (n *node) inherits() bool {
	return n.parent != nil && (n.isControl() || n.isNode2D()) && (n.get("top_level") != "true" || n.isShape())
}

// locate works out where a node is, once its parent's place is known.
func (r *reader) locate(n *node) {
	if n.parent != nil {
		n.frame.viewport = n.parent.frame.viewport
	}
	if n.isViewport() {
		n.frame.viewport = n
	}
	sure := true
	switch {
	case n.tile != nil:
		n.local = n.tile.place
	case n.isControl():
		sure = n.layOut(r.anchorsOf(n))
	case n.isNode2D():
		n.local, sure = n.transform2D()
	default:
		n.local = sketch.Move(0, 0)
	}
	n.place = n.local
	if n.inherits() {
		n.place, n.frame.drifter = n.local.Then(n.parent.place), n.parent.frame.drifter
	}
	if !sure {
		n.frame.drifter = n
	}
}

// transform2D returns a Node2D's place in its parent. It is not sure if the camera changes it.
func (n *node) transform2D() (local sketch.Transform, sure bool) {
	position, sure := n.get("position").vector(0, 0), true
	switch {
	case n.typeName == "Parallax2D":
		position, sure = n.get("scroll_offset").vector(0, 0), n.ignoresCamera()
	case n.typeName == "ParallaxLayer" && n.parent != nil && n.parent.typeName == "ParallaxBackground":
		position, sure = sketch.Move(position.X, position.Y).Point(n.get("motion_offset").vector(0, 0)), false
	}
	scale, rotation := n.get("scale").vector(1, 1), n.get("rotation").number(0)
	axes := sketch.Transform{X: sketch.Turn(rotation).X, Y: sketch.Turn(rotation + n.get("skew").number(0)).Y, Origin: position}
	return sketch.Scale(scale.X, scale.Y).Then(axes), sure
}

// ignoresCamera reports whether a Parallax2D stays at its scroll_offset, wherever the camera is.
func (n *node) ignoresCamera() bool {
	for _, key := range []string{"repeat_size", "autoscroll", "screen_offset"} {
		if n.get(key).vector(0, 0) != (level.Point{}) {
			return false
		}
	}
	if n.get("limit_begin") != "" || n.get("limit_end") != "" {
		return false
	}
	keepsPace := n.get("scroll_scale").vector(1, 1) == level.Point{X: 1, Y: 1} && n.get("follow_viewport") != "false"
	return keepsPace || n.get("ignore_camera_scroll") == "true"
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
	x := n.spanOf("left", "right", "grow_horizontal", least.X, in.size.X, in.unsureX)
	y := n.spanOf("top", "bottom", "grow_vertical", least.Y, in.size.Y, in.unsureY)
	n.extent = extent{size: level.Point{X: x.length, Y: y.length}, unsureX: x.unsureLength, unsureY: y.unsureLength}
	if n.inherits() && strings.HasSuffix(n.parent.typeName, "Container") { // it undoes any scale and rotation too
		n.local, n.extent.unsureX, n.extent.unsureY = sketch.Move(x.from, y.from), true, true
		return false
	}
	scale, rotation := n.get("scale").vector(1, 1), n.get("rotation").number(0)
	pivot, share := n.get("pivot_offset").vector(0, 0), n.get("pivot_offset_ratio").vector(0, 0)
	pivot = level.Point{X: pivot.X + float64(share.X*x.length), Y: pivot.Y + float64(share.Y*y.length)}
	n.local = sketch.Move(-pivot.X, -pivot.Y).
		Then(sketch.Scale(scale.X, scale.Y)).
		Then(sketch.Turn(rotation)).
		Then(sketch.Move(pivot.X+x.from, pivot.Y+y.from))
	pivotMatters := rotation != 0 || scale != level.Point{X: 1, Y: 1}
	unsurePivot := share.X != 0 && x.unsureLength || share.Y != 0 && y.unsureLength
	return !x.unsureFrom && !y.unsureFrom && (!pivotMatters || !unsurePivot)
}

// A span is where a Control is along one axis.
type span struct {
	from, length             float64
	unsureFrom, unsureLength bool
}

// spanOf follows a Control's anchors and offsets on two opposite sides, within a parent of some length.
func (n *node) spanOf(near, far, grow string, least, parent float64, unsureParent bool) span {
	nearAnchor, farAnchor := n.get("anchor_"+near).number(0), n.get("anchor_"+far).number(0)
	from := float64(nearAnchor*parent) + n.get("offset_"+near).number(0)
	to := float64(farAnchor*parent) + n.get("offset_"+far).number(0)
	s := span{from: from, length: to - from, unsureFrom: unsureParent && nearAnchor != 0, unsureLength: unsureParent && nearAnchor != farAnchor}
	// A Control that is too small grows, and this share of the growth is toward its near side.
	backward := map[value]float64{"0": 1, "2": 0.5}[n.get(grow)]
	if s.length < least {
		s.from, s.length = s.from-float64(backward*(least-s.length)), least
	}
	// Any other needs room for its text, its picture or its children.
	if !slices.Contains([]string{"Control", "ColorRect", "Panel", "ReferenceRect"}, n.typeName) {
		s.unsureFrom, s.unsureLength = s.unsureFrom || backward != 0, true
	}
	return s
}

// homeFrame returns the frame that the level is played in: the player's, or else the one with the most in it.
func (r *reader) homeFrame() frame {
	if r.player != nil {
		return r.player.frame
	}
	var home frame
	weights := map[frame]int{}
	for _, n := range r.nodes {
		if !n.isBody() && !n.isTileMap() {
			continue
		}
		// What scrolls with the camera is the level only if nothing else is.
		if drifter := n.frame.drifter; drifter == nil || drifter.isControl() {
			weights[n.frame]++
		}
		if weights[n.frame] > weights[home] {
			home = n.frame
		}
	}
	return home
}

// isElsewhere reports whether a node is in another physics world than the player.
func (r *reader) isElsewhere(n *node) bool { return n.frame.viewport != r.home.viewport }

// mayShare reports whether a script is at hand to give two viewports one physics world, as a split screen has.
func (f frame) mayShare(other frame) bool {
	return f.viewport != nil && f.viewport.maySwitch() || other.viewport != nil && other.viewport.maySwitch()
}

// isAdrift reports whether the files do not tell how far a node is from the rest of the level.
func (r *reader) isAdrift(n *node) bool { return n.frame.drifter != r.home.drifter }
