extends SceneTree
## Gives the addon's model the turns in drill.json, and writes what each ends with into record.json.

const Model := preload("addons/surefoot/internal/model.gd")


func _initialize() -> void:
	var record := []
	for drill: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("drill.json")):
		record.append(_repeat(drill))
	FileAccess.open("record.json", FileAccess.WRITE).store_string(JSON.stringify(record))
	quit()


func _repeat(drill: Dictionary) -> Array[Dictionary]:
	var profile: Dictionary = drill["Player"]
	var model := Model.new(profile)
	var modes: Array[Dictionary] = []
	if drill["Stands"]:
		model.land()
	for turn: Dictionary in drill["Turns"]:
		_take(turn, model)
		modes.append({
			"VX": model.vx, "VY": model.vy, "Stands": model.grounded, "Climbing": model.climbing,
			"Counters": model._counters.duplicate(), "Named": [model.x_rule, model.y_rule],
		})
	return modes


func _take(turn: Dictionary, model: Model) -> void:
	var buttons: int = turn["Buttons"]
	var at_ladder: bool = turn["AtLadder"]
	var slope: float = turn["Slope"]
	model.vx = turn["VX"]
	model.vy = turn["VY"]
	model.control(buttons, at_ladder, slope)
	if turn["Lands"] or turn["Stands"]:
		model.land()
	model.grounded = turn["Stands"]
	if turn["Stomps"]:
		model.stomp()
