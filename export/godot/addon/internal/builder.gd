@tool
extends RefCounted
## Turns a .surefoot file into the nodes of a level.

const Colliders := preload("colliders.gd")
const File := preload("file.gd")
const Hull := preload("hull.gd")
const Looks := preload("looks.gd")
const OneWays := preload("one_ways.gd")
const Outline := preload("outline.gd")
const Overlay := preload("overlay.gd")
const TileLayers := preload("tile_layers.gd")
const Units := preload("units.gd")

const THINGS: Dictionary[String, GDScript] = {
	"hazard": preload("../things/hazard.gd"),
	"ladder": preload("../things/ladder.gd"),
	"target": preload("../things/target.gd"),
	"item": preload("../things/item.gd"),
	"zone": preload("../things/zone.gd"),
	"goal": preload("../things/goal.gd"),
}
const ROOMS: Dictionary[String, GDScript] = {
	"rally": preload("../encounters/rally_room.gd"),
	"duel": preload("../encounters/duel_room.gd"),
	"skirmish": preload("../encounters/skirmish_room.gd"),
}
## The import options.
const DEFAULTS := {
	"collision/solid_layer": 1, "collision/one_way_layer": 1, "collision/hazard_layer": 0,
	"collision/ladder_layer": 0, "collision/target_layer": 0, "collision/item_layer": 0,
	"collision/zone_layer": 0, "collision/goal_layer": 0, "collision/player_mask": 1,
	"scenes/solid": "", "scenes/one_way": "", "scenes/hazard": "", "scenes/ladder": "",
	"scenes/target": "", "scenes/item": "", "scenes/goal": "", "scenes/start": "",
	"scenes/door": "", "scenes/zone": "", "scenes/platform": "", "scenes/adversary": "",
	"scenes/key": "", "scenes/power_up": "", "scenes/health_pack": "", "scenes/restorer": "", "scenes/console": "",
}
## How far the walls at a level's edges reach beyond it.
const WALL_REACH := 16384.0

## Why the last build failed.
var error := ""

var _level: SurefootLevel
var _options: Dictionary
var _looks: Looks


## Returns the paths of the levels in a folder, with level-2 before level-10.
static func levels_in(folder: String, extension: String = "surefoot") -> PackedStringArray:
	var paths: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		# An exported game has only the .import file of each level.
		var path := folder.path_join(file.trim_suffix(".import") if OS.has_feature("template") else file)
		if path.get_extension() == extension and path not in paths:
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
	error = file.error
	return assemble(path, data, options) if error == "" else null


## Does the same for a file, or a chunk of one, that has been read.
func assemble(path: String, data: Dictionary, options: Dictionary) -> SurefootLevel:
	_options = options.merged(DEFAULTS)
	var source: Dictionary = data["level"]
	_looks = Looks.new(source)
	var fault := _looks.load_scenes(_options)
	if fault != "":
		error = path + ": " + fault
		return null
	var width: float = source["width"]
	var height: float = source["height"]
	_level = SurefootLevel.new()
	_level.name = _node_name(str(source["name"]), "Level")
	_level.size = Vector2(width, height)
	_level.profile = data["player"]
	_level.certificate = data["certificate"]
	_level._edges = source["edges"]
	_level.time_limit = source["time_limit"]
	_level._fatigue = source["fatigue"]
	var health: Dictionary = source["health"]
	_level.max_health = health.get("points", 0)
	_level._immunity = health.get("immunity", 0.0)
	_level.add_to_group(&"surefoot_level", true)
	_add_encounters(source)
	_add_shapes(source)
	_add(_level, Overlay.new(), "Overlay")
	return _level


func _add_encounters(source: Dictionary) -> void:
	var rooms := _add(_level, Node2D.new(), "Encounters")
	for entry: Dictionary in source["encounters"]:
		var room: Dictionary = entry["room"]
		var encounter: SurefootEncounter = ROOMS[entry["kind"]].new()
		encounter.id = entry["id"]
		encounter.kind = entry["kind"]
		encounter.position = _level._rect(room).position
		encounter.size = _level._rect(room).size
		encounter._numbers = entry[encounter.kind]
		for proof: Dictionary in _level.certificate.get("encounters", []):
			encounter._proof = proof if proof["id"] == encounter.id else encounter._proof
		encounter.add_to_group(&"surefoot_encounter", true)
		_add(rooms, encounter, _node_name(encounter.id, encounter.kind))


func _add_shapes(source: Dictionary) -> void:
	var solids := _add_body(StaticBody2D.new(), "solid", "Solids")
	var one_ways := _add_body(OneWays.new(), "one_way", "OneWays")
	var doors := _add(_level, Node2D.new(), "Doors")
	var platforms := _add(_level, Node2D.new(), "Platforms")
	var things := _add(_level, Node2D.new(), "Things")
	var body := Vector2(Units.figure(_level.profile, "width"), Units.figure(_level.profile, "height"))
	var tiles := TileLayers.new(source, body)
	var polygons := _walls()
	var tops := PackedVector2Array()
	_add_tiles(tiles, solids, one_ways)
	var shapes: Array = source["shapes"]
	for i in shapes.size():
		var shape: Dictionary = shapes[i]
		var polygon := PackedVector2Array()
		for point: Dictionary in shape["points"]:
			polygon.append(_level._point(point))
		if shape["kind"] == "door":
			_add_door(doors, shape, Outline.bounds(polygon))
		elif _looks.role(shape) == "platform":
			_add_platform(platforms, shape, Outline.bounds(polygon))
		elif shape["kind"] in ["solid", "one_way"]:
			if not tiles.draws(i) or _looks.scenes.has(shape["kind"]):
				_add_look(solids if shape["kind"] == "solid" else one_ways, shape, polygon, Vector2.ZERO)
		else:
			_add_thing(things, shape, polygon)
		for offset in _level._copies():
			var copy := Transform2D(0.0, offset) * polygon
			if offset == Vector2.ZERO and tiles.carries(i):
				continue
			match _looks.role(shape):
				"solid":
					polygons.append(copy)
				"one_way":
					tops.append_array(_tops(copy))
				"ladder":
					tops.append_array(_corners(Outline.bounds(copy)).slice(0, 2))
	var goals: Array = source["goals"]
	for i in goals.size():
		var goal: Dictionary = goals[i]
		_add_thing(things, {"id": "goal-%d" % (i + 1), "kind": "goal"}, _corners(_level._rect(goal)))
	var outline := Outline.of(polygons)
	tiles.give_headroom(outline + tops)
	_add_sides(solids, Colliders.with_headroom(outline, tops + tiles.floors(), body), false)
	_add_sides(one_ways, Outline.joined(tops), true)
	for cover in Colliders.of(tiles.seams()):
		_add(solids, cover, "Seam%d" % solids.get_child_count())
	var start: Dictionary = source["start"]
	_add_start(_level._point(start))


func _add_body(body: StaticBody2D, kind: String, title: String) -> StaticBody2D:
	body.collision_layer = _options["collision/%s_layer" % kind]
	body.collision_mask = 0
	body.add_to_group("surefoot_" + kind, true)
	return _add(_level, body, title)


func _add_tiles(tiles: TileLayers, solids: StaticBody2D, one_ways: StaticBody2D) -> void:
	if not tiles.lay(solids.collision_layer, one_ways.collision_layer):
		return
	_level._tile_slopes = tiles.slopes
	_level._is_roofed = tiles.is_roofed()
	for kind: String in ["solid", "one_way"]:
		var layer := tiles.solids if kind == "solid" else tiles.one_ways
		# A layer that is hidden still collides.
		layer.visible = not _looks.scenes.has(kind)
		layer.add_to_group("surefoot_" + kind, true)
		_add(solids if kind == "solid" else one_ways, layer, "Tiles")


func _add_sides(body: StaticBody2D, pairs: PackedVector2Array, one_way: bool) -> void:
	for collider in Colliders.of(pairs):
		collider.one_way_collision = one_way
		_add(body, collider, "Side%d" % body.get_child_count())


func _add_door(parent: Node2D, shape: Dictionary, rect: Rect2) -> void:
	var door := SurefootDoor.new()
	door.id = shape["id"]
	door.key = shape["key"]
	_add_block(parent, door, shape, rect)


func _add_platform(parent: Node2D, shape: Dictionary, rect: Rect2) -> void:
	var platform := SurefootPlatform.new()
	platform.id = shape["id"]
	platform.one_way = shape["kind"] == "one_way"
	platform.size = rect.size
	platform._motion = shape["motion"]
	_add_block(parent, platform, shape, rect)


# Doors and moving platforms act as their bounding boxes.
func _add_block(parent: Node2D, body: StaticBody2D, shape: Dictionary, rect: Rect2) -> void:
	var one_way: bool = shape["kind"] == "one_way"
	body.position = Hull.feet(rect)
	body.collision_layer = _options["collision/one_way_layer" if one_way else "collision/solid_layer"]
	body.collision_mask = 0
	body.add_to_group("surefoot_" + _looks.role(shape), true)
	_add(parent, body, _node_name(str(shape["id"]), _looks.role(shape)))
	var corners := Transform2D(0.0, -body.position) * _corners(rect)
	if one_way or not rect.has_area():
		_add_sides(body, corners.slice(0, 2) if one_way else Outline.sides(corners), one_way)
	else:
		var box := RectangleShape2D.new()
		box.size = rect.size
		_add(body, Colliders.holding(box, rect.get_center() - body.position), "Shape")
	_add_look(body, shape, _corners(rect), body.position)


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
	thing.effect = shape.get("effect", {})
	thing.damage = shape.get("damage", 0)
	thing.heals = shape.get("heals", 0)
	thing.restores = shape.get("restores", false)
	thing._motion = shape.get("motion", {})
	thing._roams = shape.get("roams", {})
	thing.polygon = Transform2D(0.0, -thing.position) * (polygon if _looks.role(shape) == "hazard" else _corners(rect))
	thing.collision_layer = _options["collision/%s_layer" % kind]
	thing.collision_mask = _options["collision/player_mask"]
	thing.add_to_group("surefoot_" + kind, true)
	thing.add_to_group("surefoot_" + _looks.role(shape), true)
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
	if _looks.scenes.has("start"):
		var look: Node2D = _looks.scenes["start"].instantiate()
		_add(start, look, "Look")


func _add_look(parent: Node2D, shape: Dictionary, polygon: PackedVector2Array, origin: Vector2) -> void:
	var role := _looks.role(shape)
	_add(parent, _looks.make(shape, polygon, origin), _node_name(str(shape["id"]), role) if role in ["solid", "one_way"] else "Look")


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
