@tool
extends RefCounted
## Files a level's things in columns, and finds those that the player meets.

const Ladder := preload("../things/ladder.gd")
const Sweep := preload("sweep.gd")
const Zone := preload("../things/zone.gd")

const COLUMN := 128.0

var _offsets: PackedVector2Array
var _columns: Dictionary[int, Array] = {}
# Most levels have neither, and both are asked for on every tick.
var _has_ladders := false
var _has_zones := false


## The offsets are those at which a level that wraps is repeated.
func _init(offsets := PackedVector2Array()) -> void:
	_offsets = offsets


func add(thing: SurefootThing) -> void:
	_has_ladders = _has_ladders or thing is Ladder
	_has_zones = _has_zones or thing is Zone
	for column in _columns_of(thing._track().grow(Sweep.SKIN)):
		var here: Array = _columns.get_or_add(column, [])
		here.append(thing)


func sweep(from: Vector2, to: Vector2, body_size: Vector2) -> Sweep:
	var move := Sweep.new()
	move.size = body_size
	for offset in _offsets:
		move.from = from + offset
		move.to = to + offset
		var covered := move.box_at(move.from).merge(move.box_at(move.to))
		for column in _columns_of(covered):
			for thing: Variant in _columns.get(column, []):
				if is_instance_valid(thing):
					var near: SurefootThing = thing
					if not near._gone and covered.intersects(near._bounds().grow(near._moved().length()), true):
						near._meet(move)
	return move


func grips(feet: Vector2, height: float, going_down: bool) -> bool:
	if not _has_ladders:
		return false
	for offset in _offsets:
		for thing: Variant in _columns.get(floori((feet.x + offset.x) / COLUMN), []):
			if is_instance_valid(thing) and thing is Ladder:
				var ladder: Ladder = thing
				if ladder._grips(feet + offset, height, going_down):
					return true
	return false


## Returns the effect on feet at a place, or nothing. Where zones overlap, the one that begins furthest left acts.
func effect_at(feet: Vector2, safe_margin: float) -> Dictionary:
	var effect := {}
	var leftmost := INF
	if not _has_zones:
		return effect
	for offset in _offsets:
		for thing: Variant in _columns.get(floori((feet.x + offset.x) / COLUMN), []):
			if is_instance_valid(thing) and thing is Zone:
				var zone: Zone = thing
				if zone._holds(feet + offset, safe_margin) and zone._bounds().position.x - offset.x < leftmost:
					effect = zone.effect
					leftmost = zone._bounds().position.x - offset.x
	return effect


static func _columns_of(rect: Rect2) -> PackedInt32Array:
	return range(floori(rect.position.x / COLUMN), floori(rect.end.x / COLUMN) + 1)
