@tool
extends Node2D
## Draws a shape until the game has a scene of its own for that kind.

const Icons := preload("icons.gd")
const Outline := preload("outline.gd")

const INK := Color("1f2733")
const EARTH := Color("6a6152")
const GRASS := Color("8fc46a")
const STONE := Color("aaa9a2")
const ROCK := Color("4a4b64")
const BRICK := Color("7d6a68")
const WOOD := Color("c39a62")
const DARK_WOOD := Color("6b4c28")
const DANGER := Color("d55e00")
const GOLD := Color("f7d137")
const AMBER := Color("e69f00")
const PURPLE := Color("b0468c")
const ICE := Color("56b4e9")
const GREEN := Color("00825f")
const STEEL := Color("66788c")
const BRAMBLE := Color("d99a2b")
const BLOOD := Color("a3271f")

## What the shape is for, or else its kind.
@export var role := ""
@export var look := ""
@export var harmful := false
@export var one_way := false
@export var moves := false
## Spikes that hang from a ceiling point down.
@export var hangs := false
@export var effect := {}
## Numbers a key and its doors, or is -1.
@export var lock := -1
@export var polygon := PackedVector2Array()

# An enemy that walks looks where it is going.
var _facing := -1.0
var _last_x := 0.0


func _ready() -> void:
	_last_x = global_position.x
	set_process(moves and harmful and role == "target")


func _process(_delta: float) -> void:
	if (global_position.x - _last_x) * _facing < 0.0:
		_facing = -_facing
		queue_redraw()
	_last_x = global_position.x


func _draw() -> void:
	if polygon.size() < 2:
		return
	var rect := Outline.bounds(polygon)
	match role:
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
		"platform":
			_draw_platform(rect)
		"door":
			_draw_door(rect)
		"zone":
			_draw_zone(rect)
		"adversary":
			_draw_adversary(rect)
		"console":
			_draw_console(rect)
		"key":
			Icons.key(self, rect.get_center(), _radius(rect) * 1.2, Icons.lock_colour(lock))
		"power_up":
			Icons.power_up(self, rect.get_center(), _radius(rect), effect)
		"health_pack":
			Icons.heart(self, rect.get_center(), _radius(rect))
		"restorer":
			Icons.bolt(self, rect.get_center(), _radius(rect) * 1.1)


static func _radius(rect: Rect2) -> float:
	return minf(rect.size.x, rect.size.y) / 2.0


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
	elif look in ["block", "pillar", "tower", "beam"]:
		_fill(polygon, STONE)
		draw_polyline(polygon + polygon.slice(0, 1), STONE.darkened(0.35), 1.5)
	else:
		_fill(polygon, BRICK if look == "brick" else ROCK)


func _draw_hazard(rect: Rect2) -> void:
	var colour := DANGER if harmful else BRAMBLE
	if look == "ball":
		_fill(polygon, Color(colour, 0.25))
		draw_circle(rect.get_center(), _radius(rect), colour)
		draw_circle(rect.get_center() - rect.size * 0.16, _radius(rect) * 0.25, Color(Color.WHITE, 0.7))
		return
	if look in ["fire", "crusher"]:
		_draw_jagged(rect, colour)
		return
	if moves and look != "spikes" and absf(rect.size.x - rect.size.y) < rect.size.x / 4.0:
		_draw_saw(rect, colour)
		return
	if look != "spikes":
		_fill(polygon, colour)
		_draw_tops(AMBER, minf(4.0, rect.size.y / 4.0))
		return
	var teeth := maxi(roundi(rect.size.x / maxf(_span_at(rect.get_center().x).length() * 0.7, 4.0)), 1)
	var pitch := rect.size.x / teeth
	for i in teeth:
		var x := rect.position.x + i * pitch
		var left := Vector2(x, _span_at(x + 0.01).edge(hangs))
		var right := Vector2(x + pitch, _span_at(x + pitch - 0.01).edge(hangs))
		draw_primitive([left, Vector2(x + pitch / 2.0, _span_at(x + pitch / 2.0).edge(not hangs)), right], [colour], [])


class Span:
	var start := INF
	var end := -INF

	func length() -> float:
		return end - start

	func edge(is_top: bool) -> float:
		return start if is_top else end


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
	if lock >= 0:
		Icons.key(self, Vector2(middle.x, rect.position.y - 2.0 * r), 2.0 * r, Icons.lock_colour(lock))
	if harmful:
		_draw_eyes(middle + Vector2(0.0, -r / 2.0), r, _facing)
	else:
		# An arrow says to come down on it.
		_fill([middle + Vector2(-1.5, -1.0) * r, middle + Vector2(1.5, -1.0) * r, middle + Vector2(0.0, 1.3) * r], Color.WHITE)


func _draw_item(rect: Rect2) -> void:
	var middle := rect.get_center()
	var half := rect.size / 2.0
	if look == "relic":
		var star := PackedVector2Array()
		for i in 10:
			star.append(middle + Vector2.UP.rotated(TAU * i / 10.0) * half * (0.55 if i % 2 == 1 else 1.2))
		_fill(star, PURPLE)
	elif look == "gem":
		_fill([middle - Vector2(half.x, 0.0), middle - Vector2(0.0, half.y), middle + Vector2(half.x, 0.0), middle + Vector2(0.0, half.y)], GREEN)
	else:
		draw_circle(middle, minf(half.x, half.y), AMBER)
		draw_circle(middle, minf(half.x, half.y) * 0.72, GOLD)


func _draw_goal(rect: Rect2) -> void:
	var flag := minf(rect.size.x * 0.8, rect.size.y * 0.5)
	draw_rect(rect, Color(GREEN, 0.15))
	draw_line(rect.position, Vector2(rect.position.x, rect.end.y), INK, 2.0)
	_fill([rect.position, rect.position + Vector2(flag, flag * 0.35), rect.position + Vector2(0.0, flag * 0.7)], GREEN)


func _draw_eyes(middle: Vector2, radius: float, facing: float) -> void:
	for side: float in [-1.3, 1.3]:
		draw_circle(middle + Vector2(side * radius, 0.0), radius, Color.WHITE)
		draw_circle(middle + Vector2((side + facing / 3.0) * radius, 0.0), radius / 2.0, INK)


# It kills in the whole of its outline, which is shown behind the teeth.
func _draw_saw(rect: Rect2, colour: Color) -> void:
	_fill(polygon, Color(colour, 0.25))
	var teeth := PackedVector2Array()
	for i in 20:
		teeth.append(rect.get_center() + Vector2.from_angle(TAU * i / 20.0) * rect.size * (0.38 if i % 2 == 1 else 0.52))
	_fill(teeth, colour)
	draw_circle(rect.get_center(), _radius(rect) * 0.28, Color.WHITE)


# Flames point up, and a crusher's teeth down.
func _draw_jagged(rect: Rect2, colour: Color) -> void:
	var count := clampi(roundi(rect.size.x / 12.0), 1, 256)
	var pitch := rect.size.x / count
	var is_fire := look == "fire"
	var depth := rect.size.y * 0.9 if is_fire else minf(pitch, rect.size.y / 3.0)
	var body := rect.grow_side(SIDE_TOP if is_fire else SIDE_BOTTOM, -depth)
	_fill(polygon, Color(colour, 0.25))
	draw_rect(body, colour)
	for i in count:
		var base := Vector2(rect.position.x + i * pitch, body.position.y if is_fire else body.end.y)
		var tip := Vector2(pitch / 2.0, -depth if is_fire else depth)
		draw_primitive([base, base + tip, base + Vector2(pitch, 0.0)], [colour, DANGER, colour], [])
		if is_fire:
			draw_primitive([base + Vector2(pitch * 0.25, 0.0), base + tip * Vector2(1.0, 0.45), base + Vector2(pitch * 0.75, 0.0)], [GOLD], [])


func _draw_platform(rect: Rect2) -> void:
	_fill(polygon, STEEL.lightened(0.3) if one_way else STEEL)
	_draw_tops(INK, clampf(rect.size.y / 3.0, 1.0, 3.0))
	for i in range(8, floori(rect.size.x / 2.0) - 3, 16):
		for side: float in [-1.0, 1.0]:
			draw_circle(Vector2(side * i, -rect.size.y * 0.38), minf(rect.size.y / 6.0, 2.0), Color(Color.WHITE, 0.7))


func _draw_door(rect: Rect2) -> void:
	var colour := Icons.lock_colour(lock)
	draw_rect(rect, colour.darkened(0.15))
	for y in range(12, ceili(rect.size.y), 12):
		draw_line(Vector2(rect.position.x, -y), Vector2(rect.end.x, -y), colour.darkened(0.3))
	draw_rect(rect.grow(-1.0), colour.darkened(0.45), false, 2.0)
	var radius := minf(_radius(rect) * 0.4, 6.0)
	var hole := Vector2(0.0, -minf(rect.size.y / 2.0, 30.0))
	draw_circle(hole, radius, INK)
	draw_primitive([hole, hole + Vector2(0.8, 2.4) * radius, hole + Vector2(-0.8, 2.4) * radius], [INK], [])


func _draw_console(rect: Rect2) -> void:
	var screen := Rect2(rect.position, Vector2(rect.size.x, minf(rect.size.x, rect.size.y / 2.0)))
	var r := _radius(screen) / 2.0
	draw_rect(rect.grow_individual(-rect.size.x / 4.0, 0.0, -rect.size.x / 4.0, 0.0), STEEL)
	draw_rect(screen, INK)
	draw_rect(screen, Icons.lock_colour(lock), false, 2.0)
	draw_primitive(Transform2D(0.0, screen.get_center()) * PackedVector2Array([Vector2(-r, -r), Vector2(r, 0.0), Vector2(-r, r)]), [Color.WHITE], [])


func _draw_zone(rect: Rect2) -> void:
	var colour := Icons.effect_colour(effect)
	draw_rect(rect, Color(colour, 0.13))
	draw_rect(rect, Color(colour, 0.4), false, 1.0)
	var cells := (rect.size / 72.0).round().clamp(Vector2.ONE, Vector2(24.0, 24.0))
	for x in roundi(cells.x):
		for y in roundi(cells.y):
			Icons.sign_of(self, rect.position + rect.size * Vector2(x + 0.5, y + 0.5) / cells, minf(_radius(rect), 10.0), effect, Color(colour, 0.45))


func _draw_adversary(rect: Rect2) -> void:
	var colour := BLOOD if harmful else BRAMBLE
	var is_wall := look == "pursuer" or rect.size.y > 4.0 * rect.size.x
	var tooth := minf(rect.size.x / (2.0 if is_wall else 3.0), minf(rect.size.y / 3.0, 20.0))
	var count := clampi(roundi((rect.size.y if is_wall else rect.size.x) / maxf(tooth, 1.0)), 1, 256)
	var body := rect.grow_side(SIDE_RIGHT if is_wall else SIDE_TOP, -tooth)
	# The teeth of a pursuer face ahead, and those of a guard say not to land on it.
	var from := Vector2(body.end.x, body.position.y) if is_wall else body.position
	var along := (Vector2(0.0, body.size.y) if is_wall else Vector2(body.size.x, 0.0)) / count
	draw_rect(body, colour)
	for i in count:
		var tip := from + along * (i + 0.5) + (Vector2.RIGHT if is_wall else Vector2.UP) * tooth
		draw_primitive([from + along * i, tip, from + along * (i + 1)], [colour], [])
	var eye := minf(_radius(body) / 2.8, 7.0)
	var faces := maxi(roundi(body.size.y / 160.0), 1)
	for i in faces:
		_draw_eyes(Vector2(maxf(body.get_center().x, body.end.x - 24.0), body.position.y + body.size.y * (i + 0.45) / faces), eye, 1.0 if is_wall else -1.0)
