@tool
extends RefCounted
## Lays a level's solids and one-way platforms on two TileMapLayers, as far as they lie on its grid.

const Colliders := preload("colliders.gd")
const File := preload("file.gd")
const Outline := preload("outline.gd")
const Tiles := preload("tile_set.gd")
const Tiling := preload("tiling.gd")

## Both are null until they are laid.
var solids: TileMapLayer
var one_ways: TileMapLayer
## How steep the sloped floors are, as rise over run.
var slopes := PackedFloat32Array()

var _source: Dictionary
var _body: Vector2
var _tiling: Tiling
# The platforms that are drawn as planks, by the index of their shape, and whether the planks carry the player.
var _planks: Dictionary[int, bool] = {}
# The level floors and ceilings, as pairs of points in the level.
var _floors := PackedVector2Array()
var _ceilings := PackedVector2Array()
# Each tile's open top, from its left end to its right.
var _tops: Dictionary[Vector2, Vector2] = {}
# The cell above the left end of each ceiling.
var _cell_over: Dictionary[Vector2, Vector2i] = {}


## Takes a file's "level", and the size of the player.
func _init(source: Dictionary, body: Vector2) -> void:
	_source = source
	_body = body
	_tiling = Tiling.new(source)


## Returns false if the level is not made of tiles.
func lay(solid_layer: int, one_way_layer: int) -> bool:
	if _tiling.size == 0:
		return false
	var tile_set := Tiles.build(_tiling.size, solid_layer, one_way_layer)
	solids = _new_layer(tile_set)
	one_ways = _new_layer(tile_set)
	for cell in _tiling.cells:
		solids.set_cell(_on_map(cell), 0, Tiles.coords(_tiling.slot_at(cell)))
		_note_surfaces(cell)
	var shapes: Array = _source["shapes"]
	var climbs := _climbs()
	for i in shapes.size():
		var shape: Dictionary = shapes[i]
		if shape["kind"] == "one_way" and shape["motion"] == {}:
			_lay_plank(i, shape, climbs)
	return true


## Whether the tiles show the shape with this index.
func draws(index: int) -> bool:
	return _tiling.held.has(index) or _planks.has(index)


## Whether they have its collision.
func carries(index: int) -> bool:
	return _tiling.held.has(index) or _planks.get(index, false)


func is_roofed() -> bool:
	return range(_tiling.columns).all(func(column: int) -> bool: return _tiling.cells.has(Vector2i(column, _tiling.rows - 1)))


func floors() -> PackedVector2Array:
	return _floors


## Returns the tops of the tiles beside each seam in a slope, as pairs of points, for [method Colliders.of] to cover it with.
## A heel would otherwise meet the tip of a tile as if it were a wall, and the body would not snap down.
## A cover of a pixel or so is no good: Godot pushes a body off it lengthwise.
func seams() -> PackedVector2Array:
	var pairs := PackedVector2Array()
	for start in _tops:
		var seam := _tops[start]
		if _tops.has(seam) and (start.y != seam.y or _tops[seam].y != seam.y):
			pairs.append_array([start, seam, seam, _tops[seam]])
	return Outline.joined(pairs)


## Does for the tiles what [method Colliders.with_headroom] does for an outline. Takes the level's other sides.
func give_headroom(sides: PackedVector2Array) -> void:
	var ceilings := Outline.joined(_ceilings)
	var raised := Colliders.with_headroom(ceilings, _floors + sides, _body)
	for i in range(0, ceilings.size(), 2):
		if raised[i] == ceilings[i]:
			continue
		for x in range(roundi(ceilings[i + 1].x), roundi(ceilings[i].x), _tiling.size):
			var cell := _on_map(_cell_over[Vector2(x, ceilings[i].y)])
			solids.set_cell(cell, 0, solids.get_cell_atlas_coords(cell), Tiles.OTHER)


func _new_layer(tile_set: TileSet) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	layer.navigation_enabled = false
	# From 4.5 on Godot merges the tiles of a quadrant. That fails for some that touch at corners, and they then have no collision.
	layer.set(&"physics_quadrant_size", 1)
	layer.position = _in_level(0, 2 * _tiling.rows)
	return layer


func _on_map(cell: Vector2i) -> Vector2i:
	return Vector2i(cell.x, _tiling.rows - 1 - cell.y)


func _in_level(column: int, half_cells: int) -> Vector2:
	var height: float = _source["height"]
	return Vector2(column * _tiling.size, height - half_cells * _tiling.size / 2.0)


func _note_surfaces(cell: Vector2i) -> void:
	var tile := _tiling.cells[cell]
	var hangs := tile.z == 1
	var slope := absi(tile.x - tile.y) / 2.0
	if slope > 0.0 and not hangs and slope not in slopes:
		slopes.append(slope)
	var open := _tiling.open_sides(cell)
	var bottom := 2 * cell.y + (2 - tile.x if hangs else 0)
	var is_slab := tile.x == 1 and tile.y == 1
	if open & Tiling.Open.TOP or not hangs and tile != Tiling.FULL:
		var left := _in_level(cell.x, 2 * cell.y + (2 if hangs else tile.x))
		_tops[left] = _in_level(cell.x + 1, 2 * cell.y + (2 if hangs else tile.y))
		if left.y == _tops[left].y:
			_floors.append_array([left, _tops[left]])
	if is_slab and hangs or open & Tiling.Open.BOTTOM and not hangs:
		_ceilings.append_array([_in_level(cell.x + 1, bottom), _in_level(cell.x, bottom)])
		_cell_over[_in_level(cell.x, bottom)] = cell


# Returns where a body on a ladder may meet the top of a platform, in the file's coordinates.
func _climbs() -> Array[Rect2]:
	var climbs: Array[Rect2] = []
	for shape: Dictionary in _source["shapes"]:
		if shape["kind"] == "ladder":
			climbs.append(Outline.bounds(File.points_of(shape)).grow_individual(_body.x / 2.0, _body.y, _body.x / 2.0, 0.0))
	return climbs


# A controller climbs down through platforms by making an exception of the OneWays body, which cannot be done
# for a layer. So a platform beside a ladder is only drawn here, and that body carries the player.
func _lay_plank(index: int, shape: Dictionary, climbs: Array[Rect2]) -> void:
	var points := File.points_of(shape)
	var rect := Outline.bounds(points)
	var top := Rect2(rect.position.x, rect.end.y, rect.size.x, 0.0)
	var first := Vector2i(top.position / _tiling.size)
	var last := Vector2i(top.end / _tiling.size)
	var is_on_cells := Vector2(first * _tiling.size) == top.position and Vector2(last * _tiling.size) == top.end
	var is_board := points.size() <= 4 and top.position in points and top.end in points and rect.size.y <= _tiling.size
	if not is_on_cells or not is_board or first == last or first.x < 0 or last.x > _tiling.columns:
		return
	_planks[index] = not climbs.any(top.intersects.bind(true))
	for column in range(first.x, last.x):
		var cell := _on_map(Vector2i(column, first.y - 1))
		var ends := (Tiles.End.LEFT if column == first.x else 0) | (Tiles.End.RIGHT if column == last.x - 1 else 0)
		# Where two platforms overlap, the cell carries for either.
		var carried := _planks[index] or one_ways.get_cell_alternative_tile(cell) == 0
		one_ways.set_cell(cell, 0, Tiles.coords(Tiles.PLANKS + ends), 0 if carried else Tiles.OTHER)
	if _planks[index]:
		_floors.append_array([_in_level(first.x, 2 * first.y), _in_level(last.x, 2 * first.y)])
