@tool
class_name SurefootDoor
extends StaticBody2D
## A door of a [SurefootLevel]: solid until its key is taken. Its origin is the middle of its bottom.

## The key has been taken. The door is hidden until the next spawn.
signal opened

## The shape's id in the file.
@export var id := ""
## The id of the item or target that opens it.
@export var key := ""

var _is_open := false
var _layer := 0


# Unlike a shape, a layer can be changed at any point of a tick, and at once.
func _set_open(open: bool) -> void:
	if open == _is_open:
		return
	_is_open = open
	visible = not open
	if open:
		_layer = collision_layer
	collision_layer = 0 if open else _layer
	if open:
		opened.emit()
