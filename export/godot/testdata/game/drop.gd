extends SceneTree
## Drops the plain controller on a level's start from many heights, and counts how the falls end.

const Builder := preload("addons/surefoot/internal/builder.gd")

var _ends := PackedStringArray()


func _initialize() -> void:
	await process_frame
	var level := Builder.new().open(OS.get_cmdline_user_args()[0])
	var scene: PackedScene = load("res://plain.tscn")
	var body: CharacterBody2D = scene.instantiate()
	root.add_child(level)
	root.add_child(body)
	level.died.connect(func(cause: String) -> void: _ends.append("died of " + cause))
	level.taken.connect(func(thing: SurefootThing) -> void: _ends.append("took " + thing.id))
	var start: Node2D = level.get_node(^"Start")
	for height in 100:
		start.position.y -= 7.3
		level.spawn(body)
		await physics_frame
		await physics_frame
		while not body.is_on_floor() and body.position.y < level.size.y + 100.0:
			await physics_frame
		_ends.append("stopped at %.0f" % (body.position.y + 16.0))
	var counts := {}
	for end in _ends:
		counts[end] = _ends.count(end)
	print(counts)
	quit()
