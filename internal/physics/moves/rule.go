package moves

// A Move is one thing that a player can do, or that happens to them.
type Move struct {
	Name string
	// Needs is a key of the player that turns the move off when it is zero, or nil for a move that all players have.
	// It cannot be a [Rate], whose zero means instant.
	Needs *Key
	Rules []Rule
}

// A Rule takes its actions in a tick that begins with all of some facts, none of others, and any of a third set unless that is empty.
type Rule struct {
	Phase          Phase
	All, None, Any Fact
	Do             []Action
	// Ends leaves out all the rules that come later in the tick.
	Ends bool
}

func (r *Rule) applies(facts Fact) bool {
	return facts&r.All == r.All && facts&r.None == 0 && (r.Any == 0 || facts&r.Any != 0)
}

// A Phase says when in a tick a rule acts. The order is that of Godot's template. Within a phase, moves act in the order of their names.
type Phase uint8

// The phases.
const (
	Gripping Phase = iota
	Falling
	Steering
	Jumping
	// Reshaping changes a jump that an earlier rule has made.
	Reshaping
	Cutting
	// Stomping is no part of the controller's turn. It acts after the move, if the body has come down on a target, and no facts are known.
	Stomping
)

// A Fact is a set of things that are true as a tick begins: what the sensors feel, what the buttons do, and which counters have not run out.
type Fact uint16

// The facts.
const (
	Stands Fact = 1 << iota
	Climbs
	AtLadder
	// JumpPressed and JumpReleased are true only in the tick in which the button changes.
	JumpPressed
	JumpReleased
	// Steers says that just one of left and right is held, and HoldsUpOrDown that either of those is.
	Steers
	HoldsUpOrDown
	HasCoyote
	HasAirJump
	HasFirstTimer
	HasSecondTimer

	// everyFact is one more than the largest set of facts.
	everyFact
)

var factNames = [...]string{
	"stands", "climbs", "at_ladder", "jump_pressed", "jump_released", "steers", "holds_up_or_down",
	"has_coyote", "has_air_jump", "has_first_timer", "has_second_timer",
}

// possible reports whether a tick can begin with just these facts.
func (f Fact) possible() bool {
	const changes, places = JumpPressed | JumpReleased, Stands | Climbs
	return f&changes != changes && f&places != places
}

// A Counter is a part of the body's mode that counts down to zero. Landing fills Coyote and AirJumps. The timers are for any move, and nothing else touches them.
type Counter uint8

// The counters.
const (
	Coyote Counter = iota
	AirJumps
	FirstTimer
	SecondTimer
)

// Timers is how many of the counters are timers.
const Timers = 2

var counterNames = [...]string{"coyote", "air_jumps", "first_timer", "second_timer"}

// An Action is a verb, with whichever of the other fields that takes.
type Action struct {
	Verb Verb
	// Amount and Rate are keys of the player.
	Amount, Rate *Key
	Counter      Counter
}

// A Verb is one way to change the body's mode.
type Verb uint8

// The verbs. Leaving the ground also ends coyote time.
const (
	// Steer moves the horizontal speed toward the direction held times Amount, by at most Rate.
	Steer Verb = iota
	// Pull applies one tick of gravity.
	Pull
	// Launch leaves the ground at the upward speed Amount, with what the player's jumps inherit from a slope and lose to gravity.
	Launch
	// Throw leaves the ground or a ladder at just the upward speed Amount.
	Throw
	// ScaleRise multiplies an upward speed by Amount, which is at most 1.
	ScaleRise
	// Climb takes hold of a ladder, fills AirJumps, and moves at the speed Amount in each direction that is held.
	Climb
	// LetGo leaves a ladder with no vertical speed.
	LetGo
	// Count takes one from Counter.
	Count
	// Wind sets Counter to Amount.
	Wind
)

var verbNames = [...]string{"steer", "pull", "launch", "throw", "scale_rise", "climb", "let_go", "count", "wind"}
