extends SceneTree
## Loads the scene that probe.json names, and writes what stops the player at each of its points.

var _request: Dictionary
var _frames: int = 0
var _world: World2D


func _initialize() -> void:
	_request = JSON.parse_string(FileAccess.get_file_as_string("res://probe.json"))
	var scene: PackedScene = load(_request["scene"])
	root.add_child(scene.instantiate())


func _physics_process(_delta: float) -> bool:
	_frames += 1
	if _frames < 3:
		return false
	var player: CharacterBody2D = root.find_child("Player", true, false)
	var mask: int = player.collision_mask
	_world = player.get_world_2d()
	var excluded: Array[RID] = [player.get_rid()]
	for path: String in _request["left_out"]:
		var body: CollisionObject2D = root.get_child(-1).get_node(path)
		excluded.append(body.get_rid())
	var mote: RID = _make_mote(mask)
	var kinds: PackedStringArray = []
	for point: Dictionary in _request["points"]:
		kinds.append(_kind_at(Vector2(point["x"], point["y"]), mote, mask, excluded))
	var answer: FileAccess = FileAccess.open("res://answer.json", FileAccess.WRITE)
	answer.store_string(JSON.stringify(kinds))
	answer.close()
	return true


func _make_mote(mask: int) -> RID:
	var shape: RID = PhysicsServer2D.rectangle_shape_create()
	PhysicsServer2D.shape_set_data(shape, Vector2(0.05, 0.05))
	var mote: RID = PhysicsServer2D.body_create()
	PhysicsServer2D.body_set_mode(mote, PhysicsServer2D.BODY_MODE_KINEMATIC)
	PhysicsServer2D.body_set_space(mote, _world.space)
	PhysicsServer2D.body_set_collision_layer(mote, 0)
	PhysicsServer2D.body_set_collision_mask(mote, mask)
	PhysicsServer2D.body_add_shape(mote, shape)
	return mote


## A shape is one-way if a small body inside it can rise unhindered.
func _kind_at(point: Vector2, mote: RID, mask: int, excluded: Array[RID]) -> String:
	# A query for a point would pass over the bodies under a CanvasLayer, which stop a player all the same.
	var query: PhysicsShapeQueryParameters2D = PhysicsShapeQueryParameters2D.new()
	query.shape_rid = PhysicsServer2D.body_get_shape(mote, 0)
	query.transform = Transform2D(0.0, point)
	query.collision_mask = mask
	query.exclude = excluded
	if _world.direct_space_state.intersect_shape(query, 1).is_empty():
		return ""
	var rise: PhysicsTestMotionParameters2D = PhysicsTestMotionParameters2D.new()
	rise.from = Transform2D(0.0, point)
	rise.motion = Vector2(0.0, -0.05)
	rise.margin = 0.01
	rise.recovery_as_collision = true
	rise.exclude_bodies = excluded
	var result: PhysicsTestMotionResult2D = PhysicsTestMotionResult2D.new()
	var stopped: bool = PhysicsServer2D.body_test_motion(mote, rise, result)
	var pushed: bool = result.get_travel().distance_to(rise.motion) > 0.01
	return "solid" if stopped or pushed else "one_way"
