@tool
extends RefCounted
## The five buttons of the model, read from and pressed through input actions.

const LEFT := 1
const RIGHT := 2
const UP := 4
const DOWN := 8
const JUMP := 16
const LETTERS := "LRUDJ"
## The action for each button, in the order of the letters. Godot's template uses these.
const ACTIONS: Dictionary[String, StringName] = {
	"left": &"ui_left", "right": &"ui_right", "up": &"ui_up", "down": &"ui_down", "jump": &"ui_accept",
}

var _actions: Array[StringName] = []
var _held := 0


func _init(actions: Dictionary[String, StringName] = {}) -> void:
	for button in ACTIONS:
		_actions.append(actions.get(button, ACTIONS[button]))


## Reads a phase's "hold".
static func parse(letters: String) -> int:
	var buttons := 0
	for i in LETTERS.length():
		if letters.contains(LETTERS[i]):
			buttons |= 1 << i
	return buttons


## Returns 1, -1 or 0 as only plus, only minus, or neither or both are held.
static func axis(buttons: int, minus: int, plus: int) -> int:
	return signi(buttons & plus) - signi(buttons & minus)


## Says which action the project lacks, or nothing.
func fault() -> String:
	for i in _actions.size():
		if not InputMap.has_action(_actions[i]):
			return "the project has no input action \"%s\" for %s" % [_actions[i], ACTIONS.keys()[i]]
	return ""


## Returns what a person presses for a button, such as "Space", or else its action.
func key_of(button: int) -> String:
	var action := _actions[roundi(log(button) / log(2.0))]
	var keys := PackedStringArray()
	for event in InputMap.action_get_events(action) if InputMap.has_action(action) else ([] as Array[InputEvent]):
		var key := event as InputEventKey
		if key != null:
			keys.append(OS.get_keycode_string(key.keycode if key.keycode != KEY_NONE else key.physical_keycode))
	# Godot's own ui_accept lists Enter first.
	return "Space" if "Space" in keys else keys[0] if not keys.is_empty() else String(action)


func read() -> int:
	var buttons := 0
	for i in _actions.size():
		if Input.is_action_pressed(_actions[i]):
			buttons |= 1 << i
	return buttons


## Holds exactly these buttons. Godot reports a press as new in the tick after the one that made
## it, so call this once the player has moved.
func hold(buttons: int) -> void:
	for i in _actions.size():
		if (buttons ^ _held) & (1 << i) == 0:
			continue
		var pressed := buttons & (1 << i) != 0
		if pressed:
			Input.action_press(_actions[i])
		else:
			Input.action_release(_actions[i])
		_announce.call_deferred(_actions[i], pressed)
	_held = buttons


# Some controllers listen for events, which Input.action_press does not send.
static func _announce(action: StringName, pressed: bool) -> void:
	var tree := Engine.get_main_loop() as SceneTree
	if tree != null and tree.root != null and tree.root.is_inside_tree():
		var event := InputEventAction.new()
		event.action = action
		event.pressed = pressed
		tree.root.push_input(event)
