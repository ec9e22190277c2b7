@tool
extends SurefootThing
## Wins on a tick that ends on it, once everything required has been taken.


func _meet(sweep: _Sweep) -> void:
	if sweep.ends_in(_bounds()):
		sweep.at_goal = true
