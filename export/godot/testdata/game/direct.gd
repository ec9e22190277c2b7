extends SceneTree
## Prints the director's picks for each case in cases.json, a line for each.


func _initialize() -> void:
	for case: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://cases.json")):
		var figures: Dictionary = case["Director"]
		var difficulties: Array = case["Difficulties"]
		var random_seed: int = case["Seed"]
		var director := SurefootDirector.new(figures, PackedFloat64Array(difficulties), random_seed)
		var picks := PackedStringArray()
		for estimate: float in case["Estimates"]:
			picks.append(str(director.pick(estimate)))
		print("picks [%s]" % " ".join(picks))
	quit()
