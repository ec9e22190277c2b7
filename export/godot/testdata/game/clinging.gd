extends "powered.gd"
## A controller that follows whatever it stands on by itself, and so is carried twice.

var _ground: Node2D
var _was := 0.0


func _physics_process(delta: float) -> void:
	if _ground != null:
		position.x += _ground.position.x - _was
	super(delta)
	var below := move_and_collide(Vector2.DOWN, true)
	_ground = below.get_collider() as Node2D if below != null else null
	_was = _ground.position.x if _ground != null else 0.0
