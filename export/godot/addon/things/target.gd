@tool
extends SurefootThing
## Is taken by a move that meets it and began with the feet at or above its top.


func _meet(sweep: _Sweep) -> void:
	if not sweep.meets(polygon, position, _moved()):
		return
	if sweep.from.y + _moved().y <= _bounds().position.y + _Sweep.SKIN:
		sweep.taken.append(self)
		sweep.bounced = true
	elif harmful:
		sweep.killer = id
