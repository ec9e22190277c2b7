extends SceneTree
## Plays the buttons of the runs in follow.json, and writes what each tick ends with into record.json.

const Builder := preload("addons/surefoot/internal/builder.gd")
const Pad := preload("addons/surefoot/internal/pad.gd")

var _pad := Pad.new()


func _initialize() -> void:
	await process_frame
	var record := []
	for run: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("follow.json")):
		record.append(await _follow(run))
	FileAccess.open("record.json", FileAccess.WRITE).store_string(JSON.stringify(record))
	quit()


func _follow(run: Dictionary) -> Array[Dictionary]:
	var level := Builder.new().open(str(run["Level"]))
	var scene: PackedScene = load(str(run["Scene"]))
	var body: CharacterBody2D = scene.instantiate()
	var monitor := SurefootMonitor.new()
	var ticks: Array[Dictionary] = []
	monitor.level = level
	for node: Node in [level, body, monitor]:
		root.add_child(node)
	# Each run follows a spoilt one, so that whatever a spawn fails to reset shows.
	for is_real: bool in [false, true]:
		_pad.hold(0)
		await process_frame
		await process_frame
		level.spawn(body)
		var all: Array = run["Buttons"]
		for buttons: int in all if is_real else all.slice(0, 120):
			_pad.hold(buttons)
			await process_frame
			if is_real:
				ticks.append(_describe(level))
	for node: Node in [monitor, body, level]:
		node.free()
	return ticks


func _describe(level: SurefootLevel) -> Dictionary:
	var gone := level.get_node(^"Things").get_children().filter(func(thing: SurefootThing) -> bool: return thing._gone)
	return {
		"X": level._feet.x, "Y": level.size.y - level._feet.y, "Riding": level._riding.ridden != null,
		"Health": level.health, "Taken": gone.size(), "Over": not level._playing,
	}
