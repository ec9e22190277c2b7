@tool
extends RefCounted
## The rules and the state of an encounter's game, in whole numbers. It knows nothing of nodes, input or time.

const Pad := preload("../internal/pad.gd")

var won := false
var lost := false


## Returns the buttons that the proof's controller holds in this state.
func decide(_proof: Dictionary) -> int:
	return 0
