package godot

import (
	"math"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// passageOf returns a few boxes that cover a body wherever a PathFollow2D takes it, whatever the timing.
func (r *reader) passageOf(n *node, outlines []sketch.Outline) []level.Rect {
	const mostStretches = 16
	follower, anchor := n.follower()
	if follower == nil || len(outlines) == 0 {
		return nil
	}
	path := r.curveOf(follower)
	if path == nil {
		return nil
	}
	body := sketch.Bounds(sketch.Move(-anchor.X, -anchor.Y).Apply(outlines...)...)
	if follower.get("rotates") != "false" {
		reach := distance(level.Point{}, level.Point{X: max(-body.X0, body.X1), Y: max(-body.Y0, body.Y1)})
		body = level.Rect{X0: -reach, Y0: -reach, X1: reach, Y1: reach}
	}
	offset := math.Abs(follower.get("h_offset").number(0)) + math.Abs(follower.get("v_offset").number(0))
	var passage []level.Rect
	chords := (len(path.points) + mostStretches - 1) / mostStretches
	for first := 0; first < len(path.points)-1; first += chords {
		last := min(first+chords, len(path.points)-1)
		own := sketch.Bounds(sketch.Outline{Points: path.points[first : last+1]})
		own = level.Rect{X0: own.X0 - offset, Y0: own.Y0 - offset, X1: own.X1 + offset, Y1: own.Y1 + offset}
		stretch := sketch.Bounds(follower.parent.place.Apply(sketch.Outline{Points: own.Points()})...)
		box := level.Rect{X0: stretch.X0 + body.X0, Y0: stretch.Y0 + body.Y0, X1: stretch.X1 + body.X1, Y1: stretch.Y1 + body.Y1}
		inRange := max(-box.X0, -box.Y0, box.X1, box.Y1) <= level.MaxSize // and not NaN
		if inRange {
			passage = append(passage, box)
		}
	}
	return passage
}

// follower returns the PathFollow2D that carries or tows a node, if any does, and the point that goes along the path, as the node is saved.
func (n *node) follower() (follower *node, anchor level.Point) {
	for at := n; at != nil; at = at.parent {
		if at.typeName == "PathFollow2D" {
			return at, at.place.Origin
		}
		remote := at.drive.by
		if remote == nil || remote.typeName != "RemoteTransform2D" {
			continue
		}
		for above := remote; above != nil; above = above.parent {
			if above.typeName == "PathFollow2D" {
				// What is towed need not have been saved at the node that tows it.
				astray := sketch.Move(at.place.Origin.X-remote.place.Origin.X, at.place.Origin.Y-remote.place.Origin.Y)
				return above, astray.Point(above.place.Origin)
			}
		}
	}
	return nil, level.Point{}
}
