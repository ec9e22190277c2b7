@tool
extends CharacterBody2D
## The starter player. It takes its size and its numbers from the level that spawns it, and so
## plays any level as it was proven. Its origin is the middle of its feet.

const Assumptions := preload("../internal/assumptions.gd")
const Model := preload("../internal/model.gd")
const Pad := preload("../internal/pad.gd")

var _level: SurefootLevel
var _one_ways: PhysicsBody2D
var _model: Model
var _pad := Pad.new()
var _collider := CollisionShape2D.new()
var _size := Vector2(24.0, 32.0)
var _least_snap := 0.0
var _steepest := 0.0
var _has_moved := false
var _facing := 1.0
var _descending := false


func _init() -> void:
	add_child(_collider, false, INTERNAL_MODE_BACK)


## [method SurefootLevel.spawn] calls this.
func surefoot_spawn(level: SurefootLevel) -> void:
	var one_ways: PhysicsBody2D = level.get_node(^"OneWays")
	var solids: PhysicsBody2D = level.get_node(^"Solids")
	collision_mask = solids.collision_layer | one_ways.collision_layer
	Engine.physics_ticks_per_second = level.profile["tick_rate"]
	_fit(level, one_ways)


## A chunk of an endless level calls this as it takes the body on from the one before.
func surefoot_enter(level: SurefootLevel) -> void:
	var moving := _model
	surefoot_spawn(level)
	_model = moving
	_has_moved = true


## The level calls this after a landing on a target.
func surefoot_bounce(speed: float) -> void:
	_model.throw(speed)
	velocity.y = -speed


## The level calls this with its [member SurefootLevel.current_profile].
func surefoot_profile(profile: Dictionary) -> void:
	_model.tune(profile)
	# A longer reach than the slopes need would pull the body down steps that the model falls from.
	floor_snap_length = maxf(_least_snap, ceilf(_model.run_speed / _model.tick_rate * _steepest) + 1.0)


## The level calls this after it has stood the body on a moving platform.
func surefoot_land() -> void:
	_model.vy = 0.0
	_model.settle(self, velocity)


# The level calls this at any landing on a target, for what the rules do besides the bounce.
func _surefoot_stomp() -> void:
	_model.stomp()


func _physics_process(_delta: float) -> void:
	if is_instance_valid(_level):
		var buttons := _pad.read()
		_step(buttons, _level.is_at_ladder(global_position, Pad.axis(buttons, Pad.UP, Pad.DOWN) > 0))


func _fit(level: SurefootLevel, one_ways: PhysicsBody2D) -> void:
	var width: float = level.profile["width"]
	var height: float = level.profile["height"]
	var max_slope: float = level.profile["max_slope"]
	var assumed: Dictionary = level.certificate.get("assumptions", {})
	_set_descending(false)
	_level = level
	_one_ways = one_ways
	_size = Vector2(width, height)
	var box := RectangleShape2D.new()
	box.size = _size
	_collider.shape = box
	_collider.position = Vector2(0.0, -height / 2.0)
	floor_max_angle = maxf(deg_to_rad(max_slope), Assumptions.floor_angle_for(level, self))
	floor_constant_speed = level.profile["slope_speed"] == "along"
	_least_snap = assumed.get("floor_snap", 0.0)
	_steepest = _steepest_ground(level)
	_rest()
	queue_redraw()


func _rest() -> void:
	_set_descending(false)
	_model = Model.new(_level.profile)
	_has_moved = false
	surefoot_profile(_level.profile)


func _steepest_ground(level: SurefootLevel) -> float:
	var steepest := 0.0
	for slope in level._tile_slopes:
		if atan(slope) <= floor_max_angle + Assumptions.ANGLE_GRACE:
			steepest = maxf(steepest, slope)
	for node in level.get_node(^"Solids").get_children() + level.get_node(^"OneWays").get_children():
		var collider := node as CollisionShape2D
		var side := collider.shape as SegmentShape2D if collider != null else null
		if side != null and absf((side.b - side.a).angle()) <= floor_max_angle + Assumptions.ANGLE_GRACE:
			steepest = maxf(steepest, absf(tan((side.b - side.a).angle())))
	return steepest


func _step(buttons: int, at_ladder: bool) -> void:
	if not _has_moved:
		_has_moved = true
		_model.settle(self, velocity)
	var slope := Model.slope_under(self)
	var was_grounded := _model.grounded
	_model.control(buttons, at_ladder, slope)
	_set_descending(_model.climbing and _model.vy > 0.0)
	var snap := floor_snap_length
	floor_snap_length = snap if was_grounded and not _model.climbing else 0.0
	# The editor's overlay plays this body at whatever rate the editor ticks.
	var stretch := Vector2.ONE / (_model.tick_rate * get_physics_process_delta_time())
	var uphill := slope * signf(_model.vx)
	if _model.grounded and uphill > 0.0 and not floor_constant_speed:
		# Sliding up a slope keeps cos² of the speed. Make that up to what the profile asks for.
		stretch.x *= _model.pace(uphill) * (1.0 + slope * slope)
	velocity = Vector2(_model.vx, _model.vy) * stretch
	move_and_slide()
	velocity /= stretch
	floor_snap_length = snap
	_model.settle(self, velocity)
	velocity = Vector2(_model.vx, _model.vy)
	if _model.vx * _facing < 0.0:
		_facing = -_facing
		queue_redraw()


# Climbing down passes through one-way platforms, of which a ladder's top is one.
func _set_descending(descending: bool) -> void:
	if descending != _descending and is_instance_valid(_one_ways):
		if descending:
			add_collision_exception_with(_one_ways)
		else:
			remove_collision_exception_with(_one_ways)
	_descending = descending


func _draw() -> void:
	var coat := StyleBoxFlat.new()
	coat.bg_color = Color("0072b2")
	coat.set_corner_radius_all(floori(_size.x / 4.0))
	coat.anti_aliasing = false
	draw_style_box(coat, Rect2(-_size.x / 2.0, -_size.y, _size.x, _size.y))
	for across: float in [-0.08, 0.24]:
		var eye := Vector2(across * _facing * _size.x, -0.7 * _size.y)
		draw_circle(eye, _size.x * 0.14, Color.WHITE)
		draw_circle(eye + Vector2(_facing * _size.x * 0.05, 0.0), _size.x * 0.07, Color("1f2733"))
