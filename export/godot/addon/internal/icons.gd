@tool
extends RefCounted
## Small pictures that the placeholders and the starter game's display share. Each fills a square.

const HEART := Color("d6336c")
const BOLT := Color("f2b705")
const HELP := Color("1a8fd8")
const HINDRANCE := Color("8a5a44")
const LOCKS: Array[Color] = [Color("e6a800"), Color("0f9d9a"), Color("9254c8"), Color("e0607e"), Color("4f9d2d")]


## Returns the colour that a key shares with its doors. A door with no key has the lock -1.
static func lock_colour(lock: int) -> Color:
	return LOCKS[lock % LOCKS.size()] if lock >= 0 else Color.DIM_GRAY


static func effect_colour(effect: Dictionary) -> Color:
	return HELP if _strongest(effect).x > 0.0 else HINDRANCE


static func key(canvas: CanvasItem, middle: Vector2, radius: float, colour: Color) -> void:
	_trace(canvas, middle, radius, [Vector2(-0.15, 0.0), Vector2(0.85, 0.0), Vector2(0.85, 0.5)], colour, 0.26)
	_trace(canvas, middle, radius, [Vector2(0.42, 0.0), Vector2(0.42, 0.4)], colour, 0.22)
	canvas.draw_circle(middle + Vector2(-0.5, 0.0) * radius, radius * 0.38, colour, false, radius * 0.26)


static func heart(canvas: CanvasItem, middle: Vector2, radius: float, colour := HEART) -> void:
	_fill(canvas, middle, radius, heart_outline(), colour)


static func heart_outline() -> PackedVector2Array:
	var points := PackedVector2Array()
	for i in 32:
		var t := TAU * i / 32.0
		points.append(Vector2(pow(sin(t), 3.0), -(13.0 * cos(t) - 5.0 * cos(2.0 * t) - 2.0 * cos(3.0 * t) - cos(4.0 * t) + 2.5) / 16.0))
	return points


static func bolt(canvas: CanvasItem, middle: Vector2, radius: float, colour := BOLT) -> void:
	var half := PackedVector2Array([Vector2(0.35, -1.0), Vector2(0.15, -0.2), Vector2(0.7, -0.2)])
	_fill(canvas, middle, radius, half + Transform2D(PI, Vector2.ZERO) * half, colour)


## Draws a badge with the effect's sign on it.
static func power_up(canvas: CanvasItem, middle: Vector2, radius: float, effect: Dictionary) -> void:
	canvas.draw_circle(middle, radius, effect_colour(effect))
	sign_of(canvas, middle, radius * 0.72, effect, Color.WHITE)


## Draws chevrons for a jump or a run, an arrow over a ring for an air jump, or an arrow for gravity.
static func sign_of(canvas: CanvasItem, middle: Vector2, radius: float, effect: Dictionary, colour: Color) -> void:
	var strongest := _strongest(effect)
	var turn := Transform2D((0.0 if strongest.x > 0.0 else PI) + (PI / 2.0 if strongest.y == 1.0 else 0.0), Vector2.ZERO)
	var chevron := PackedVector2Array([Vector2(-0.6, -0.05), Vector2(0.0, -0.65), Vector2(0.6, -0.05)])
	_trace(canvas, middle, radius, turn * chevron, colour, 0.26)
	if strongest.y == 2.0:
		canvas.draw_circle(middle + turn * Vector2(0.0, 0.42) * radius, radius * 0.3, colour, false, radius * 0.2)
	elif strongest.y == 3.0:
		_trace(canvas, middle, radius, turn * PackedVector2Array([Vector2(0.0, -0.6), Vector2(0.0, 0.8)]), colour, 0.26)
	else:
		_trace(canvas, middle, radius, turn * Transform2D(0.0, Vector2(0.0, 0.65)) * chevron, colour, 0.26)


# Returns how much the effect's main part helps, and which that is: 0 the jump, 1 the run, 2 air jumps, 3 gravity.
static func _strongest(effect: Dictionary) -> Vector2:
	var scale: float = effect.get("gravity_scale", 0.0)
	var helps := PackedFloat32Array([
		effect.get("jump_speed", 0.0) / 400.0, effect.get("run_speed", 0.0) / 300.0, effect.get("air_jumps", 0.0),
		1.0 - scale if scale != 0.0 else 0.0,
	])
	var strongest := Vector2.ZERO
	for i in helps.size():
		strongest = Vector2(helps[i], i) if absf(helps[i]) > absf(strongest.x) else strongest
	return strongest


static func _fill(canvas: CanvasItem, middle: Vector2, radius: float, points: PackedVector2Array, colour: Color) -> void:
	canvas.draw_set_transform(middle, 0.0, Vector2.ONE * radius / 64.0)
	# Godot cannot cut a very small polygon into triangles.
	canvas.draw_colored_polygon(Transform2D.IDENTITY.scaled(Vector2.ONE * 64.0) * points, colour)
	canvas.draw_set_transform(Vector2.ZERO)


static func _trace(canvas: CanvasItem, middle: Vector2, radius: float, points: PackedVector2Array, colour: Color, width: float) -> void:
	canvas.draw_polyline(Transform2D(0.0, Vector2.ONE * radius, 0.0, middle) * points, colour, radius * width)
