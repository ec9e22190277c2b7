@tool
extends RefCounted
## Brings a body to rest inside a segment's entry: it runs, brakes in time, and taps for what is left.

const Model := preload("model.gd")
const Pad := preload("pad.gd")
const Playhead := preload("playhead.gd")

## A wall holds a body off by its safe margin, which is less than this.
const SKIN := 0.1

var _model: Model
var _entry: Rect2
# The checker vouches for this much ground inside the near end of the entry.
var _tap := 0.0


func _init(model: Model, entry: Rect2, slack: int) -> void:
	_model = model
	_entry = entry
	var speed := 0.0
	for _tick in 1 + slack:
		speed = model.push(speed)
		_tap += speed / model.tick_rate
	_tap = minf(_tap + model.coast(speed), entry.size.x)


func has_arrived(x: float, body: CharacterBody2D) -> bool:
	return Playhead.is_at_rest(body) and x >= _entry.position.x - SKIN and x <= _entry.end.x + SKIN


## Returns the buttons for the next tick.
func steer(x: float, body: CharacterBody2D) -> int:
	var direction := 1 if x < _entry.position.x else -1 if x > _entry.end.x else 0
	if direction == 0:
		return 0
	var distance := _entry.position.x - x if direction > 0 else x - _entry.end.x
	var speed := body.velocity.x * direction
	var pushed := _model.push(speed)
	var falls_short := _model.coast(speed) < distance
	var overshoots := pushed / _model.tick_rate + _model.coast(pushed) > distance + _tap
	if Playhead.is_at_rest(body) or falls_short and not overshoots:
		return Pad.RIGHT if direction > 0 else Pad.LEFT
	return 0
