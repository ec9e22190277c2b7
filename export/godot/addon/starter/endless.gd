extends Node2D
## The starter's endless game: it plays the packs of a folder, with a respawn at the start of each chunk.

const Builder := preload("../internal/builder.gd")
const Pack := preload("../internal/pack.gd")

const KEYS := "Arrows: move    Space: jump    R: new run    N: next pack    B: watch the bot    E: levels"
const LEVELS := "res://addons/surefoot/starter/game.tscn"
## Seconds between a death and the next spawn.
const PAUSE := 0.7

@export_dir var folder := "res://surefoot"

var _paths := PackedStringArray()
var _index := 0
var _endless: SurefootEndless
var _bot: SurefootEndlessBot
var _items := 0
var _deaths := 0
var _pause := Timer.new()

@onready var _player: CharacterBody2D = $Player
@onready var _status: Label = $Hud/Status


func _ready() -> void:
	$Player/Camera.free()
	_pause.one_shot = true
	_pause.timeout.connect(_respawn)
	add_child(_pause)
	if DirAccess.dir_exists_absolute(folder):
		_paths = Builder.levels_in(folder, Pack.EXTENSION)
	if _paths.is_empty():
		_status.text = "There is no .surefootpack file in %s. Make one with surefoot generate --endless, and export it." % folder
	else:
		_open(0)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if key.keycode == KEY_E:
		get_tree().change_scene_to_file(LEVELS)
	elif key.keycode == KEY_N and not _paths.is_empty():
		_open(_index + 1)
	elif key.keycode == KEY_R and _endless != null:
		_begin()
	elif key.keycode == KEY_B and _endless != null:
		_watch_bot()


# The chunk that the player is in has a wall behind its first apron.
func _draw() -> void:
	if _endless != null:
		draw_rect(Rect2(-6.0, 0.0, 6.0, _endless.chunk.size.y), Color(0.0, 0.45, 0.7, 0.35))


func _open(index: int) -> void:
	_dismiss_bot()
	_pause.stop()
	if _endless != null:
		_endless.free()
	_index = index % _paths.size()
	var pack := Pack.new()
	_endless = pack.open(_paths[_index])
	if _endless == null:
		_status.text = pack.error
		return
	_endless.add_child(SurefootCamera.new())
	add_child(_endless)
	_endless.taken.connect(_on_taken)
	_endless.died.connect(_on_died.unbind(1))
	_endless.rebased.connect(_show.unbind(1))
	_begin()


func _begin() -> void:
	_items = 0
	_deaths = 0
	_endless.random_seed = randi()
	_endless.spawn(_player)
	_respawn()
	queue_redraw()


func _respawn() -> void:
	_dismiss_bot()
	_pause.stop()
	_player.modulate = Color.WHITE
	_player.set_physics_process(true)
	_endless.respawn()
	_show()


func _watch_bot() -> void:
	_respawn()
	_bot = SurefootEndlessBot.new()
	_bot.delay = SurefootBot.Delay.RANDOM
	_bot.finished.connect(_status.set_text)
	add_child(_bot)
	_bot.run(_endless)
	_show()


func _dismiss_bot() -> void:
	if _bot != null:
		_bot.free()
		_bot = null


func _on_taken(thing: SurefootThing) -> void:
	_items += int(thing.kind == "item")
	_show()


func _on_died() -> void:
	_deaths += 1
	_player.set_physics_process(false)
	_player.modulate = Color(2.0, 0.4, 0.3, 0.6)
	_pause.start(PAUSE)
	_show()


func _show() -> void:
	var line := KEYS if _bot == null else "The bot is playing the certificate. R: take over"
	_status.text = "%s    chunk %d    difficulty %.2f    %d items    %d deaths\n%s" % [
		_endless.name, _endless.passed + 1, _endless.difficulty, _items, _deaths, line
	]
