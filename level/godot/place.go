package godot

import (
	"math"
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

func (n *node) isViewport() bool {
	isWindow := n.typeName == "Window" || strings.HasPrefix(n.typeName, "Popup") || strings.HasSuffix(n.typeName, "Dialog")
	return isWindow || n.typeName == "SubViewport"
}

func (n *node) isNode2D() bool {
	others := []string{"TileMap", "TileMapLayer", "CanvasGroup", "CanvasModulate", "BackBufferCopy", "ParallaxLayer", "TouchScreenButton"}
	if slices.Contains(others, n.typeName) || (strings.HasSuffix(n.typeName, "2D") && n.typeName != "NavigationAgent2D") {
		return true
	}
	return strings.HasPrefix(string(n.get("position")), "Vector2(") // a class from an extension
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
		n.place = n.local.Then(n.parent.place)
		n.frame.drifter = n.parent.frame.drifter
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
		position = n.get("scroll_offset").vector(0, 0)
		sure = n.ignoresCamera()
	case n.typeName == "ParallaxLayer" && n.parent != nil && n.parent.typeName == "ParallaxBackground":
		position = sketch.Move(position.X, position.Y).Point(n.get("motion_offset").vector(0, 0))
		sure = false
	}
	if columns := n.get("transform").points(); len(columns) == 3 {
		return sketch.Transform{X: columns[0], Y: columns[1], Origin: columns[2]}, sure
	}
	scale := n.get("scale").vector(1, 1)
	rotation := n.rotation()
	axes := sketch.Transform{X: sketch.Turn(rotation).X, Y: sketch.Turn(rotation + n.get("skew").number(0)).Y, Origin: position}
	return sketch.Scale(scale.X, scale.Y).Then(axes), sure
}

// rotation is in radians. Godot never saves rotation_degrees, but it loads it.
func (n *node) rotation() float64 {
	if degrees := n.get("rotation_degrees"); degrees != "" {
		return degrees.number(0) / 180 * math.Pi
	}
	return n.get("rotation").number(0)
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
		drifter := n.frame.drifter
		if drifter == nil || drifter.isControl() {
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
	return (f.viewport != nil && f.viewport.maySwitch()) || (other.viewport != nil && other.viewport.maySwitch())
}

// isAdrift reports whether the files do not tell how far a node is from the rest of the level.
func (r *reader) isAdrift(n *node) bool { return n.frame.drifter != r.home.drifter }
