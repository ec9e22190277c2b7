extends SceneTree
## Has the bot play each level of the starter game, and prints the least room that the view leaves round the body, in the level's pixels.

const Game := preload("addons/surefoot/starter/game.gd")


func _initialize() -> void:
	change_scene_to_file(str(ProjectSettings.get_setting("application/run/main_scene")))
	await scene_changed
	var game: Game = current_scene
	for index in game._paths.size():
		game._open(index)
		game._watch_bot()
		var level := game._level
		var room := INF
		await process_frame
		while level._playing:
			await process_frame
			var view := root.canvas_transform.affine_inverse() * root.get_visible_rect()
			var body := Rect2(level.player.global_position + level._box.position, level._box.size)
			var least := (body.position - view.position).min(view.end - body.end)
			room = minf(room, minf(least.x, least.y))
		print("%s: won %s, room %d" % [level.name, game._has_won, floori(room)])
	quit()
