@tool
extends SurefootThing
## Has its effect during each tick that begins with the middle of the feet in it, edges included.


# The body is higher than the model's by up to its safe margin.
func _holds(feet: Vector2, safe_margin: float) -> bool:
	return _bounds().grow(_Sweep.SKIN).grow_side(SIDE_TOP, safe_margin).has_point(feet)
