extends SceneTree
## Prints the name of every warning that GDScript has.


func _initialize() -> void:
	for property in ProjectSettings.get_property_list():
		var key: String = property["name"]
		if key.begins_with("debug/gdscript/warnings/") and property["type"] == TYPE_INT:
			print(key.get_file())
	quit()
