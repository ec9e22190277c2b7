@tool
extends RefCounted
## Takes a node round a path that repeats, or lets it roam. It counts in integers, so it never drifts.

const Units := preload("units.gd")

## Where the node is with no offset.
var home: Vector2
## Bounds the offsets.
var reach := Rect2()
## How far the node went in the last tick.
var moved := Vector2.ZERO

var _node: Node2D
var _offset := Vector2.ZERO
# The path ends with its first waypoint again, at the period. It is empty for one that roams.
var _ticks := PackedInt64Array()
var _xs := PackedInt64Array()
var _ys := PackedInt64Array()
var _phase: int
var _roamed := 0
var _left: int
var _right: int
var _speed: int
var _waits: int


## Takes a shape's "motion" and "roams", of which one is empty.
func _init(node: Node2D, motion: Dictionary, roams: Dictionary, tick_rate: int) -> void:
	_node = node
	home = node.position
	if motion.is_empty():
		_left = -Units.fixed(Units.figure(roams, "left"))
		_right = Units.fixed(Units.figure(roams, "right"))
		_speed = Units.speed(Units.figure(roams, "speed"), tick_rate)
		_waits = Units.ticks(Units.figure(roams, "waits"), tick_rate)
		reach = Rect2(_pixels(_left, 0), _pixels(_right - _left, 0))
		return
	var path: Array = motion["path"]
	for waypoint: Dictionary in path + path.slice(0, 1):
		_ticks.append(Units.ticks(Units.figure(waypoint, "t"), tick_rate))
		_xs.append(Units.fixed(Units.figure(waypoint, "x")))
		_ys.append(Units.fixed(Units.figure(waypoint, "y")))
		var corner := Rect2(_pixels(_xs[-1], _ys[-1]), Vector2.ZERO)
		reach = corner if _ticks.size() == 1 else reach.merge(corner)
	_ticks[-1] = maxi(Units.ticks(Units.figure(motion, "period"), tick_rate), 1)
	_phase = Units.ticks(Units.figure(motion, "phase"), tick_rate)


## Puts the node where it is when the level begins.
func rewind() -> void:
	_roamed = 0
	_go(Vector2.ZERO if _ticks.is_empty() else offset_at(0))
	moved = Vector2.ZERO
	_node.reset_physics_interpolation()


func follow(clock: int) -> void:
	_go(offset_at(clock))


## Moves as many pixels to the right as is wished, or as its limits allow.
func roam(clock: int, wish: float) -> void:
	if clock > _waits:
		var most := float(_speed) / Units.PIXEL
		_roamed = clampi(_roamed + Units.fixed(clampf(wish, -most, most)), _left, _right)
	_go(_pixels(_roamed, 0))


## Whether one that roams can have got to either end of its range within so many ticks.
func has_spread(clock: int) -> bool:
	return _speed == 0 or maxi(clock - _waits, 0) * _speed >= maxi(-_left, _right)


func offset_at(clock: int) -> Vector2:
	var t := posmod(clock + _phase, _ticks[-1])
	var b := _ticks.bsearch(t, false)
	var a := b - 1
	var part := t - _ticks[a]
	var whole := _ticks[b] - _ticks[a]
	return _pixels(
		_xs[a] + Units.quotient((_xs[b] - _xs[a]) * part, whole), _ys[a] + Units.quotient((_ys[b] - _ys[a]) * part, whole)
	)


## Returns the offsets of the waypoints, round to the first again, or the ends of the range.
func corners() -> PackedVector2Array:
	var points := PackedVector2Array([reach.position, reach.end] if _ticks.is_empty() else [])
	for i in _ticks.size():
		points.append(_pixels(_xs[i], _ys[i]))
	return points


func _go(offset: Vector2) -> void:
	moved = offset - _offset
	_offset = offset
	_node.position = home + offset


static func _pixels(x: int, y: int) -> Vector2:
	return Vector2(float(x) / Units.PIXEL, float(-y) / Units.PIXEL)
