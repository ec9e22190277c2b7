@tool
class_name SurefootLevel
extends Node2D
## A level imported from a .surefoot file. Its origin is its top left corner.
##
## After [method spawn] it applies the rules that the certificate was proven under to the player's
## body. Before the body moves in a physics tick, the clock advances, things move and the profile is
## brought up to date. After it come hazards, targets, edges, the time limit, items and goals.

## The player is at the start, and everything taken is back.
signal spawned
## The player has landed on a target or touched an item.
signal taken(thing: SurefootThing)
## A power-up, a zone, fatigue or a spawn has changed [member current_profile].
signal profile_changed(profile: Dictionary)
## A hazard has taken some [member health].
signal hurt(hazard: SurefootThing)
## The player has come to stand on a moving platform.
signal boarded(platform: SurefootPlatform)
## The player has touched a console. The body, the clock and the other rules wait for the game's end.
signal encounter_started(encounter: SurefootEncounter)
## The game is over, or a spawn has cut it short. If it was won its console is then taken, and if it was lost the player dies.
signal encounter_ended(encounter: SurefootEncounter)
## The player has died. The cause is the id of a thing, "edge" or "time". The rules rest until the next spawn.
signal died(cause: String)
## The player has reached a goal with everything required. The rules rest until the next spawn.
signal won

const _Bindings := preload("internal/bindings.gd")
const _Freeze := preload("internal/freeze.gd")
const _Grid := preload("internal/grid.gd")
const _Hook := preload("internal/hook.gd")
const _Hull := preload("internal/hull.gd")
const _Pad := preload("internal/pad.gd")
const _Model := preload("internal/model.gd")
const _Powers := preload("internal/powers.gd")
const _Riding := preload("internal/riding.gd")
const _Sweep := preload("internal/sweep.gd")
const _Units := preload("internal/units.gd")

# The rules run after the player has moved, between the monitor and the bot.
const _PRIORITY := 1 << 20

## The width and height in pixels.
@export var size := Vector2.ZERO
## The [code][player][/code] table that the level was proven for.
@export var profile := {}
## How many seconds the player has to win, or 0 for no limit.
@export var time_limit := 0.0
## The health that the player starts with, or 0 in a level that has none.
@export var max_health := 0
## The input action for "left", "right", "up", "down" and "jump", with which encounters are played.
@export var actions: Dictionary[String, StringName] = _Pad.ACTIONS.duplicate()
## The file's certificate, or an empty dictionary. Its y axis points up.
@export_storage var certificate := {}
@export_storage var _edges := {}
@export_storage var _immunity := 0.0
@export_storage var _fatigue := {}
# Whether tiles close the top, so that nothing above is worth showing.
@warning_ignore("unused_private_class_variable")
@export_storage var _is_roofed := false
# How steep the tiles' sloped floors are, as rise over run.
@warning_ignore("unused_private_class_variable")
@export_storage var _tile_slopes := PackedFloat32Array()

## The body that was last spawned.
var player: CharacterBody2D
## The [member profile] as power-ups, fatigue and zones have it for this tick.
var current_profile := {}
## The ticks played since the spawn.
var clock := 0
var health := 0
## By how many steps the jump has weakened.
var fatigue: int:
	get:
		return _powers.weakness if _powers != null else 0
## Takes an adversary, and returns how many pixels to the right it would like to move in this tick.
## The level keeps it to its speed and range. By default it chases the player.
var adversary: Callable = _chase
## The encounter that is being played, or null.
var encounter: SurefootEncounter

var _playing := false
var _box := Rect2()
# Where the feet were, and how fast they moved, when the last tick ended.
var _feet := Vector2.ZERO
var _speed := 0.0
var _missing := 0
var _grid := _Grid.new()
var _movers: Array[SurefootThing] = []
var _riding := _Riding.new()
var _powers: _Powers
# The ticks until the next hit can come.
var _immune := 0
# During an encounter: the body's pause, and what is left of the tick that touched the console.
var _freeze: _Freeze
var _unfinished: _Sweep


func _init() -> void:
	process_physics_priority = _PRIORITY
	add_child(_Hook.new(-_PRIORITY, _begin_tick), false, INTERNAL_MODE_BACK)
	add_child(_Hook.new(_PRIORITY - 2, _board), false, INTERNAL_MODE_BACK)


## Puts the body's feet at the Start marker, at rest, brings back everything taken, and resets the clock and the counters.
## Both nodes must be in the tree. If the body has a method [code]surefoot_spawn(level)[/code], it is called first.
func spawn(body: CharacterBody2D) -> void:
	_leave_encounter()
	player = body
	if body.has_method(&"surefoot_spawn"):
		body.call(&"surefoot_spawn", self)
	var start: Node2D = $Start
	_box = _Hull.box(body)
	_speed = 0.0
	body.velocity = Vector2.ZERO
	_place(start.position + Vector2.UP * body.safe_margin)
	_restore()
	_tune()
	_update_tiles()
	if body.test_move(body.global_transform, Vector2.DOWN * 2.0 * body.safe_margin):
		body.apply_floor_snap()
	_playing = true
	spawned.emit()


# Takes the body on as it is, from the chunk before this one in an endless level.
func _admit(body: CharacterBody2D) -> void:
	player = body
	if body.has_method(&"surefoot_enter"):
		body.call(&"surefoot_enter", self)
	_box = _Hull.box(body)
	_feet = _feet_now()
	_speed = body.velocity.length()
	_tune()
	_playing = true


## Whether feet at this global position can take or keep hold of a ladder.
func is_at_ladder(feet: Vector2, going_down: bool) -> bool:
	return _grips(to_local(feet), going_down)


## Returns the seconds until the time limit, or INF if there is none.
func time_left() -> float:
	return maxf(_ticks(time_limit) - clock, 0.0) / profile["tick_rate"] if time_limit > 0.0 else INF


func _tile_layers() -> Array[TileMapLayer]:
	var layers: Array[TileMapLayer] = []
	for path: NodePath in [^"Solids/Tiles", ^"OneWays/Tiles"]:
		if get_node_or_null(path) is TileMapLayer:
			layers.append(get_node(path))
	return layers


# A layer would otherwise make or move its bodies only at the end of the frame.
func _update_tiles() -> void:
	for layer in _tile_layers():
		layer.force_update_transform()
		layer.update_internals()


func _is_live() -> bool:
	return _playing and encounter == null and is_instance_valid(player) and player.is_inside_tree()


func _begin_tick() -> void:
	if not _is_live():
		return
	clock += 1
	for thing in _movers:
		if not is_instance_valid(thing):
			continue
		if thing._roams.is_empty():
			thing._mover.follow(clock)
		else:
			var wish: float = adversary.call(thing)
			thing._mover.roam(clock, wish)
	if not _riding.platforms.is_empty():
		var stride: float = maxf(_Units.figure(current_profile, "run_speed"), absf(player.velocity.x)) / profile["tick_rate"]
		_riding.begin(clock, player, _feet_now(), _box.size.x / 2.0, stride)
	if _powers.advance(_grid.effect_at(_feet_now(), player.safe_margin)):
		_tune()
	_riding.shorten_snap(player)
	_immune = maxi(_immune - 1, 0)


func _board() -> void:
	if _riding.platforms.is_empty() or not _is_live():
		return
	var before := _riding.ridden
	var to := _feet_now()
	_riding.board(player, _origin_of_move(to), to, _box.size.x / 2.0)
	if _riding.lifted and player.has_method(&"surefoot_land"):
		player.call(&"surefoot_land")
	if _riding.ridden != null and _riding.ridden != before:
		boarded.emit(_riding.ridden)


func _exit_tree() -> void:
	if encounter != null:
		_playing = false
		_leave_encounter()


func _physics_process(_delta: float) -> void:
	if encounter != null:
		_play_encounter()
		return
	if not _is_live():
		return
	var to := _feet_now()
	var sweep := _grid.sweep(_origin_of_move(to), to, _box.size)
	_feet = to
	_speed = player.velocity.length()
	var cause := _cause_of_death(sweep)
	if cause != "":
		_playing = false
		died.emit(cause)
	else:
		_conclude(sweep)


func _conclude(sweep: _Sweep) -> void:
	if _wrapped(_feet_now()) != _feet_now():
		_place(_wrapped(_feet_now()))
	if sweep.bounced:
		_bounce()
	_collect(sweep)


func _collect(sweep: _Sweep) -> void:
	while not sweep.taken.is_empty():
		var thing := sweep.taken[0] as SurefootThing
		var game := _encounter_of(thing)
		if game != null and not game.game.won:
			_unfinished = sweep
			_enter_encounter(game)
			return
		sweep.taken.remove_at(0)
		_take(thing)
	if sweep.at_goal and _missing == 0:
		_playing = false
		won.emit()


func _encounter_of(thing: SurefootThing) -> SurefootEncounter:
	for game in _encounters():
		if game.id == thing.id:
			return game
	return null


func _enter_encounter(game: SurefootEncounter) -> void:
	var slack: int = certificate.get("slack", 0)
	encounter = game
	_freeze = _Freeze.new(player)
	game._open(actions, _ticks(1.0), slack)
	encounter_started.emit(game)


func _play_encounter() -> void:
	var game := encounter
	_freeze.hold()
	game._tick()
	if game._stage != SurefootEncounter._Stage.DONE:
		return
	_leave_encounter()
	if game.game.won:
		_collect(_unfinished)
	elif game.game.lost:
		_playing = false
		died.emit(game.id)


func _leave_encounter() -> void:
	if encounter != null:
		var game := encounter
		encounter = null
		_freeze.release()
		encounter_ended.emit(game)


# A body that the game has moved elsewhere did not pass through what lies between.
func _origin_of_move(to: Vector2) -> Vector2:
	var reach: float = maxf(_speed, player.velocity.length()) / profile["tick_rate"] + _box.size.length()
	return _feet if (_feet + _riding.carried).distance_to(to) <= reach else to


# Does the sweep's damage, and says what has killed the player, or nothing.
func _cause_of_death(sweep: _Sweep) -> String:
	if sweep.killer != "":
		return sweep.killer
	if sweep.damage > 0 and _immune == 0:
		var hazard := sweep.hurter as SurefootThing
		health = maxi(health - sweep.damage, 0)
		_immune = _ticks(_immunity)
		hurt.emit(hazard)
		if health == 0:
			return hazard.id
	if _is_out(sweep.box_at(_feet)):
		return "edge"
	return "time" if time_limit > 0.0 and clock > maxi(_ticks(time_limit), 1) else ""


func _grips(feet: Vector2, going_down: bool) -> bool:
	return _grid.grips(feet, _Units.figure(profile, "height"), going_down)


func _tune() -> void:
	var before := current_profile
	current_profile = _powers.current()
	_Bindings.apply(player, profile, current_profile)
	if player.has_method(&"surefoot_profile"):
		player.call(&"surefoot_profile", current_profile)
	if current_profile != before:
		profile_changed.emit(current_profile)


func _chase(foe: SurefootThing) -> float:
	return _feet.x - foe.position.x


func _adversary_named(id: String) -> SurefootThing:
	for thing in _movers:
		if is_instance_valid(thing) and thing.id == id:
			return thing
	return null


func _restore() -> void:
	var tick_rate: int = profile["tick_rate"]
	clock = 0
	health = max_health
	_immune = 0
	_missing = 0
	_powers = _Powers.new(profile, _fatigue)
	_grid = _Grid.new(_copies())
	_movers.clear()
	_riding.rewind($Platforms.get_children(), tick_rate)
	for door in _doors():
		door._set_open(false)
	for game in _encounters():
		game._reset()
	for child in $Things.get_children():
		var thing := child as SurefootThing
		if thing == null:
			continue
		thing._rewind(tick_rate)
		_missing += int(thing.required)
		if thing._mover != null:
			_movers.append(thing)
		_grid.add(thing)


func _take(thing: SurefootThing) -> void:
	if thing._gone:
		return
	_missing -= int(thing.required)
	health = mini(health + thing.heals, max_health)
	_powers.take(thing)
	for door in _doors():
		if door.key == thing.id:
			door._set_open(true)
	thing._take()
	taken.emit(thing)


func _doors() -> Array[SurefootDoor]:
	var doors: Array[SurefootDoor] = []
	doors.assign($Doors.get_children().filter(func(node: Node) -> bool: return node is SurefootDoor))
	return doors


func _encounters() -> Array[SurefootEncounter]:
	var games: Array[SurefootEncounter] = []
	games.assign($Encounters.get_children().filter(func(node: Node) -> bool: return node is SurefootEncounter))
	return games


func _ticks(seconds: float) -> int:
	return _Units.ticks(seconds, roundi(_Units.figure(profile, "tick_rate")))


func _bounce() -> void:
	if player.has_method(&"_surefoot_stomp"):
		player.call(&"_surefoot_stomp")
	var speed := _Model.new(profile).stomp_speed()
	if speed == 0.0:
		return
	if player.has_method(&"surefoot_bounce"):
		player.call(&"surefoot_bounce", speed)
	else:
		player.velocity.y = -speed


func _is_out(box: Rect2) -> bool:
	return (
		box.position.y >= size.y and _edges["bottom"] != "wrap"
		or box.end.y <= 0.0 and _edges["top"] == "death"
		or box.end.x <= 0.0 and _edges["left"] == "death"
		or box.position.x >= size.x and _edges["right"] == "death"
	)


func _wrapped(feet: Vector2) -> Vector2:
	if _edges["left"] == "wrap" and (feet.x < 0.0 or feet.x >= size.x):
		feet.x = fposmod(feet.x, size.x)
	if _edges["top"] == "wrap" and (feet.y <= 0.0 or feet.y > size.y):
		feet.y = size.y - fposmod(-feet.y, size.y)
	return feet


# The offsets at which a level that wraps is repeated.
func _copies() -> PackedVector2Array:
	var offsets := PackedVector2Array()
	for x: int in [0, -1, 1] if _edges["left"] == "wrap" else [0]:
		for y: int in [0, -1, 1] if _edges["top"] == "wrap" else [0]:
			offsets.append(Vector2(x, y) * size)
	return offsets


func _feet_now() -> Vector2:
	return to_local(player.global_position + _Hull.feet(_box))


func _place(feet: Vector2) -> void:
	_feet = feet
	player.global_position = to_global(feet) - _Hull.feet(_box)
	player.reset_physics_interpolation()


# A point of the file, whose y axis points up, in the level's coordinates.
func _point(point: Dictionary) -> Vector2:
	var x: float = point["x"]
	var y: float = point["y"]
	return Vector2(x, size.y - y)


func _rect(rect: Dictionary) -> Rect2:
	var corner := _point({"x": rect["x0"], "y": rect["y1"]})
	return Rect2(corner, _point({"x": rect["x1"], "y": rect["y0"]}) - corner)
