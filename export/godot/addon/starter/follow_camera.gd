extends Camera2D
## Follows the player, who is its parent, in a level whose certificate has no camera.

## The view is about this many bodies tall, and its middle is so many above the feet.
const VIEW := 18.0
const RAISE := 1.5
## In a fall that no jump on level ground ends with, it looks ahead by so many seconds of the extra speed.
const LOOK_AHEAD := 0.6

var _level: SurefootLevel


func frame(level: SurefootLevel) -> void:
	_level = level
	var height: float = level.profile["height"]
	var window := get_viewport_rect().size
	var fit := window / level.size
	zoom = Vector2.ONE * maxf(window.y / (VIEW * height), minf(fit.x, fit.y))
	# A level that is narrower than the view is shown in its middle.
	var spare := (window / zoom - level.size).maxf(0.0)
	limit_left = floori(-spare.x / 2.0)
	limit_right = ceili(level.size.x + spare.x / 2.0)
	limit_top = floori(-spare.y) if level._is_roofed else -10000000
	limit_bottom = ceili(level.size.y)
	position = Vector2(0.0, -RAISE * height)


func _physics_process(_delta: float) -> void:
	if not is_instance_valid(_level) or not is_instance_valid(_level.player):
		return
	var height: float = _level.profile["height"]
	var jump_speed: float = _level.profile["jump_speed"]
	var ahead := maxf(_level.player.velocity.y - jump_speed, 0.0) * LOOK_AHEAD
	position.y = minf(ahead, 0.45 * VIEW * height) - RAISE * height
