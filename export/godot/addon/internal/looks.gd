@tool
extends RefCounted
## Makes what is seen of each shape: the user's scene for it, or else a placeholder.

const File := preload("file.gd")
const Hull := preload("hull.gd")
const Outline := preload("outline.gd")
const Placeholder := preload("placeholder.gd")

var scenes: Dictionary[String, PackedScene] = {}

# The ids that open doors.
var _keys: Array[String] = []
var _consoles: Array[String] = []
var _solids: Dictionary[PackedVector2Array, Rect2] = {}


## Takes a file's "level".
func _init(source: Dictionary) -> void:
	for encounter: Dictionary in source["encounters"]:
		_consoles.append(encounter["id"])
	for shape: Dictionary in source["shapes"]:
		if shape["key"] != "" and shape["key"] not in _keys:
			_keys.append(shape["key"])
	for shape: Dictionary in source["shapes"]:
		if role(shape) == "solid":
			var polygon := File.points_of(shape)
			_solids[polygon] = Outline.bounds(polygon)


## Loads the scenes that the import options name. Returns what is wrong with one, or nothing.
func load_scenes(options: Dictionary) -> String:
	for key: String in options:
		if not key.begins_with("scenes/") or options[key] == "":
			continue
		var path: String = options[key]
		var scene := load(path) as PackedScene if ResourceLoader.exists(path) else null
		var root := scene.instantiate() if scene != null else null
		var usable := root is Node2D
		if root != null:
			root.free()
		if not usable:
			return (
				"the import option %s, \"%s\", is not a scene with a Node2D at its root\nhint: choose another in the Import dock, or clear it"
				% [key, path]
			)
		scenes[key.get_slice("/", 1)] = scene
	return ""


## Returns the name of a shape's group and scene: what it is for, or else its kind.
func role(shape: Dictionary) -> String:
	match shape["kind"]:
		"solid", "one_way" when shape["motion"] != {}:
			return "platform"
		"hazard" when shape["roams"] != {}:
			return "adversary"
		"item" when shape["id"] in _consoles:
			return "console"
		"item" when shape["id"] in _keys:
			return "key"
		"item" when shape["effect"] != {}:
			return "power_up"
		"item" when shape["heals"] > 0.0:
			return "health_pack"
		"item" when shape["restores"]:
			return "restorer"
	return shape["kind"]


## Returns the look at the middle of the polygon's bottom, for a parent at origin.
func make(shape: Dictionary, polygon: PackedVector2Array, origin: Vector2) -> Node2D:
	var rect := Outline.bounds(polygon)
	var scene: PackedScene = scenes.get(role(shape), scenes.get(shape["kind"]))
	var look: Node2D = scene.instantiate() if scene != null else _placeholder(shape)
	look.position += Hull.feet(rect) - origin
	look.set(&"polygon", Transform2D(0.0, -Hull.feet(rect)) * polygon)
	look.set(&"size", rect.size)
	return look


func _placeholder(shape: Dictionary) -> Node2D:
	var placeholder := Placeholder.new()
	placeholder.role = role(shape)
	placeholder.z_index = -1 if placeholder.role == "zone" else 0
	placeholder.look = shape.get("look", "")
	placeholder.harmful = shape.get("harmful", false) or shape["kind"] == "hazard" and shape["damage"] == 0.0
	placeholder.one_way = shape["kind"] == "one_way"
	placeholder.hangs = placeholder.look == "spikes" and _hangs(Outline.bounds(File.points_of(shape)))
	placeholder.moves = shape.get("motion", {}) != {}
	placeholder.effect = shape.get("effect", {})
	placeholder.lock = _keys.find(str(shape["key"] if shape["kind"] == "door" else shape["id"]))
	return placeholder


# Takes a rectangle of the file, whose y axis points up.
func _hangs(rect: Rect2) -> bool:
	var x := rect.get_center().x
	return _is_solid(Vector2(x, rect.end.y + 1.0)) and not _is_solid(Vector2(x, rect.position.y - 1.0))


func _is_solid(point: Vector2) -> bool:
	for polygon in _solids:
		if _solids[polygon].has_point(point) and Outline.holds(polygon, point):
			return true
	return false
