extends SceneTree
## Walks into each encounter of the level "rooms" in the starter game, and plays it as a careless person would.

const Duel := preload("addons/surefoot/encounters/duel.gd")
const Game := preload("addons/surefoot/starter/game.gd")

var _game: Game
var _level: SurefootLevel


func _initialize() -> void:
	change_scene_to_file(str(ProjectSettings.get_setting("application/run/main_scene")))
	await scene_changed
	_game = current_scene
	_game._open(_game._paths.find("res://surefoot/rooms.surefoot"))
	_level = _game._level
	_level._encounters()[0]._rig("chase", 1)
	await _enter("rally")
	var before := [_level.clock, _level.player.position]
	await _hold(&"ui_right", 30)
	print("the clock and the body wait: ", before == [_level.clock, _level.player.position])
	_game._restart()
	print("restarted: ", _level.encounter == null and _level.player.can_process())
	await _enter("rally")
	await _hold(&"ui_accept", 2)
	await _lose(&"ui_up")

	Input.action_press(&"ui_right")
	await _enter("duel")
	await _hold(&"ui_accept", 2)
	await _hold(&"ui_right", 10)
	var duel: Duel = _level.encounter.game
	var held := duel.next
	await _hold(&"ui_right", 2)
	print("a held key takes %d, and a press %d" % [held, duel.next])
	await _lose(&"ui_right")

	await _enter("skirmish")
	await _hold(&"ui_accept", 2)
	await _lose(&"ui_down")
	await _enter("skirmish")
	_game._open(_game._index + 1)
	print("next level: ", _game._player.can_process() and root.get_camera_2d() == _game._camera)
	quit()


func _enter(id: String) -> void:
	var start: Node2D = _level.get_node(^"Start")
	var console: Node2D = _level.get_node("Things/" + id)
	start.position = console.position
	_game._restart()
	var encounter: SurefootEncounter = await _level.encounter_started
	print(encounter.instructions())
	await process_frame


func _hold(action: StringName, ticks: int) -> void:
	Input.action_press(action)
	for _tick in ticks:
		await process_frame
	Input.action_release(action)
	await process_frame


func _lose(action: StringName) -> void:
	_level.died.connect(func(cause: String) -> void: print("died of ", cause), CONNECT_ONE_SHOT)
	while _level.encounter != null:
		await _hold(action, 5)
