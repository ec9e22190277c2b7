@tool
extends RefCounted
## The controller that certificates are about: it turns buttons into each tick's velocity, by the rules in moves.gd.
## Speeds are in px/s with y down, and rates are the change of speed in one tick.

const Hull := preload("hull.gd")
const Moves := preload("moves.gd")
const Pad := preload("pad.gd")
const Rule := preload("rule.gd")
const Units := preload("units.gd")

var tick_rate: float
var run_speed: float:
	get: return _numbers["run_speed"]
var vx := 0.0
var vy := 0.0
var grounded := false
var climbing := false
## Whether the last tick began on the ground and left it.
var took_off := false
## The [code][player][/code] keys that decided the last tick's speeds.
var x_rule := "run_speed"
var y_rule := "gravity"

var _profile: Dictionary
# The rules of the moves that this player has.
var _turn: Array[Rule]
var _stomp: Array[Rule]
# What _program has returned, by the facts.
var _programs: Dictionary[int, Array] = {}
var _numbers: Dictionary[String, float] = {}
var _usual_climb_speed: float
var _max_fall_speed: float
var _own_air_jumps: int
# The air jumps that effects add. They are spent by counting the player's own down past zero.
var _extra_jumps := 0
# By Rule.Counter.
var _counters: Array[int] = [0, 0, 0, 0]
var _jump_held := false


func _init(profile: Dictionary) -> void:
	tick_rate = profile["tick_rate"]
	_profile = profile
	_usual_climb_speed = _speed("run_speed", 0.0) / 2.0
	_max_fall_speed = _speed("max_fall_speed", INF)
	_own_air_jumps = profile["air_jumps"]
	_counters[Rule.Counter.AIR_JUMPS] = _own_air_jumps
	tune(profile)
	_turn.assign(Moves.turn().filter(_has))
	_stomp.assign(Moves.stomp().filter(_has))


## Takes over a profile that power-ups, fatigue or a zone have changed.
func tune(profile: Dictionary) -> void:
	_profile = profile
	for key in Moves.KEYS:
		_numbers[key] = _rounded(key)
	_numbers["climb_speed"] = _speed("climb_speed", _usual_climb_speed)
	_numbers["gravity"] = _rate("gravity", INF)
	_numbers["fall_gravity"] = _rate("fall_gravity", _numbers["gravity"])
	_extra_jumps = roundi(Units.figure(profile, "air_jumps")) - _own_air_jumps


## Sets this tick's velocity. The slope of the ground is positive where it rises to the right.
func control(buttons: int, at_ladder: bool, slope: float) -> void:
	var facts := _facts(buttons, at_ladder)
	var stood := grounded
	_jump_held = buttons & Pad.JUMP != 0
	for action in _program(facts):
		_act(action, facts, buttons, slope if stood else 0.0)
	took_off = stood and not grounded and not climbing


## Takes over what the move did to the body: the speed that it lost, and whether it stands.
func settle(body: CharacterBody2D, velocity: Vector2) -> void:
	if body.is_on_wall() or body.is_on_ceiling():
		vx = vx if is_equal_approx(vx, velocity.x) else velocity.x
		vy = vy if is_equal_approx(vy, velocity.y) else velocity.y
	if Hull.stands(body) and vy >= 0.0:
		land()
	else:
		grounded = false


func land() -> void:
	if not grounded:
		_counters[Rule.Counter.COYOTE] = roundi(Units.figure(_profile, "coyote_ticks"))
		_counters[Rule.Counter.AIR_JUMPS] = _own_air_jumps
	vy = 0.0
	grounded = true
	climbing = false


## Acts on a landing on a target.
func stomp() -> void:
	for rule in _stomp:
		for action in rule.actions:
			_act(action, 0, 0, 0.0)


## Returns the upward speed that a stomp throws the body at, as the profile gives it, or 0 for none.
func stomp_speed() -> float:
	var speed := 0.0
	for rule in _stomp:
		for action in rule.actions:
			if action.verb == Rule.Verb.THROW:
				speed = Units.figure(_profile, action.amount)
	return speed


## Leaves the ground or a ladder at an upward speed.
func throw(speed: float) -> void:
	_leave_ground(-_snapped(speed))
	climbing = false


## Returns the horizontal speed after one tick on the ground with right held.
func push(speed: float) -> float:
	for action in _program(Rule.Fact.STANDS | Rule.Fact.STEERS):
		if action.verb == Rule.Verb.STEER:
			speed = _steered(action, speed, 1)
	return speed


## Returns how far the body slides on flat ground if it is let go at this speed.
func coast(speed: float) -> float:
	var braking := _numbers["braking"]
	var ticks := floorf(absf(speed) / braking)
	if ticks == 0.0:
		return 0.0
	return signf(speed) * ticks * (absf(speed) - braking * (ticks + 1.0) / 2.0) / tick_rate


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


func _has(rule: Rule) -> bool:
	return rule.needs == "" or _numbers[rule.needs] != 0.0


# Returns what is true as a tick begins.
func _facts(buttons: int, at_ladder: bool) -> int:
	var jump := buttons & Pad.JUMP != 0
	return (
		_fact_if(grounded, Rule.Fact.STANDS)
		| _fact_if(climbing, Rule.Fact.CLIMBS)
		| _fact_if(at_ladder, Rule.Fact.AT_LADDER)
		| _fact_if(jump and not _jump_held, Rule.Fact.JUMP_PRESSED)
		| _fact_if(_jump_held and not jump, Rule.Fact.JUMP_RELEASED)
		| _fact_if(Pad.axis(buttons, Pad.LEFT, Pad.RIGHT) != 0, Rule.Fact.STEERS)
		| _fact_if(buttons & (Pad.UP | Pad.DOWN) != 0, Rule.Fact.HOLDS_UP_OR_DOWN)
		| _fact_if(_counters[Rule.Counter.COYOTE] > 0, Rule.Fact.HAS_COYOTE)
		| _fact_if(_counters[Rule.Counter.AIR_JUMPS] + _extra_jumps > 0, Rule.Fact.HAS_AIR_JUMP)
		| _fact_if(_counters[Rule.Counter.FIRST_TIMER] > 0, Rule.Fact.HAS_FIRST_TIMER)
		| _fact_if(_counters[Rule.Counter.SECOND_TIMER] > 0, Rule.Fact.HAS_SECOND_TIMER)
	)


static func _fact_if(holds: bool, fact: int) -> int:
	return fact if holds else 0


# Returns the actions of a tick that begins with some facts.
func _program(facts: int) -> Array[Rule.Action]:
	if _programs.has(facts):
		return _programs[facts]
	var actions: Array[Rule.Action] = []
	for rule in _turn:
		if rule.applies(facts):
			actions.append_array(rule.actions)
			if rule.ends:
				break
	_programs[facts] = actions
	return actions


func _act(action: Rule.Action, facts: int, buttons: int, slope: float) -> void:
	match action.verb:
		Rule.Verb.STEER:
			_steer(action, Pad.axis(buttons, Pad.LEFT, Pad.RIGHT))
		Rule.Verb.PULL:
			_pull()
		Rule.Verb.LAUNCH:
			_launch(_numbers[action.amount], slope)
			y_rule = _cause_of_jump(action.amount, facts)
		Rule.Verb.THROW:
			throw(_numbers[action.amount])
			y_rule = action.amount
		Rule.Verb.SCALE_RISE when vy < 0.0:
			vy *= _numbers[action.amount]
			y_rule = action.amount
		Rule.Verb.CLIMB:
			_climb(action.amount, buttons)
		Rule.Verb.LET_GO:
			vy = 0.0
			climbing = false
		Rule.Verb.COUNT:
			_counters[action.counter] -= 1
		Rule.Verb.WIND:
			_counters[action.counter] = int(_numbers[action.amount])


func _steer(action: Rule.Action, direction: int) -> void:
	var was := vx
	vx = _steered(action, vx, direction)
	var at_top_speed := was == vx or is_inf(_numbers[action.rate]) and grounded
	x_rule = action.amount if direction != 0 and at_top_speed else action.rate


func _steered(action: Rule.Action, speed: float, direction: int) -> float:
	return move_toward(speed, direction * _numbers[action.amount], _numbers[action.rate])


func _climb(key: String, buttons: int) -> void:
	_leave_ground(Pad.axis(buttons, Pad.UP, Pad.DOWN) * _numbers[key])
	vx = Pad.axis(buttons, Pad.LEFT, Pad.RIGHT) * _numbers[key]
	climbing = true
	_counters[Rule.Counter.AIR_JUMPS] = _own_air_jumps
	x_rule = key
	y_rule = key


func _pull() -> void:
	y_rule = "gravity" if vy < 0.0 else "fall_gravity"
	vy += _numbers[y_rule]
	if vy > _max_fall_speed:
		vy = _max_fall_speed
		y_rule = "max_fall_speed"


func _launch(speed: float, slope: float) -> void:
	_leave_ground(-speed)
	if _profile["inherit_slope_speed"]:
		vy -= vx * slope * pace(slope * signf(vx))
	if _profile["gravity_on_jump_tick"]:
		_pull()


# Any jump from the ground tests jump_speed, so off the ground the likelier fault is in what allowed the jump.
static func _cause_of_jump(key: String, facts: int) -> String:
	if key != "jump_speed" or facts & Rule.Fact.STANDS != 0:
		return key
	return "coyote_ticks" if facts & (Rule.Fact.CLIMBS | Rule.Fact.HAS_COYOTE) != 0 else "air_jumps"


func _leave_ground(new_vy: float) -> void:
	vy = new_vy
	grounded = false
	_counters[Rule.Counter.COYOTE] = 0


func _rounded(key: String) -> float:
	match Moves.KEYS[key]:
		Rule.Unit.SPEED:
			return _speed(key, 0.0)
		Rule.Unit.RATE:
			return _rate(key, INF)
	return Units.figure(_profile, key)


func _speed(key: String, if_zero: float) -> float:
	var value := Units.figure(_profile, key)
	return if_zero if value == 0.0 else _snapped(value)


func _rate(key: String, if_zero: float) -> float:
	var value := Units.figure(_profile, key)
	return if_zero if value == 0.0 else _snapped(value / tick_rate)


# Rounding as the checker does settles ties the same way.
func _snapped(speed: float) -> float:
	return snappedf(speed, tick_rate / Units.PIXEL)
