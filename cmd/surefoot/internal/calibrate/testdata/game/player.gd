extends CharacterBody2D
## A controller with one of the habits that games' controllers have, or a few. It waits for the current scene.

@export var habits := PackedStringArray()

var _awake := false
var _jumped := false
var _spare := 0
var _aloft := 0
var _pressed := 100


func _ready() -> void:
	await get_tree().current_scene.ready
	_awake = true


func _physics_process(delta: float) -> void:
	if not _awake:
		return
	_aloft = 0 if is_on_floor() else _aloft + 1
	_pressed = 0 if Input.is_action_just_pressed("ui_accept") else _pressed + 1
	if is_on_floor():
		_jumped = false
		_spare = 1
	_fall(delta)
	_steer()
	_jump()
	_clamber()
	move_and_slide()


func _has(habit: String) -> bool:
	return habit in habits


func _fall(delta: float) -> void:
	var gravity: float = Rules.gravity
	if _has("heavy after a jump") and _jumped and velocity.y >= 0.0:
		gravity *= 1.5
	if _has("heavy when let go") and _jumped and velocity.y < 0.0 and not Input.is_action_pressed("ui_accept"):
		gravity *= 3.0
	if _has("gravity on the ground") or not is_on_floor():
		velocity.y += gravity * delta
	if _has("wall slide") and is_on_wall():
		velocity.y = minf(velocity.y, 50.0)


func _steer() -> void:
	var wanted := Input.get_axis("ui_left", "ui_right") * 180.0
	if _has("slow in the air") and not is_on_floor():
		wanted *= 0.8
	if _has("no slopes") and is_on_floor() and get_floor_angle() > deg_to_rad(20.0):
		wanted = 0.0
	velocity.x = wanted


func _jump() -> void:
	var may_jump := is_on_floor() or (_has("coyote time") and not _jumped and _aloft <= 6)
	if may_jump and _pressed <= (8 if _has("buffer") else 0):
		_launch(0.8 if _has("low when running") and velocity.x != 0.0 else 1.0)
	elif _pressed == 0 and _has("wall jump") and is_on_wall():
		_launch(1.0)
		velocity.x = get_wall_normal().x * 180.0
	elif _pressed == 0 and _spare > 0 and _air_jump_share() > 0.0:
		_spare -= 1
		_launch(_air_jump_share())
	if _has("cut") and Input.is_action_just_released("ui_accept") and velocity.y < 0.0:
		velocity.y *= 0.5


func _clamber() -> void:
	var ahead := Vector2(-signf(get_wall_normal().x), 0.0)
	var may_lift := 4.0 if is_on_floor() and _has("step up") else 0.0
	if not is_on_floor() and _has("ledge grab"):
		may_lift = 16.0
	if is_on_wall() and may_lift > 0.0 and not test_move(global_transform.translated(Vector2.UP * may_lift), ahead):
		position += Vector2.UP * may_lift + ahead
	if _has("stretch"):
		var shape: CollisionShape2D = $Shape
		shape.scale.y = 1.25 if _jumped else 1.0
		shape.position.y = 12.0 * (1.0 - shape.scale.y)


func _air_jump_share() -> float:
	if _has("air jump") or (_has("air jump after a jump") and _jumped):
		return 1.0
	if _has("feeble air jump"):
		return 0.5
	return 0.9 if _has("weak air jump") else 0.0


func _launch(share: float) -> void:
	velocity.y = -420.0 * share
	_jumped = true
	_pressed = 100
