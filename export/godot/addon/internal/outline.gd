@tool
extends RefCounted
## Merges polygons into the outline of their union, so that no seam is left to snag a body.
##
## Each side is cut where another side meets it, and a part is kept if there is air just outside
## it. Unlike a union of polygons, this needs no special case for holes or for lines.

const CELL := 128.0
## Gaps and steps smaller than this are welded, as they are in the model.
const SEAM := 1.0 / 32.0

var _polygons: Array[PackedVector2Array] = []
## Pairs of points, with the air on the side of [method Vector2.orthogonal].
var _sides := PackedVector2Array()
var _sides_in: Dictionary[Vector2i, Array] = {}
var _polygons_in: Dictionary[int, Array] = {}


## Returns the outline as pairs of points.
static func of(polygons: Array[PackedVector2Array]) -> PackedVector2Array:
	var outline := new()
	for polygon in polygons:
		outline._add(polygon)
	return joined(outline._exposed())


## Returns the sides of a polygon as pairs of points, with the air on the side of their orthogonal.
static func sides(polygon: PackedVector2Array) -> PackedVector2Array:
	var area := 0.0
	var pairs := PackedVector2Array()
	for i in polygon.size():
		area += (polygon[i - 1] - polygon[0]).cross(polygon[i] - polygon[0])
		if polygon[i - 1] != polygon[i]:
			pairs.append_array([polygon[i - 1], polygon[i]])
	if area < 0.0:
		pairs.reverse()
	return pairs


## Joins sides that carry on in a straight line.
static func joined(pairs: PackedVector2Array) -> PackedVector2Array:
	var ends: Dictionary[Vector4i, Vector2] = {}
	var continued: Dictionary[Vector4i, bool] = {}
	for i in range(0, pairs.size(), 2):
		var direction := pairs[i].direction_to(pairs[i + 1])
		ends[_key(pairs[i], direction)] = pairs[i + 1]
		continued[_key(pairs[i + 1], direction)] = true
	var result := PackedVector2Array()
	for i in range(0, pairs.size(), 2):
		var direction := pairs[i].direction_to(pairs[i + 1])
		var key := _key(pairs[i], direction)
		if continued.has(key) or not ends.has(key):
			continue
		var end := pairs[i]
		while ends.has(key):
			end = ends[key]
			ends.erase(key)
			key = _key(end, direction)
		result.append_array([pairs[i], end])
	return result


static func bounds(points: PackedVector2Array) -> Rect2:
	var rect := Rect2(points[0], Vector2.ZERO)
	for point in points:
		rect = rect.expand(point)
	return rect


## Geometry2D.is_point_in_polygon casts a long slanted ray in single precision, and errs near a side.
static func holds(polygon: PackedVector2Array, point: Vector2) -> bool:
	var inside := false
	var a := polygon[-1]
	for b in polygon:
		if (a.x > point.x) != (b.x > point.x) and point.y < a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x):
			inside = not inside
		a = b
	return inside


static func _key(point: Vector2, direction: Vector2) -> Vector4i:
	var place := (point / SEAM).round()
	return Vector4i(int(place.x), int(place.y), roundi(direction.x * 1e4), roundi(direction.y * 1e4))


static func _cells(a: Vector2, b: Vector2) -> Array[Vector2i]:
	var cells: Dictionary[Vector2i, bool] = {}
	var steps := ceili(a.distance_to(b) / CELL)
	for step in steps:
		var part := bounds([a.lerp(b, float(step) / steps), a.lerp(b, (step + 1.0) / steps)]).grow(SEAM)
		for x in range(floori(part.position.x / CELL), floori(part.end.x / CELL) + 1):
			for y in range(floori(part.position.y / CELL), floori(part.end.y / CELL) + 1):
				cells[Vector2i(x, y)] = true
	return cells.keys()


func _add(polygon: PackedVector2Array) -> void:
	var rect := bounds(polygon)
	for column in range(floori(rect.position.x / CELL), floori(rect.end.x / CELL) + 1):
		var here: Array = _polygons_in.get_or_add(column, [])
		here.append(_polygons.size())
	_polygons.append(polygon)
	var pairs := sides(polygon)
	for i in range(0, pairs.size(), 2):
		for cell in _cells(pairs[i], pairs[i + 1]):
			var here: Array = _sides_in.get_or_add(cell, [])
			here.append(_sides.size() + i)
	_sides.append_array(pairs)


func _exposed() -> PackedVector2Array:
	var pairs := PackedVector2Array()
	for i in range(0, _sides.size(), 2):
		var outward := _sides[i].direction_to(_sides[i + 1]).orthogonal() * SEAM
		var cuts := _cuts(_sides[i], _sides[i + 1])
		for k in range(1, cuts.size()):
			if not _is_solid(cuts[k - 1].lerp(cuts[k], 0.5) + outward):
				pairs.append_array([cuts[k - 1], cuts[k]])
	return pairs


# Returns the points at which other sides meet the one from a to b, in order and with both ends.
func _cuts(a: Vector2, b: Vector2) -> Array[Vector2]:
	var found: Array[Vector2] = []
	for cell in _cells(a, b):
		for other: int in _sides_in[cell]:
			var crossing: Variant = Geometry2D.segment_intersects_segment(a, b, _sides[other], _sides[other + 1])
			if crossing != null:
				found.append(crossing)
			var nearest := Geometry2D.get_closest_point_to_segment(_sides[other], a, b)
			if nearest.distance_to(_sides[other]) <= SEAM:
				found.append(nearest)
	found.sort_custom(func(p: Vector2, q: Vector2) -> bool: return a.distance_to(p) < a.distance_to(q))
	var cuts: Array[Vector2] = [a]
	for point in found:
		if point.distance_to(cuts[-1]) > SEAM and point.distance_to(b) > SEAM:
			cuts.append(point)
	cuts.append(b)
	return cuts


func _is_solid(point: Vector2) -> bool:
	for index: int in _polygons_in.get(floori(point.x / CELL), []):
		if holds(_polygons[index], point):
			return true
	return false
