extends SceneTree
## Leaps to the right in the project's main scene, and prints what the camera did until the player died.


func _initialize() -> void:
	change_scene_to_file(str(ProjectSettings.get_setting("application/run/main_scene")))
	await scene_changed
	var level: SurefootLevel = get_first_node_in_group(&"surefoot_level")
	var camera := root.get_camera_2d()
	var before := camera.position
	var lag := 0.0
	var speed := 0.0
	Input.action_press(&"ui_right")
	Input.action_press(&"ui_accept")
	while level._playing:
		lag = maxf(lag, level.player.position.y - level._box.size.y / 2.0 - camera.position.y)
		speed = maxf(speed, (camera.position.y - before.y) * Engine.physics_ticks_per_second)
		before = camera.position
		await physics_frame
	var view := root.get_visible_rect().size / camera.zoom
	print("view %.0f by %.0f, lag %.1f, speed %.1f" % [view.x, view.y, lag, speed])
	quit()
