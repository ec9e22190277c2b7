extends SceneTree
## Replays certificates from the command line. See [constant _USAGE].

const _Builder := preload("internal/builder.gd")
const _Hull := preload("internal/hull.gd")
const _Pack := preload("internal/pack.gd")
const _Pad := preload("internal/pad.gd")

const _USAGE := """usage: godot --headless --fixed-fps 60 -s addons/surefoot/replay.gd -- [OPTION]... [LEVEL|FOLDER]...
  --player=SCENE   the scene with your CharacterBody2D; may be repeated (default: the starter player)
  --delays=LIST    any of early, late and random (default: all three)
  --adversaries=LIST  any of chase, flee, still and random, each with each delay (default: chase)
  --wait=SECONDS   first wait for up to so long, where the proof does not count on the time
  --seed=N         the seed of everything random (default: 1)
  --chunks=N       how many chunks of an endless level make a win (default: 20)
  --strict         fail a run that wins but departs from the model
  --left=ACTION    likewise --right, --up, --down and --jump (default: ui_left ... ui_accept)
With no level, it plays every level in res://surefoot."""

# The exit codes. With several levels, the first of these that occurs is used.
enum _Exit { ERROR = 2, FAILED = 1, SKIPPED = 3, WON = 0 }

var _player_paths := PackedStringArray()
var _player: PackedScene
var _delays: PackedStringArray = ["early", "late", "random"]
var _adversaries: PackedStringArray = ["chase"]
var _wait := 0.0
var _seed := 1
var _chunks := 20
var _strict := false
var _actions: Dictionary[String, StringName] = {}
var _paths := PackedStringArray()
var _outcomes: Array[_Exit] = []
var _departures := PackedStringArray()


func _initialize() -> void:
	# Autoloads are ready by the first frame.
	await process_frame
	var fault := _parse(OS.get_cmdline_user_args())
	if _player_paths.is_empty():
		_player_paths.append("res://addons/surefoot/starter/player.tscn")
	for path in _player_paths:
		fault = fault if fault != "" else _load_player(path)
	if fault != "":
		printerr(fault, "\n", _USAGE)
		quit(_Exit.ERROR)
		return
	for player_path in _player_paths:
		_load_player(player_path)
		if _player_paths.size() > 1:
			print(player_path, ":")
		for path in _paths:
			if path.get_extension() == _Pack.EXTENSION:
				await _replay_pack(path)
			else:
				await _replay(path)
	var won := _outcomes.count(_Exit.WON)
	print("%d of %d runs won" % [won, won + _outcomes.count(_Exit.FAILED)])
	for code: _Exit in _Exit.values():
		if code in _outcomes:
			quit(code)
			return


func _parse(arguments: PackedStringArray) -> String:
	var places := PackedStringArray()
	for argument in arguments:
		var option := argument.get_slice("=", 0)
		var value := argument.substr(option.length() + 1)
		if not argument.begins_with("--"):
			places.append(argument)
		elif argument == "--strict":
			_strict = true
		elif option == "--player" and value != "":
			_player_paths.append(value)
		elif option == "--delays" and value != "":
			_delays = value.split(",")
		elif option == "--adversaries" and value != "":
			_adversaries = value.split(",")
		elif option == "--wait" and value.is_valid_float() and value.to_float() >= 0.0 and value.to_float() <= 3600.0:
			_wait = value.to_float()
		elif option == "--chunks" and value.is_valid_int() and value.to_int() > 0:
			_chunks = value.to_int()
		elif option == "--seed" and value.is_valid_int():
			_seed = value.to_int()
		elif _Pad.ACTIONS.has(option.substr(2)) and value != "":
			_actions[option.substr(2)] = value
		else:
			return "\"%s\" is not an option, or lacks its =VALUE" % argument
	for delay in _delays:
		if not SurefootBot.Delay.has(delay.to_upper()):
			return "\"%s\" is not a kind of delay" % delay
	for behaviour in _adversaries:
		if not SurefootBot.Adversaries.has(behaviour.to_upper()):
			return "\"%s\" is not a way for adversaries to behave" % behaviour
	for place in places if not places.is_empty() else PackedStringArray(["res://surefoot"]):
		var found := PackedStringArray([place])
		if DirAccess.dir_exists_absolute(place):
			found = _Builder.levels_in(place) + _Builder.levels_in(place, _Pack.EXTENSION)
		if found.is_empty():
			return "there is no .surefoot file in " + place
		_paths.append_array(found)
	return _Pad.new(_actions).fault()


func _load_player(path: String) -> String:
	_player = load(path) as PackedScene if ResourceLoader.exists(path) else null
	if _player == null:
		return "%s is not a scene that loads" % path
	var scene := _player.instantiate()
	var has_body := _Hull.body_in(scene) != null
	scene.free()
	return "" if has_body else "%s has no CharacterBody2D" % path


func _replay(path: String) -> void:
	var builder := _Builder.new()
	var level := builder.open(path)
	if level == null:
		printerr(builder.error)
		_outcomes.append(_Exit.ERROR)
		return
	root.add_child(level)
	# With nobody to see it, drawing would take longer than playing.
	level.visible = DisplayServer.get_name() != "headless"
	var refusal := SurefootBot._refusal(level)
	if refusal != "":
		print("skipped %s: %s" % [path, refusal])
		_outcomes.append(_Exit.SKIPPED)
	else:
		level._restore()
		level.actions = _actions
		var has_foes := level._movers.any(func(thing: SurefootThing) -> bool: return not thing._roams.is_empty())
		has_foes = has_foes or not level._encounters().is_empty()
		for delay in _delays:
			for behaviour in _adversaries if has_foes else _adversaries.slice(0, 1):
				await _run(level, "%s %s%s" % [path, delay, " " + behaviour if has_foes else ""], delay, behaviour)
	level.free()


func _replay_pack(path: String) -> void:
	var pack := _Pack.new()
	var endless := pack.open(path)
	if endless == null:
		printerr(pack.error)
		_outcomes.append(_Exit.ERROR)
		return
	root.add_child(endless)
	endless.random_seed = _seed
	endless.estimate = func() -> float: return pingpong(2.0 * endless.passed / _chunks, 1.0)
	for delay in _delays:
		await _run(endless, "%s %s" % [path, delay], delay, _adversaries[0])
	endless.free()


func _run(level: Node2D, title: String, delay: String, behaviour: String) -> void:
	var player := _player.instantiate()
	var monitor := SurefootMonitor.new()
	var bot := SurefootEndlessBot.new() if level is SurefootEndless else SurefootBot.new()
	monitor.actions = _actions
	monitor.level = level as SurefootLevel
	if level is SurefootEndless:
		monitor.watch_endless(level as SurefootEndless)
	monitor.departed.connect(_on_departed)
	bot.actions = _actions
	bot.delay = SurefootBot.Delay[delay.to_upper()]
	bot.adversaries = SurefootBot.Adversaries[behaviour.to_upper()]
	bot.longest_wait = _wait
	bot.random_seed = _seed ^ title.get_file().hash()
	for node: Node in [player, monitor, bot]:
		root.add_child(node)
	_departures.clear()
	level.call(&"spawn", _Hull.body_in(player))
	if bot is SurefootEndlessBot:
		bot.set(&"chunks", _chunks)
		bot.call(&"run", level)
	else:
		bot.play(monitor.level)
	var failure: String = await bot.finished
	if failure == "" and _strict and not _departures.is_empty():
		failure = "the level was won, but the body departed from the model"
	var ticks := " in %d ticks" % level.get(&"clock") if level is SurefootLevel else ""
	print("won " + title + ticks if failure == "" else "FAILED %s: %s" % [title, failure])
	for departure in _departures:
		print("  monitor: ", departure)
	_outcomes.append(_Exit.WON if failure == "" else _Exit.FAILED)
	# The bot is still emitting its signal, and cannot be freed until that returns.
	await process_frame
	for node: Variant in [player, monitor, bot]:
		if is_instance_valid(node):
			var live: Node = node
			live.free()


func _on_departed(key: String, message: String) -> void:
	_departures.append("%s: %s" % [key, message])
