package moves

// JumpCut is the key of cutting a jump short.
var JumpCut = NewKey("jump_cut", Share, 0, 1)

// Letting go of the button takes some of a rise away.
var _ = Define(Move{
	Name:  "cut",
	Rules: []Rule{{Phase: Cutting, All: JumpReleased, Do: []Action{{Verb: ScaleRise, Amount: JumpCut}}}},
})
