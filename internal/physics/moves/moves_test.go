package moves

import (
	"slices"
	"testing"
)

func TestEveryPlayerIsBounded(t *testing.T) {
	for set := range 1 << len(defined) {
		c := ControllerFor(func(key *Key) bool {
			return set>>slices.IndexFunc(defined, func(m *Move) bool { return m.Needs == key })&1 != 0
		})
		if b := c.Bounds(); b.Unbounded != "" || len(b.Jumps) == 0 || len(b.AirJumps) == 0 {
			t.Fatalf("got %+v", b)
		}
	}
}

func TestWhatTheSweepCannotFollowIsUnbounded(t *testing.T) {
	other := &Key{Name: "other", Unit: Speed}
	for name, rule := range map[string]Rule{
		"a free jump in the air":  {Phase: Jumping, All: JumpPressed, Do: []Action{{Verb: Launch, Amount: JumpSpeed}}},
		"a jump with no press":    {Phase: Jumping, All: Stands, Do: []Action{{Verb: Launch, Amount: JumpSpeed}}},
		"a faster run":            {Phase: Steering, All: HoldsUpOrDown, Do: []Action{{Verb: Steer, Amount: other, Rate: Acceleration}}},
		"a second push":           {Phase: Steering, None: Stands, Do: []Action{{Verb: Steer, Amount: RunSpeed, Rate: AirBraking}}},
		"a dive":                  {Phase: Falling, All: HoldsUpOrDown, None: Stands, Do: []Action{{Verb: Pull}}},
		"a hover":                 {Phase: Gripping, All: HoldsUpOrDown, None: Stands, Ends: true},
		"a climb in the open":     {Phase: Gripping, All: HoldsUpOrDown, Do: []Action{{Verb: Climb, Amount: ClimbSpeed}}, Ends: true},
		"an air jump given back":  {Phase: Falling, All: Steers, Do: []Action{{Verb: Wind, Counter: AirJumps, Amount: other}}},
		"a thrust":                {Phase: Jumping, All: Steers, Do: []Action{{Verb: Throw, Amount: other}}},
		"another speed of bounce": {Phase: Stomping, Do: []Action{{Verb: Throw, Amount: other}}},
	} {
		c := newController(inOrder(append(All(), &Move{Name: name, Rules: []Rule{rule}})))
		if c.Bounds().Unbounded == "" {
			t.Errorf("%s is taken for bounded", name)
		}
	}
}

func TestNoMoveNeedsARate(t *testing.T) {
	for _, move := range All() {
		if move.Needs != nil && move.Needs.Unit == Rate {
			t.Errorf("%s would be on for every player", move.Name)
		}
	}
}

func TestTheTableNamesEverything(t *testing.T) {
	if 1<<len(factNames) != everyFact || len(verbNames) != int(Wind)+1 || len(counterNames) != int(FirstTimer)+Timers {
		t.Error("a fact, a verb or a counter has no name")
	}
	for _, rule := range NewTable().Rules {
		if len(rule.Do) == 0 || rule.Do[0].Verb == "" {
			t.Errorf("got %+v", rule)
		}
	}
}
