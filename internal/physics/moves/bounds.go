package moves

import "slices"

// Bounds is what the rules allow, whatever is pressed. It is found by following every program without its numbers.
//
// The sweep, the envelope and the camera's claim reason about a body like this:
//
//   - It moves across no faster than RunSpeed, or than ClimbSpeed on a ladder.
//   - In the air, each tick pulls it exactly once, and may then cut its rise.
//   - It may jump from the ground, from a ladder, or within coyote time. Any other jump uses up an air jump.
//   - A stomp may throw it up at BounceSpeed.
//
// A program that does anything else makes the controller unbounded, and no such claim is then granted.
type Bounds struct {
	// Jumps and AirJumps hold the keys of the speeds at which those may begin, and Cuts those of the shares that a rise may be cut to.
	Jumps, AirJumps, Cuts []*Key
	// AirRates holds the keys of the rates at which it may be steered toward RunSpeed in the air. On the ground that is Acceleration.
	AirRates []*Key
	// Unbounded names a move that does not fit, and is empty if all do.
	Unbounded string
	// UnboundedOnFoot names one that does not fit while the body stays on the ground, where an approach relies on it.
	UnboundedOnFoot string
}

// An effect is what a program has done so far.
type effect struct {
	pulls, steers int
	launch, cut   *Key
	rate          *Key
	// spent says that an air jump was used up, and counted that a tick of coyote time was.
	spent, counted bool
	climbs         bool
}

// allowFor widens the bounds for the rules that act in a tick with some facts.
func (b *Bounds) allowFor(facts Fact, rules []ownedRule) {
	var e effect
	culprit := ""
	for _, rule := range rules {
		for _, action := range rule.Do {
			if !e.follow(action, facts) && culprit == "" {
				culprit = rule.move.Name
			}
		}
	}
	if e.rate != nil && facts&Steers != 0 && facts&Stands == 0 {
		b.AirRates = withKey(b.AirRates, e.rate)
	}
	if culprit == "" && !b.admit(&e, facts) {
		culprit = lastToAct(rules)
	}
	if culprit == "" {
		return
	}
	b.Unbounded = culprit
	if facts&Stands != 0 && facts&(JumpPressed|HoldsUpOrDown) == 0 {
		b.UnboundedOnFoot = culprit
	}
}

// follow adds an action to the effect, and reports whether that is of a kind that is reasoned about.
func (e *effect) follow(action Action, facts Fact) bool {
	switch action.Verb {
	case Steer:
		e.steers++
		e.rate = action.Rate
		return action.Amount == RunSpeed && (facts&Stands == 0 || action.Rate == groundRate(facts))
	case Pull:
		e.pulls++
		return e.launch == nil && e.cut == nil && facts&Stands == 0
	case Launch:
		e.launch, e.cut = action.Amount, nil
		return true
	case ScaleRise:
		first := e.cut == nil
		e.cut = action.Amount
		return first && e.launch == nil
	case Climb:
		e.climbs = true
		return action.Amount == ClimbSpeed && facts&AtLadder != 0 && facts&(Climbs|HoldsUpOrDown) != 0
	case LetGo:
		return facts&Climbs != 0 && e.pulls == 0
	case Count:
		return e.count(action.Counter, facts)
	case Wind, Throw:
		// A sweep could ignore a timer, but the escapes that rest on it take a body at rest to have none running.
	}
	return false
}

func (e *effect) count(counter Counter, facts Fact) bool {
	switch counter {
	case AirJumps:
		e.spent = true
		return facts&HasAirJump != 0
	case Coyote:
		e.counted = true
	case FirstTimer, SecondTimer:
	}
	return true
}

// groundRate returns the rate that the tapping lemma takes a body on the ground to steer by.
func groundRate(facts Fact) *Key {
	if facts&Steers != 0 {
		return Acceleration
	}
	return Braking
}

// admit lists the keys of a whole tick's effect, and reports whether that is one of the ticks that are reasoned about.
func (b *Bounds) admit(e *effect, facts Fact) bool {
	switch {
	case e.climbs:
		return *e == effect{climbs: true}
	case e.steers != 1:
		return false
	case e.launch != nil && facts&(Stands|Climbs|HasCoyote) != 0:
		b.Jumps = withKey(b.Jumps, e.launch)
		return facts&JumpPressed != 0
	case e.launch != nil:
		b.AirJumps = withKey(b.AirJumps, e.launch)
		return facts&JumpPressed != 0 && e.spent
	case facts&Stands != 0:
		return !e.spent && !e.counted
	}
	if e.cut != nil {
		b.Cuts = withKey(b.Cuts, e.cut)
	}
	return e.pulls == 1 && !e.spent && e.counted == (facts&HasCoyote != 0)
}

// allowForStomp is allowFor, for a rule that acts on a stomp.
func (b *Bounds) allowForStomp(rule ownedRule) {
	for _, action := range rule.Do {
		if action.Verb != Throw || action.Amount != BounceSpeed {
			b.Unbounded = rule.move.Name
		}
	}
}

func lastToAct(rules []ownedRule) string {
	if len(rules) == 0 {
		return "doing nothing"
	}
	return rules[len(rules)-1].move.Name
}

func withKey(list []*Key, key *Key) []*Key {
	if slices.Contains(list, key) {
		return list
	}
	return append(list, key)
}
