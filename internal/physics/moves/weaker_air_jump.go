package moves

var airJumpSpeed = NewKey("air_jump_speed", Speed, 100, 600)

// An air jump leaves at a speed of its own, in place of the one that the "air jump" move gave it.
var _ = Define(Move{
	Name:  "weaker air jump",
	Needs: airJumpSpeed,
	Rules: []Rule{{
		Phase: Reshaping,
		All:   JumpPressed | HasAirJump,
		None:  Stands | Climbs | HasCoyote,
		Do:    []Action{{Verb: Launch, Amount: airJumpSpeed}},
	}},
})
