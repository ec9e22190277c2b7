@tool
extends RefCounted
## A part of a move. Each export writes Surefoot's own list of them into moves.gd, and model.gd interprets it.

## What is true as a tick begins.
enum Fact {
	STANDS = 1 << 0,
	CLIMBS = 1 << 1,
	AT_LADDER = 1 << 2,
	JUMP_PRESSED = 1 << 3,
	JUMP_RELEASED = 1 << 4,
	STEERS = 1 << 5,
	HOLDS_UP_OR_DOWN = 1 << 6,
	HAS_COYOTE = 1 << 7,
	HAS_AIR_JUMP = 1 << 8,
	HAS_FIRST_TIMER = 1 << 9,
	HAS_SECOND_TIMER = 1 << 10,
}
enum Verb { STEER, PULL, LAUNCH, THROW, SCALE_RISE, CLIMB, LET_GO, COUNT, WIND }
## Landing fills the first two. The timers are for any move, and last through a landing.
enum Counter { COYOTE, AIR_JUMPS, FIRST_TIMER, SECOND_TIMER }
enum Unit { SPEED, RATE, SHARE, TICKS }

## The key that turns the move off when it is zero, or "" for a move that all players have.
var needs: String
## Whether it leaves out all the rules that come later in the tick.
var ends: bool
var actions: Array[Action]

var _all: int
var _none: int
var _any: int


## It acts in a tick that begins with all of some facts, none of others, and any of a third set unless that is empty.
func _init(needed_key: String, all: int, none: int, any: int, ends_tick: bool, in_order: Array[Action]) -> void:
	needs = needed_key
	_all = all
	_none = none
	_any = any
	ends = ends_tick
	actions = in_order


func applies(facts: int) -> bool:
	return facts & _all == _all and facts & _none == 0 and (_any == 0 or facts & _any != 0)


## A verb, with whichever of the other fields that takes. The amount and the rate are keys of the player.
class Action:
	var verb: Verb
	var amount: String
	var rate: String
	var counter: Counter

	func _init(what: Verb, amount_key: String, rate_key: String, which := Counter.COYOTE) -> void:
		verb = what
		amount = amount_key
		rate = rate_key
		counter = which
