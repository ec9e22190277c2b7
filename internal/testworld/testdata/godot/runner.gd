extends CharacterBody2D
## The engine's basic movement template, driven by a list of inputs. It records
## each tick in Surefoot's coordinates, where y points up.

## Ticks without input at the start, in which the body finds the floor.
const WARM_UP: int = 3

var player: Dictionary
var inputs: Array
var targets: Array[Rect2] = []
var ticks: Array[Dictionary] = []

var _age: int = 0
var _held: bool = false
var _coyote: int = 0
var _signalled: bool = false


func _physics_process(delta: float) -> void:
	_age += 1
	if ticks.size() == inputs.size():
		return
	var hold: String = inputs[ticks.size()] if _age > WARM_UP else ""
	var may_jump: bool = is_on_floor() or _coyote > 0
	if is_on_floor():
		_coyote = int(player.coyote_ticks)
	else:
		velocity.y += player.gravity * delta
		_coyote -= 1
	if "J" in hold and not _held and may_jump:
		velocity.y = -player.jump_speed
		_coyote = 0
	if _held and not "J" in hold and velocity.y < 0:
		velocity.y *= player.jump_cut
	_held = "J" in hold
	_steer(int("R" in hold) - int("L" in hold), delta)

	var before: float = position.y
	move_and_slide()
	_stomp(before)
	if _age > WARM_UP:
		ticks.append({"x": position.x, "y": -position.y, "grounded": is_on_floor(), "signalled": _signalled})


func on_area_entered(_body: Node2D) -> void:
	_signalled = true


func _steer(direction: int, delta: float) -> void:
	var key: String = ("" if is_on_floor() else "air_") + ("acceleration" if direction else "braking")
	var rate: float = player[key] if player[key] else INF
	velocity.x = move_toward(velocity.x, direction * player.run_speed, rate * delta)


func _stomp(before: float) -> void:
	var box: Rect2 = Rect2(position.x - player.width / 2, position.y - player.height, player.width, player.height)
	for target: Rect2 in targets.duplicate():
		if before <= target.position.y and box.intersects(target):
			targets.erase(target)
			velocity.y = -player.bounce_speed
