@tool
extends SurefootThing
## Can be climbed by a body whose middle is on it. Its top is among the level's one-way platforms.

## A standing body hovers by its safe margin, which is less than this.
const _HOVER := 0.125


# From its very top, only going down takes hold.
func _grips(feet: Vector2, height: float, going_down: bool) -> bool:
	var rect := _bounds()
	var top := rect.position.y - (_HOVER if going_down else 0.0)
	return feet.x >= rect.position.x and feet.x <= rect.end.x and feet.y > top and feet.y - height < rect.end.y - _HOVER
