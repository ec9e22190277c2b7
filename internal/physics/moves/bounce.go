package moves

// BounceSpeed is the key of bouncing.
var BounceSpeed = NewKey("bounce_speed", Speed, 100, 600)

// Coming down on a target throws the body up.
var _ = Define(Move{
	Name:  "bounce",
	Needs: BounceSpeed,
	Rules: []Rule{{Phase: Stomping, Do: []Action{{Verb: Throw, Amount: BounceSpeed}}}},
})
