extends SceneTree
## Loads the scene that probe.json names, and writes where the physics has each of its bodies on every tick.

var _request: Dictionary
var _places: Dictionary = {}
var _frames: int = 0


func _initialize() -> void:
	_request = JSON.parse_string(FileAccess.get_file_as_string("res://probe.json"))
	var scene: PackedScene = load(_request["scene"])
	root.add_child(scene.instantiate())


func _physics_process(_delta: float) -> bool:
	for path: String in _request["bodies"]:
		var places: Array = _places.get_or_add(path, [])
		var at: Vector2 = _middle(root.get_child(-1).get_node(path))
		places.append({"x": at.x, "y": at.y})
	_frames += 1
	if _frames < _request["ticks"]:
		return false
	var answer: FileAccess = FileAccess.open("res://answer.json", FileAccess.WRITE)
	answer.store_string(JSON.stringify(_places))
	answer.close()
	return true


## Returns the middle of a body's first shape.
func _middle(body: CollisionObject2D) -> Vector2:
	var rid: RID = body.get_rid()
	if body is Area2D:
		var shape: Transform2D = PhysicsServer2D.area_get_shape_transform(rid, 0)
		return PhysicsServer2D.area_get_transform(rid) * shape.origin
	var place: Transform2D = PhysicsServer2D.body_get_state(rid, PhysicsServer2D.BODY_STATE_TRANSFORM)
	return place * PhysicsServer2D.body_get_shape_transform(rid, 0).origin
