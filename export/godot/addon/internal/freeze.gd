@tool
extends RefCounted
## Stops a body, and later lets it go on exactly as it was.

var _body: CharacterBody2D
var _process_mode: Node.ProcessMode
var _disable_mode: CollisionObject2D.DisableMode
var _position: Vector2
var _velocity: Vector2


func _init(body: CharacterBody2D) -> void:
	_body = body
	_process_mode = body.process_mode
	_disable_mode = body.disable_mode
	_position = body.position
	_velocity = body.velocity
	body.disable_mode = CollisionObject2D.DISABLE_MODE_KEEP_ACTIVE
	body.process_mode = Node.PROCESS_MODE_DISABLED


## Undoes what a controller has done that lives outside the body, and so is still running.
func hold() -> void:
	if is_instance_valid(_body):
		_body.position = _position
		_body.velocity = _velocity


func release() -> void:
	if is_instance_valid(_body):
		_body.process_mode = _process_mode
		_body.disable_mode = _disable_mode
