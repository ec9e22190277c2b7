@tool
extends SubViewport
## Plays each segment on a starter player in a world of its own, to find the paths for the overlay.

const OneWays := preload("one_ways.gd")
const Pad := preload("pad.gd")
const Player := preload("../starter/player.gd")
const Playhead := preload("playhead.gd")

var _level: SurefootLevel
var _ghost := Player.new()
var _one_ways: StaticBody2D


## What the overlay draws for one segment.
class Trace:
	var kind: String
	var label: String
	var window := PackedVector2Array()
	var arcs: Array[PackedVector2Array] = []


## Call it during a physics tick.
func trace(level: SurefootLevel) -> Array[Trace]:
	_level = level
	if level._offsets.is_empty():
		level._restore()
	PhysicsServer2D.space_set_param(world_2d.space, OneWays.PARAMETER, OneWays.SHARE)
	_copy(^"Solids")
	_one_ways = _copy(^"OneWays")
	add_child(_ghost)
	var traces: Array[Trace] = []
	var gone: Array[Area2D] = []
	var segments: Array = level.certificate.get("segments", [])
	for i in segments.size():
		var segment: Dictionary = segments[i]
		traces.append(_trace(segment, i, gone))
	return traces


func _copy(path: NodePath) -> StaticBody2D:
	var copy := StaticBody2D.new()
	for child in _level.get_node(path).get_children():
		if child is CollisionShape2D:
			copy.add_child(child.duplicate())
	add_child(copy)
	return copy


func _trace(segment: Dictionary, index: int, gone: Array[Area2D]) -> Trace:
	var result := Trace.new()
	var window: Dictionary = segment["window"]
	var entry: Dictionary = segment["entry"]
	var rect := _level._rect(entry)
	var slack: int = _level.certificate["slack"]
	var taken: Array[Area2D] = []
	result.kind = segment["kind"]
	result.label = "%d %s" % [index, segment["name"]]
	for late: bool in [false, true]:
		var phases: Array = segment["phases"]
		var x := rect.end.x if late else rect.position.x
		_stand(Vector2(x, rect.position.y), rect.size.y, entry)
		if not window.is_empty():
			phases = _run_to(window, late, phases, result)
		taken = gone.duplicate()
		result.arcs.append_array(_play(phases, slack if late else 0, segment, taken))
	gone.assign(taken)
	if not window.is_empty():
		result.label += ": %.1f ticks" % window["ticks"]
	return result


# Drops the ghost from a point on to the ground of an entry.
func _stand(above: Vector2, depth: float, entry: Dictionary) -> void:
	_ghost._fit(_level, _one_ways)
	_ghost.position = above + Vector2.UP * _ghost.safe_margin * 2.0
	_ghost.move_and_collide(Vector2.DOWN * (depth + 1.0))
	_ghost.velocity = Vector2.ZERO
	_ghost.move_and_slide()
	_ghost.apply_floor_snap()
	_ghost._model.settle(_ghost, Vector2.ZERO)
	_ghost._model.vx = entry["vx"]


# Walks the ghost to one end of the window, and returns the phases from the first jump on.
func _run_to(window: Dictionary, far: bool, phases: Array, result: Trace) -> Array:
	var first := phases.find_custom(func(phase: Dictionary) -> bool: return "J" in str(phase["hold"]))
	var buttons := Pad.parse(str(phases[maxi(first - 1, 0)]["hold"])) & ~Pad.JUMP if first >= 0 else 0
	var direction := Pad.axis(buttons, Pad.LEFT, Pad.RIGHT)
	if direction == 0:
		return phases
	var x0: float = window["x0"]
	var x1: float = window["x1"]
	var end := x1 if far == (direction > 0) else x0
	var stride := _ghost._model.run_speed / _ghost._model.tick_rate
	for _tick in 4 * ceili(absf(end - _ghost.position.x) / stride) + ceili(_ghost._model.tick_rate):
		if far and _ghost.position.x >= x0 and _ghost.position.x <= x1:
			result.window.append(_ghost.position)
		if (end - _ghost.position.x) * direction <= stride:
			break
		_ghost._step(buttons, false)
	# Less than a stride is left, along the same ground.
	var left := end - _ghost.position.x
	_ghost.position += Vector2(left, -left * _ghost.Model.slope_under(_ghost))
	result.window.append(_ghost.position)
	return phases.slice(first)


# Returns the stretches of the run that are in the air.
func _play(phases: Array, delay: int, segment: Dictionary, taken: Array[Area2D]) -> Array[PackedVector2Array]:
	var playhead := Playhead.new(phases, _level.size.y)
	playhead.delay = func() -> int: return delay
	var bounce: float = _level.profile["bounce_speed"]
	var longest: int = segment["ticks"]
	var arcs: Array[PackedVector2Array] = []
	var arc := PackedVector2Array([_ghost.position])
	for _tick in longest:
		if playhead.is_done():
			break
		var from := _ghost.position
		_ghost._step(playhead.buttons, _level._grips(from, Pad.axis(playhead.buttons, Pad.UP, Pad.DOWN) > 0))
		var sweep := _level._sweep(from, _ghost.position, _ghost._size)
		for thing: SurefootThing in sweep.taken:
			if thing.kind == "target" and thing not in taken and bounce > 0.0:
				_ghost.surefoot_bounce(bounce)
			taken.append(thing)
		arc.append(_ghost.position)
		_ghost.position = _level._wrapped(_ghost.position)
		if _ghost.is_on_floor() or _ghost.position != arc[-1]:
			if arc.size() > 2:
				arcs.append(arc)
			arc = [_ghost.position]
		playhead.advance(_ghost.position, _ghost)
	if arc.size() > 2:
		arcs.append(arc)
	return arcs
