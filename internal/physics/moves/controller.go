package moves

import (
	"slices"
	"sync"
)

// A Program is the actions of one tick, in order.
type Program []Action

// A Controller holds the rules of the moves that one player has, worked out for every set of facts. It never changes.
type Controller struct {
	programs [everyFact]Program
	stomp    Program
	bounds   Bounds
}

// controllers saves working out the same few for every world. Its keys say which moves are on.
var controllers sync.Map

// ControllerFor returns the controller of a player, who has the moves whose keys are set.
func ControllerFor(isSet func(*Key) bool) *Controller {
	var on uint64
	for i, move := range defined {
		if move.Needs == nil || isSet(move.Needs) {
			on |= 1 << i
		}
	}
	if known, found := controllers.Load(on); found {
		return known.(*Controller) //nolint:forcetypeassert // only controllers are stored
	}
	own := slices.DeleteFunc(All(), func(move *Move) bool { return on&(1<<slices.Index(defined, move)) == 0 })
	c := newController(inOrder(own))
	controllers.Store(on, c)
	return c
}

func newController(rules []ownedRule) *Controller {
	c := &Controller{}
	var turn []ownedRule
	for _, rule := range rules {
		if rule.Phase == Stomping {
			c.stomp = append(c.stomp, rule.Do...)
			c.bounds.allowForStomp(rule)
		} else {
			turn = append(turn, rule)
		}
	}
	var acting []ownedRule
	for facts := range everyFact {
		acting = appendActing(acting[:0], turn, facts)
		for _, rule := range acting {
			c.programs[facts] = append(c.programs[facts], rule.Do...)
		}
		if facts.possible() {
			c.bounds.allowFor(facts, acting)
		}
	}
	return c
}

// appendActing appends the rules that act in a tick with some facts.
func appendActing(acting, rules []ownedRule, facts Fact) []ownedRule {
	for _, rule := range rules {
		if !rule.applies(facts) {
			continue
		}
		acting = append(acting, rule)
		if rule.Ends {
			break
		}
	}
	return acting
}

// Program returns what the controller does in a tick that begins with some facts.
func (c *Controller) Program(facts Fact) Program { return c.programs[facts] }

// Stomp returns what it does when the body has come down on a target.
func (c *Controller) Stomp() Program { return c.stomp }

// Bounds returns what is true of all its programs.
func (c *Controller) Bounds() *Bounds { return &c.bounds }
