package moves

// Gravity acts if the last tick ended in the air, so the tick that leaves a ledge does not drop.
var _ = Define(Move{
	Name:  "fall",
	Rules: []Rule{{Phase: Falling, None: Stands, Do: []Action{{Verb: Pull}}}},
})
