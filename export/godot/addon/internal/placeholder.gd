@tool
extends Node2D
## Draws a shape until the game has a scene of its own for that kind.

const Outline := preload("outline.gd")

const INK := Color("1f2733")
const EARTH := Color("6a6152")
const GRASS := Color("8fc46a")
const STONE := Color("aaa9a2")
const ROCK := Color("4a4b64")
const WOOD := Color("c39a62")
const DARK_WOOD := Color("6b4c28")
const DANGER := Color("d55e00")
const GOLD := Color("f7d137")
const AMBER := Color("e69f00")
const PURPLE := Color("b0468c")
const ICE := Color("56b4e9")
const GREEN := Color("00825f")

@export var kind := ""
@export var look := ""
@export var harmful := false
@export var polygon := PackedVector2Array()


func _draw() -> void:
	if polygon.size() < 2:
		return
	var rect := Outline.bounds(polygon)
	match kind:
		"solid":
			_draw_solid()
		"one_way":
			_fill(polygon, WOOD)
			_draw_tops(DARK_WOOD, minf(3.0, rect.size.y / 3.0))
		"hazard":
			_draw_hazard(rect)
		"ladder":
			_draw_ladder(rect)
		"target":
			_draw_target(rect)
		"item":
			_draw_item(rect)
		"goal":
			_draw_goal(rect)


func _fill(points: PackedVector2Array, colour: Color) -> void:
	if Geometry2D.triangulate_polygon(points).is_empty():
		draw_polyline(points, colour, 2.0)
	else:
		draw_colored_polygon(points, colour)


func _draw_tops(colour: Color, depth: float) -> void:
	var sides := Outline.sides(polygon)
	var down := Vector2(0.0, depth)
	for i in range(0, sides.size(), 2):
		if sides[i].x < sides[i + 1].x:
			draw_primitive([sides[i], sides[i + 1], sides[i + 1] + down, sides[i] + down], [colour], [])


func _draw_solid() -> void:
	if look in ["ground", "island"]:
		_fill(polygon, EARTH)
		_draw_tops(GRASS, 7.0)
	elif look in ["block", "pillar"]:
		_fill(polygon, STONE)
		draw_polyline(polygon + polygon.slice(0, 1), STONE.darkened(0.35), 1.5)
	else:
		_fill(polygon, ROCK)


func _draw_hazard(rect: Rect2) -> void:
	if look != "spikes":
		_fill(polygon, DANGER)
		_draw_tops(AMBER, minf(4.0, rect.size.y / 4.0))
		return
	var teeth := maxi(roundi(rect.size.x / maxf(_span_at(rect.get_center().x).length() * 0.7, 4.0)), 1)
	var pitch := rect.size.x / teeth
	for i in teeth:
		var x := rect.position.x + i * pitch
		var left := Vector2(x, _span_at(x + 0.01).end)
		var right := Vector2(x + pitch, _span_at(x + pitch - 0.01).end)
		draw_primitive([left, Vector2(x + pitch / 2.0, _span_at(x + pitch / 2.0).start), right], [DANGER], [])


class Span:
	var start := INF
	var end := -INF

	func length() -> float:
		return end - start


# Returns the top and the bottom of the polygon at x.
func _span_at(x: float) -> Span:
	var span := Span.new()
	for i in polygon.size():
		var a := polygon[i - 1]
		var b := polygon[i]
		if (a.x > x) != (b.x > x):
			span.start = minf(span.start, remap(x, a.x, b.x, a.y, b.y))
			span.end = maxf(span.end, remap(x, a.x, b.x, a.y, b.y))
	if span.start > span.end:
		span.start = 0.0
		span.end = 0.0
	return span


func _draw_ladder(rect: Rect2) -> void:
	var rail := rect.size.x * 0.35
	for x: float in [-rail, rail]:
		draw_line(Vector2(x, rect.position.y), Vector2(x, rect.end.y), DARK_WOOD, 2.0)
	for y in range(ceili(rect.position.y) + 2, ceili(rect.end.y), maxi(roundi(rail), 4)):
		draw_line(Vector2(-rail, y), Vector2(rail, y), WOOD, 2.0)


func _draw_target(rect: Rect2) -> void:
	var colour := PURPLE if harmful else ICE if look == "jewel" else AMBER
	var coat := StyleBoxFlat.new()
	coat.bg_color = colour
	coat.border_color = colour.darkened(0.35)
	coat.set_border_width_all(1)
	coat.set_corner_radius_all(floori(minf(rect.size.x, rect.size.y) / 4.0))
	draw_style_box(coat, rect)
	var r := minf(rect.size.x, rect.size.y) / 6.0
	var middle := rect.get_center()
	if harmful:
		for side: float in [-1.3, 1.3]:
			draw_circle(middle + Vector2(side * r, -r / 2.0), r, Color.WHITE)
			draw_circle(middle + Vector2(side * r - r / 3.0, -r / 2.0), r / 2.0, INK)
	else:
		# An arrow says to come down on it.
		_fill([middle + Vector2(-1.5, -1.0) * r, middle + Vector2(1.5, -1.0) * r, middle + Vector2(0.0, 1.3) * r], Color.WHITE)


func _draw_item(rect: Rect2) -> void:
	var middle := rect.get_center()
	var half := rect.size / 2.0
	if look == "gem":
		_fill([middle - Vector2(half.x, 0.0), middle - Vector2(0.0, half.y), middle + Vector2(half.x, 0.0), middle + Vector2(0.0, half.y)], GREEN)
	else:
		draw_circle(middle, minf(half.x, half.y), AMBER)
		draw_circle(middle, minf(half.x, half.y) * 0.72, GOLD)


func _draw_goal(rect: Rect2) -> void:
	var flag := minf(rect.size.x * 0.8, rect.size.y * 0.5)
	draw_rect(rect, Color(GREEN, 0.15))
	draw_line(rect.position, Vector2(rect.position.x, rect.end.y), INK, 2.0)
	_fill([rect.position, rect.position + Vector2(flag, flag * 0.35), rect.position + Vector2(0.0, flag * 0.7)], GREEN)
