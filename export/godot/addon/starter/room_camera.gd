extends Camera2D
## Takes over from whichever camera is current while an encounter is played, and shows its room.

## How many seconds the move there, or back, takes.
const GLIDE := 0.35
## The share of the view that the room may fill.
const FILL := Vector2(0.9, 0.62)

var _usual: Camera2D
var _tween: Tween


func _init() -> void:
	enabled = false
	process_callback = CAMERA2D_PROCESS_PHYSICS


func watch(level: SurefootLevel) -> void:
	level.encounter_started.connect(_on_started)
	level.encounter_ended.connect(_on_ended.unbind(1))
	level.spawned.connect(_hand_back)


func _on_started(encounter: SurefootEncounter) -> void:
	if not enabled:
		_usual = get_viewport().get_camera_2d()
		if _usual != null:
			global_position = _usual.get_screen_center_position()
			zoom = _usual.zoom
		reset_physics_interpolation()
		enabled = true
		make_current()
	var fit := FILL * get_viewport_rect().size / encounter.size.max(Vector2.ONE)
	_glide(encounter.to_global(encounter.size * Vector2(0.5, 0.56)), Vector2.ONE * minf(fit.x, fit.y))


func _on_ended() -> void:
	if is_inside_tree() and is_instance_valid(_usual):
		_glide(_usual.get_screen_center_position(), _usual.zoom)
		_tween.finished.connect(_hand_back)


func _glide(middle: Vector2, closeness: Vector2) -> void:
	if _tween != null:
		_tween.kill()
	_tween = create_tween().set_parallel().set_trans(Tween.TRANS_SINE).set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_tween.tween_property(self, ^"global_position", middle, GLIDE)
	_tween.tween_property(self, ^"zoom", closeness, GLIDE)


func _hand_back() -> void:
	if enabled and is_instance_valid(_usual) and _usual.enabled:
		_usual.make_current()
	enabled = false
