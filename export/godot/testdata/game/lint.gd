extends SceneTree
## Compiles every script of the project, so that Godot prints its warnings, which the test has made errors.


func _initialize() -> void:
	print("compiled %d scripts" % _compile("res://"))
	quit()


func _compile(folder: String) -> int:
	var count := 0
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			var script: GDScript = load(folder.path_join(file))
			count += int(script != null and script.can_instantiate())
	for inner in DirAccess.get_directories_at(folder):
		count += _compile(folder.path_join(inner))
	return count
