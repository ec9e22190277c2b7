@tool
extends SurefootEncounter

const _Rally := preload("rally.gd")

var _rally: _Rally


func instructions() -> String:
	return "%s and %s move your paddle. Return the ball %d times." % [_pad.key_of(_Pad.UP), _pad.key_of(_Pad.DOWN), _rally.returns_needed]


func _deal(numbers: Dictionary) -> void:
	var height: int = numbers["height"]
	var serve := _random.randi_range(0, height)
	var paddles: Dictionary[String, int] = {"flee": 0 if 2 * serve > height else height, "random": _random.randi_range(0, height)}
	_rally = _Rally.new(numbers, serve, paddles[_behaviour] if paddles.has(_behaviour) else height >> 1, _toss())
	game = _rally


func _play(buttons: int, _pressed: int) -> void:
	_rally.step(buttons, _toss())


func _toss() -> bool:
	return _random.randi() & 1 == 1


func _draw_game() -> void:
	const THICK := 6.0
	const BALL := 4.0
	var room := _FIELD.grow_individual(-THICK - BALL, -BALL, -THICK - BALL, -BALL)
	var zoom := minf(room.size.x / _rally.width, room.size.y / _rally.height)
	var span := Vector2(_rally.width, _rally.height) * zoom
	var court := Rect2(room.get_center() - span / 2.0, span).grow(BALL)
	var ball := Vector2(court.position.x + BALL, court.end.y - BALL) + Vector2(_rally.ball.x, -_rally.ball.y) * zoom
	draw_rect(court.grow_individual(THICK, 0.0, THICK, 0.0), _FAINT, false, 1.5)
	draw_dashed_line(Vector2(court.get_center().x, court.position.y), Vector2(court.get_center().x, court.end.y), _FAINT, 1.5, 6.0)
	var reach := maxf(_rally.paddle_reach * zoom, 1.0)
	var ours := Rect2(court.position.x - THICK, court.end.y - BALL - _rally.paddle * zoom - reach, THICK, 2.0 * reach)
	var theirs := Rect2(court.end.x, ball.y - reach, THICK, 2.0 * reach)
	draw_rect(ours.intersection(court.grow_individual(THICK, 0.0, THICK, 0.0)), _OURS)
	draw_rect(theirs.intersection(court.grow_individual(THICK, 0.0, THICK, 0.0)), _THEIRS)
	draw_circle(ball, BALL, _BAD if _rally.lost else _CHALK)
	_write("%d of %d returns" % [_rally.returns, _rally.returns_needed], Vector2(_FIELD.end.x, 24.0), 14, _CHALK, 1.0)
