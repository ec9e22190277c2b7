extends Node2D
## The starter game: it plays the levels of a folder in turn, with death, respawn and a goal.

const Backdrop := preload("backdrop.gd")
const Builder := preload("../internal/builder.gd")
const FollowCamera := preload("follow_camera.gd")
const Gauges := preload("gauges.gd")
const Overlay := preload("../internal/overlay.gd")
const Pack := preload("../internal/pack.gd")
const RoomCamera := preload("room_camera.gd")

const ENDLESS := "res://addons/surefoot/starter/endless.tscn"
const KEYS := "Arrows: move    Space: jump    R: restart    N: next level    B: watch the bot    O: show the proof"
## Seconds between the end of a run and the next spawn.
const PAUSE := 0.7

@export_dir var folder := "res://surefoot"

var _paths := PackedStringArray()
var _has_packs := false
var _index := 0
var _level: SurefootLevel
var _bot: SurefootBot
var _items := 0
var _has_won := false

@onready var _pause := Timer.new()
@onready var _player: CharacterBody2D = $Player
@onready var _backdrop: Backdrop = $Walls
@onready var _camera: FollowCamera = $Player/Camera
@onready var _gauges: Gauges = $Hud/Gauges
@onready var _room_camera: RoomCamera = $RoomCamera
@onready var _status: Label = $Hud/Status


func _ready() -> void:
	_pause.one_shot = true
	_pause.timeout.connect(_on_pause_over)
	add_child(_pause)
	if DirAccess.dir_exists_absolute(folder):
		_paths = Builder.levels_in(folder)
		_has_packs = not Builder.levels_in(folder, Pack.EXTENSION).is_empty()
	if _paths.is_empty() and _has_packs:
		get_tree().change_scene_to_file.call_deferred(ENDLESS)
	elif _paths.is_empty():
		_status.text = "There is no .surefoot file in %s. Add one with surefoot export godot." % folder
	else:
		_open(0)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo or _paths.is_empty():
		return
	if key.keycode == KEY_N:
		_open(_index + 1)
	elif key.keycode == KEY_E and _has_packs:
		get_tree().change_scene_to_file(ENDLESS)
	elif _level == null:
		return
	elif key.keycode == KEY_R:
		_restart()
	elif key.keycode == KEY_B:
		_watch_bot()
	elif key.keycode == KEY_O:
		var overlay: Overlay = _level.get_node(^"Overlay")
		overlay.show_in_game = not overlay.show_in_game


func _open(index: int) -> void:
	_dismiss_bot()
	_pause.stop()
	if _level != null:
		_level.free()
	_index = index % _paths.size()
	var builder := Builder.new()
	_level = builder.open(_paths[_index])
	if _level == null:
		_status.text = builder.error
		return
	add_child(_level)
	_level.taken.connect(_on_taken)
	_level.hurt.connect(_flash.unbind(1))
	_level.died.connect(_end_run)
	_level.won.connect(_end_run.bind(""))
	_gauges.level = _level
	_room_camera.watch(_level)
	_frame()
	_restart()


func _frame() -> void:
	var proven: Dictionary = _level.certificate.get("camera", {})
	_camera.enabled = proven.is_empty()
	if not _camera.enabled:
		_level.add_child(SurefootCamera.new())
	_camera.frame(_level)
	_backdrop.level = _level


func _restart() -> void:
	_dismiss_bot()
	_pause.stop()
	_items = 0
	_player.modulate = Color.WHITE
	_player.set_physics_process(true)
	_level.spawn(_player)
	_camera.reset_smoothing()
	_show(KEYS)


func _watch_bot() -> void:
	_restart()
	_bot = SurefootBot.new()
	_bot.delay = SurefootBot.Delay.RANDOM
	_bot.random_seed = randi()
	_bot.finished.connect(func(failure: String) -> void: _show(failure if failure != "" else "The bot has won."))
	add_child(_bot)
	_bot.play(_level)
	_show("The bot is playing the certificate. R: take over")


func _dismiss_bot() -> void:
	if _bot != null:
		_bot.free()
		_bot = null


func _on_taken(thing: SurefootThing) -> void:
	_items += int(thing.kind == "item")
	_show(KEYS if _bot == null else "The bot is playing the certificate. R: take over")


# The player is red for as long as no other hit can come.
func _flash() -> void:
	_player.self_modulate = Color(3.0, 0.5, 0.4, 0.7)
	create_tween().tween_property(_player, ^"self_modulate", Color.WHITE, maxf(_level._immunity, 0.2)).set_trans(Tween.TRANS_QUART).set_ease(Tween.EASE_IN)


# The cause of death is empty for a win.
func _end_run(cause: String) -> void:
	var has_won := cause == ""
	_has_won = has_won
	_player.set_physics_process(false)
	_player.modulate = Color.WHITE if has_won else Color(2.0, 0.4, 0.3, 0.6)
	_show("You have won!" if has_won else "The time ran out. Try again." if cause == "time" else "Try again.")
	_pause.start(PAUSE)


func _on_pause_over() -> void:
	if _has_won and _bot == null:
		_open(_index + 1)
	else:
		_restart()


func _show(line: String) -> void:
	var verdict: String = _level.certificate.get("verdict", "not certified")
	var needed := "    %d more to take before the goal counts" % _level._missing if _level._missing > 0 else ""
	line += "    E: endless" if _has_packs and line == KEYS else ""
	_status.text = "%s (%s)    %d items%s\n%s" % [_level.name, verdict, _items, needed, line]
