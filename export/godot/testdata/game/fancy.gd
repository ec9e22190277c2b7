extends CharacterBody2D
## A controller with what the model lacks: a jump buffer and a wall slide. It listens for events.

var _buffer := 0


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		_buffer = 8


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if is_on_wall():
		velocity.y = minf(velocity.y, 40.0)
	if is_on_floor() and _buffer > 0:
		velocity.y = -400.0
		_buffer = 0
	_buffer -= 1
	velocity.x = Input.get_axis("ui_left", "ui_right") * 300.0
	move_and_slide()
