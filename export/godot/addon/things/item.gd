@tool
extends SurefootThing
## Is taken by a tick that ends on it.


func _meet(sweep: _Sweep) -> void:
	if sweep.ends_in(_bounds()):
		sweep.taken.append(self)
