@tool
extends RefCounted
## Compares a spawned body's settings with what its level's certificate assumes.

const Bindings := preload("bindings.gd")
const Hull := preload("hull.gd")

## How many pixels a body's size may differ by.
const SIZE_ERROR := 0.01
## Godot takes ground for floor up to this many radians past floor_max_angle.
const ANGLE_GRACE := 0.01


## Returns a message for each setting that does not hold, by the setting's name.
static func broken(level: SurefootLevel) -> Dictionary[String, String]:
	var found: Dictionary[String, String] = {}
	_check_world(level, found)
	_check_shape(level, found)
	_check_floor(level, found)
	return found


## Returns the floor_max_angle that the route needs. Godot takes a normal from two points that are
## a safe margin apart, in single precision, so it wobbles more the further they are from the origin.
static func floor_angle_for(level: SurefootLevel, body: CharacterBody2D) -> float:
	var assumed: Dictionary = level.certificate.get("assumptions", {})
	var angle: float = assumed.get("floor_angle", 0.0)
	var corner := level.global_position
	var far := corner.abs().max((corner + level.size).abs())
	var wobble := atan(maxf(far.x, far.y) / (1 << 22) / body.safe_margin)
	return deg_to_rad(angle) + maxf(wobble - ANGLE_GRACE, 0.0) if angle > 0.0 else 0.0


static func _check_world(level: SurefootLevel, found: Dictionary[String, String]) -> void:
	var body := level.player
	var tick_rate: int = level.profile["tick_rate"]
	if Engine.physics_ticks_per_second != tick_rate:
		found["tick_rate"] = (
			"physics runs at %d ticks a second, but the certificate assumes %d"
			% [Engine.physics_ticks_per_second, tick_rate]
		)
	var frame := level.global_transform
	if not frame.x.is_equal_approx(Vector2.RIGHT) or not frame.y.is_equal_approx(Vector2.DOWN):
		found["transform"] = "the level is scaled or rotated, which changes its jumps"
	if body.motion_mode != CharacterBody2D.MOTION_MODE_GROUNDED or body.up_direction != Vector2.UP:
		found["motion_mode"] = "the body must be in the grounded motion mode, with up_direction (0, -1)"
	if Bindings.fault(body) != "":
		found[Bindings.META] = Bindings.fault(body)
	for ground: StaticBody2D in [level.get_node(^"Solids"), level.get_node(^"OneWays")] + level._doors() + level._riding.platforms:
		var tiles := ground.get_node_or_null(^"Tiles") as TileMapLayer
		var is_there := not ground.get_shape_owners().is_empty() or tiles != null and tiles.get_used_rect().has_area()
		if body.collision_mask & ground.collision_layer == 0 and is_there:
			found["collision_mask"] = "the body's collision_mask leaves out the layer of " + ground.name


static func _check_shape(level: SurefootLevel, found: Dictionary[String, String]) -> void:
	var margin: float = level.certificate.get("margin", 0.0)
	var width: float = level.profile["width"]
	var height: float = level.profile["height"]
	var size := level._box.size
	var form := Hull.form(level.player)
	if maxf(absf(size.x - width), absf(size.y - height)) > SIZE_ERROR:
		found["shape"] = (
			"the body is %s by %s px, but the certificate assumes %s by %s" % [size.x, size.y, width, height]
		)
	elif form != "RectangleShape2D" and margin < width / 4.0:
		found["shape"] = (
			"the body has %s, not a box, and slips off corners: use a RectangleShape2D, or the margin from surefoot calibrate"
			% form
		)


static func _check_floor(level: SurefootLevel, found: Dictionary[String, String]) -> void:
	var body := level.player
	var assumed: Dictionary = level.certificate.get("assumptions", {})
	var snap: float = assumed.get("floor_snap", 0.0)
	var angle: float = assumed.get("floor_angle", 0.0)
	if body.floor_snap_length < snap:
		found["floor_snap"] = (
			"floor_snap_length is %s, so jumps are lost on the way downhill: set it to %s or more"
			% [body.floor_snap_length, snap]
		)
	var needed := floor_angle_for(level, body)
	if body.floor_max_angle < needed - 1e-5:
		found["floor_angle"] = (
			"floor_max_angle is %.1f degrees, so the body sticks on the route's slopes of %s: set it to %d or more"
			% [rad_to_deg(body.floor_max_angle), angle, ceili(rad_to_deg(needed) - 1e-3)]
		)
	if angle > 0.0 and not body.floor_stop_on_slope:
		found["floor_stop_on_slope"] = "floor_stop_on_slope is off, so the body slides where the certificate has it stand"
