extends SceneTree
## Runs a player scene through the trials that surefoot calibrate has written, and records its motion.
## It runs from outside the project, beside copies of the addon's hull.gd and pad.gd, and so names no global class.
##
## The one argument is the path of the plan. The record is written beside it. In both, y points up.

const Hull := preload("hull.gd")
const Pad := preload("pad.gd")

## Seconds after which a step gives up waiting.
const PATIENCE := 6

var _scene: PackedScene
var _pad: Pad
var _clock := Clock.new()
# The most that the body has measured in this trial.
var _largest := Vector2.ZERO


## Signals once the player has moved.
class Clock:
	extends Node

	signal ticked

	func _physics_process(_delta: float) -> void:
		ticked.emit()


func _initialize() -> void:
	await process_frame
	var path := OS.get_cmdline_user_args()[0]
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
	var record := _prepare(plan)
	if not record.has("error"):
		_clock.process_physics_priority = 1 << 20
		root.add_child(_clock)
		var runs: Array[Dictionary] = []
		for trial: Dictionary in plan["trials"]:
			runs.append(await _run(trial))
		record["runs"] = runs
	FileAccess.open(path + ".record", FileAccess.WRITE).store_string(JSON.stringify(record, "", false, true))
	quit()


# Returns the body's settings, or an error.
func _prepare(plan: Dictionary) -> Dictionary:
	var actions: Dictionary[String, StringName] = {}
	var named: Dictionary = plan["actions"]
	actions.assign(named)
	_pad = Pad.new(actions)
	_scene = load(str(plan["scene"])) as PackedScene
	if _scene == null:
		return {"error": "Godot cannot load it as a scene", "hint": "open it in the editor, and mend what that reports"}
	var stage := _open_stage()
	var body := Hull.body_in(stage)
	var record := {
		"error": "it has no CharacterBody2D with a collision shape",
		"hint": "give the scene that holds your own player alone; the starter player has no shape or numbers until a level spawns it",
	}
	# The actions are read only now, because a player may add its own when it is ready.
	if _pad.fault() != "":
		record = {"error": _pad.fault(), "actions": _own_actions()}
	elif body != null and Hull.box(body).has_area():
		record = {
			"tick_rate": Engine.physics_ticks_per_second, "form": Hull.form(body),
			"width": Hull.box(body).size.x, "height": Hull.box(body).size.y,
			"floor_angle": rad_to_deg(body.floor_max_angle), "floor_snap": body.floor_snap_length,
			"actions": _own_actions(), "all_actions": InputMap.get_actions(), "scripts": _scripts_in(stage),
		}
	stage.free()
	return record


# Puts a fresh player in a current scene, which is current before the player's first callback, as in a game.
func _open_stage() -> Node2D:
	var stage := Node2D.new()
	stage.name = "Course"
	var player := _scene.instantiate()
	stage.add_child(player)
	player.owner = stage
	stage.tree_entered.connect(set_current_scene.bind(stage))
	root.add_child(stage)
	return stage


# Returns the actions that the project adds to Godot's, or overrides.
static func _own_actions() -> Array[StringName]:
	var settings := ConfigFile.new()
	settings.load("res://project.godot")
	var own: Array[StringName] = []
	for action in InputMap.get_actions():
		if not action.begins_with("ui_") or settings.has_section_key("input", action):
			own.append(action)
	return own


# Returns the path of each script under a node, and of those that they extend.
static func _scripts_in(stage: Node) -> PackedStringArray:
	var paths := PackedStringArray()
	for node in stage.find_children("*", "", true, false):
		var script: Script = node.get_script()
		while script != null:
			paths.append(script.resource_path)
			script = script.get_base_script()
	return paths


func _run(trial: Dictionary) -> Dictionary:
	await process_frame
	var stage := _open_stage()
	var body := Hull.body_in(stage)
	stage.add_child(_build(trial, body.collision_mask))
	var offset := Hull.feet(Hull.box(body))
	var start: Dictionary = trial["start"]
	body.global_position = _flipped(start) - offset + Vector2.UP * body.safe_margin
	_largest = Vector2.ZERO
	var ticks: Array[Dictionary] = []
	for step: Dictionary in trial["steps"]:
		if is_instance_valid(body):
			await _play(step, body, offset, ticks)
	var survived := is_instance_valid(body)
	_pad.hold(0)
	await process_frame
	if is_instance_valid(stage):
		stage.free()
	return {"ticks": ticks, "survived": survived, "width": _largest.x, "height": _largest.y}


func _build(trial: Dictionary, layer: int) -> StaticBody2D:
	var ground := StaticBody2D.new()
	ground.collision_layer = layer
	for solid: Dictionary in trial.get("solids", []):
		var points := PackedVector2Array()
		for point: Dictionary in solid["points"]:
			points.append(_flipped(point))
		var shape := ConvexPolygonShape2D.new()
		shape.set_point_cloud(points)
		ground.shape_owner_add_shape(ground.create_shape_owner(ground), shape)
	return ground


func _play(step: Dictionary, body: CharacterBody2D, offset: Vector2, ticks: Array[Dictionary]) -> void:
	var buttons := Pad.parse(str(step["hold"]))
	var longest: int = step["ticks"] if step["until"] == "" else PATIENCE * Engine.physics_ticks_per_second
	_pad.hold(buttons)
	for _tick in longest:
		await _clock.ticked
		if not is_instance_valid(body):
			return
		_largest = _largest.max(Hull.box(body).size)
		var feet := body.global_position + offset
		ticks.append({"buttons": buttons, "x": feet.x, "y": -feet.y, "grounded": body.is_on_floor()})
		if _holds(str(step["until"]), body):
			return


static func _holds(until: String, body: CharacterBody2D) -> bool:
	match until:
		"grounded":
			return body.is_on_floor()
		"airborne":
			return not body.is_on_floor()
		"landing":
			var ahead := Vector2.DOWN * body.velocity.y * 3.0 / Engine.physics_ticks_per_second
			return body.velocity.y > 0.0 and body.test_move(body.global_transform, ahead)
	return false


static func _flipped(point: Dictionary) -> Vector2:
	var x: float = point["x"]
	var y: float = point["y"]
	return Vector2(x, -y)
