@tool
extends RefCounted
## Finds the tiles that a level's still solids are made of, as Surefoot itself does, and chooses each one's slot in the sheet.
##
## Rows count up from the level's bottom, and heights are in half cells.
## A tile is its thickness at the left and at the right, and 1 if it hangs from the top of its cell.

const EMPTY := Vector3i.ZERO
const FULL := Vector3i(2, 2, 0)
## A level with larger tiles, or more of them, stays polygons.
const LARGEST_TILE := 256
const MOST_CELLS := 1 << 20
const MOST_MATERIALS := 256

## Each look has so many slots. The first are full tiles, numbered by their open sides.
const PER_LOOK := 36
const UNDER_SLOPE := 16
const PARTIAL := 20
const SPECKLED := 34
enum Open { TOP = 1, RIGHT = 2, BOTTOM = 4, LEFT = 8 }
## The slopes above the slots from UNDER_SLOPE on.
const THINNING: Array[Vector3i] = [Vector3i(0, 1, 0), Vector3i(0, 2, 0), Vector3i(1, 0, 0), Vector3i(2, 0, 0)]
const LOOKS: Dictionary[String, int] = {"ground": 0, "island": 0, "brick": 2, "block": 3, "pillar": 3, "tower": 3, "beam": 3}
const ROCK := 1

## The side of a cell, or 0 if the level is not made of tiles.
var size := 0
var columns := 0
var rows := 0
var cells: Dictionary[Vector2i, Vector3i] = {}
## The indices of the shapes that the cells hold.
var held: Dictionary[int, bool] = {}

var _looks: Dictionary[Vector2i, int] = {}
var _materials: Dictionary[Array, bool] = {}


## Takes a file's "level".
func _init(source: Dictionary) -> void:
	var side: int = source["tile_size"]
	var width: float = source["width"]
	var height: float = source["height"]
	if side <= 0 or side > LARGEST_TILE or ceili(width / side) * ceili(height / side) > MOST_CELLS:
		return
	size = side
	columns = ceili(width / side)
	rows = ceili(height / side)
	var shapes: Array = source["shapes"]
	for i in shapes.size():
		var shape: Dictionary = shapes[i]
		if shape["kind"] == "solid" and shape["motion"] == {} and _paint(shape):
			held[i] = true


## The terrain is taken to go on beyond the grid.
func at(cell: Vector2i) -> Vector3i:
	return cells.get(cell, EMPTY) if Rect2i(0, 0, columns, rows).has_point(cell) else FULL


## Returns the slot for a cell that is not empty.
func slot_at(cell: Vector2i) -> int:
	var tile := cells[cell]
	var first := PER_LOOK * _looks[cell]
	if tile != FULL:
		return first + PARTIAL + 3 * tile.x + tile.y - 1 + 7 * tile.z
	var open := open_sides(cell)
	if open != 0:
		return first + open
	var slope := THINNING.find(at(cell + Vector2i(0, 1)))
	if slope >= 0:
		return first + UNDER_SLOPE + slope
	var speck := (3 * cell.x * cell.x + 5 * cell.y * cell.y + cell.x * cell.y) % 13
	return first + SPECKLED + speck if speck < 2 else first


## Returns the sides of a cell that its neighbours do not cover.
func open_sides(cell: Vector2i) -> int:
	var above := at(cell + Vector2i(0, 1))
	var below := at(cell + Vector2i(0, -1))
	return (
		(Open.TOP if above == EMPTY or above.z == 1 else 0)
		| (Open.RIGHT if at(cell + Vector2i(1, 0)).x < 2 else 0)
		| (Open.BOTTOM if below != FULL and below.z == 0 else 0)
		| (Open.LEFT if at(cell + Vector2i(-1, 0)).y < 2 else 0)
	)


## Returns the tile in one of a look's slots.
static func tile_in(slot: int) -> Vector3i:
	var n := slot % PER_LOOK - PARTIAL
	if n < 0 or n >= SPECKLED - PARTIAL:
		return FULL
	return Vector3i(floori((n % 7 + 1) / 3.0), (n % 7 + 1) % 3, int(n >= 7))


# Adds a shape, if it is just some tiles, each in a cell that it then fills or has to itself.
func _paint(shape: Dictionary) -> bool:
	var points: Array = shape["points"]
	var crossings := _crossings(points)
	if points.size() < 3 or crossings.is_empty():
		return false
	crossings.sort()
	var strokes: Dictionary[Vector2i, Vector3i] = {}
	for i in range(0, crossings.size(), 2):
		var bottom := Vector2i(crossings[i].z, crossings[i].w)
		var top := Vector2i(crossings[i + 1].z, crossings[i + 1].w)
		for row in range(mini(bottom.x, bottom.y) >> 1, (maxi(top.x, top.y) + 1) >> 1):
			var cell := Vector2i(crossings[i].x, row)
			var tile := _tile_between(bottom - Vector2i.ONE * 2 * row, top - Vector2i.ONE * 2 * row)
			if tile == EMPTY or strokes.has(cell) or tile != FULL and at(cell) not in [EMPTY, FULL, tile]:
				return false
			strokes[cell] = tile
	var material := [shape["look"], shape["ceiling"]]
	if not _materials.has(material) and _materials.size() == MOST_MATERIALS:
		return false
	_materials[material] = true
	for cell in strokes:
		if strokes[cell] == FULL or at(cell) != FULL:
			cells[cell] = strokes[cell]
			_looks[cell] = LOOKS.get(shape["look"], ROCK)
	return true


# Returns each side's passage through each column: the column, the sum of two heights, and those heights.
# There are none if a corner is off the grid, or a side is not one that tiles have.
func _crossings(points: Array) -> Array[Vector4i]:
	var corners: Array[Vector2i] = []
	for point: Dictionary in points:
		var x: float = point["x"] / size
		var y: float = 2.0 * point["y"] / size
		if x < 0.0 or x > columns or y < 0.0 or y > 2 * rows or x != floorf(x) or y != floorf(y):
			return []
		corners.append(Vector2i(int(x), int(y)))
	var crossings: Array[Vector4i] = []
	for i in corners.size():
		var a := corners[i - 1] if corners[i - 1].x < corners[i].x else corners[i]
		var b := corners[i - 1] + corners[i] - a
		if a.x == b.x:
			continue
		var climb := roundi(float(b.y - a.y) / (b.x - a.x))
		if climb * (b.x - a.x) != b.y - a.y or absi(climb) > 2:
			return []
		for x in range(a.x, b.x):
			var y := a.y + climb * (x - a.x)
			crossings.append(Vector4i(x, 2 * y + climb, y, y + climb))
	return crossings


# Takes heights above a cell's bottom. Returns EMPTY if what lies between them in the cell is no tile.
static func _tile_between(bottom: Vector2i, top: Vector2i) -> Vector3i:
	var reaches_bottom := maxi(bottom.x, bottom.y) <= 0
	var reaches_top := mini(top.x, top.y) >= 2
	if reaches_bottom and reaches_top:
		return FULL
	if reaches_bottom and top == top.clampi(0, 2):
		return Vector3i(top.x, top.y, 0)
	if reaches_top and bottom == bottom.clampi(0, 2):
		return Vector3i(2 - bottom.x, 2 - bottom.y, 1)
	return EMPTY
