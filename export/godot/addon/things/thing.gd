@tool
class_name SurefootThing
extends Area2D
## A hazard, ladder, target, item or goal of a [SurefootLevel]. Its origin is the middle of its bottom.
##
## The level tests the player against it in the very tick of the move. The signals of [Area2D]
## work too, but come two ticks later.

## The player has taken this target or item, which is hidden until the next spawn.
signal taken

const _Outline := preload("../internal/outline.gd")
const _Sweep := preload("../internal/sweep.gd")

## The shape's id in the file.
@export var id := ""
## One of "hazard", "ladder", "target", "item" and "goal".
@export var kind := ""
## A hint for drawing, such as "spikes" or "enemy".
@export var look := ""
## The goal counts only once this has been taken.
@export var required := false
## Contact kills, unless it is a landing on a target.
@export var harmful := false
@export var polygon := PackedVector2Array():
	set(value):
		polygon = value
		_extent = _Outline.bounds(value) if not value.is_empty() else Rect2()

var _extent := Rect2()
var _gone := false


# The box around it, in the level's coordinates.
func _bounds() -> Rect2:
	return Rect2(position + _extent.position, _extent.size)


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
