@tool
extends RefCounted
## Plays an encounter by the controller that its proof names, each tick on a decision that may be late.

const Pad := preload("pad.gd")

## The controller that can be played, for each kind of encounter.
const CONTROLLERS: Dictionary[String, String] = {"rally": "fixed-speed", "duel": "table", "skirmish": "flee-fight-heal"}

var encounter: SurefootEncounter

var _delay: Callable
var _held: int
var _decisions := PackedByteArray()


## The delay returns how many ticks late to be. Held is the buttons of the tick that touched the console.
func _init(of: SurefootEncounter, delay: Callable, held: int) -> void:
	encounter = of
	_delay = delay
	_held = held


## Says why the bot cannot go on, or nothing.
func fault() -> String:
	if encounter._proof.get("verdict") != "proven" or encounter._proof["controller"] != CONTROLLERS[encounter.kind]:
		return "the %s %s has no proof with the controller %s" % [encounter.kind, encounter.id, CONTROLLERS[encounter.kind]]
	if encounter._stage == SurefootEncounter._Stage.READY and encounter._ticks > 4:
		return "the %s %s does not answer to the bot's actions: give the level the same" % [encounter.kind, encounter.id]
	if _decisions.size() > encounter._longest():
		return "the %s %s has outlasted its proof" % [encounter.kind, encounter.id]
	return ""


## Returns the buttons for the next tick.
func steer() -> int:
	match encounter._stage:
		SurefootEncounter._Stage.READY:
			return Pad.JUMP if encounter._ticks == 1 else 0
		SurefootEncounter._Stage.PLAYING:
			_decisions.append(encounter.game.decide(encounter._proof))
			var late: int = _delay.call()
			return _decisions[-1 - late] if late < _decisions.size() else 0
	# Going back to them early keeps the controller from seeing a new press when it wakes.
	return _held
