@tool
class_name SurefootLevel
extends Node2D
## A level imported from a .surefoot file. Its origin is its top left corner.
##
## After [method spawn] it applies the rules that the certificate was proven under to the player's
## body, at the end of every physics tick: hazards, targets, items, goals and edges.

## The player is at the start, and everything taken is back.
signal spawned
## The player has landed on a target or touched an item.
signal taken(thing: SurefootThing)
## The player has died. The cause is the id of a thing, or "edge". The rules rest until the next spawn.
signal died(cause: String)
## The player has reached a goal with everything required. The rules rest until the next spawn.
signal won

const _Hull := preload("internal/hull.gd")
const _Ladder := preload("things/ladder.gd")
const _Sweep := preload("internal/sweep.gd")

# The rules run after the player has moved, between the monitor and the bot.
const _PRIORITY := 1 << 20
const _COLUMN := 128.0

## The width and height in pixels.
@export var size := Vector2.ZERO
## The [code][player][/code] table that the level was proven for.
@export var profile := {}
## The file's certificate, or an empty dictionary. Its y axis points up.
@export_storage var certificate := {}
@export_storage var _edges := {}

## The body that was last spawned.
var player: CharacterBody2D

var _playing := false
var _box := Rect2()
# Where the feet were, and how fast they moved, when the last tick ended.
var _feet := Vector2.ZERO
var _speed := 0.0
var _missing := 0
var _offsets := PackedVector2Array()
var _columns: Dictionary[int, Array] = {}


func _init() -> void:
	process_physics_priority = _PRIORITY


## Puts the body's feet at the Start marker, at rest, and brings back everything taken.
## Both nodes must be in the tree. If the body has a method [code]surefoot_spawn(level)[/code], it is called first.
func spawn(body: CharacterBody2D) -> void:
	player = body
	if body.has_method(&"surefoot_spawn"):
		body.call(&"surefoot_spawn", self)
	var start: Node2D = $Start
	_box = _Hull.box(body)
	_speed = 0.0
	body.velocity = Vector2.ZERO
	_place(start.position + Vector2.UP * body.safe_margin)
	_restore()
	_playing = true
	spawned.emit()


## Whether feet at this global position can take or keep hold of a ladder.
func is_at_ladder(feet: Vector2, going_down: bool) -> bool:
	return _grips(to_local(feet), going_down)


func _physics_process(delta: float) -> void:
	if not _playing or not is_instance_valid(player) or not player.is_inside_tree():
		return
	var to := _feet_now()
	# A body that the game has moved elsewhere did not pass through what lies between.
	var reach := maxf(_speed, player.velocity.length()) * delta + _box.size.length()
	var sweep := _sweep(_feet if _feet.distance_to(to) <= reach else to, to, _box.size)
	_feet = to
	_speed = player.velocity.length()
	if sweep.killer != "" or _is_out(sweep.box_at(to)):
		_playing = false
		died.emit(sweep.killer if sweep.killer != "" else "edge")
		return
	if _wrapped(to) != to:
		_place(_wrapped(to))
	if sweep.bounced:
		_bounce()
	for thing: SurefootThing in sweep.taken:
		_take(thing)
	if sweep.at_goal and _missing == 0:
		_playing = false
		won.emit()


func _sweep(from: Vector2, to: Vector2, body_size: Vector2) -> _Sweep:
	var sweep := _Sweep.new()
	sweep.size = body_size
	for offset in _offsets:
		sweep.from = from + offset
		sweep.to = to + offset
		var covered := sweep.box_at(sweep.from).merge(sweep.box_at(sweep.to))
		for column in range(floori(covered.position.x / _COLUMN), floori(covered.end.x / _COLUMN) + 1):
			for thing: Variant in _columns.get(column, []):
				if is_instance_valid(thing):
					var near: SurefootThing = thing
					if not near._gone and covered.intersects(near._bounds(), true):
						near._meet(sweep)
	return sweep


func _grips(feet: Vector2, going_down: bool) -> bool:
	var height: float = profile["height"]
	for offset in _offsets:
		for thing: Variant in _columns.get(floori((feet.x + offset.x) / _COLUMN), []):
			if is_instance_valid(thing) and thing is _Ladder:
				var ladder: _Ladder = thing
				if ladder._grips(feet + offset, height, going_down):
					return true
	return false


func _restore() -> void:
	_missing = 0
	_offsets = _copies()
	_columns.clear()
	for child in $Things.get_children():
		var thing := child as SurefootThing
		if thing == null:
			continue
		thing._set_gone(false)
		_missing += int(thing.required)
		var rect := thing._bounds()
		for column in range(floori(rect.position.x / _COLUMN), floori(rect.end.x / _COLUMN) + 1):
			var here: Array = _columns.get_or_add(column, [])
			here.append(thing)


func _take(thing: SurefootThing) -> void:
	if not thing._gone:
		_missing -= int(thing.required)
		thing._take()
		taken.emit(thing)


func _bounce() -> void:
	var speed: float = profile["bounce_speed"]
	if speed == 0.0:
		return
	if player.has_method(&"surefoot_bounce"):
		player.call(&"surefoot_bounce", speed)
	else:
		player.velocity.y = -speed


func _is_out(box: Rect2) -> bool:
	return (
		box.position.y >= size.y and _edges["bottom"] != "wrap"
		or box.end.y <= 0.0 and _edges["top"] == "death"
		or box.end.x <= 0.0 and _edges["left"] == "death"
		or box.position.x >= size.x and _edges["right"] == "death"
	)


func _wrapped(feet: Vector2) -> Vector2:
	if _edges["left"] == "wrap" and (feet.x < 0.0 or feet.x >= size.x):
		feet.x = fposmod(feet.x, size.x)
	if _edges["top"] == "wrap" and (feet.y <= 0.0 or feet.y > size.y):
		feet.y = size.y - fposmod(-feet.y, size.y)
	return feet


# The offsets at which a level that wraps is repeated.
func _copies() -> PackedVector2Array:
	var offsets := PackedVector2Array()
	for x: int in [0, -1, 1] if _edges["left"] == "wrap" else [0]:
		for y: int in [0, -1, 1] if _edges["top"] == "wrap" else [0]:
			offsets.append(Vector2(x, y) * size)
	return offsets


func _feet_now() -> Vector2:
	return to_local(player.global_position + _Hull.feet(_box))


func _place(feet: Vector2) -> void:
	_feet = feet
	player.global_position = to_global(feet) - _Hull.feet(_box)
	player.reset_physics_interpolation()


# A point of the file, whose y axis points up, in the level's coordinates.
func _point(point: Dictionary) -> Vector2:
	var x: float = point["x"]
	var y: float = point["y"]
	return Vector2(x, size.y - y)


func _rect(rect: Dictionary) -> Rect2:
	var corner := _point({"x": rect["x0"], "y": rect["y1"]})
	return Rect2(corner, _point({"x": rect["x1"], "y": rect["y0"]}) - corner)
