class_name SurefootMonitor
extends Node
## Watches that a level's certificate applies to the body that plays it.
##
## At each spawn it checks the certificate's assumptions against the body's settings. On each tick
## after that it compares the body's motion with the model's, until the first departure.

## The certificate does not cover this body. The key is the setting or [code][player][/code] key at fault.
## With nothing connected, the message is pushed as a warning.
signal departed(key: String, message: String)

const _Assumptions := preload("internal/assumptions.gd")
const _Model := preload("internal/model.gd")
const _Pad := preload("internal/pad.gd")
const _Powers := preload("internal/powers.gd")

# Godot's own depenetration moves a body by less than this many pixels in a tick.
const _JITTER := 0.25
# It lifts a body that rises through a one-way platform by up to this many.
const _LIFT := 1.0
# On a slope it also makes a body creep, by less than this many pixels a tick.
const _CREEP := 0.08
# One tick may cross a bend and come back to the same slope, so the pace must be wrong for this many in a row.
const _SLOPE_TICKS := 6

## The level to watch. Set it before the level spawns the player.
@export var level: SurefootLevel:
	set = _set_level
## How many px/s the body's speed may differ from the model's.
@export var tolerance := 1.0
## The input action for "left", "right", "up", "down" and "jump".
@export var actions: Dictionary[String, StringName] = _Pad.ACTIONS.duplicate()

# The model runs on through a flight without correction, so that small errors add up and show.
var _model: _Model
var _pad: _Pad
var _settled := false
var _slope := 0.0
var _off_pace := 0
# The body's own downward speed after the last tick, and how much that tick added to it.
var _fall := 0.0
var _gain := 0.0
# Whether Godot ended the last tick on the floor although the body was rising, as at the corner of a one-way platform.
var _grazed := false


func _init() -> void:
	process_physics_priority = SurefootLevel._PRIORITY - 1


## Watches each chunk of an endless level in turn, in place of [member level]. Call it before the spawn.
func watch_endless(endless: SurefootEndless) -> void:
	endless.spawned.connect(_on_endless_spawned.bind(endless))
	endless.rebased.connect(_on_rebased.bind(endless))


func _on_endless_spawned(endless: SurefootEndless) -> void:
	if level != endless.chunk:
		level = endless.chunk
		_on_spawned()


func _on_rebased(_shift: Vector2, endless: SurefootEndless) -> void:
	var running := _model
	level = endless.chunk
	_model = running


func _set_level(value: SurefootLevel) -> void:
	if is_instance_valid(level):
		level.spawned.disconnect(_on_spawned)
		level.taken.disconnect(_on_taken)
		level.profile_changed.disconnect(_on_profile_changed)
	level = value
	_model = null
	if level != null:
		level.spawned.connect(_on_spawned)
		level.taken.connect(_on_taken)
		level.profile_changed.connect(_on_profile_changed)


func _on_spawned() -> void:
	_pad = _Pad.new(actions)
	_model = _Model.new(level.profile)
	_model.settle(level.player, Vector2.ZERO)
	_slope = _Model.slope_under(level.player)
	_settled = false
	_off_pace = 0
	var broken := _Assumptions.broken(level)
	if _pad.fault() != "":
		broken["actions"] = _pad.fault()
	elif not level._encounters().is_empty() and level.actions.merged(_Pad.ACTIONS) != actions.merged(_Pad.ACTIONS):
		broken["actions"] = "the level's actions, with which its encounters are played, are not the monitor's"
	for key in broken:
		_depart(key, broken[key])


func _on_taken(thing: SurefootThing) -> void:
	if _model != null and thing.kind == "target":
		_model.stomp()


func _on_profile_changed(profile: Dictionary) -> void:
	if _model != null:
		_model.tune(profile)


func _physics_process(_delta: float) -> void:
	if _model == null or not is_instance_valid(level) or not level._is_live():
		return
	var body := level.player
	var buttons := _pad.read()
	var before := Vector2(_model.vx, _model.vy)
	var from := level._feet + level._riding.carried
	_model.control(buttons, level._grips(from, _Pad.axis(buttons, _Pad.UP, _Pad.DOWN) > 0), _slope)
	if level._riding.lifted:
		_model.vy = 0.0
	elif _settled:
		_compare(body, level._feet_now() - from, before, buttons)
	else:
		# What the body did before it first stands is not the certificate's concern.
		_settled = body.is_on_floor()
		_model.vx = body.velocity.x
		_model.vy = body.velocity.y
	if _model != null:
		_model.settle(body, body.velocity)
		_slope = _Model.slope_under(body)
	_grazed = body.is_on_floor() and body.velocity.y < 0.0
	_gain = body.velocity.y - _fall
	_fall = body.velocity.y


func _compare(body: CharacterBody2D, moved: Vector2, before: Vector2, buttons: int) -> void:
	var blocked := body.is_on_wall() or body.is_on_ceiling()
	# Godot stops a body dead if it lands within this angle of straight down.
	if body.is_on_floor() and body.velocity.x == 0.0 and absf(_model.vx) < 0.01 * _model.vy:
		_model.vx = 0.0
	if not blocked and absf(body.velocity.x - _model.vx) > tolerance:
		var usual: float = level.profile["run_speed"]
		var lags: bool = level.current_profile["run_speed"] != usual and absf(absf(body.velocity.x) - usual) <= tolerance
		_differ("run_speed" if lags else _model.x_rule, "moves across", body.velocity.x, _model.vx)
	elif _model.grounded:
		_compare_walk(body, moved, blocked)
	elif not blocked and (not body.is_on_floor() or _model.took_off and _model.vy < 0.0):
		_compare_flight(body, moved, before, buttons)


func _compare_walk(body: CharacterBody2D, moved: Vector2, blocked: bool) -> void:
	var step := _model.vx / _model.tick_rate
	if body.velocity.y < -tolerance:
		_differ("jump", "leaves the ground with no new press of jump, rising", -body.velocity.y, 0.0)
	elif not body.is_on_floor() and _slope * step < 0.0 and _is_over_same_slope(body, absf(_slope * step)):
		_depart("floor_snap", "the body leaves a downhill slope at %s: raise floor_snap_length" % _place())
	elif body.is_on_floor() and moved.y > _longest_drop(step):
		_depart("floor_snap", "the body snaps down a step of %.1f px at %s: lower floor_snap_length" % [moved.y, _place()])
	elif blocked or not body.is_on_floor() or absf(_Model.slope_under(body) - _slope) > 0.01:
		_off_pace = 0
	else:
		var expected := step * _model.pace(_slope * signf(step))
		_off_pace = _off_pace + 1 if absf(moved.x - expected) > _CREEP else 0
		if _off_pace == _SLOPE_TICKS:
			var key := "slope_speed" if absf(_slope) > 0.01 else "motion"
			_differ(key, "covers ground", moved.x * _model.tick_rate, expected * _model.tick_rate)


func _compare_flight(body: CharacterBody2D, moved: Vector2, before: Vector2, buttons: int) -> void:
	var key := _model.y_rule
	if absf(body.velocity.y - _model.vy) <= tolerance:
		var extra := moved - body.velocity / _model.tick_rate
		var unexplained := absf(extra.x) > _JITTER or extra.y > _JITTER or extra.y < -_LIFT - _JITTER
		if unexplained and body.get_slide_collision_count() == 0:
			_differ("motion", "is moved by something other than its velocity,", moved.length() * _model.tick_rate, body.velocity.length())
		return
	# A controller that applies gravity only off the floor then skips a tick of it.
	if key == "gravity" and _grazed and absf(body.velocity.y - before.y) <= tolerance:
		_model.vy = body.velocity.y
		return
	if key == "fall_gravity":
		var gravity: float = level.current_profile["gravity"]
		# Controllers differ in which gravity acts at a speed of exactly zero. Calibration measures the effect.
		if absf(before.y) < 0.01 and absf(body.velocity.y - gravity / _model.tick_rate) <= tolerance:
			_model.vy = body.velocity.y
			return
		if _fall > _gain and body.velocity.y >= _fall and body.velocity.y - _fall < _gain - 0.01:
			key = "max_fall_speed"
		elif level.profile[key] == 0.0:
			key = "gravity"
	if key.ends_with("gravity") and buttons & _Pad.JUMP != 0 and body.velocity.y < before.y - tolerance:
		key = "jump"
	var rising := _model.vy < 0.0
	var up := -1.0 if rising else 1.0
	_differ(key, "rises" if rising else "falls", body.velocity.y * up, _model.vy * up)


# Returns how far the ground can fall away in one step without being a ledge.
func _longest_drop(step: float) -> float:
	var max_slope: float = level.profile["max_slope"]
	return _LIFT + absf(step) * tan(deg_to_rad(max_slope))


func _is_over_same_slope(body: CharacterBody2D, drop: float) -> bool:
	var ground := KinematicCollision2D.new()
	if not body.test_move(body.global_transform, Vector2.DOWN * (drop + _JITTER), ground):
		return false
	return absf(ground.get_normal().x - _slope * ground.get_normal().y) < 0.01


func _differ(key: String, verb: String, real: float, modelled: float) -> void:
	var message := "the body %s at %.1f px/s where the model has %.1f, at %s" % [verb, real, modelled, _place()]
	if key in _Powers.KEYS and level.current_profile[key] != level.profile[key]:
		message += (
			": a power-up, a zone or fatigue has changed %s from %.0f to %.0f, and the controller must follow the level's current_profile"
			% [key, level.profile[key], level.current_profile[key]]
		)
	elif level._riding.ridden != null:
		message += ", on top of what the moving platform %s adds" % level._riding.ridden.id
	_depart(key, message)


func _place() -> String:
	return "(%.0f, %.0f)" % [level._feet.x, level._feet.y]


func _depart(key: String, message: String) -> void:
	_model = null
	if departed.has_connections():
		departed.emit(key, message)
	else:
		push_warning("Surefoot: %s: %s" % [key, message])
