@tool
class_name SurefootEndless
extends Node2D
## An endless level, imported from a .surefootpack file.
##
## It lays chunks ahead of the player and frees those behind. Only the chunk that the player is in
## collides and applies its rules, and it is always at this node's origin: as the player crosses an
## apron, everything is moved back by a chunk, so coordinates stay small for ever.

## The player is at the start of [member chunk], after [method spawn] or [method respawn].
signal spawned
## A chunk has been added ahead of the player.
signal laid(level: SurefootLevel)
## The player has gone on into a new [member chunk], and been moved with the chunks by this much. Move whatever else is in the world too.
signal rebased(shift: Vector2)
signal taken(thing: SurefootThing)
## The rules rest until [method respawn].
signal died(cause: String)

# What a finished chunk and a death do to the built-in estimate. They balance at one death in two chunks.
const _REWARD := 0.05
const _PENALTY := 0.1

## Chooses between chunks that are equally near to the director's aim.
@export var random_seed := 1
## The [code][player][/code] table that the pack was proven for.
@export var profile := {}
## The pack's certificate, with its camera and its director.
@export_storage var certificate := {}
@export_storage var _apron := 0.0
@export_storage var _scenes: Array[PackedScene] = []
@export_storage var _difficulties := PackedFloat64Array()

## Returns the estimate of the ideal difficulty, from 0 to 1. It is called once for each chunk, as that is laid.
var estimate: Callable = func() -> float: return skill
## The built-in estimate, which rises with each chunk that is finished and falls with each death.
var skill := 0.0
## The chunk that the player is in, its difficulty, and how many were finished before it.
var chunk: SurefootLevel
var difficulty := 0.0
var passed := 0

var _director: SurefootDirector
# The chunks that are in the tree, from left to right.
var _laid: Array[SurefootLevel] = []


func _init() -> void:
	process_physics_priority = SurefootLevel._PRIORITY + 2


## Begins a new run, with the body at the start of a first chunk. Both nodes must be in the tree.
func spawn(body: CharacterBody2D) -> void:
	for level in _laid:
		_retire(level)
		level.hide()
		level.queue_free()
	_laid.clear()
	passed = 0
	skill = _figures()["opening"]
	_director = SurefootDirector.new(_figures(), _difficulties, random_seed)
	_lay(0.0)
	_make_current(_laid[0])
	chunk.player = body
	respawn()


## Puts the player back at the start of the chunk that they are in.
func respawn() -> void:
	chunk.spawn(chunk.player)
	_stream()
	spawned.emit()


func _physics_process(_delta: float) -> void:
	if not is_instance_valid(chunk) or not chunk._is_live():
		return
	# No proven run is this far on before it has reached the join.
	if chunk._feet.x >= chunk.size.x - _apron / 4.0:
		_hand_on()
	_stream()


# Keeps chunks laid for as far as can be seen on either side.
func _stream() -> void:
	var view: float = certificate["camera"]["view_width"]
	var sight := maxf(view, get_viewport_rect().size.x / get_global_transform_with_canvas().get_scale().x)
	while _laid[-1].position.x + _laid[-1].size.x < chunk._feet.x + sight:
		_lay_next()
	while _laid[0] != chunk and _laid[1].position.x < -sight:
		var behind: SurefootLevel = _laid.pop_front()
		behind.queue_free()


func _lay_next() -> void:
	_lay(_laid[-1].position.x + _laid[-1].size.x - _apron)


func _lay(x: float) -> void:
	var wanted: float = estimate.call()
	var index := _director.pick(wanted)
	var level: SurefootLevel = _scenes[index].instantiate()
	level.position.x = x
	level.process_mode = PROCESS_MODE_DISABLED
	level.set_meta(&"difficulty", _difficulties[index])
	level.taken.connect(taken.emit)
	level.died.connect(_on_died)
	add_child(level)
	level._restore()
	_laid.append(level)
	laid.emit(level)


func _hand_on() -> void:
	if _laid[-1] == chunk:
		_lay_next()
	var next := _laid[_laid.find(chunk) + 1]
	var body := chunk.player
	var shift := -next.position
	_retire(chunk)
	for level in _laid:
		level.position += shift
		level._update_tiles()
		level.reset_physics_interpolation()
	body.global_position += global_transform.basis_xform(shift)
	body.reset_physics_interpolation()
	_make_current(next)
	next._admit(body)
	passed += 1
	_learn(_REWARD)
	rebased.emit(shift)


func _retire(level: SurefootLevel) -> void:
	level._playing = false
	level.process_mode = PROCESS_MODE_DISABLED


func _make_current(level: SurefootLevel) -> void:
	chunk = level
	difficulty = level.get_meta(&"difficulty")
	level.process_mode = PROCESS_MODE_INHERIT


func _on_died(cause: String) -> void:
	_learn(-_PENALTY)
	died.emit(cause)


func _learn(change: float) -> void:
	var easiest: float = _figures()["easiest"]
	var hardest: float = _figures()["hardest"]
	skill = clampf(skill + change, easiest, hardest)


func _figures() -> Dictionary:
	return certificate["endless"]["director"]
