@tool
class_name SurefootEncounter
extends Node2D
## A small game in a room of a [SurefootLevel], which starts it when the player touches its console.
##
## It shows its instructions until jump is tapped, plays, and shows the result for a moment.
## Its origin is the room's top left corner.

enum _Stage { IDLE, READY, PLAYING, OVER, DONE }

const _Game := preload("game.gd")
const _Pad := preload("../internal/pad.gd")

# Everything is drawn on a board of this size, which is scaled to fit the room.
const _BOARD := Vector2(560.0, 280.0)
# The part of it between the heading and the instructions.
const _FIELD := Rect2(16.0, 36.0, 528.0, 212.0)
const _NIGHT := Color("1f2733")
const _CHALK := Color("f2f4f0")
const _FAINT := Color("55627a")
const _OURS := Color("56b4e9")
const _THEIRS := Color("f08a4b")
const _GOOD := Color("7bd88f")
const _BAD := Color("ff6b6b")
# For how many seconds the result is shown.
const _ENCORE := 0.8

## The id of the console.
@export var id := ""
## One of "rally", "duel" and "skirmish".
@export var kind := ""
## The room's width and height in pixels.
@export var size := Vector2.ZERO
@export_storage var _numbers := {}
@export_storage var _proof := {}

## The game's state, to draw in your own way once you have hidden this node.
var game: _Game

var _stage := _Stage.IDLE
var _random := RandomNumberGenerator.new()
# How the adversary behaves: "chase", which is how it plays a person, "flee", "still" or "random".
var _behaviour := "chase"
var _pad := _Pad.new()
var _tick_rate := 60
var _slack := 0
var _held := 0
var _is_armed := false
# The ticks that the stage has lasted.
var _ticks := 0


func _ready() -> void:
	_reset()


## Returns a line that says how to play, with the keys of the level's actions.
func instructions() -> String:
	return ""


func _reset() -> void:
	_deal(_numbers)
	_enter(_Stage.IDLE)


func _rig(behaviour: String, random_seed: int) -> void:
	_behaviour = behaviour
	_random.seed = random_seed
	_reset()


func _open(actions: Dictionary[String, StringName], tick_rate: int, slack: int) -> void:
	_pad = _Pad.new(actions)
	_tick_rate = tick_rate
	_slack = slack
	_held = _pad.read()
	_is_armed = false
	_enter(_Stage.READY)


func _tick() -> void:
	var buttons := _pad.read()
	var pressed := buttons & ~_held
	_held = buttons
	_ticks += 1
	queue_redraw()
	match _stage:
		_Stage.READY:
			_is_armed = _is_armed or pressed & _Pad.JUMP != 0
			if _is_armed and buttons & _Pad.JUMP == 0:
				_enter(_Stage.PLAYING)
		_Stage.PLAYING:
			_play(buttons, pressed)
			if game.won or game.lost:
				_enter(_Stage.OVER)
		_Stage.OVER when _ticks > maxf(_ENCORE * _tick_rate, 2.0):
			_enter(_Stage.DONE)


func _enter(stage: _Stage) -> void:
	_stage = stage
	_ticks = 0
	z_index = -1 if stage in [_Stage.IDLE, _Stage.DONE] else 2
	self_modulate.a = 0.35 if z_index < 0 else 1.0
	queue_redraw()


# Each kind sets up its game, plays a tick of it, bounds its length, and draws it on the board.
func _deal(_figures: Dictionary) -> void:
	pass


func _play(_buttons: int, _pressed: int) -> void:
	pass


func _longest() -> int:
	return _proof["ticks"]


func _draw_game() -> void:
	pass


func _draw() -> void:
	if game == null:
		return
	_draw_from(Vector2.ZERO)
	var board := StyleBoxFlat.new()
	board.bg_color = _NIGHT
	board.set_corner_radius_all(8)
	draw_style_box(board, Rect2(Vector2.ZERO, _BOARD))
	_write(kind.capitalize(), Vector2(_FIELD.position.x, 24.0), 16, _CHALK, 0.0)
	_draw_game()
	if z_index > 0:
		_write(instructions(), Vector2(_BOARD.x / 2.0, _BOARD.y - 11.0), 12, _CHALK)
	if _stage == _Stage.READY:
		_write("Tap %s to begin" % _pad.key_of(_Pad.JUMP), Vector2(_BOARD.x / 2.0, 24.0), 16, _GOOD)
	elif _stage > _Stage.PLAYING:
		_write("Won" if game.won else "Lost", Vector2(_BOARD.x / 2.0, 24.0), 18, _GOOD if game.won else _BAD)


# Draws on the board from here on, with a point of it for the origin.
func _draw_from(origin: Vector2, shrink := 1.0) -> void:
	var zoom := minf(size.x / _BOARD.x, size.y / _BOARD.y)
	draw_set_transform((size - _BOARD * zoom) / 2.0 + origin * zoom, 0.0, Vector2.ONE * zoom / shrink)


# The anchor is 0 for the left of the text and 1 for its right. Text is shrunk from a large size, to stay sharp under a camera's zoom.
func _write(text: String, at: Vector2, height: int, colour: Color, anchor := 0.5) -> void:
	var font := ThemeDB.fallback_font
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 3 * height).x
	_draw_from(at, maxf(3.0, width / _FIELD.size.x))
	draw_string(font, Vector2(-anchor * width, 0.0), text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 3 * height, colour)
	_draw_from(Vector2.ZERO)
