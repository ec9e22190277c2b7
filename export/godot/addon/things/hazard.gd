@tool
extends SurefootThing
## Kills anywhere along a tick's move.


func _meet(sweep: _Sweep) -> void:
	if sweep.meets(polygon, position):
		sweep.killer = id
