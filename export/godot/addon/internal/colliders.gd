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
## Godot cannot draw a cover with less area than this, in square pixels. Such a crest is as good as straight.
const STRAIGHT := 1e-4


## Takes pairs of points, with the air on the side of their orthogonal.
static func of(pairs: PackedVector2Array) -> Array[CollisionShape2D]:
	var colliders: Array[CollisionShape2D] = []
	var tops_from: Dictionary[Vector2, SegmentShape2D] = {}
	var bends: Dictionary[Vector2, SegmentShape2D] = {}
	for i in range(0, pairs.size(), 2):
		var side := SegmentShape2D.new()
		side.a = pairs[i]
		side.b = pairs[i + 1]
		colliders.append(holding(side, Vector2.ZERO))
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
		if arriving.cross(leaving) > STRAIGHT:
			var crest := ConvexPolygonShape2D.new()
			crest.points = [-arriving, Vector2.ZERO, leaving]
			colliders.append(holding(crest, bend))
		else:
			before.b += arriving
			after.a -= leaving
	return colliders


static func holding(shape: Shape2D, origin: Vector2) -> CollisionShape2D:
	var collider := CollisionShape2D.new()
	collider.shape = shape
	collider.position = origin
	return collider
