@tool
extends StaticBody2D
## A level's one-way platforms.
##
## Godot decides whether a body comes from above by pushing it further in, by a share of its move
## that is the space's allowed penetration. At the usual 0.3, a fast fall on to a platform's end
## looks like a push from the side, and goes through. So the share is lowered while scripts move
## their bodies, and put back before the solver, which reads the same number as pixels, steps.

const PARAMETER := PhysicsServer2D.SPACE_PARAM_CONTACT_MAX_ALLOWED_PENETRATION
const SHARE := 0.005

var _space: RID
# The value to put back, or 0 if there is none.
var _usual := 0.0


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = SurefootLevel._PRIORITY


func _enter_tree() -> void:
	_space = get_world_2d().space
	get_tree().physics_frame.connect(_lower)


func _exit_tree() -> void:
	get_tree().physics_frame.disconnect(_lower)
	_put_back()


func _physics_process(_delta: float) -> void:
	_put_back()


func _lower() -> void:
	var current := PhysicsServer2D.space_get_param(_space, PARAMETER)
	# Another level in the same space may have lowered it already.
	if current > 2.0 * SHARE:
		_usual = current
		PhysicsServer2D.space_set_param(_space, PARAMETER, SHARE)


func _put_back() -> void:
	if _usual > 0.0:
		PhysicsServer2D.space_set_param(_space, PARAMETER, _usual)
		_usual = 0.0
