@tool
extends SurefootEncounter

const _Icons := preload("../internal/icons.gd")
const _Skirmish := preload("skirmish.gd")

# Where the fighters stand on the board.
const _FLOOR := Rect2(32.0, 216.0, 496.0, 0.0)

var _skirmish: _Skirmish
# The most health that the hero can have, and what each enemy began with.
var _fullest := 1
var _healths := PackedInt32Array()
var _whims := PackedInt32Array()


func instructions() -> String:
	return "%s and %s walk, hold %s to strike. Take the hearts, and kill them all above the red line." % [
		_pad.key_of(_Pad.LEFT), _pad.key_of(_Pad.RIGHT), _pad.key_of(_Pad.JUMP),
	]


func _deal(numbers: Dictionary) -> void:
	_skirmish = _Skirmish.new(numbers)
	game = _skirmish
	_fullest = _skirmish.hero.health
	for pack in _skirmish.packs:
		_fullest += pack.y
	_healths = _skirmish.enemies.map(func(enemy: _Skirmish.Fighter) -> int: return enemy.health)
	_whims = _skirmish.charge()


func _play(buttons: int, _pressed: int) -> void:
	var moves := _skirmish.charge()
	for i in moves.size():
		match _behaviour:
			"flee":
				moves[i] = 1 if _skirmish.enemies[i].x >= _skirmish.hero.x else -1
			"still":
				moves[i] = 0
			"random":
				_whims[i] = _random.randi_range(-1, 1) if _random.randi_range(0, 11) == 0 else _whims[i]
				moves[i] = _whims[i]
	_skirmish.step(buttons, moves)


func _draw_game() -> void:
	var hero := _skirmish.hero
	var bar := Rect2(_FLOOR.position.x, _FIELD.position.y + 12.0, _FLOOR.size.x, 14.0)
	var is_hit := _skirmish.enemies.any(func(enemy: _Skirmish.Fighter) -> bool: return enemy.strikes)
	_draw_bar(bar, float(hero.health) / _fullest, _BAD if is_hit else _GOOD)
	_draw_mark(bar, float(_skirmish.red_line) / _fullest, "red line", _BAD)
	var need: float = _proof.get("need", 0.0)
	if need > _skirmish.red_line + _fullest / 8.0 and need < _fullest:
		_draw_mark(bar, need / _fullest, "enough to fight", _CHALK)
	_write("Health %d" % maxi(hero.health, 0), Vector2(_FIELD.end.x, 24.0), 14, _CHALK, 1.0)
	draw_rect(Rect2(_FIELD.position.x, _FLOOR.position.y, _FIELD.size.x, 14.0), _FAINT)
	_draw_fighter(hero, _OURS, 34.0)
	for pack in _skirmish.packs:
		draw_colored_polygon(Transform2D(0.0, Vector2(10.0, 10.0), 0.0, _at(pack.x) + Vector2.UP * 16.0) * _Icons.heart_outline(), _Icons.HEART)
	for i in _healths.size():
		var enemy := _skirmish.enemies[i]
		if enemy.health > 0:
			_draw_fighter(enemy, _THEIRS, 24.0)
			# Fighters pass through each other, so each bar has a height of its own.
			_draw_bar(Rect2(_at(enemy.x) - Vector2(14.0, 46.0 + 7.0 * i), Vector2(28.0, 4.0)), float(enemy.health) / _healths[i], _THEIRS)


func _at(x: int) -> Vector2:
	return _FLOOR.position + _FLOOR.size * clampf(float(x) / _skirmish.length, 0.0, 1.0)


func _draw_fighter(fighter: _Skirmish.Fighter, colour: Color, height: float) -> void:
	var feet := _at(fighter.x)
	var reach := Rect2(_at(fighter.x - fighter.reach), Vector2.ZERO).expand(_at(fighter.x + fighter.reach))
	draw_rect(reach.grow_side(SIDE_BOTTOM, 4.0), Color(colour, 0.7))
	if fighter.strikes:
		draw_rect(reach.grow_side(SIDE_TOP, height * 0.8), Color(colour, 0.3 + 0.1 * sin(_ticks * 0.7)))
	draw_rect(Rect2(feet - Vector2(10.0, height), Vector2(20.0, height)), colour)
	for side: float in [-4.0, 4.0]:
		draw_circle(feet + Vector2(side, 8.0 - height), 3.0, _CHALK)
		draw_circle(feet + Vector2(side + signf(_skirmish.hero.x - fighter.x), 8.0 - height), 1.5, _NIGHT)


func _draw_bar(bar: Rect2, share: float, colour: Color) -> void:
	draw_rect(bar, _FAINT)
	draw_rect(Rect2(bar.position, bar.size * Vector2(clampf(share, 0.0, 1.0), 1.0)), colour)


func _draw_mark(bar: Rect2, share: float, text: String, colour: Color) -> void:
	var x := bar.position.x + bar.size.x * share
	draw_line(Vector2(x, bar.position.y - 4.0), Vector2(x, bar.end.y + 4.0), colour, 2.0)
	_write(text, Vector2(x, bar.end.y + 17.0), 11, colour, share)
