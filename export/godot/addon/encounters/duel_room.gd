@tool
extends SurefootEncounter

const _Duel := preload("duel.gd")

# How many seconds the opponent seems to think.
const _THOUGHT := 0.7
const _MOST_CARDS := 16

var _duel: _Duel
# For each number that has been taken, 1 if that was by the opponent.
var _takers := PackedByteArray()
var _thought := 0


func instructions() -> String:
	return "%s takes one number, %s takes two. End %s, when fewer than two are left." % [
		_pad.key_of(_Pad.LEFT), _pad.key_of(_Pad.RIGHT),
		"at least %d LOWER than your rival" % _duel.margin if _duel.margin > 0 else "no HIGHER than your rival",
	]


func _deal(numbers: Dictionary) -> void:
	_duel = _Duel.new(numbers)
	game = _duel
	_takers.clear()
	_thought = 0


func _play(_buttons: int, pressed: int) -> void:
	if not _duel.opponents_turn:
		var side := _Pad.axis(pressed, _Pad.LEFT, _Pad.RIGHT)
		if side != 0:
			_take(1 if side < 0 else 2)
		return
	_thought += 1
	if _thought >= _turn():
		var depth: int = _numbers["depth"] if _behaviour == "chase" else 0
		_thought = 0
		_take(_random.randi_range(1, 2) if _behaviour == "random" else _duel.best_move(depth))


# The opponent's turn outlasts the slack, so that a late press for one turn is never taken for the next.
func _turn() -> int:
	return maxi(ceili(_THOUGHT * _tick_rate), _slack + 2)


func _longest() -> int:
	return _duel.stack.size() * _turn()


func _take(count: int) -> void:
	for _card in count:
		_takers.append(int(_duel.opponents_turn))
	_duel.step(count)


# The numbers lie in a row. The rival's are pushed up, and the player's down.
func _draw_game() -> void:
	var count := mini(_duel.stack.size(), _MOST_CARDS)
	var first := clampi(_duel.next - 3, 0, _duel.stack.size() - count)
	var pitch := minf(_FIELD.size.x / count, 56.0)
	var middle := _FIELD.get_center()
	for i in range(first, first + count):
		var is_left := i >= _duel.next
		var colour := _CHALK if is_left else _THEIRS if _takers[i] == 1 else _OURS
		var at := middle + Vector2((i - first - (count - 1) / 2.0) * pitch, 0.0 if is_left else -48.0 if _takers[i] == 1 else 48.0)
		var text := str(_duel.stack[i])
		draw_rect(Rect2(at - Vector2(pitch / 2.0 - 2.0, 21.0), Vector2(pitch - 4.0, 42.0)), colour)
		_write(text, at + Vector2(0.0, 6.0), mini(17, floori(1.5 * pitch / maxi(text.length(), 3))), _NIGHT)
		if is_left and i < _duel.next + 2 and _stage == _Stage.PLAYING and not _duel.opponents_turn:
			_write(_pad.key_of(_Pad.LEFT if i == _duel.next else _Pad.RIGHT), at + Vector2(0.0, 35.0), 11, _OURS)
	_write("Rival: %d" % _duel.opponent_total, Vector2(middle.x, _FIELD.position.y + 22.0), 18, _THEIRS)
	_write("You: %d" % _duel.player_total, Vector2(middle.x, _FIELD.end.y - 8.0), 18, _OURS)
	if _stage == _Stage.PLAYING:
		_write("Your rival's turn" if _duel.opponents_turn else "Your turn", Vector2(middle.x, 24.0), 14, _THEIRS if _duel.opponents_turn else _OURS)
	_write("%d left" % (_duel.stack.size() - _duel.next), Vector2(_FIELD.end.x, 24.0), 14, _CHALK, 1.0)
