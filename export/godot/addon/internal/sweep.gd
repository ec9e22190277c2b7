@tool
extends RefCounted
## One tick's straight move of the player's box, and what the things that it met made of it.

## The box is this much smaller all round, so that it may abut a thing without meeting it.
const SKIN := 1.0 / 128.0

## The feet at the start and at the end of the tick, in the level's coordinates.
var from: Vector2
var to: Vector2
var size: Vector2

## What killed the player, if anything did.
var killer := ""
## The greatest damage that was touched, and what does it.
var damage := 0
var hurter: Area2D
var taken: Array[Area2D] = []
var bounced := false
var at_goal := false


func box_at(feet: Vector2) -> Rect2:
	return Rect2(feet - Vector2(size.x / 2.0, size.y), size).grow(-SKIN)


## Whether the box overlaps the rectangle where the tick ends.
func ends_in(rect: Rect2) -> bool:
	return box_at(to).intersects(rect)


## Whether the box overlaps the polygon anywhere on its way, as that makes a move that ends at origin.
func meets(polygon: PackedVector2Array, origin: Vector2, moved: Vector2) -> bool:
	var corners := PackedVector2Array()
	for box: Rect2 in [box_at(from - origin + moved), box_at(to - origin)]:
		corners.append_array([box.position, box.end])
		corners.append_array([Vector2(box.position.x, box.end.y), Vector2(box.end.x, box.position.y)])
	var hull := Geometry2D.convex_hull(corners)
	if not Geometry2D.intersect_polyline_with_polygon(polygon + polygon.slice(0, 1), hull).is_empty():
		return true
	return not Geometry2D.intersect_polygons(polygon, hull).is_empty()
