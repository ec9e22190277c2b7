extends SceneTree
## Builds the levels in cells.json, and writes their cells, and whether each of some points is in a tile's collision, into record.json.

const Builder := preload("addons/surefoot/internal/builder.gd")
const Tiles := preload("addons/surefoot/internal/tile_set.gd")


func _initialize() -> void:
	await process_frame
	var record := []
	for question: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("cells.json")):
		var level := Builder.new().open(str(question["Level"]))
		var points: Array = question["Points"]
		root.add_child(level)
		await physics_frame
		await physics_frame
		record.append({"Slots": _slots(level), "Solid": points.map(_is_solid.bind(level))})
		level.free()
	FileAccess.open("record.json", FileAccess.WRITE).store_string(JSON.stringify(record))
	quit()


func _slots(level: SurefootLevel) -> Dictionary[String, int]:
	var layer: TileMapLayer = level.get_node(^"Solids/Tiles")
	var slots: Dictionary[String, int] = {}
	for cell in layer.get_used_cells():
		var coords := layer.get_cell_atlas_coords(cell)
		slots["%d %d" % [cell.x, ceili(level.size.y / layer.tile_set.tile_size.y) - 1 - cell.y]] = coords.y * Tiles.COLUMNS + coords.x
	return slots


func _is_solid(point: Dictionary, level: SurefootLevel) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = level._point(point)
	var is_tile := func(hit: Dictionary) -> bool: return hit["collider"] is TileMapLayer
	return level.get_world_2d().direct_space_state.intersect_point(query).any(is_tile)
