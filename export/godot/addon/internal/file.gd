@tool
extends RefCounted
## Reads a .surefoot file, and makes sure that every field the addon uses is there with its type.
## It does not check the certificate's claims: surefoot verify does.

const Moves := preload("moves.gd")

const FORMAT := "surefoot/1"
const MODEL := 1
const LARGEST_FIGURE := 4.0e6
const REMAKE := "write the file again with surefoot export godot"

# In a template, a list holds the template of its elements, and a string that has a "|" lists the
# values allowed. A key that ends in "?" may be left out. A 0 with no point stands for a whole number.
const POINT := {"x": 0.0, "y": 0.0}
const RECT := {"x0": 0.0, "y0": 0.0, "x1": 0.0, "y1": 0.0}
const EDGE := "wall|open|death|wrap"
const PLAYER := {
	"tick_rate": 0.0, "width": 0.0, "height": 0.0, "run_speed": 0.0, "acceleration": 0.0,
	"braking": 0.0, "air_acceleration": 0.0, "air_braking": 0.0, "jump_speed": 0.0, "gravity": 0.0,
	"fall_gravity": 0.0, "max_fall_speed": 0.0, "jump_cut": 0.0, "coyote_ticks": 0.0,
	"air_jumps": 0.0, "bounce_speed": 0.0, "max_slope": 0.0,
	"slope_speed": "horizontal|along|godot", "inherit_slope_speed": false,
	"gravity_on_jump_tick": false,
}
const EFFECT := {"jump_speed?": 0.0, "run_speed?": 0.0, "air_jumps?": 0.0, "gravity_scale?": 0.0}
const MOTION := {"period": 0.0, "phase?": 0.0, "path": [{"t": 0.0, "x": 0.0, "y": 0.0}]}
const ROAMS := {"left": 0.0, "right": 0.0, "speed": 0.0, "waits?": 0.0}
const SHAPE := {
	"id": "", "kind": "solid|one_way|hazard|ladder|target|item|door|zone", "look?": "", "harmful?": false,
	"required?": false, "effect?": EFFECT, "key?": "", "motion?": MOTION, "roams?": ROAMS, "damage?": 0.0,
	"heals?": 0.0, "restores?": false, "ceiling?": false, "points": [POINT],
}
const FIGHTER := {"x": 0, "health": 0, "speed": 0, "damage": 0, "range": 0}
const ENCOUNTER := {
	"id": "", "kind": "rally|duel|skirmish", "room": RECT,
	"rally?": {"width": 0, "height": 0, "ball_vx": 0, "ball_vy": 0, "paddle_reach": 0, "paddle_speed": 0, "returns": 0},
	"duel?": {"stack": [0], "margin": 0, "depth": 0},
	"skirmish?": {"length": 0, "red_line": 0, "hero": FIGHTER, "enemies": [FIGHTER], "packs?": [{"x": 0, "heal": 0}]},
}
const ENCOUNTER_PROOF := {"id": "", "verdict": "", "controller": "", "ticks?": 0, "table?": [0], "need?": 0, "trigger?": 0}
const LEVEL := {
	"name": "", "width": 0.0, "height": 0.0, "tile_size?": 0, "start": POINT, "goals?": [RECT], "shapes?": [SHAPE],
	"edges": {"left": EDGE, "right": EDGE, "top": EDGE, "bottom": EDGE}, "time_limit?": 0.0, "encounters?": [ENCOUNTER],
	"health?": {"points": 0.0, "immunity": 0.0}, "fatigue?": {"every": 0.0, "loses": 0.0, "steps": 0.0},
}
const PHASE := {
	"hold": "", "until": "x>=|x<=|y>=|y<=|vx>=|vx<=|ticks|grounded|rest|goal|clock|distance>=|distance<=",
	"at?": 0.0, "period?": 0.0, "width?": 0.0, "of?": "",
}
const SEGMENT := {
	"kind": "move|avoid|attack|encounter", "name?": "", "controller?": "", "from": 0.0, "to?": [0.0], "approach?": RECT,
	"entry": {"x0": 0.0, "y0": 0.0, "x1": 0.0, "y1": 0.0, "vx": 0.0},
	"window?": {"x0": 0.0, "x1": 0.0, "ticks": 0.0}, "takes?": [""], "ticks": 0.0, "phases?": [PHASE],
}
const CAMERA := {"view_width": 0.0, "view_height": 0.0, "top_speed": 0.0}
const CERTIFICATE := {
	"verdict": "proven|tight|refuted|unknown", "model": 0.0, "slack": 0.0, "margin": 0.0,
	"assumptions?": {"tick_rate": 0.0, "floor_snap": 0.0, "floor_angle": 0.0},
	"camera?": CAMERA, "segments?": [SEGMENT], "trace?": [PHASE], "par?": 0.0, "gates?": [{"needs": "", "node": 0.0}],
	"encounters?": [ENCOUNTER_PROOF],
}

## Why the last read failed.
var error := ""


## Returns the file's contents, or an empty dictionary if it sets [member error].
## A list, string, number or flag that was left out is filled in as empty.
func read(path: String) -> Dictionary:
	if not FileAccess.file_exists(path):
		return _refuse(path, "there is no such file", "give the path of a .surefoot file")
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(path)) != OK:
		var place := "%s:%d" % [path, json.get_error_line() + 1]
		return _refuse(place, "this is not JSON in UTF-8: " + json.get_error_message(), REMAKE)
	var fault := _fault(json.data, {"format": ""}, "")
	if fault != "":
		return _refuse(path, fault, REMAKE)
	var data: Dictionary = json.data
	if data["format"] != FORMAT:
		return _refuse(path, "the format \"%s\" is not %s" % [data["format"], FORMAT], REMAKE)
	fault = _fault(data, {"player": _player_template(), "level": LEVEL, "certificate?": CERTIFICATE}, "")
	if fault == "":
		fault = _fault_of_figures(data)
	return data if fault == "" else _refuse(path, fault, REMAKE)


## Returns a shape's points as the file has them, with y up.
static func points_of(shape: Dictionary) -> PackedVector2Array:
	var points := PackedVector2Array()
	for point: Dictionary in shape["points"]:
		var x: float = point["x"]
		var y: float = point["y"]
		points.append(Vector2(x, y))
	return points


func _refuse(place: String, cause: String, hint: String) -> Dictionary:
	error = "%s: %s\nhint: %s" % [place, cause, hint]
	return {}


# Any other key of a move may be left out, and is then zero.
static func _player_template() -> Dictionary:
	var template := PLAYER.duplicate()
	for key in Moves.KEYS:
		if not template.has(key):
			template[key + "?"] = 0.0
	return template


static func _fault(value: Variant, template: Variant, key: String) -> String:
	if template is int:
		var whole: float = value if value is float else 0.5
		return "" if whole == roundf(whole) and absf(whole) < 1e15 else key + " is missing, or is not a whole number"
	if typeof(value) != typeof(template):
		var wanted := type_string(typeof(template)).to_lower()
		return "%s is missing, or is not of type %s" % [key if key != "" else "the file", wanted]
	match typeof(template):
		TYPE_FLOAT:
			var figure: float = value
			if absf(figure) > LARGEST_FIGURE:
				return "%s %s is out of range" % [key, figure]
		TYPE_STRING:
			var allowed: String = template
			if allowed != "" and value not in allowed.split("|"):
				return "%s \"%s\" is not one of %s" % [key, value, allowed.replace("|", ", ")]
		TYPE_ARRAY:
			var elements: Array = value
			for i in elements.size():
				var fault := _fault(elements[i], template[0], "%s[%d]" % [key, i])
				if fault != "":
					return fault
		TYPE_DICTIONARY:
			var fields: Dictionary = value
			var templates: Dictionary = template
			return _fault_of_fields(fields, templates, key)
	return ""


static func _fault_of_fields(fields: Dictionary, templates: Dictionary, key: String) -> String:
	for entry: String in templates:
		var field := entry.trim_suffix("?")
		var template: Variant = templates[entry]
		if fields.get(field) == null and field != entry:
			fields[field] = {} if template is Dictionary else [] if template is Array else template
			continue
		var fault := _fault(fields.get(field), template, (key + "." + field).trim_prefix("."))
		if fault != "":
			return fault
	return ""


static func _fault_of_figures(data: Dictionary) -> String:
	var certificate: Dictionary = data["certificate"]
	if not certificate.is_empty() and certificate["model"] != MODEL:
		return "certificate.model %d is not known: this addon plays model %d" % [certificate["model"], MODEL]
	for key: String in ["player.tick_rate", "player.width", "player.height", "player.run_speed",
			"player.gravity", "level.width", "level.height"]:
		if data[key.get_slice(".", 0)][key.get_slice(".", 1)] <= 0.0:
			return key + " must be more than 0"
	for shape: Dictionary in data["level"]["shapes"]:
		var points: Array = shape["points"]
		if points.size() < 2:
			return "the shape \"%s\" has fewer than 2 points" % shape["id"]
		var motion: Dictionary = shape["motion"]
		if not motion.is_empty() and not _is_timely(motion):
			return "the path of the shape \"%s\" does not go from t 0 on in order, within a period of more than 0" % shape["id"]
	for segment: Dictionary in certificate.get("segments", []):
		for phase: Dictionary in segment["phases"]:
			if phase["until"] == "clock" and phase["period"] < 1.0:
				return "a clock guard has no period"
	for encounter: Dictionary in data["level"]["encounters"]:
		if not _is_playable(encounter, certificate):
			return "the %s \"%s\" lacks its numbers, or has one out of range" % [encounter["kind"], encounter["id"]]
	return ""


static func _is_playable(encounter: Dictionary, certificate: Dictionary) -> bool:
	var numbers: Dictionary = encounter[encounter["kind"]]
	if numbers.is_empty():
		return false
	if encounter["kind"] == "rally":
		return numbers["width"] >= 1.0 and numbers["height"] >= 1.0 and numbers["ball_vx"] >= 1.0 and numbers["returns"] >= 1.0
	if encounter["kind"] == "skirmish":
		var enemies: Array = numbers["enemies"]
		var lives := func(fighter: Dictionary) -> bool: return fighter["health"] >= 1.0
		return numbers["length"] >= 1.0 and numbers["hero"]["speed"] >= 1.0 and not enemies.is_empty() and (enemies + [numbers["hero"]]).all(lives)
	for proof: Dictionary in certificate.get("encounters", []):
		if proof["id"] == encounter["id"] and proof["verdict"] == "proven" and len(proof["table"]) != len(numbers["stack"]) + 1:
			return false
	return len(numbers["stack"]) >= 2 and numbers["depth"] <= 16.0


static func _is_timely(motion: Dictionary) -> bool:
	var path: Array = motion["path"]
	for i in path.size():
		if path[i]["t"] < path[maxi(i - 1, 0)]["t"] or path[i]["t"] > motion["period"]:
			return false
	return motion["period"] > 0.0 and not path.is_empty() and path[0]["t"] == 0.0
