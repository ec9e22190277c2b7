package moves

// A jump still works for a few ticks after the body has left a ledge.
var _ = Define(Move{
	Name: "coyote time",
	Rules: []Rule{
		{Phase: Falling, All: HasCoyote, None: Stands, Do: []Action{{Verb: Count, Counter: Coyote}}},
		{Phase: Jumping, All: JumpPressed | HasCoyote, None: Stands | Climbs, Do: []Action{{Verb: Launch, Amount: JumpSpeed}}},
	},
})
