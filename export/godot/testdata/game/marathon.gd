extends SceneTree
## Lets the bot run through a pack under the proven camera, with an estimate that swings over the whole range, and prints what it saw.
## The arguments are the pack, the player's scene and the number of chunks. With a fourth, a person hops to the right instead.

const Hull := preload("res://addons/surefoot/internal/hull.gd")
const Pack := preload("res://addons/surefoot/internal/pack.gd")
const Pad := preload("res://addons/surefoot/internal/pad.gd")

var _endless: SurefootEndless
var _camera := SurefootCamera.new()
var _middle := Vector2.ZERO
var _seen: Dictionary[String, bool] = {}
var _furthest := 0.0
var _fastest := 0.0
var _faults := 0


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var scene: PackedScene = load(arguments[1])
	var player := scene.instantiate()
	var bot := SurefootEndlessBot.new()
	bot.delay = SurefootBot.Delay.RANDOM
	bot.chunks = arguments[2].to_int()
	_endless = Pack.new().open(arguments[0])
	_endless.estimate = func() -> float: return pingpong(_endless.passed / 4.0, 1.0)
	_endless.add_child(_camera)
	for node: Node in [_endless, player, bot]:
		root.add_child(node)
	_endless.rebased.connect(_on_rebased)
	_endless.spawn(Hull.body_in(player))
	_middle = _camera.position
	physics_frame.connect(_watch)
	var failure := ""
	if arguments.size() > 3:
		failure = await _hop(bot.chunks)
	else:
		bot.run(_endless)
		failure = await bot.finished
	print("passed %d chunks, %d of them different: %s" % [_endless.passed, _seen.size(), failure if failure != "" else "no death"])
	print("furthest %d px, camera up to %.1f px/s, %d ticks out of view or past the last chunk" % [_furthest, _fastest, _faults])
	quit()


func _hop(chunks: int) -> String:
	var pad := Pad.new()
	var ticks := 0
	while _endless.passed < chunks and ticks < 1000 * chunks:
		pad.hold(Pad.RIGHT | (Pad.JUMP if ticks % 70 < 35 else 0))
		ticks += 1
		await process_frame
	return "" if _endless.chunk._playing else "a death"


func _watch() -> void:
	var body := _endless.chunk.player
	var view := root.canvas_transform.affine_inverse() * root.get_visible_rect()
	var box := Hull.box(body)
	box.position += body.global_position
	var last: SurefootLevel = _endless._laid[-1]
	_faults += int(not view.encloses(box) or view.end.x > last.position.x + last.size.x)
	var move := (_camera.position - _middle).abs() * Engine.physics_ticks_per_second
	_fastest = maxf(_fastest, maxf(move.x, move.y))
	_middle = _camera.position
	_furthest = maxf(_furthest, absf(body.global_position.x))


func _on_rebased(shift: Vector2) -> void:
	_middle += shift
	_seen[_endless.chunk.get_meta(&"title")] = true
	print("held %d objects and %d bytes" % [Performance.get_monitor(Performance.OBJECT_COUNT), OS.get_static_memory_usage()])
