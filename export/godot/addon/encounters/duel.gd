@tool
extends "game.gd"
## Two players take turns to pick one or two numbers from the front of a stack, and each wants the lower total.

const _BEYOND := 1 << 60

var stack: PackedInt64Array
var margin: int
## The index of the first number that is left.
var next := 0
var player_total := 0
var opponent_total := 0
var opponents_turn := false

var _best: Array[int] = []


func _init(numbers: Dictionary) -> void:
	var list: Array = numbers["stack"]
	stack = PackedInt64Array(list)
	margin = numbers["margin"]


## Plays a turn: whoever is to move takes 1 or 2 numbers.
func step(take: int) -> void:
	if opponents_turn:
		opponent_total += _sum(next, take)
	else:
		player_total += _sum(next, take)
	next += take
	opponents_turn = not opponents_turn
	if stack.size() - next < 2:
		won = player_total + margin <= opponent_total
		lost = not won


## Returns how many numbers to take, looking so many turns ahead, or to the end for 0.
func best_move(depth: int) -> int:
	if depth > 0:
		return 2 if _sum(next, 2) - _value(next + 2, depth - 1) < stack[next] - _value(next + 1, depth - 1) else 1
	if _best.is_empty():
		_best.resize(stack.size() + 1)
		for i in range(stack.size() - 2, -1, -1):
			_best[i] = mini(stack[i] - _best[i + 1], _sum(i, 2) - _best[i + 2])
	return _take_by(_best)


func decide(proof: Dictionary) -> int:
	var table: Array = proof["table"]
	return 0 if opponents_turn else Pad.LEFT if _take_by(table) == 1 else Pad.RIGHT


func _take_by(table: Array) -> int:
	return 2 if _sum(next, 2) - table[next + 2] < stack[next] - table[next + 1] else 1


# Returns what whoever moves at a place takes in so many turns, less what the other does, by alpha-beta.
func _value(place: int, depth: int, low := -_BEYOND, high := _BEYOND) -> int:
	if depth <= 0 or stack.size() - place < 2:
		return clampi(0, low, high)
	for take: int in [1, 2]:
		var sum := _sum(place, take)
		high = sum - _value(place + take, depth - 1, sum - high, sum - low) if low < high else high
	return high


func _sum(place: int, take: int) -> int:
	return stack[place] + (stack[place + 1] if take == 2 else 0)
