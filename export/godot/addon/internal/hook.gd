@tool
extends Node
## Gives its parent a second place in the order of a physics tick.

var _action: Callable


func _init(priority := 0, action := Callable()) -> void:
	process_physics_priority = priority
	_action = action


func _physics_process(_delta: float) -> void:
	if get_parent().is_physics_processing():
		_action.call()
