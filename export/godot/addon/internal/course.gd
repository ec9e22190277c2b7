extends SceneTree
## Runs a player scene through the trials that surefoot calibrate has written, and records its motion.
## It names no global class, because it also runs from outside projects that do not have the addon.
##
## The one argument is the path of the plan. The record is written beside it. In both, y points up.

const Hull := preload("hull.gd")
const Pad := preload("pad.gd")

## Seconds after which a step gives up waiting.
const PATIENCE := 6

var _scene: PackedScene
var _pad: Pad
var _clock := Clock.new()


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
	if _pad.fault() != "":
		return {"error": _pad.fault(), "hint": "name the controller's actions with --left, --right and --jump"}
	_scene = load(str(plan["scene"])) as PackedScene
	if _scene == null:
		return {"error": "Godot cannot load it as a scene", "hint": "open it in the editor, and mend what that reports"}
	var player := _scene.instantiate()
	root.add_child(player)
	var body := Hull.body_in(player)
	var record := {
		"error": "it has no CharacterBody2D with a collision shape",
		"hint": "give the scene that holds your own player alone; the starter player has no shape or numbers until a level spawns it",
	}
	if body != null and Hull.box(body).has_area():
		record = {
			"tick_rate": Engine.physics_ticks_per_second, "form": Hull.form(body),
			"width": Hull.box(body).size.x, "height": Hull.box(body).size.y,
			"floor_angle": rad_to_deg(body.floor_max_angle), "floor_snap": body.floor_snap_length,
		}
	player.free()
	return record


func _run(trial: Dictionary) -> Dictionary:
	await process_frame
	var player := _scene.instantiate()
	root.add_child(player)
	var body := Hull.body_in(player)
	var ground := _build(trial, body.collision_mask)
	var offset := Hull.feet(Hull.box(body))
	var start: Dictionary = trial["start"]
	body.global_position = _flipped(start) - offset + Vector2.UP * body.safe_margin
	var ticks: Array[Dictionary] = []
	for step: Dictionary in trial["steps"]:
		if is_instance_valid(body):
			await _play(step, body, offset, ticks)
	_pad.hold(0)
	await process_frame
	ground.free()
	if is_instance_valid(player):
		player.free()
	return {"ticks": ticks}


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
	root.add_child(ground)
	return ground


func _play(step: Dictionary, body: CharacterBody2D, offset: Vector2, ticks: Array[Dictionary]) -> void:
	var buttons := Pad.parse(str(step["hold"]))
	var longest: int = step["ticks"] if step["until"] == "" else PATIENCE * Engine.physics_ticks_per_second
	_pad.hold(buttons)
	for _tick in longest:
		await _clock.ticked
		if not is_instance_valid(body):
			return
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
