@tool
extends RefCounted
## Turns a .surefootpack file into an endless level, which holds a scene for each chunk.

const Builder := preload("builder.gd")
const File := preload("file.gd")

const EXTENSION := "surefootpack"
const PACK := {
	"certificate": {
		"camera": File.CAMERA,
		"endless": {"director": {"easiest": 0.0, "hardest": 0.0, "opening": 0.0, "rate": 0.0}},
	},
	"chunks": [{"difficulty": 0.0, "level": File.LEVEL, "certificate": File.CERTIFICATE}],
}

## Why the last build failed.
var error := ""


## Returns the imported pack if Godot has imported the file, and otherwise builds it with the
## default options. Returns null if it sets [member error].
func open(path: String) -> SurefootEndless:
	if not ResourceLoader.exists(path, "PackedScene"):
		return build(path, {})
	var scene := load(path) as PackedScene
	var endless := scene.instantiate() as SurefootEndless if scene != null else null
	if endless == null:
		error = "%s: this did not load as a pack\nhint: run godot --headless --import" % path
	return endless


## Returns the pack in a file, or null if it sets [member error].
func build(path: String, options: Dictionary) -> SurefootEndless:
	var file := File.new()
	var data := file.read(path)
	var fault := "" if data.is_empty() else _fault(data)
	error = file.error if fault == "" else "%s: %s\nhint: %s" % [path, fault, File.REMAKE]
	if error != "":
		return null
	var endless := SurefootEndless.new()
	endless.name = Builder._node_name(str(data["level"]["name"]), "Endless")
	endless.profile = data["player"]
	endless.certificate = data["certificate"]
	endless._apron = data["level"]["width"]
	for chunk: Dictionary in data["chunks"]:
		var builder := Builder.new()
		chunk["player"] = data["player"]
		chunk["level"]["goals"] = []
		var level := builder.assemble(path, chunk, options)
		if level == null:
			error = builder.error
			endless.free()
			return null
		level.set_meta(&"title", str(level.name))
		var scene := PackedScene.new()
		scene.pack(level)
		level.free()
		var difficulty: float = chunk["difficulty"]
		endless._scenes.append(scene)
		endless._difficulties.append(difficulty)
	return endless


static func _fault(data: Dictionary) -> String:
	var fault := File._fault(data, PACK, "")
	if fault != "":
		return fault
	var chunks: Array = data["chunks"]
	for i in chunks.size():
		var chunk: Dictionary = chunks[i]
		var segments: Array = chunk["certificate"]["segments"]
		fault = File._fault_of_figures(chunk.merged({"player": data["player"]}))
		if chunk["level"]["width"] < 2.0 * data["level"]["width"] or segments.size() < 3:
			fault = "it does not have two aprons and a route between them"
		if chunk["difficulty"] < 0.0 or chunk["difficulty"] > 1.0:
			fault = "its difficulty is not from 0 to 1"
		if fault != "":
			return "chunks[%d]: %s" % [i, fault]
	return "the pack has no chunks" if chunks.is_empty() else ""
