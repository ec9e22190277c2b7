extends SceneTree
## Loads the scene that probe.json names, and writes the names of the areas that see the player or that its own area sees.

var _frames: int = 0


func _initialize() -> void:
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://probe.json"))
	var scene: PackedScene = load(request["scene"])
	root.add_child(scene.instantiate())


func _physics_process(_delta: float) -> bool:
	_frames += 1
	if _frames < 5:
		return false
	var player: CharacterBody2D = root.find_child("Player", true, false)
	var sensor: Area2D = player.get_node("Sensor")
	var names: PackedStringArray = []
	for area: Area2D in root.find_children("Spikes*", "Area2D", true, false):
		if area.overlaps_body(player) or area.overlaps_area(sensor) or sensor.overlaps_area(area):
			names.append(area.name)
	var answer: FileAccess = FileAccess.open("res://answer.json", FileAccess.WRITE)
	answer.store_string(JSON.stringify(names))
	answer.close()
	return true
