@tool
extends SurefootThing
## Kills, or does its damage, anywhere along a tick's move.


func _meet(sweep: _Sweep) -> void:
	if not sweep.meets(polygon, position, _moved()):
		return
	if damage == 0:
		sweep.killer = id
	elif damage > sweep.damage:
		sweep.damage = damage
		sweep.hurter = self
