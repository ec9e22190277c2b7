package moves

// JumpSpeed is the key of jumping.
var JumpSpeed = NewKey("jump_speed", Speed, 150, 600)

// A press of the button jumps from the ground or from a ladder.
var _ = Define(Move{
	Name:  "jump",
	Rules: []Rule{{Phase: Jumping, All: JumpPressed, Any: Stands | Climbs, Do: []Action{{Verb: Launch, Amount: JumpSpeed}}}},
})
