class_name SurefootEndlessBot
extends SurefootBot
## Plays an endless level, by going from each chunk's route into the next at the join.

## It finishes once so many chunks have been passed. With 0 it plays until it is freed.
@export var chunks := 0

var _endless: SurefootEndless


## Starts a run. Call it just after [method SurefootEndless.spawn] or [method SurefootEndless.respawn].
func run(endless: SurefootEndless) -> void:
	_endless = endless
	play(endless.chunk)


func _begin(index: int) -> void:
	# The first and last segments of a chunk are for playing it alone.
	if index < _segments.size() - 1:
		super(index)
		return
	var state := _random.state
	_endless._hand_on()
	play(_endless.chunk)
	_random.state = state
	super(1)


func _physics_process(delta: float) -> void:
	super(delta)
	if is_instance_valid(_level) and chunks > 0 and _endless.passed >= chunks:
		_finish("")


func _finish(failure: String) -> void:
	super(failure if failure == "" else "%s, after %d others: %s" % [_level.get_meta(&"title"), _endless.passed, failure])
