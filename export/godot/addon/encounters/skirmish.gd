@tool
extends "game.gd"
## A hero clears a stretch of floor of enemies, without letting its health fall to a red line.

const _Units := preload("../internal/units.gd")

var length: int
var red_line: int
var hero: Fighter
var enemies: Array[Fighter] = []
## The place and the health of each pack that is left.
var packs: Array[Vector2i] = []

# The damage that all the enemies together deal in a tick.
var _harm := 0
# It stays set, because a controller that is late would otherwise waver.
var _fighting := false


class Fighter:
	var x: int
	var health: int
	var speed: int
	var damage: int
	var reach: int
	## It struck in the last tick.
	var strikes := false

	func _init(numbers: Dictionary) -> void:
		x = numbers["x"]
		health = numbers["health"]
		speed = numbers["speed"]
		damage = numbers["damage"]
		reach = numbers["range"]


func _init(numbers: Dictionary) -> void:
	var figures: Dictionary = numbers["hero"]
	length = numbers["length"]
	red_line = numbers["red_line"]
	hero = Fighter.new(figures)
	for enemy: Dictionary in numbers["enemies"]:
		enemies.append(Fighter.new(enemy))
		_harm += enemies[-1].damage
	for pack: Dictionary in numbers["packs"]:
		var x: int = pack["x"]
		var heal: int = pack["heal"]
		packs.append(Vector2i(x, heal))


## Plays a tick. Each enemy has a move: -1 and 1 walk, and 0 strikes.
func step(buttons: int, moves: PackedInt32Array) -> void:
	var from := hero.x
	var cleared := true
	hero.strikes = buttons & Pad.JUMP != 0
	for i in enemies.size():
		var enemy := enemies[i]
		var gap := absi(enemy.x - from)
		if hero.strikes and gap <= hero.reach:
			enemy.health = maxi(enemy.health - hero.damage, 0)
		enemy.strikes = enemy.health > 0 and moves[i] == 0 and gap <= enemy.reach
		hero.health -= enemy.damage if enemy.strikes else 0
		if enemy.health > 0:
			cleared = false
			enemy.x = clampi(enemy.x + moves[i] * enemy.speed, 0, length)
	if not hero.strikes:
		hero.x = clampi(from + Pad.axis(buttons, Pad.LEFT, Pad.RIGHT) * hero.speed, 0, length)
	for i in range(packs.size() - 1, -1, -1):
		if packs[i].x >= mini(from, hero.x) and packs[i].x <= maxi(from, hero.x):
			hero.health += packs[i].y
			packs.remove_at(i)
	lost = hero.health <= red_line
	won = cleared and not lost


## Returns the moves of enemies that walk at the hero and strike when in range.
func charge() -> PackedInt32Array:
	var moves := PackedInt32Array()
	for enemy in enemies:
		moves.append(signi(hero.x - enemy.x) if absi(hero.x - enemy.x) > enemy.reach else 0)
	return moves


func decide(proof: Dictionary) -> int:
	var living: Array[Fighter] = enemies.filter(func(enemy: Fighter) -> bool: return enemy.health > 0)
	var threat := living[0].x
	for enemy in living:
		threat = enemy.x if absi(enemy.x - hero.x) < absi(threat - hero.x) else threat
	if not _fighting and hero.health <= proof["need"]:
		if not packs.is_empty() and hero.health - _harm * _ticks_to(packs[0].x) > red_line:
			return _toward(packs[0].x)
		if threat >= hero.x and hero.x > 0:
			return Pad.LEFT
		if threat < hero.x and hero.x < length:
			return Pad.RIGHT
	_fighting = true
	return Pad.JUMP if absi(threat - hero.x) <= proof["trigger"] else _toward(living[0].x)


func _ticks_to(x: int) -> int:
	return _Units.quotient(absi(x - hero.x) + hero.speed - 1, hero.speed)


func _toward(x: int) -> int:
	return Pad.LEFT if x < hero.x else Pad.RIGHT
