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
## How many pixels more than its height a body needs, for its safe margin above and below.
const HEADROOM := 0.2


## Raises by a hair each ceiling that is just a body's height above a floor. The model fits under it, and Godot would not.
static func with_headroom(pairs: PackedVector2Array, other_floors: PackedVector2Array, body: Vector2) -> PackedVector2Array:
	var floors: Dictionary[int, Array] = {}
	# A ceiling that shares a corner with a top is left alone, or the top would tilt.
	var kept: Dictionary[Vector2, bool] = {}
	var all := pairs + other_floors
	for i in range(0, all.size(), 2):
		if all[i].x < all[i + 1].x and i < pairs.size():
			kept.merge({all[i]: true, all[i + 1]: true})
		if all[i].y == all[i + 1].y and all[i].x < all[i + 1].x:
			var row: Array = floors.get_or_add(roundi(all[i].y - body.y), [])
			row.append(Rect2(all[i], all[i + 1] - all[i]).grow_individual(body.x, body.y + HEADROOM, body.x, 1.0 / 32.0 - body.y))
	var raised: Dictionary[Vector2, bool] = {}
	for i in range(0, pairs.size(), 2):
		if pairs[i].y == pairs[i + 1].y and pairs[i].x > pairs[i + 1].x and not kept.has(pairs[i]) and not kept.has(pairs[i + 1]):
			var row: Array = floors.get(roundi(pairs[i].y), [])
			if row.any(Rect2(pairs[i + 1], pairs[i] - pairs[i + 1]).intersects.bind(true)):
				raised[pairs[i]] = true
				raised[pairs[i + 1]] = true
	var result := pairs.duplicate()
	for i in result.size():
		result[i].y -= HEADROOM if raised.has(pairs[i]) else 0.0
	return result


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
