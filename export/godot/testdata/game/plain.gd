extends CharacterBody2D
## A controller with instant steering and a fixed jump. It knows nothing of Surefoot.

@export var speed := 300.0
@export var jump_speed := 400.0


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
		velocity.y = -jump_speed
	velocity.x = Input.get_axis("ui_left", "ui_right") * speed
	move_and_slide()
