package moves

// ClimbSpeed is the key of climbing.
var ClimbSpeed = NewKey("climb_speed", Speed, 30, 400)

// Up or down takes hold of a ladder, and the body keeps hold until it jumps or is off the ladder.
var _ = Define(Move{
	Name: "ladder",
	Rules: []Rule{
		{Phase: Gripping, All: AtLadder, None: JumpPressed, Any: Climbs | HoldsUpOrDown, Do: []Action{{Verb: Climb, Amount: ClimbSpeed}}, Ends: true},
		{Phase: Gripping, All: Climbs, Do: []Action{{Verb: LetGo}}},
	},
})
