@tool
extends RefCounted
## Applies a profile to the variables of a body that has named them in its metadata.

const Powers := preload("powers.gd")

## The metadata, which maps keys of the profile to properties of the body.
const META := &"surefoot_properties"
# What those properties were, kept on the body for as long as they are changed, since it may outlive the level.
const _OWN := &"_surefoot_own"


## Changes the properties that the body has bound, in proportion, so that their sign and unit do not matter.
static func apply(body: Node, base: Dictionary, profile: Dictionary) -> void:
	var bindings := _of(body)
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


static func _of(body: Node) -> Dictionary:
	var bindings: Variant = body.get_meta(META, {})
	return bindings if bindings is Dictionary else {}


## Says what is wrong with the body's bindings, or nothing.
static func fault(body: Node) -> String:
	if body.get_meta(META, {}) is not Dictionary:
		return "the body's metadata %s is not a Dictionary" % META
	var bindings := _of(body)
	for key: Variant in bindings:
		var found := _fault(body, str(key), bindings[key])
		if found != "":
			return "the body's metadata %s has %s" % [META, found]
	return ""


static func _fault(body: Node, key: String, property: Variant) -> String:
	if key not in Powers.KEYS:
		return "the key \"%s\", which is not one of %s" % [key, ", ".join(Powers.KEYS)]
	if typeof(body.get_indexed(NodePath(str(property)))) not in [TYPE_INT, TYPE_FLOAT]:
		return "\"%s\" for %s, which is not a variable of the body that holds a number" % [property, key]
	return ""
