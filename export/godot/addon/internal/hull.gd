@tool
extends RefCounted
## Finds a player's body, and the box around its collision shapes.


## Returns the node if it is a [CharacterBody2D], or else the first one under it, or null.
static func body_in(root: Node) -> CharacterBody2D:
	if root is CharacterBody2D:
		return root
	var bodies := root.find_children("*", "CharacterBody2D", true, false)
	return null if bodies.is_empty() else bodies[0]


## Returns the box around the enabled shapes, in global pixels from the body's origin.
static func box(body: CharacterBody2D) -> Rect2:
	var whole := Rect2()
	var basis := Transform2D(body.global_transform.x, body.global_transform.y, Vector2.ZERO)
	for holder in _holders(body):
		for i in body.shape_owner_get_shape_count(holder):
			var part := basis * body.shape_owner_get_transform(holder) * body.shape_owner_get_shape(holder, i).get_rect()
			whole = whole.merge(part) if whole.has_area() else part
	return whole


## Returns the class of the body's one shape, such as "RectangleShape2D", or else how many it has.
static func form(body: CharacterBody2D) -> String:
	var classes := PackedStringArray()
	for holder in _holders(body):
		for i in body.shape_owner_get_shape_count(holder):
			classes.append(body.shape_owner_get_shape(holder, i).get_class())
	return classes[0] if classes.size() == 1 else "%d shapes" % classes.size()


## Whether the body is on the ground. For the one tick in which a body runs off a ledge and into a
## wall, [method CharacterBody2D.is_on_floor] takes the wall for a floor.
static func stands(body: CharacterBody2D) -> bool:
	return body.is_on_floor() and body.get_floor_normal().y < -0.05


## Returns the middle of the bottom of a box.
static func feet(rect: Rect2) -> Vector2:
	return Vector2(rect.get_center().x, rect.end.y)


static func _holders(body: CharacterBody2D) -> PackedInt32Array:
	var enabled := PackedInt32Array()
	for holder in body.get_shape_owners():
		if not body.is_shape_owner_disabled(holder):
			enabled.append(holder)
	return enabled
