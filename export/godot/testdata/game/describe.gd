extends SceneTree
## Prints the nodes of an imported level, one a line.


func _initialize() -> void:
	var scene: PackedScene = load(OS.get_cmdline_user_args()[0])
	var level := scene.instantiate()
	for node in level.find_children("*"):
		var groups := PackedStringArray(node.get_groups())
		groups.sort()
		var line := "%s %s %s" % [level.get_path_to(node), node.get_class(), ",".join(groups)]
		for key: String in ["collision_layer", "position", "hangs", "polygon", "scene_file_path"]:
			if node.get(key) != null:
				line += " %s=%s" % [key, node.get(key)]
		var collider := node as CollisionShape2D
		if collider != null and collider.shape is SegmentShape2D:
			var side: SegmentShape2D = collider.shape
			line += " side=%s%s" % [side.a, side.b]
		print(line + ("" if node.get(&"visible") else " hidden"))
	level.free()
	quit()
