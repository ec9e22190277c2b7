package moves

// A press that nothing else allows uses up an air jump. Every player has this move, since a power-up may give them one.
var _ = Define(Move{
	Name: "air jump",
	Rules: []Rule{{
		Phase: Jumping,
		All:   JumpPressed | HasAirJump,
		None:  Stands | Climbs | HasCoyote,
		Do:    []Action{{Verb: Count, Counter: AirJumps}, {Verb: Launch, Amount: JumpSpeed}},
	}},
})
