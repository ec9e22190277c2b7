@tool
extends EditorPlugin

const Importer := preload("importer.gd")
const PackImporter := preload("pack_importer.gd")

var _importers: Array[EditorImportPlugin] = []


func _enter_tree() -> void:
	_importers = [Importer.new(), PackImporter.new()]
	for importer in _importers:
		add_import_plugin(importer)


func _exit_tree() -> void:
	for importer in _importers:
		remove_import_plugin(importer)
	_importers.clear()
