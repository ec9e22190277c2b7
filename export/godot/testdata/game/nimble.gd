extends CharacterBody2D
## A controller with acceleration, a jump cut, coyote time and a heavier fall. It knows nothing of Surefoot.

@export var speed := 260.0
@export var push := 1500.0
@export var friction := 2200.0
@export var air_push := 900.0
@export var air_friction := 500.0
@export var jump_speed := 520.0
@export var gravity := 1400.0
@export var fall_factor := 1.4
@export var top_fall_speed := 700.0
@export var cut := 0.45
@export var coyote_time := 0.09

var _grace := 0.0


func _physics_process(delta: float) -> void:
	if is_on_floor():
		_grace = coyote_time
	else:
		_grace -= delta
		velocity.y += gravity * (1.0 if velocity.y < 0.0 else fall_factor) * delta
		velocity.y = minf(velocity.y, top_fall_speed)
	if Input.is_action_just_pressed("ui_accept") and _grace > 0.0:
		velocity.y = -jump_speed
		_grace = 0.0
	if Input.is_action_just_released("ui_accept") and velocity.y < 0.0:
		velocity.y *= cut
	var direction := Input.get_axis("ui_left", "ui_right")
	var rate := push if is_on_floor() else air_push
	if direction == 0.0:
		rate = friction if is_on_floor() else air_friction
	velocity.x = move_toward(velocity.x, direction * speed, rate * delta)
	move_and_slide()
