@tool
extends RefCounted
## The controller that certificates are about: it turns buttons into each tick's velocity.
## Speeds are in px/s with y down, and rates are the change of speed in one tick.

const Hull := preload("hull.gd")
const Pad := preload("pad.gd")
const Units := preload("units.gd")

var tick_rate: float
var run_speed: float
var vx := 0.0
var vy := 0.0
var grounded := false
var climbing := false
## The [code][player][/code] keys that decided the last tick's speeds.
var x_rule := "run_speed"
var y_rule := "gravity"

var _profile: Dictionary
var _rates: Dictionary[String, float] = {}
var _jump_speed: float
var _climb_speed: float
var _max_fall_speed: float
var _coyote := 0
var _air_jumps: int
var _air_jumps_made := 0
var _jump_held := false


func _init(profile: Dictionary) -> void:
	tick_rate = profile["tick_rate"]
	tune(profile)
	_climb_speed = _speed("climb_speed", run_speed / 2.0)
	_max_fall_speed = _speed("max_fall_speed", INF)
	for key: String in ["acceleration", "braking", "air_acceleration", "air_braking"]:
		_rates[key] = _rate(key, INF)


## Takes over the keys that power-ups, fatigue and zones change.
func tune(profile: Dictionary) -> void:
	_profile = profile
	run_speed = _speed("run_speed", 0.0)
	_jump_speed = _speed("jump_speed", 0.0)
	_air_jumps = profile["air_jumps"]
	_rates["gravity"] = _rate("gravity", INF)
	_rates["fall_gravity"] = _rate("fall_gravity", _rates["gravity"])


## Sets this tick's velocity. The slope of the ground is positive where it rises to the right.
func control(buttons: int, at_ladder: bool, slope: float) -> void:
	var jump := buttons & Pad.JUMP != 0
	var pressed := jump and not _jump_held
	var released := _jump_held and not jump
	_jump_held = jump
	if at_ladder and not pressed and (climbing or buttons & (Pad.UP | Pad.DOWN) != 0):
		_climb(buttons)
		return
	var may_jump := grounded or _coyote > 0 or climbing
	if climbing:
		vy = 0.0
		climbing = false
	if not grounded:
		_pull()
		_coyote = maxi(_coyote - 1, 0)
	var direction := Pad.axis(buttons, Pad.LEFT, Pad.RIGHT)
	var was := vx
	vx = steer(vx, direction, grounded)
	x_rule = _steering(direction, grounded)
	if direction != 0 and (was == vx or is_inf(_rates[x_rule]) and grounded):
		x_rule = "run_speed"
	if pressed and (may_jump or _air_jumps_made < _air_jumps):
		_launch(may_jump, slope if grounded else 0.0)
	if released and vy < 0.0:
		vy *= _profile["jump_cut"]
		y_rule = "jump_cut"


## Takes over what the move did to the body: the speed that it lost, and whether it stands.
func settle(body: CharacterBody2D, velocity: Vector2) -> void:
	if body.is_on_wall() or body.is_on_ceiling():
		vx = vx if is_equal_approx(vx, velocity.x) else velocity.x
		vy = vy if is_equal_approx(vy, velocity.y) else velocity.y
	grounded = Hull.stands(body) and vy >= 0.0
	if grounded:
		vy = 0.0
		climbing = false
		_coyote = _profile["coyote_ticks"]
		_air_jumps_made = 0


func bounce(speed: float) -> void:
	vy = -speed
	grounded = false
	climbing = false
	_coyote = 0


## Returns the horizontal speed after one tick of holding a direction, which is 1, -1 or 0.
func steer(speed: float, direction: int, on_ground: bool) -> float:
	return move_toward(speed, direction * run_speed, _rates[_steering(direction, on_ground)])


## Returns how far the body slides on flat ground if it is let go at this speed.
func coast(speed: float) -> float:
	var ticks := floorf(absf(speed) / _rates["braking"])
	if ticks == 0.0:
		return 0.0
	return signf(speed) * ticks * (absf(speed) - _rates["braking"] * (ticks + 1.0) / 2.0) / tick_rate


## Returns the share of the horizontal speed that is left on a slope, which is positive uphill.
func pace(slope: float) -> float:
	match _profile["slope_speed"]:
		"along":
			return 1.0 / sqrt(1.0 + slope * slope)
		"godot" when slope > 0.0:
			return 1.0 / (1.0 + slope * slope)
	return 1.0


## Returns the slope under a body, positive where it rises to the right.
static func slope_under(body: CharacterBody2D) -> float:
	var normal := body.get_floor_normal()
	return normal.x / normal.y if Hull.stands(body) and normal.y < 0.0 else 0.0


static func _steering(direction: int, on_ground: bool) -> String:
	if direction == 0:
		return "braking" if on_ground else "air_braking"
	return "acceleration" if on_ground else "air_acceleration"


func _climb(buttons: int) -> void:
	vx = Pad.axis(buttons, Pad.LEFT, Pad.RIGHT) * _climb_speed
	vy = Pad.axis(buttons, Pad.UP, Pad.DOWN) * _climb_speed
	grounded = false
	climbing = true
	_coyote = 0
	_air_jumps_made = 0
	x_rule = "climb_speed"
	y_rule = "climb_speed"


func _pull() -> void:
	y_rule = "gravity" if vy < 0.0 else "fall_gravity"
	vy += _rates[y_rule]
	if vy > _max_fall_speed:
		vy = _max_fall_speed
		y_rule = "max_fall_speed"


func _launch(free: bool, slope: float) -> void:
	vy = -_jump_speed
	if _profile["inherit_slope_speed"]:
		vy -= vx * slope * pace(slope * signf(vx))
	if _profile["gravity_on_jump_tick"]:
		_pull()
	y_rule = "jump_speed" if grounded else "coyote_ticks" if free else "air_jumps"
	if not free:
		_air_jumps_made += 1
	grounded = false
	_coyote = 0


# Rounding as the checker does settles ties the same way.
func _speed(key: String, if_zero: float) -> float:
	var value: float = _profile[key]
	return if_zero if value == 0.0 else snappedf(value, tick_rate / Units.PIXEL)


func _rate(key: String, if_zero: float) -> float:
	var value: float = _profile[key]
	return if_zero if value == 0.0 else snappedf(value / tick_rate, tick_rate / Units.PIXEL)
