extends SceneTree
## Plays the turns of the games in games.json on the addon's models, and writes each state and decision into record.json.

const Duel := preload("addons/surefoot/encounters/duel.gd")
const Rally := preload("addons/surefoot/encounters/rally.gd")
const Skirmish := preload("addons/surefoot/encounters/skirmish.gd")


func _initialize() -> void:
	var record := []
	for game: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("games.json")):
		var encounter: Dictionary = game["Encounter"]
		var kind: String = encounter["kind"]
		record.append(call("_" + kind, encounter[kind], game["Proof"], game["Turns"]))
	FileAccess.open("record.json", FileAccess.WRITE).store_string(JSON.stringify(record))
	quit()


func _rally(numbers: Dictionary, proof: Dictionary, turns: Array) -> Array:
	var ball: int = proof["serve"]["ball"]
	var paddle: int = proof["serve"]["paddle"]
	var up: bool = proof["serve"]["up"]
	var game := Rally.new(numbers, ball, paddle, up)
	var states := []
	for turn: PackedInt32Array in turns:
		var decision := game.decide(proof)
		game.step(turn[0], turn[1] == 1)
		states.append([decision, int(game.won), int(game.lost), game.ball.x, game.ball.y, game.velocity.x, game.velocity.y, game.paddle, game.returns])
	return states


func _duel(numbers: Dictionary, proof: Dictionary, turns: Array) -> Array:
	var game := Duel.new(numbers)
	var states := []
	for turn: PackedInt32Array in turns:
		var decision := game.decide(proof)
		var best := range(7).map(game.best_move)
		game.step(turn[0])
		states.append([decision, int(game.won), int(game.lost), game.next, game.player_total, game.opponent_total] + best)
	return states


func _skirmish(numbers: Dictionary, proof: Dictionary, turns: Array) -> Array:
	var game := Skirmish.new(numbers)
	var states := []
	for turn: PackedInt32Array in turns:
		var decision := game.decide(proof)
		var charge := game.charge()
		game.step(turn[0], turn.slice(1))
		var state := [decision, int(game.won), int(game.lost), game.hero.x, game.hero.health]
		for i in charge.size():
			state.append_array([game.enemies[i].x, game.enemies[i].health, charge[i]])
		states.append(state)
	return states
