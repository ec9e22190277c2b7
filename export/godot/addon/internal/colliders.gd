@tool
extends RefCounted
## Turns an outline into collision shapes that Godot's solver handles without a hitch.
##
## Each side is a segment of its own, because Godot keeps no safe margin from the level sides of a
## ConcavePolygonShape2D: a body sinks on to them, and wedges at the foot of the next slope.
##
## A heel that is a hair short of a bend meets the end of a segment as if it were a wall, and the
## body fails to snap to the floor. So every bend in the ground is covered by a shape that reaches past it.

## How many pixels the cover reaches past a bend.
const OVERLAP := 0.5


## Takes pairs of points, with the air on the side of their orthogonal.
static func of(pairs: PackedVector2Array) -> Array[Shape2D]:
	var shapes: Array[Shape2D] = []
	var tops_from: Dictionary[Vector2, SegmentShape2D] = {}
	var bends: Dictionary[Vector2, SegmentShape2D] = {}
	for i in range(0, pairs.size(), 2):
		var side := SegmentShape2D.new()
		side.a = pairs[i]
		side.b = pairs[i + 1]
		shapes.append(side)
		if side.a.x < side.b.x:
			tops_from[side.a] = side
			bends[side.b] = side
	for bend in bends:
		if not tops_from.has(bend):
			continue
		var before := bends[bend]
		var after := tops_from[bend]
		var arriving := (bend - before.a).limit_length(OVERLAP)
		var leaving := (after.b - bend).limit_length(OVERLAP)
		if arriving.cross(leaving) > 0.0:
			var crest := ConvexPolygonShape2D.new()
			crest.points = [bend - arriving, bend, bend + leaving]
			shapes.append(crest)
		else:
			before.b += arriving
			after.a -= leaving
	return shapes
