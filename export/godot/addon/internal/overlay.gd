@tool
extends Node2D
## Draws the certificate over its level in the editor: each take-off window, the arcs of the earliest
## and the latest run of each segment, what it waits for or needs, and the tracks of what moves.

const Tracer := preload("tracer.gd")

const COLOURS: Dictionary[String, Color] = {
	"move": Color("8a96a5"), "avoid": Color("1a8fd8"), "attack": Color("d057a6"), "encounter": Color("0f9d9a"),
}
const TRACK := Color("6b5bd2")

## Draws it in the running game too.
@export var show_in_game := false:
	set(value):
		show_in_game = value
		set_physics_process(_is_wanted())
		queue_redraw()

var _traces: Array[Tracer.Trace] = []
var _tracks: Array[PackedVector2Array] = []


func _ready() -> void:
	set_physics_process(_is_wanted())


# Bodies move by the length of a physics tick only during one.
func _physics_process(_delta: float) -> void:
	set_physics_process(false)
	var level := get_parent() as SurefootLevel
	if level != null and _traces.is_empty():
		var tracer := Tracer.new()
		add_child(tracer, false, INTERNAL_MODE_BACK)
		_traces = tracer.trace(level)
		_tracks = tracer.tracks()
		tracer.queue_free()
		queue_redraw()


func _is_wanted() -> bool:
	return show_in_game or Engine.is_editor_hint()


func _draw() -> void:
	if not _is_wanted():
		return
	for track in _tracks:
		for i in track.size():
			draw_circle(track[i], 3.0, TRACK)
			if i > 0 and track[i - 1] != track[i]:
				draw_dashed_line(track[i - 1], track[i], TRACK, 1.5, 5.0)
	var labels: Array[Rect2] = []
	for trace in _traces:
		var colour := COLOURS[trace.kind]
		for arc in trace.arcs:
			draw_polyline(arc, colour, 1.0, true)
		if trace.window.size() >= 2:
			draw_polyline(trace.window, colour, 5.0)
		elif "\n" not in trace.label:
			continue
		var font := ThemeDB.fallback_font
		var label := Rect2(trace.place + Vector2(0.0, 30.0), font.get_multiline_string_size(trace.label, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 13))
		# A route may pass one place several times.
		while labels.any(label.intersects):
			label.position.y += font.get_height(13)
		labels.append(label)
		var place := label.position
		draw_multiline_string_outline(font, place, trace.label, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 13, -1, 4, Color("1f2733"))
		draw_multiline_string(font, place, trace.label, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 13)
