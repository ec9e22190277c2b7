@tool
extends RefCounted
## Keeps a run's power-ups, fatigue and zone, and works out what they make of the level's profile.

const Units := preload("units.gd")

## The keys that can change.
const KEYS: PackedStringArray = ["jump_speed", "run_speed", "gravity", "fall_gravity", "air_jumps"]

## By how many steps the jump has weakened.
var weakness := 0

var _base: Dictionary
var _fatigue: Dictionary
var _every := 1
var _steps := 0
# The effects of the power-ups that have been taken, by their places among the things.
var _boosts: Dictionary[int, Dictionary] = {}
var _zone := {}
# The ticks since the jump was restored.
var _age := 0
var _is_stale := false


## Takes a file's "player" and "fatigue".
func _init(base: Dictionary, fatigue: Dictionary) -> void:
	_base = base
	_fatigue = fatigue
	_every = maxi(Units.ticks(Units.figure(fatigue, "every"), roundi(Units.figure(base, "tick_rate"))), 1)
	_steps = fatigue.get("steps", 0)


func take(thing: SurefootThing) -> void:
	if thing.restores:
		_age = 0
	if not thing.effect.is_empty():
		_boosts[thing._order] = thing.effect
		_boosts.sort()
		_is_stale = true


## Begins a tick under a zone's effect, which may be empty. Returns whether the profile may have changed.
func advance(zone: Dictionary) -> bool:
	var steps := mini(Units.quotient(_age, _every), _steps)
	_is_stale = _is_stale or zone != _zone or steps != weakness
	_zone = zone
	weakness = steps
	_age += 1
	return _is_stale


func current() -> Dictionary:
	var effects: Array[Dictionary] = _boosts.values()
	for _step in weakness:
		effects.append({"jump_speed": -Units.figure(_fatigue, "loses")})
	if not _zone.is_empty():
		effects.append(_zone)
	_is_stale = false
	return _with(_base, effects)


# Returns the profile after each of the effects in turn.
static func _with(base: Dictionary, effects: Array[Dictionary]) -> Dictionary:
	if effects.is_empty():
		return base
	var rate: int = base["tick_rate"]
	var jump := Units.speed(Units.figure(base, "jump_speed"), rate)
	var run := Units.speed(Units.figure(base, "run_speed"), rate)
	var air_jumps: int = base["air_jumps"]
	var pulls: Dictionary[String, int] = {}
	for key: String in ["gravity", "fall_gravity"]:
		if base[key] != 0.0:
			pulls[key] = Units.speed(Units.figure(base, key), rate * rate)
	var before: Dictionary[String, int] = pulls.merged({"jump_speed": jump, "run_speed": run})
	for effect in effects:
		jump = maxi(jump + Units.speed(Units.figure(effect, "jump_speed"), rate), 0)
		run = maxi(run + Units.speed(Units.figure(effect, "run_speed"), rate), 1)
		air_jumps = maxi(air_jumps + roundi(Units.figure(effect, "air_jumps")), 0)
		var scale := Units.fixed(Units.figure(effect, "gravity_scale"))
		for key in pulls:
			pulls[key] = maxi(Units.quotient(pulls[key] * scale, Units.PIXEL), 1) if scale != 0 else pulls[key]
	var after: Dictionary[String, int] = pulls.merged({"jump_speed": jump, "run_speed": run})
	var profile := base.merged({"air_jumps": float(air_jumps)}, true)
	for key in after:
		if after[key] != before[key]:
			profile[key] = float(after[key] * rate * (rate if pulls.has(key) else 1)) / Units.PIXEL
	return profile
