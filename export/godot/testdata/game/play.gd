extends SceneTree
## Plays the project's main scene as a person would, and prints what the status line says.

var _status: Label


func _initialize() -> void:
	change_scene_to_file(str(ProjectSettings.get_setting("application/run/main_scene")))
	await scene_changed
	_status = current_scene.get_node(^"Hud/Status")
	Input.action_press(&"ui_right")
	await _until("Try again")
	Input.action_release(&"ui_right")
	await _until("Arrows")
	_type(KEY_O)
	_type(KEY_B)
	await _until("The bot has won")
	var overlay := get_first_node_in_group(&"surefoot_level").get_node(^"Overlay")
	for trace: Object in overlay.get(&"_traces"):
		var window: PackedVector2Array = trace.get(&"window")
		var arcs: Array[PackedVector2Array] = trace.get(&"arcs")
		if not window.is_empty():
			print("window %.2f to %.2f, first arc from %.2f" % [window[0].x, window[-1].x, arcs[0][0].x])
	_type(KEY_N)
	await _until("Arrows")
	_type(KEY_B)
	for _tick in 30:
		await process_frame
	quit()


func _type(code: Key) -> void:
	var key := InputEventKey.new()
	key.keycode = code
	key.pressed = true
	root.push_input(key)


func _until(text: String) -> void:
	while not _status.text.contains(text):
		await process_frame
	print(_status.text.replace("\n", " | "))
