@tool
extends RefCounted
## Steps through a segment's phases: which buttons to hold, and when to go on to the next.

const Hull := preload("hull.gd")
const Pad := preload("pad.gd")

## Single precision leaves a body this far short of a speed in px/s, or of a place in pixels.
const SPEED_ERROR := 0.25
const PLACE_ERROR := 1.0 / 512.0

## Returns how many ticks late the next change of phase is.
var delay := func() -> int: return 0
var buttons := 0
var index := -1

var _phases: Array
var _level: SurefootLevel
var _until: String
var _at: float
var _foe: SurefootThing
var _ticks: int
# The ticks left to wait once the guard has been true, or -1 until it has.
var _wait: int


func _init(phases: Array, level: SurefootLevel) -> void:
	_phases = phases
	_level = level
	_next()


func is_done() -> bool:
	return index >= _phases.size()


## Takes note of a tick that was played with [member buttons].
func advance(feet: Vector2, body: CharacterBody2D) -> void:
	_ticks += 1
	if _wait < 0 and _holds(feet, body):
		_wait = delay.call()
	if _wait == 0:
		_next()
	elif _wait > 0:
		_wait -= 1


## Describes the current phase, as in "holding RJ until grounded".
func describe() -> String:
	var hold: String = _phases[index]["hold"]
	var figure := "" if _until in ["grounded", "rest", "goal"] else " " + String.num(_at, 2)
	return "holding %s until %s%s" % [hold if hold != "" else "nothing", _until, figure]


static func is_at_rest(body: CharacterBody2D) -> bool:
	return Hull.stands(body) and body.velocity.y >= 0.0 and absf(body.velocity.x) <= SPEED_ERROR


func _next() -> void:
	index += 1
	if is_done():
		return
	var phase: Dictionary = _phases[index]
	buttons = Pad.parse(str(phase["hold"]))
	_until = phase["until"]
	_at = phase["at"]
	_foe = _level._adversary_named(str(phase["of"]))
	_ticks = 0
	_wait = -1


func _holds(feet: Vector2, body: CharacterBody2D) -> bool:
	match _until:
		"x>=":
			return feet.x >= _at - PLACE_ERROR
		"x<=":
			return feet.x <= _at + PLACE_ERROR
		"y>=":
			return _level.size.y - feet.y >= _at - PLACE_ERROR
		"y<=":
			# The body hovers over the ground by its safe margin.
			return _level.size.y - feet.y <= _at + body.safe_margin + PLACE_ERROR
		"vx>=":
			return body.velocity.x >= _at - SPEED_ERROR
		"vx<=":
			return body.velocity.x <= _at + SPEED_ERROR
		"ticks":
			return _ticks >= _at
		"grounded":
			return Hull.stands(body) and body.velocity.y >= 0.0
		"rest":
			return is_at_rest(body)
		"clock":
			var period: int = _phases[index]["period"]
			return posmod(_level.clock - roundi(_at), period) < _phases[index]["width"]
		"distance>=":
			return is_instance_valid(_foe) and _foe.position.x - feet.x >= _at - PLACE_ERROR
		"distance<=":
			return is_instance_valid(_foe) and _foe.position.x - feet.x <= _at + PLACE_ERROR
	# The goal ends the run, and so never ends a phase.
	return false
