class_name SurefootCamera
extends Camera2D
## The camera of a certificate: it shows at least the proven view, and follows the player at the proven speed.
##
## Make it a child of a [SurefootLevel] or a [SurefootEndless] whose certificate has a camera.

const _PIXEL := 65536.0

var _endless: SurefootEndless
var _level: SurefootLevel
var _view := Vector2.ZERO
# The most that it moves in a tick, and how far the body is from the middle of the view, in units.
var _speed := 0
var _lag := PackedInt64Array([0, 0])
# Where the feet were after the last tick.
var _feet := Vector2.ZERO


func _init() -> void:
	process_callback = CAMERA2D_PROCESS_PHYSICS
	process_physics_priority = SurefootLevel._PRIORITY + 3


func _ready() -> void:
	_endless = get_parent() as SurefootEndless
	_level = get_parent() as SurefootLevel
	var certificate := _endless.certificate if _endless != null else _level.certificate if _level != null else {}
	var claim: Dictionary = certificate.get("camera", {})
	if claim.is_empty():
		push_error("SurefootCamera needs a parent whose certificate has a camera\nhint: run surefoot certify --view WIDTHxHEIGHT -o FILE, and export again")
		set_physics_process(false)
		return
	var width: float = claim["view_width"]
	var height: float = claim["view_height"]
	var top_speed: float = claim["top_speed"]
	var tick_rate: float = (_endless.profile if _endless != null else _level.profile)["tick_rate"]
	_view = Vector2(width, height)
	_speed = roundi(roundf(top_speed * _PIXEL) / tick_rate)
	get_parent().connect(&"spawned", _on_spawned)
	if _endless != null:
		_endless.rebased.connect(_on_rebased)
	_on_spawned()


func _physics_process(_delta: float) -> void:
	if not _has_player():
		return
	var move := _level._feet_now() - _feet
	_feet = _level._feet_now()
	var room := (_view - _level._box.size) / 2.0
	for axis in 2:
		if _level._edges[["left", "top"][axis]] == "wrap":
			move[axis] = wrapf(move[axis], -_level.size[axis] / 2.0, _level.size[axis] / 2.0)
		var lag := _lag[axis] + roundi(move[axis] * _PIXEL)
		# The proof says that the limit is never met. It is there for a game that moves the player itself.
		var limit := roundi(room[axis] * _PIXEL)
		_lag[axis] = clampi(lag - clampi(lag, -_speed, _speed), -limit, limit)
	_frame()


func _has_player() -> bool:
	if _endless != null:
		_level = _endless.chunk
	return is_instance_valid(_level) and is_instance_valid(_level.player)


func _on_spawned() -> void:
	if _has_player():
		_lag.fill(0)
		_feet = _level._feet_now()
		_frame()
		reset_physics_interpolation()


func _on_rebased(shift: Vector2) -> void:
	_feet += shift
	position += shift
	reset_physics_interpolation()


func _frame() -> void:
	var fit := get_viewport_rect().size / _view
	zoom = Vector2.ONE * minf(fit.x, fit.y)
	position = _feet + Vector2(-_lag[0] / _PIXEL, -_lag[1] / _PIXEL - _level._box.size.y / 2.0)
	# Stopping at an edge that cannot be come back from hides nothing that is still in the level.
	var inside := _level.global_transform * Rect2(Vector2.ZERO, _level.size)
	if _endless != null:
		limit_left = floori(_endless._laid[0].global_position.x)
	elif _level._edges["left"] in ["wall", "death"] and _level._edges["right"] in ["wall", "death"]:
		limit_left = floori(inside.position.x)
		limit_right = ceili(inside.end.x)
	if _level._edges["bottom"] != "wrap":
		limit_bottom = ceili(inside.end.y)
