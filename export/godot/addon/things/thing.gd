@tool
class_name SurefootThing
extends Area2D
## A hazard, ladder, target, item, zone or goal of a [SurefootLevel]. Its origin is the middle of its bottom.
##
## The level tests the player against it in the very tick of the move. The signals of [Area2D]
## work too, but come two ticks later.

## The player has taken this target or item, which is hidden until the next spawn.
signal taken

const _Mover := preload("../internal/mover.gd")
const _Outline := preload("../internal/outline.gd")
const _Sweep := preload("../internal/sweep.gd")

## The shape's id in the file.
@export var id := ""
## One of "hazard", "ladder", "target", "item", "zone" and "goal".
@export var kind := ""
## A hint for drawing, such as "spikes" or "enemy".
@export var look := ""
## The goal counts only once this has been taken.
@export var required := false
## Contact kills, unless it is a landing on a target.
@export var harmful := false
## What a power-up or a zone does: any of "jump_speed", "run_speed", "air_jumps" and "gravity_scale".
@export var effect := {}
## The health that a hazard takes. With 0 it kills outright.
@export var damage := 0
## The health that an item gives back.
@export var heals := 0
## The item undoes fatigue.
@export var restores := false
@export var polygon := PackedVector2Array():
	set(value):
		polygon = value
		_extent = _Outline.bounds(value) if not value.is_empty() else Rect2()
@export_storage var _motion := {}
@export_storage var _roams := {}

var _mover: _Mover
var _extent := Rect2()
var _gone := false
# Its place among the things at the spawn. The game may free some of them later.
var _order := 0


# The box around it, in the level's coordinates.
func _bounds() -> Rect2:
	return Rect2(position + _extent.position, _extent.size)


# The box around everywhere that it may be.
func _track() -> Rect2:
	if _mover == null:
		return _bounds()
	return Rect2(_mover.home + _mover.reach.position + _extent.position, _mover.reach.size + _extent.size)


func _moved() -> Vector2:
	return _mover.moved if _mover != null else Vector2.ZERO


func _rewind(tick_rate: int) -> void:
	_set_gone(false)
	_order = get_index()
	if _mover == null and not (_motion.is_empty() and _roams.is_empty()):
		_mover = _Mover.new(self, _motion, _roams, tick_rate)
	if _mover != null:
		_mover.rewind()


# Each kind notes on the sweep what the move did. The level acts once it has asked them all.
func _meet(_sweep: _Sweep) -> void:
	pass


func _set_gone(gone: bool) -> void:
	if gone != _gone:
		_gone = gone
		visible = not gone
		for holder in get_shape_owners():
			shape_owner_set_disabled.call_deferred(holder, gone)


func _take() -> void:
	_set_gone(true)
	taken.emit()
