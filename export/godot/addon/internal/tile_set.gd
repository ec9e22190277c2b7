@tool
extends RefCounted
## Builds the TileSet of a level: the sheet at the level's size of tile, with a collision polygon in each slot.

const Colliders := preload("colliders.gd")
const Sheet := preload("sheet.gd")
const Tiling := preload("tiling.gd")

const COLUMNS := 12
## After the looks come the planks of one-way platforms, numbered by their ends.
const PLANKS := 4 * Tiling.PER_LOOK
enum End { LEFT = 1, RIGHT = 2 }
const SLOTS := PLANKS + 4
## The other alternative of a solid tile has its bottom raised by a hair, and that of a plank has no collision.
const OTHER := 1
enum Physics { SOLID, ONE_WAY }


static func build(size: int, solid_layer: int, one_way_layer: int) -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(size, size)
	for layer: int in [solid_layer, one_way_layer]:
		tile_set.add_physics_layer()
		tile_set.set_physics_layer_collision_layer(tile_set.get_physics_layers_count() - 1, layer)
		tile_set.set_physics_layer_collision_mask(tile_set.get_physics_layers_count() - 1, 0)
	var atlas := TileSetAtlasSource.new()
	atlas.texture_region_size = tile_set.tile_size
	atlas.texture = ImageTexture.create_from_image(_picture(size))
	tile_set.add_source(atlas, 0)
	for slot in SLOTS:
		var place := coords(slot)
		atlas.create_tile(place)
		atlas.create_alternative_tile(place, OTHER)
		if slot < PLANKS:
			_set_polygon(atlas.get_tile_data(place, 0), Physics.SOLID, _corners(Tiling.tile_in(slot), size, 0.0))
			_set_polygon(atlas.get_tile_data(place, OTHER), Physics.SOLID, _corners(Tiling.tile_in(slot), size, Colliders.HEADROOM))
		else:
			var half := size / 2.0
			var board: PackedVector2Array = [Vector2(-half, -half), Vector2(half, -half), Vector2(half, -half / 2.0), Vector2(-half, -half / 2.0)]
			_set_polygon(atlas.get_tile_data(place, 0), Physics.ONE_WAY, board)
	return tile_set


static func coords(slot: int) -> Vector2i:
	return Vector2i(slot % COLUMNS, floori(float(slot) / COLUMNS))


static func _set_polygon(data: TileData, physics: Physics, points: PackedVector2Array) -> void:
	data.add_collision_polygon(physics)
	data.set_collision_polygon_points(physics, 0, points)
	data.set_collision_polygon_one_way(physics, 0, physics == Physics.ONE_WAY)


# Returns a tile's outline round the middle of its cell. Only a level bottom is raised.
static func _corners(tile: Vector3i, size: int, raised: float) -> PackedVector2Array:
	var half := size / 2.0
	var thickness := Vector2(tile.x, tile.y) * half
	var top := Vector2(-half, -half) if tile.z == 1 else Vector2(half, half) - thickness
	var bottom := top + thickness
	if bottom.x == bottom.y:
		bottom = (bottom - Vector2.ONE * raised).max(top)
	var points := PackedVector2Array()
	for point: Vector2 in [Vector2(-half, top.x), Vector2(half, top.y), Vector2(half, bottom.y), Vector2(-half, bottom.x)]:
		if point not in points:
			points.append(point)
	return points


# Each tile is scaled by itself, or its neighbours in the sheet would bleed into it.
static func _picture(size: int) -> Image:
	var sheet := Image.new()
	sheet.load_png_from_buffer(Marshalls.base64_to_raw(Sheet.PNG))
	var picture := Image.create_empty(COLUMNS * size, (coords(SLOTS - 1).y + 1) * size, false, sheet.get_format())
	for slot in SLOTS:
		var tile := sheet.get_region(Rect2i(coords(slot) * Sheet.TILE, Vector2i.ONE * Sheet.TILE))
		tile.resize(size, size, Image.INTERPOLATE_TRILINEAR)
		picture.blit_rect(tile, Rect2i(0, 0, size, size), coords(slot) * size)
	return picture
