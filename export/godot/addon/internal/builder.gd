@tool
extends RefCounted
## Turns a .surefoot file into the nodes of a level.

const Colliders := preload("colliders.gd")
const File := preload("file.gd")
const Hull := preload("hull.gd")
const OneWays := preload("one_ways.gd")
const Outline := preload("outline.gd")
const Overlay := preload("overlay.gd")
const Placeholder := preload("placeholder.gd")

const THINGS: Dictionary[String, GDScript] = {
	"hazard": preload("../things/hazard.gd"),
	"ladder": preload("../things/ladder.gd"),
	"target": preload("../things/target.gd"),
	"item": preload("../things/item.gd"),
	"goal": preload("../things/goal.gd"),
}
## The import options.
const DEFAULTS := {
	"collision/solid_layer": 1, "collision/one_way_layer": 1, "collision/hazard_layer": 0,
	"collision/ladder_layer": 0, "collision/target_layer": 0, "collision/item_layer": 0,
	"collision/goal_layer": 0, "collision/player_mask": 1,
	"scenes/solid": "", "scenes/one_way": "", "scenes/hazard": "", "scenes/ladder": "",
	"scenes/target": "", "scenes/item": "", "scenes/goal": "", "scenes/start": "",
}
## How far the walls at a level's edges reach beyond it.
const WALL_REACH := 16384.0

## Why the last build failed.
var error := ""

var _level: SurefootLevel
var _options: Dictionary
var _scenes: Dictionary[String, PackedScene] = {}


## Returns the paths of the levels in a folder, with level-2 before level-10.
static func levels_in(folder: String) -> PackedStringArray:
	var paths: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		# An exported game has only the .import file of each level.
		var path := folder.path_join(file.trim_suffix(".import") if OS.has_feature("template") else file)
		if path.get_extension() == "surefoot" and path not in paths:
			paths.append(path)
	paths.sort_custom(func(a: String, b: String) -> bool: return a.naturalnocasecmp_to(b) < 0)
	return paths


## Returns the imported level if Godot has imported the file, and otherwise builds it with the
## default options. Returns null if it sets [member error].
func open(path: String) -> SurefootLevel:
	if not ResourceLoader.exists(path, "PackedScene"):
		return build(path, {})
	var scene := load(path) as PackedScene
	var root := scene.instantiate() if scene != null else null
	if root is SurefootLevel:
		return root
	if root != null:
		root.free()
	error = "%s: this did not load as a level\nhint: give a .surefoot file, and run godot --headless --import" % path
	return null


## Returns the level in a file, or null if it sets [member error].
func build(path: String, options: Dictionary) -> SurefootLevel:
	var file := File.new()
	var data := file.read(path)
	_options = options.merged(DEFAULTS)
	error = file.error if data.is_empty() else _load_scenes(path)
	if error != "":
		return null
	var source: Dictionary = data["level"]
	var width: float = source["width"]
	var height: float = source["height"]
	_level = SurefootLevel.new()
	_level.name = _node_name(str(source["name"]), "Level")
	_level.size = Vector2(width, height)
	_level.profile = data["player"]
	_level.certificate = data["certificate"]
	_level._edges = source["edges"]
	_level.add_to_group(&"surefoot_level", true)
	_add_shapes(source)
	_add(_level, Overlay.new(), "Overlay")
	return _level


func _load_scenes(path: String) -> String:
	_scenes.clear()
	for key: String in DEFAULTS:
		if not key.begins_with("scenes/") or _options[key] == "":
			continue
		var scene_path: String = _options[key]
		var scene := load(scene_path) as PackedScene if ResourceLoader.exists(scene_path) else null
		var root := scene.instantiate() if scene != null else null
		var usable := root is Node2D
		if root != null:
			root.free()
		if not usable:
			return (
				"%s: the import option %s, \"%s\", is not a scene with a Node2D at its root\nhint: choose another in the Import dock, or clear it"
				% [path, key, scene_path]
			)
		_scenes[key.get_slice("/", 1)] = scene
	return ""


func _add_shapes(source: Dictionary) -> void:
	var solids := _add_body(StaticBody2D.new(), "solid", "Solids")
	var one_ways := _add_body(OneWays.new(), "one_way", "OneWays")
	var things := _add(_level, Node2D.new(), "Things")
	var polygons := _walls()
	var tops := PackedVector2Array()
	for shape: Dictionary in source["shapes"]:
		var polygon := PackedVector2Array()
		for point: Dictionary in shape["points"]:
			polygon.append(_level._point(point))
		if shape["kind"] == "solid":
			_add_look(solids, shape, polygon, Vector2.ZERO)
			for offset in _level._copies():
				polygons.append(Transform2D(0.0, offset) * polygon)
		elif shape["kind"] == "one_way":
			_add_look(one_ways, shape, polygon, Vector2.ZERO)
			tops.append_array(_tops(polygon))
		else:
			_add_thing(things, shape, polygon)
		if shape["kind"] == "ladder":
			tops.append_array(_corners(Outline.bounds(polygon)).slice(0, 2))
	var goals: Array = source["goals"]
	for i in goals.size():
		var goal: Dictionary = goals[i]
		_add_thing(things, {"id": "goal-%d" % (i + 1), "kind": "goal"}, _corners(_level._rect(goal)))
	var repeated := PackedVector2Array()
	for offset in _level._copies():
		repeated.append_array(Transform2D(0.0, offset) * tops)
	_add_sides(solids, Outline.of(polygons), false)
	_add_sides(one_ways, Outline.joined(repeated), true)
	var start: Dictionary = source["start"]
	_add_start(_level._point(start))


func _add_body(body: StaticBody2D, kind: String, title: String) -> StaticBody2D:
	body.collision_layer = _options["collision/%s_layer" % kind]
	body.collision_mask = 0
	body.add_to_group("surefoot_" + kind, true)
	return _add(_level, body, title)


func _add_sides(body: StaticBody2D, pairs: PackedVector2Array, one_way: bool) -> void:
	for collider in Colliders.of(pairs):
		collider.one_way_collision = one_way
		_add(body, collider, "Side%d" % body.get_child_count())


func _add_thing(parent: Node2D, shape: Dictionary, polygon: PackedVector2Array) -> void:
	var kind: String = shape["kind"]
	var thing: SurefootThing = THINGS[kind].new()
	var rect := Outline.bounds(polygon)
	thing.position = Hull.feet(rect)
	thing.id = shape["id"]
	thing.kind = kind
	thing.look = shape.get("look", "")
	thing.required = shape.get("required", false)
	thing.harmful = shape.get("harmful", false) or kind == "hazard"
	thing.polygon = Transform2D(0.0, -thing.position) * (polygon if kind == "hazard" else _corners(rect))
	thing.collision_layer = _options["collision/%s_layer" % kind]
	thing.collision_mask = _options["collision/player_mask"]
	thing.add_to_group("surefoot_" + kind, true)
	_add(parent, thing, _node_name(thing.id, kind))
	var area := CollisionPolygon2D.new()
	if Geometry2D.triangulate_polygon(thing.polygon).is_empty() or not rect.has_area():
		area.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	area.polygon = thing.polygon
	_add(thing, area, "Shape")
	_add_look(thing, shape, polygon, thing.position)


func _add_start(feet: Vector2) -> void:
	var start := _add(_level, Marker2D.new(), "Start")
	start.position = feet
	start.add_to_group(&"surefoot_start", true)
	if _scenes.has("start"):
		var look: Node2D = _scenes["start"].instantiate()
		_add(start, look, "Look")


# Adds the user's scene for the shape's kind, or else a placeholder, at the middle of its bottom.
func _add_look(parent: Node2D, shape: Dictionary, polygon: PackedVector2Array, origin: Vector2) -> void:
	var kind: String = shape["kind"]
	var rect := Outline.bounds(polygon)
	var look: Node2D
	if _scenes.has(kind):
		look = _scenes[kind].instantiate()
	else:
		var placeholder := Placeholder.new()
		placeholder.kind = kind
		placeholder.look = shape.get("look", "")
		placeholder.harmful = shape.get("harmful", false)
		look = placeholder
	look.position += Hull.feet(rect) - origin
	look.set(&"polygon", Transform2D(0.0, -Hull.feet(rect)) * polygon)
	look.set(&"size", rect.size)
	_add(parent, look, "Look" if parent is SurefootThing else _node_name(str(shape["id"]), kind))


func _add(parent: Node, node: Node2D, title: String) -> Node2D:
	node.name = title
	parent.add_child(node, true)
	node.owner = _level
	return node


func _walls() -> Array[PackedVector2Array]:
	var around := Rect2(Vector2.ZERO, _level.size).grow(WALL_REACH)
	var size := _level.size
	var walls: Dictionary[String, Rect2] = {
		"left": Rect2(-64.0, around.position.y, 64.0, around.size.y),
		"right": Rect2(size.x, around.position.y, 64.0, around.size.y),
		"top": Rect2(around.position.x, -64.0, around.size.x, 64.0),
		"bottom": Rect2(around.position.x, size.y, around.size.x, 64.0),
	}
	var polygons: Array[PackedVector2Array] = []
	for side in walls:
		if _level._edges[side] == "wall":
			polygons.append(_corners(walls[side]))
	return polygons


# Returns the sides of a one-way polygon that face up.
static func _tops(polygon: PackedVector2Array) -> PackedVector2Array:
	var sides := Outline.sides(polygon)
	var tops := PackedVector2Array()
	for i in range(0, sides.size(), 2):
		if sides[i].x < sides[i + 1].x:
			tops.append_array(sides.slice(i, i + 2))
	return tops


static func _corners(r: Rect2) -> PackedVector2Array:
	return [r.position, Vector2(r.end.x, r.position.y), r.end, Vector2(r.position.x, r.end.y)]


static func _node_name(text: String, fallback: String) -> String:
	return text.validate_node_name() if text != "" else fallback
