extends SceneTree
## Plays every scene of scenes.json at once, each in a world of its own, and writes ticks.json.

const Runner: GDScript = preload("res://runner.gd")

var _runners: Array[Runner] = []


func _initialize() -> void:
	for scene: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://scenes.json")):
		var world: SubViewport = SubViewport.new()
		var runner: Runner = _runner(scene)
		world.add_child(runner)
		for shape: Dictionary in scene.level.shapes:
			world.add_child(_shape(shape, runner))
		root.add_child(world)
		_runners.append(runner)


func _process(_delta: float) -> bool:
	var ticks: Array[Array] = []
	for runner: Runner in _runners:
		if runner.ticks.size() < runner.inputs.size():
			return false
		ticks.append(runner.ticks)
	FileAccess.open("res://ticks.json", FileAccess.WRITE).store_string(JSON.stringify(ticks))
	return true


func _runner(scene: Dictionary) -> Runner:
	var box: RectangleShape2D = RectangleShape2D.new()
	box.size = Vector2(scene.player.width, scene.player.height)
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = box
	collider.position.y = -box.size.y / 2
	var runner: Runner = Runner.new()
	runner.add_child(collider)
	runner.player = scene.player
	runner.inputs = scene.inputs
	runner.position = Vector2(scene.level.start.x, -scene.level.start.y)
	runner.floor_snap_length = scene.get("snap", 8)
	runner.collision_layer = 2
	return runner


func _shape(shape: Dictionary, runner: Runner) -> CollisionObject2D:
	var points: PackedVector2Array = []
	for point: Dictionary in shape.points:
		points.append(Vector2(point.x, -point.y))
	var collider: CollisionPolygon2D = CollisionPolygon2D.new()
	collider.polygon = points
	collider.one_way_collision = shape.kind == "one_way"
	collider.one_way_collision_margin = shape.get("one_way_margin", 1)
	if shape.kind != "target":
		var body: StaticBody2D = StaticBody2D.new()
		body.add_child(collider)
		return body
	runner.targets.append(Rect2(points[0], points[2] - points[0]).abs())
	var area: Area2D = Area2D.new()
	area.collision_mask = runner.collision_layer
	area.body_entered.connect(runner.on_area_entered)
	area.add_child(collider)
	return area
