@tool
extends EditorImportPlugin
## Imports a .surefoot file as a scene. Godot keeps the options in the .import file beside it.

const Builder := preload("builder.gd")


func _get_importer_name() -> String:
	return "surefoot.level"


func _get_visible_name() -> String:
	return "Surefoot level"


func _get_recognized_extensions() -> PackedStringArray:
	return ["surefoot"]


func _get_save_extension() -> String:
	return "scn"


func _get_resource_type() -> String:
	return "PackedScene"


# Godot imports again what was imported with a lower number. Raise it when a level gets new nodes.
func _get_format_version() -> int:
	return 2


func _get_priority() -> float:
	return 1.0


# The user's scenes are loaded here, so their textures must be imported first.
func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE


func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 0


func _get_preset_name(_preset: int) -> String:
	return "Default"


func _get_option_visibility(_path: String, _option: StringName, _options: Dictionary) -> bool:
	return true


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	for key: String in Builder.DEFAULTS:
		var option := {"name": key, "default_value": Builder.DEFAULTS[key]}
		if key.begins_with("collision/"):
			option["property_hint"] = PROPERTY_HINT_LAYERS_2D_PHYSICS
		else:
			option["property_hint"] = PROPERTY_HINT_FILE
			option["hint_string"] = "*.tscn,*.scn"
		options.append(option)
	return options


func _import(
	source: String, save_path: String, options: Dictionary, _variants: Array[String], _made: Array[String]
) -> Error:
	var level := _build(source, options)
	if level == null:
		return ERR_PARSE_ERROR
	var scene := PackedScene.new()
	var result := scene.pack(level)
	level.free()
	if result != OK:
		return result
	return ResourceSaver.save(scene, save_path + "." + _get_save_extension(), ResourceSaver.FLAG_COMPRESS)


func _build(source: String, options: Dictionary) -> Node:
	var builder := Builder.new()
	var level := builder.build(source, options)
	if level == null:
		push_error(builder.error)
	return level
