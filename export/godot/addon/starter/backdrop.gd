extends Node2D
## Hides the sky behind a level that is roofed, and beside one that is narrower than the view.

const INDOORS := Color("c3c6d2")
const OUTSIDE := Color("23252f")
const FAR := 1e5

var level: SurefootLevel:
	set(value):
		level = value
		queue_redraw()


func _draw() -> void:
	if not is_instance_valid(level):
		return
	if level._is_roofed:
		draw_rect(Rect2(Vector2.ZERO, level.size).grow(FAR), OUTSIDE)
		draw_rect(Rect2(Vector2.ZERO, level.size), INDOORS)
	if level._edges["left"] == "wall":
		draw_rect(Rect2(-FAR, -FAR, FAR, 2.0 * FAR), OUTSIDE)
	if level._edges["right"] == "wall":
		draw_rect(Rect2(level.size.x, -FAR, FAR, 2.0 * FAR), OUTSIDE)
