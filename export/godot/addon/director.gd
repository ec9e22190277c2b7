class_name SurefootDirector
extends RefCounted
## Picks the chunks of an endless level by following an estimate of the ideal difficulty.
## It works in integers, and picks just as Surefoot's own does.

const _WHOLE := 1000000
# Park and Miller's random numbers.
const _MULTIPLIER := 48271
const _MODULUS := 2147483647

var _easiest: int
var _hardest: int
var _rate: int
var _difficulties := PackedInt64Array()
var _aim := 0
var _random: int
var _last := -1


## The figures are a certificate's [code]endless.director[/code]. The seed chooses between chunks that are equally near.
func _init(figures: Dictionary, difficulties: PackedFloat64Array, random_seed: int) -> void:
	var easiest: float = figures["easiest"]
	var hardest: float = figures["hardest"]
	var rate: float = figures["rate"]
	_easiest = _units(easiest)
	_hardest = _units(hardest)
	_rate = _units(rate)
	for difficulty in difficulties:
		_difficulties.append(_units(difficulty))
	_random = posmod(random_seed, _MODULUS - 1) + 1


## Returns the index of the next chunk. An estimate that is not a number leaves the aim where it is.
func pick(estimate: float) -> int:
	var wanted := clampi(_aim if is_nan(estimate) else _units(clampf(estimate, 0.0, 1.0)), _easiest, _hardest)
	_aim = wanted if _last < 0 else _aim + clampi(wanted - _aim, -_rate, _rate)
	var least := _WHOLE
	for difficulty in _difficulties:
		least = mini(least, absi(difficulty - _aim))
	var nearest := PackedInt32Array()
	for i in _difficulties.size():
		if i != _last and absi(_difficulties[i] - _aim) == least:
			nearest.append(i)
	_random = _random * _MULTIPLIER % _MODULUS
	# A chunk comes twice running only if no other is as near.
	if not nearest.is_empty():
		_last = nearest[_random % nearest.size()]
	return _last


static func _units(difficulty: float) -> int:
	return roundi(difficulty * _WHOLE)
