@tool
class_name SurefootPlatform
extends StaticBody2D
## A moving platform of a [SurefootLevel], which moves it and carries the player on it. Its origin is the middle of its bottom.

const _Mover := preload("../internal/mover.gd")

## The shape's id in the file.
@export var id := ""
## The player passes it from below and from the sides.
@export var one_way := false
@export var size := Vector2.ZERO
@export_storage var _motion := {}

var _mover: _Mover
# The body that passes through it for now.
var _passing := RID()


func _rewind(tick_rate: int) -> void:
	if _mover == null:
		_mover = _Mover.new(self, _motion, {}, tick_rate)
	_mover.rewind()
	force_update_transform()


func _follow(clock: int) -> void:
	_mover.follow(clock)
	# The collider would otherwise follow only at the end of the tick.
	force_update_transform()


func _top() -> float:
	return position.y - size.y


func _spans(x: float, half_width: float) -> bool:
	return absf(x - position.x) < size.x / 2.0 + half_width


func _block(body: CharacterBody2D, blocks: bool) -> void:
	var passing := RID() if blocks else body.get_rid()
	if passing != _passing:
		PhysicsServer2D.body_remove_collision_exception(get_rid(), _passing)
		if not blocks:
			PhysicsServer2D.body_add_collision_exception(get_rid(), passing)
		_passing = passing
