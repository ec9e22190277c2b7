@tool
extends "importer.gd"
## Imports a .surefootpack file as a scene, with the same options as a level.

const Pack := preload("pack.gd")


func _get_importer_name() -> String:
	return "surefoot.pack"


func _get_visible_name() -> String:
	return "Surefoot endless level"


func _get_recognized_extensions() -> PackedStringArray:
	return [Pack.EXTENSION]


func _build(source: String, options: Dictionary) -> Node:
	var pack := Pack.new()
	var endless := pack.build(source, options)
	if endless == null:
		push_error(pack.error)
	return endless
