class_name SurefootBot
extends Node
## Plays a level's certificate on whatever body was spawned in it, through input actions alone.

## The run is over. The failure is empty if the level was won, and otherwise names the segment.
signal finished(failure: String)

## How late each change of input is: never, by the whole slack, or by anything between.
enum Delay { EARLY, LATE, RANDOM }
## What the level's guards, its pursuer and the rivals in its encounters do. AS_THEY_ARE leaves [member SurefootLevel.adversary] alone.
enum Adversaries { AS_THEY_ARE, CHASE, FLEE, STILL, RANDOM }

const _Approach := preload("internal/approach.gd")
const _Champion := preload("internal/champion.gd")
const _Model := preload("internal/model.gd")
const _Pad := preload("internal/pad.gd")
const _Playhead := preload("internal/playhead.gd")

# Seconds that a body may take to come to rest, beyond the time to get there.
const _PATIENCE := 10.0

@export var delay := Delay.EARLY
@export var adversaries := Adversaries.AS_THEY_ARE
## The bot first waits for a random time of up to so many seconds, unless the proof counts on the
## time: in a level with a time limit, a pursuer or fatigue.
@export var longest_wait := 0.0
## The seed of everything random.
@export var random_seed := 1
## The input action for "left", "right", "up", "down" and "jump".
@export var actions: Dictionary[String, StringName] = _Pad.ACTIONS.duplicate()

var _level: SurefootLevel
var _model: _Model
var _pad: _Pad
var _random := RandomNumberGenerator.new()
var _segments: Array
var _index := 0
# At most one of these is set. With neither, the body is settling at the start.
var _approach: _Approach
var _playhead: _Playhead
var _champion: _Champion
var _ticks_left := 0
var _taken: Dictionary[String, bool] = {}
var _wait := 0
var _usual_adversary: Callable
# The way that each adversary is going, when they move at random.
var _whims: Dictionary[String, float] = {}


func _init() -> void:
	process_physics_priority = SurefootLevel._PRIORITY + 1


## Starts a run. Call it just after [method SurefootLevel.spawn].
func play(level: SurefootLevel) -> void:
	_stop()
	_pad = _Pad.new(actions)
	var refusal := _refusal(level)
	if refusal == "":
		refusal = _pad.fault() if level._playing else "no player has been spawned in the level"
	if refusal != "":
		finished.emit.call_deferred(refusal)
		return
	_level = level
	_model = _Model.new(level.profile)
	_random.seed = random_seed
	_segments = level.certificate["segments"]
	_index = 0
	_approach = null
	_playhead = null
	_champion = null
	_wait = _random.randi_range(0, level._ticks(longest_wait)) if longest_wait > 0.0 and _may_wait() else 0
	_ticks_left = ceili(_PATIENCE * _model.tick_rate) + _wait
	_taken.clear()
	_whims.clear()
	_usual_adversary = level.adversary
	if adversaries != Adversaries.AS_THEY_ARE:
		level.adversary = _wish
	for encounter in level._encounters():
		var behaviour: String = Adversaries.find_key(maxi(adversaries, Adversaries.CHASE))
		encounter._rig(behaviour.to_lower(), _random.randi())
	level.profile_changed.connect(_model.tune)
	level.won.connect(_finish.bind(""))
	level.died.connect(_on_died)
	level.taken.connect(_on_taken)
	# The proof's time runs from the spawn, so no tick is to be lost.
	_steer()


# Says why the level's certificate cannot be replayed, or nothing.
static func _refusal(level: SurefootLevel) -> String:
	var segments: Array = level.certificate.get("segments", [])
	var trace: Array = level.certificate.get("trace", [])
	if not trace.is_empty():
		return "the certificate is one exact trace with no slack, which an engine cannot be expected to replay"
	return "the level has no strategy to replay: run surefoot certify on it" if segments.is_empty() else ""


func _exit_tree() -> void:
	_stop()


func _physics_process(_delta: float) -> void:
	if not is_instance_valid(_level):
		return
	if not is_instance_valid(_level.player):
		_fail("the player was freed")
		return
	if _level.encounter != null:
		_play_encounter()
		return
	# After an encounter, this is the end of the tick that touched its console.
	_champion = null
	_ticks_left -= 1
	if _playhead != null:
		_playhead.advance(_level._feet, _level.player)
	_steer()


func _play_encounter() -> void:
	if _champion == null or _champion.encounter != _level.encounter:
		_champion = _Champion.new(_level.encounter, _next_delay, _pad._held)
	if _champion.fault() != "":
		_fail(_champion.fault())
	else:
		_pad.hold(_champion.steer())


func _steer() -> void:
	if _playhead == null and _approach == null and _level.clock >= _wait and _Playhead.is_at_rest(_level.player):
		_begin(0)
	var fault := _move_on()
	if fault == "" and _ticks_left < 0:
		fault = "the player is stuck"
	if fault != "":
		_fail(fault)
	elif _playhead != null:
		_pad.hold(_playhead.buttons)
	elif _approach != null:
		_pad.hold(_approach.steer(_level._feet.x, _level.player))


# Goes past whatever is finished, which takes no tick. Returns what went wrong, or nothing.
func _move_on() -> String:
	while true:
		if _approach != null and _approach.has_arrived(_level._feet.x, _level.player):
			_begin_phases()
		if _playhead == null or not _playhead.is_done():
			break
		for id: String in _segments[_index]["takes"]:
			if not _taken.has(id):
				return "the player missed " + id
		var next := _successor()
		if next < 0:
			return "the player ended where no segment goes on"
		_begin(next)
	return ""


# Returns the segment that may follow and whose doorway is nearest, or -1.
func _successor() -> int:
	var best := -1
	var nearest := INF
	var to: Array = _segments[_index]["to"]
	for i in range(_index + 1, _segments.size()):
		var segment: Dictionary = _segments[i]
		if segment["from"] not in to:
			continue
		var approach: Dictionary = segment["approach"]
		var doorway: Dictionary = segment["entry"] if approach.is_empty() else approach
		var rect := _level._rect(doorway)
		var distance := _level._feet.distance_to(_level._feet.clamp(rect.position, rect.end))
		# Phases have guards, which make up for a landing that slid. An approach needs its own ground.
		if distance < nearest and (approach.is_empty() or distance <= _level._box.size.x):
			best = i
			nearest = distance
	return best


func _begin(index: int) -> void:
	_index = index
	var approach: Dictionary = _segments[index]["approach"]
	if approach.is_empty():
		_begin_phases()
		return
	var entry: Dictionary = _segments[index]["entry"]
	var slack: int = _level.certificate["slack"]
	_playhead = null
	_approach = _Approach.new(_model, _level._rect(entry), slack)
	_ticks_left = ceili((_PATIENCE + 4.0 * _level._rect(approach).size.x / _model.run_speed) * _model.tick_rate)


func _begin_phases() -> void:
	var phases: Array = _segments[_index]["phases"]
	var longest: float = _segments[_index]["ticks"]
	_approach = null
	_playhead = _Playhead.new(phases, _level)
	_playhead.delay = _next_delay
	_ticks_left = ceili(2.0 * longest + _model.tick_rate)


func _next_delay() -> int:
	var slack: int = _level.certificate["slack"]
	return 0 if delay == Delay.EARLY else slack if delay == Delay.LATE else _random.randi_range(0, slack)


# An adversary counts as a pursuer unless it may be anywhere in its range before the player can get there.
func _may_wait() -> bool:
	for thing in _level._movers:
		var track := thing._track()
		var distance := absf(clampf(_level._feet.x, track.position.x, track.end.x) - _level._feet.x)
		if not thing._roams.is_empty() and not thing._mover.has_spread(_level._ticks(distance / _model.run_speed)):
			return false
	return _level.time_limit == 0.0 and _level._fatigue.is_empty()


func _wish(foe: SurefootThing) -> float:
	match adversaries:
		Adversaries.CHASE:
			return _level._chase(foe)
		Adversaries.FLEE:
			return INF if _level._chase(foe) <= 0.0 else -INF
		Adversaries.RANDOM:
			if not _whims.has(foe.id) or _random.randi_range(0, 11) == 0:
				_whims[foe.id] = [-INF, 0.0, INF][_random.randi_range(0, 2)]
			return _whims[foe.id]
	return 0.0


func _on_taken(thing: SurefootThing) -> void:
	_taken[thing.id] = true


func _on_died(cause: String) -> void:
	var causes: Dictionary[String, String] = {"edge": "the player left the level", "time": "the time ran out"}
	if _champion != null:
		causes[_champion.encounter.id] = "the controller lost the %s %s" % [_champion.encounter.kind, cause]
	_fail(causes[cause] if causes.has(cause) else "the player was killed by " + cause)


func _fail(cause: String) -> void:
	var segment: Dictionary = _segments[_index]
	var title := ("%s %s" % [segment["kind"], segment["name"]]).strip_edges()
	var doing := "on the way to its entry" if _approach != null else "before coming to rest at the start"
	if _playhead != null:
		doing = "after its last phase" if _playhead.is_done() else _playhead.describe()
	var feet := _level._feet
	_finish("segment %d (%s), %s: %s at (%.0f, %.0f)" % [_index, title, doing, cause, feet.x, feet.y])


func _finish(failure: String) -> void:
	_stop()
	finished.emit(failure)


func _stop() -> void:
	if is_instance_valid(_level):
		_level.adversary = _usual_adversary
		for encounter in _level._encounters():
			encounter._behaviour = "chase"
		_level.profile_changed.disconnect(_model.tune)
		_level.won.disconnect(_finish)
		_level.died.disconnect(_on_died)
		_level.taken.disconnect(_on_taken)
	if _pad != null:
		_pad.hold(0)
	_level = null
