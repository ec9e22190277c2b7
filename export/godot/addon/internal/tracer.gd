@tool
extends SubViewport
## Plays each segment on a starter player in a copy of the level, to find the paths for the overlay.

const OneWays := preload("one_ways.gd")
const Pad := preload("pad.gd")
const Player := preload("../starter/player.gd")
const Playhead := preload("playhead.gd")

var _level := SurefootLevel.new()
var _ghost := Player.new()


## What the overlay draws for one segment.
class Trace:
	var kind: String
	var label: String
	## Where the label goes.
	var place: Vector2
	var window := PackedVector2Array()
	var arcs: Array[PackedVector2Array] = []


## Call it during a physics tick.
func trace(original: SurefootLevel) -> Array[Trace]:
	PhysicsServer2D.space_set_param(world_2d.space, OneWays.PARAMETER, OneWays.SHARE)
	_copy_level(original)
	var traces: Array[Trace] = []
	var gone: Array[String] = []
	var segments: Array = _level.certificate.get("segments", [])
	for i in segments.size():
		var segment: Dictionary = segments[i]
		var takes: Array = segment["takes"]
		traces.append(_trace(segment, i, gone))
		gone.append_array(takes)
	return traces


## Returns the path of the middle of each platform's top, and of each other moving thing's bottom.
func tracks() -> Array[PackedVector2Array]:
	var paths: Array[PackedVector2Array] = []
	_level._restore()
	for platform in _level._riding.platforms:
		paths.append(Transform2D(0.0, platform._mover.home + Vector2.UP * platform.size.y) * platform._mover.corners())
	for thing in _level._movers:
		paths.append(Transform2D(0.0, thing._mover.home) * thing._mover.corners())
	return paths


func _copy_level(original: SurefootLevel) -> void:
	for property: StringName in [&"size", &"profile", &"certificate", &"_edges", &"_tile_slopes"]:
		_level.set(property, original.get(property))
	for title: NodePath in [^"Solids", ^"OneWays", ^"Doors", ^"Platforms", ^"Things", ^"Encounters"]:
		_level.add_child(_copy(original.get_node(title), title in [^"Solids", ^"OneWays"]))
	_level.adversary = func(_foe: SurefootThing) -> float: return 0.0
	_level.player = _ghost
	add_child(_level)
	add_child(_ghost)
	_level._update_tiles()
	_level.set_physics_process(false)
	_ghost.set_physics_process(false)
	_ghost._fit(_level, _level.get_node(^"OneWays") as PhysicsBody2D)
	_level._box = _level._Hull.box(_ghost)


# Copies a node as it was imported, with no look and no group.
func _copy(node: Node, is_ground: bool) -> Node:
	var script: GDScript = node.get_script()
	var copy: Node = StaticBody2D.new() if is_ground else script.new() if script != null else ClassDB.instantiate(node.get_class())
	for property in node.get_property_list():
		var title: StringName = property["name"]
		if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE and property["usage"] & PROPERTY_USAGE_STORAGE:
			copy.set(title, node.get(title))
	var mover: Object = node.get(&"_mover")
	copy.name = node.name
	copy.set(&"position", mover.get(&"home") if mover != null else node.get(&"position"))
	for child in node.get_children():
		if child is CollisionShape2D or child is TileMapLayer:
			copy.add_child(child.duplicate(0))
		elif child is SurefootThing or child is SurefootPlatform or child is SurefootDoor:
			copy.add_child(_copy(child, false))
	return copy


func _trace(segment: Dictionary, index: int, gone: Array[String]) -> Trace:
	var result := Trace.new()
	var window: Dictionary = segment["window"]
	var entry: Dictionary = segment["entry"]
	var rect := _level._rect(entry)
	var slack: int = _level.certificate["slack"]
	result.kind = segment["kind"]
	result.label = ("%d %s" % [index, segment["name"]]).strip_edges()
	for late: bool in [false, true]:
		var phases: Array = segment["phases"]
		var x := rect.end.x if late else rect.position.x
		_reset(gone)
		_stand(Vector2(x, rect.position.y), rect.size.y, entry)
		result.place = _ghost.position if not late else result.place
		if not window.is_empty():
			var rest := _run_to(window, late, phases, result)
			# Where the jump waits for something, the arcs are those of the whole segment.
			if phases.any(func(phase: Dictionary) -> bool: return phase["until"] == "clock" or phase["of"] != ""):
				_reset(gone)
				_stand(Vector2(x, rect.position.y), rect.size.y, entry)
			else:
				phases = rest
		result.arcs.append_array(_play(phases, slack if late else 0, segment))
	if not result.window.is_empty():
		result.place = result.window[0]
		result.label += ": %.1f ticks" % window["ticks"]
	if segment["controller"] != "":
		result.label += "\nplayed by " + str(segment["controller"])
	for phase: Dictionary in segment["phases"]:
		if phase["until"] == "clock":
			result.label += "\nclock %d of %d" % [phase["at"], phase["period"]]
		elif phase["of"] != "":
			result.label += "\n%s at %.0f px" % [phase["of"], phase["at"]]
	for gate: Dictionary in _level.certificate["gates"]:
		if gate["node"] == segment["from"]:
			result.label += "\nneeds " + str(gate["needs"])
	return result


func _reset(gone: Array[String]) -> void:
	_level._restore()
	for thing: SurefootThing in _level.get_node(^"Things").get_children():
		if thing.id in gone:
			_level._take(thing)
	_ghost._rest()
	_level._tune()


# Drops the ghost from a point on to the ground of an entry.
func _stand(above: Vector2, depth: float, entry: Dictionary) -> void:
	_ghost.position = above + Vector2.UP * _ghost.safe_margin * 2.0
	for platform in _level._riding.platforms:
		platform._block(_ghost, false)
	_ghost.move_and_collide(Vector2.DOWN * (depth + 1.0))
	_ghost.velocity = Vector2.ZERO
	_ghost.move_and_slide()
	_ghost.apply_floor_snap()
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
		if (end - _ghost.position.x) * direction <= _ghost._model.run_speed / _ghost._model.tick_rate:
			break
		_step(buttons)
	# Less than a stride is left, along the same ground.
	var left := end - _ghost.position.x
	_ghost.position += Vector2(left, -left * _ghost.Model.slope_under(_ghost))
	result.window.append(_ghost.position)
	return phases.slice(first)


# Returns the stretches of the run that are not on still ground.
func _play(phases: Array, delay: int, segment: Dictionary) -> Array[PackedVector2Array]:
	var playhead := Playhead.new(phases, _level)
	playhead.delay = func() -> int: return delay
	var longest: int = segment["ticks"]
	var arcs: Array[PackedVector2Array] = []
	var arc := PackedVector2Array([_ghost.position])
	for _tick in longest:
		if playhead.is_done():
			break
		arc.append(_step(playhead.buttons))
		if _ghost.is_on_floor() and _level._riding.ridden == null or _ghost.position != arc[-1]:
			if arc.size() > 2:
				arcs.append(arc)
			arc = [_ghost.position]
		playhead.advance(_ghost.position, _ghost)
	if arc.size() > 2:
		arcs.append(arc)
	return arcs


# Plays a tick in which nothing kills, and returns where it ended before any wrap.
func _step(buttons: int) -> Vector2:
	var from := _ghost.position
	_level._playing = true
	_level._feet = from
	_level._speed = _ghost.velocity.length()
	_level._begin_tick()
	_ghost._step(buttons, _level._grips(_ghost.position, Pad.axis(buttons, Pad.UP, Pad.DOWN) > 0))
	_level._board()
	var to := _ghost.position
	_level._conclude(_level._grid.sweep(from, to, _ghost._size))
	return to
