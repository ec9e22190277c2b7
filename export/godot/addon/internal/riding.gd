@tool
extends RefCounted
## Carries a body on a level's moving platforms, and boards it, by the model's rules.
##
## Godot's own way runs a tick behind, adds the platform's speed to a jump, and lets a rising top
## pass the feet. So the platforms are static bodies that are put in place before the body moves,
## and the body collides with one only where Godot and the model agree on the outcome.

## A standing body hovers by its safe margin, which is less than this.
const HOVER := 0.125
## The tallest step that the model does not notice.
const SEAM := 1.0 / 32.0
## How far down a rider reaches for the floor.
const SNAP := 0.25

var platforms: Array[SurefootPlatform] = []
var ridden: SurefootPlatform
## How far the body was carried in this tick, and whether boarding then moved it.
var carried := Vector2.ZERO
var lifted := false

# A rider's floor_snap_length, which is shortened while it moves, or -1.
var _snap := -1.0


func rewind(nodes: Array[Node], tick_rate: int) -> void:
	platforms.assign(nodes.filter(func(node: Node) -> bool: return node is SurefootPlatform))
	ridden = null
	carried = Vector2.ZERO
	for platform in platforms:
		platform._rewind(tick_rate)


## Moves the platforms on, and the rider with its own. The stride is the most that the body runs in a tick.
func begin(clock: int, body: CharacterBody2D, feet: Vector2, half_width: float, stride: float) -> void:
	carried = Vector2.ZERO
	lifted = false
	for platform in platforms:
		if not is_instance_valid(platform):
			continue
		var was_above := feet.y <= platform._top() + HOVER
		platform._follow(clock)
		var lands := not body.is_on_floor() and feet.y < platform._top() and platform._spans(feet.x, half_width - stride)
		platform._block(body, platform != ridden and (lands if was_above else not platform.one_way))
	# The game may have taken the body off it.
	if is_instance_valid(ridden) and absf(feet.y + ridden._mover.moved.y - ridden._top()) <= HOVER:
		var from := body.global_position
		var hit := body.move_and_collide(ridden._mover.moved)
		if hit != null:
			body.move_and_collide(hit.get_remainder().slide(hit.get_normal()))
		carried = body.global_position - from
		ridden._block(body, feet.y + carried.y <= ridden._top() + HOVER)


## Ground that is passing a little below the platform's end is to be fallen to, not snapped to. [method board] undoes this.
func shorten_snap(body: CharacterBody2D) -> void:
	if ridden != null and _snap < 0.0:
		_snap = body.floor_snap_length
		body.floor_snap_length = minf(_snap, SNAP)


## Stands the body on the highest platform whose top it began the tick on or above, and ends it on or under.
func board(body: CharacterBody2D, from: Vector2, to: Vector2, half_width: float) -> void:
	if _snap > SNAP and body.floor_snap_length == SNAP:
		body.floor_snap_length = _snap
	_snap = -1.0
	ridden = null
	for platform in platforms:
		if not is_instance_valid(platform) or not platform._spans(to.x, half_width):
			continue
		var top := platform._top()
		if from.y > top - platform._mover.moved.y + HOVER or to.y < top - HOVER or ridden != null and top >= ridden._top():
			continue
		platform._block(body, false)
		var lift := to.y - top
		if lift > SEAM:
			ridden = ridden if body.test_move(body.global_transform, Vector2.UP * lift) else platform
		elif body.velocity.y >= 0.0 and not _is_on_still_ground(body):
			ridden = platform
	if ridden == null:
		return
	ridden._block(body, true)
	lifted = to.y > ridden._top() + SEAM or not body.is_on_floor()
	if lifted:
		body.global_position.y += ridden._top() - to.y - body.safe_margin / 2.0
		body.velocity.y = 0.0
		body.apply_floor_snap()


# Ground is left only for something strictly higher.
func _is_on_still_ground(body: CharacterBody2D) -> bool:
	var hit := KinematicCollision2D.new()
	return (
		body.is_on_floor() and body.test_move(body.global_transform, Vector2.DOWN * HOVER, hit)
		and hit.get_normal().y < 0.0 and hit.get_collider() is not SurefootPlatform
	)
