extends CharacterBody2D
## The plain controller with air jumps. It knows nothing of Surefoot, but its scene binds these variables.

## Zero is the same as jump_velocity.
@export var air_jump_velocity := 0.0

var speed := 300.0
var jump_velocity := -400.0
var gravity_scale := 1.0
var air_jumps := 0

var _air_jumps_made := 0


func _physics_process(delta: float) -> void:
	if is_on_floor():
		_air_jumps_made = 0
	else:
		velocity += get_gravity() * gravity_scale * delta
	if Input.is_action_just_pressed("ui_accept") and (is_on_floor() or _air_jumps_made < air_jumps):
		_air_jumps_made += int(not is_on_floor())
		velocity.y = jump_velocity if is_on_floor() or air_jump_velocity == 0.0 else air_jump_velocity
	velocity.x = Input.get_axis("ui_left", "ui_right") * speed
	move_and_slide()
