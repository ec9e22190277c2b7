package cert

import (
	"cmp"
	"fmt"
)

// An Argument claims that no input wins, for want of time or of health. With neither
// figure, it claims that no run takes all that a win needs and then gets to a goal.
type Argument struct {
	// Ticks claims that no win takes fewer, and is more than the time limit.
	Ticks int `json:"ticks,omitzero"`
	// Soaring says that this holds even of a player who can fly, which is far cheaper to check in a large level.
	Soaring bool `json:"soaring,omitzero"`
	// Damage claims that every win is at some time without this much health, and is at least all of it.
	Damage int `json:"damage,omitzero"`
	// Follows lists the ids of the required things and the heals that the checker is to keep track of.
	// It excuses a win the other required things, and gives it the other heals at the start.
	Follows []string `json:"follows,omitempty"`
}

// A Need claims that the level cannot be won without taking something: a key, a power-up, or damage.
type Need struct {
	// ID is that of the key or the power-up.
	ID string `json:"id,omitempty"`
	// Argument is about the level in which to take it is death. It is left out if a sweep of that level finds no win.
	Argument *Argument `json:"argument,omitzero"`
}

// A Bypass is a route from the start to the goal. It claims the certificate's margin, and no slack.
type Bypass struct {
	Segments []Segment `json:"segments"`
}

// Limits on arguments and skips.
const (
	// MaxFollows is the most things that an argument may follow.
	MaxFollows = 16
	// MaxTicks is the most ticks, and MaxDamage the most damage, that it may claim.
	MaxTicks  = 1 << 30
	MaxDamage = 1 << 20
	// MaxBypasses allows one for each power-up and key, and one for damage.
	MaxBypasses = MaxWith + 1
)

func (c *Certificate) validateArguments() error {
	if len(c.Needed) > MaxWith {
		return malformed("needed", fmt.Sprintf("lists more than %d things", MaxWith), remake)
	}
	if len(c.Bypasses) > MaxBypasses {
		return malformed("bypasses", fmt.Sprintf("lists more than %d routes", MaxBypasses), remake)
	}
	err := c.Argument.validate("argument")
	for i, need := range c.Needed {
		err = cmp.Or(err, need.Argument.validate(fmt.Sprintf("needed[%d].argument", i)))
	}
	for i, bypass := range c.Bypasses {
		err = cmp.Or(err, validateSegments(fmt.Sprintf("bypasses[%d].segments", i), bypass.Segments))
	}
	if c.ForcedDamage == nil {
		return err
	}
	if c.ForcedDamage.ID != "" {
		return malformed("forced_damage", "has an id", "leave it out")
	}
	return cmp.Or(err, c.ForcedDamage.Argument.validate("forced_damage.argument"))
}

// validate returns an error if an argument is given and is not well formed.
func (a *Argument) validate(key string) error {
	switch {
	case a == nil:
		return nil
	case a.Ticks < 0 || a.Ticks > MaxTicks || a.Damage < 0 || a.Damage > MaxDamage:
		return malformed(key, "has a figure out of range", remake)
	case a.Ticks > 0 && a.Damage > 0:
		return malformed(key, "has both ticks and damage", "give one of them")
	case a.Soaring && a.Ticks == 0:
		return malformed(key, "is soaring, and has no ticks", remake)
	case len(a.Follows) > MaxFollows:
		return malformed(key, fmt.Sprintf("follows more than %d things", MaxFollows), remake)
	}
	return nil
}
