extends SceneTree
## Plays the project's main scene as a person would who only holds right, then lets the bot play, and prints the status line.


func _initialize() -> void:
	change_scene_to_file(str(ProjectSettings.get_setting("application/run/main_scene")))
	await _until("chunk 1 ")
	Input.action_press(&"ui_right")
	await _until("1 deaths")
	Input.action_release(&"ui_right")
	var endless: SurefootEndless = current_scene.get(&"_endless")
	print("skill %.2f" % endless.skill)
	var key := InputEventKey.new()
	key.keycode = KEY_B
	key.pressed = true
	root.push_input(key)
	await _until("chunk 3 ")
	print("skill %.2f" % endless.skill)
	quit()


func _until(text: String) -> void:
	for _frame in 10000:
		await process_frame
		var status: Label = current_scene.get_node(^"Hud/Status") if current_scene != null else null
		if status != null and status.text.contains(text):
			print(status.text.get_slice("\n", 0))
			return
