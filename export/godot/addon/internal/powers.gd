@tool
extends RefCounted
## Works out what power-ups, fatigue and zones make of a level's profile.

const Units := preload("units.gd")

## The keys that can change.
const KEYS: PackedStringArray = ["jump_speed", "run_speed", "gravity", "fall_gravity", "air_jumps"]
## A body's metadata of this name maps some of those keys to properties of its own.
const BINDINGS := &"surefoot_properties"
# What those properties were, kept on the body for as long as they are changed, since it may outlive the level.
const _OWN := &"_surefoot_own"


## Returns the profile after each of the effects in turn.
static func profile_with(base: Dictionary, effects: Array[Dictionary]) -> Dictionary:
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


## Changes the properties that the body has bound, in proportion, so that their sign and unit do not matter.
static func apply(body: Node, base: Dictionary, profile: Dictionary) -> void:
	var bindings := bindings_of(body)
	var own: Dictionary = body.get_meta(_OWN, {})
	for property: NodePath in own:
		body.set_indexed(property, own[property])
	own = {}
	for key: String in bindings:
		if _fault(body, key, bindings[key]) != "" or profile[key] == base[key]:
			continue
		var property := NodePath(str(bindings[key]))
		own[property] = body.get_indexed(property)
		var adds: bool = key == "air_jumps" or base[key] == 0.0
		body.set_indexed(property, own[property] + profile[key] - base[key] if adds else own[property] * profile[key] / base[key])
	if own.is_empty():
		body.remove_meta(_OWN)
	else:
		body.set_meta(_OWN, own)


static func bindings_of(body: Node) -> Dictionary:
	var bindings: Variant = body.get_meta(BINDINGS, {})
	return bindings if bindings is Dictionary else {}


## Says what is wrong with the body's bindings, or nothing.
static func fault(body: Node) -> String:
	if body.get_meta(BINDINGS, {}) is not Dictionary:
		return "the body's metadata %s is not a Dictionary" % BINDINGS
	var bindings := bindings_of(body)
	for key: Variant in bindings:
		var found := _fault(body, str(key), bindings[key])
		if found != "":
			return "the body's metadata %s has %s" % [BINDINGS, found]
	return ""


static func _fault(body: Node, key: String, property: Variant) -> String:
	if key not in KEYS:
		return "the key \"%s\", which is not one of %s" % [key, ", ".join(KEYS)]
	if typeof(body.get_indexed(NodePath(str(property)))) not in [TYPE_INT, TYPE_FLOAT]:
		return "\"%s\" for %s, which is not a variable of the body that holds a number" % [property, key]
	return ""
