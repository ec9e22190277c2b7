extends Control
## Shows a level's time, health, freshness of jump, keys and power-ups, in the top right corner.

const Icons := preload("../internal/icons.gd")

const INK := Color("1f2733")
const SPENT := Color(0.12, 0.15, 0.2, 0.2)
const RADIUS := 13.0
const PITCH := 32.0
## With more health than this, it is a number.
const MOST_HEARTS := 10

var level: SurefootLevel:
	set(value):
		level = value
		_carried.clear()
		level.spawned.connect(_carried.clear)
		level.taken.connect(_on_taken)

# The keys and power-ups that have been taken.
var _carried: Array[SurefootThing] = []
# The right end of the row that is being drawn.
var _pen := Vector2.ZERO


func _process(_delta: float) -> void:
	queue_redraw()


func _on_taken(thing: SurefootThing) -> void:
	if level._encounter_of(thing) == null and (not thing.effect.is_empty() or _lock_of(thing) >= 0):
		_carried.append(thing)


func _draw() -> void:
	if not is_instance_valid(level):
		return
	_pen = Vector2(0.0, RADIUS)
	if level.time_limit > 0.0:
		_write("%.1f" % level.time_left(), Icons.HEART if level.time_left() < 5.0 else INK)
		_next_row()
	if level.max_health > MOST_HEARTS:
		_write("%d / %d" % [level.health, level.max_health], INK)
		Icons.heart(self, _next_icon(), RADIUS)
	else:
		for i in range(level.max_health, 0, -1):
			Icons.heart(self, _next_icon(), RADIUS, Icons.HEART if i <= level.health else SPENT)
	_next_row()
	var steps: int = level._fatigue.get("steps", 0)
	for i in steps:
		Icons.bolt(self, _next_icon(), RADIUS, SPENT if i < level.fatigue else Icons.BOLT)
	_next_row()
	for thing in _carried:
		if not thing.effect.is_empty():
			Icons.power_up(self, _next_icon(), RADIUS, thing.effect)
		if _lock_of(thing) >= 0:
			Icons.key(self, _next_icon(), RADIUS, Icons.lock_colour(_lock_of(thing)))


# Locks are numbered in the order of the doors, as the placeholders' are.
func _lock_of(thing: SurefootThing) -> int:
	var keys: Array[String] = []
	for door in level._doors():
		if door.key != "" and door.key not in keys:
			keys.append(door.key)
	return keys.find(thing.id)


func _write(text: String, colour: Color) -> void:
	var font := get_theme_default_font()
	_pen.x -= font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 28).x
	draw_string_outline(font, _pen + Vector2(0.0, 10.0), text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 28, 8, Color(Color.WHITE, 0.85))
	draw_string(font, _pen + Vector2(0.0, 10.0), text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 28, colour)
	_pen.x -= 6.0


func _next_icon() -> Vector2:
	_pen.x -= PITCH
	return _pen + Vector2(PITCH - RADIUS, 0.0)


func _next_row() -> void:
	if _pen.x < 0.0:
		_pen = Vector2(0.0, _pen.y + PITCH + 2.0)
