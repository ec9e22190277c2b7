package godot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/godot"
	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

// nodeAt returns a node with no shape.
func nodeAt(path, typeName string, properties ...string) string {
	parent, name := ".", path
	if i := strings.LastIndexByte(path, '/'); i >= 0 {
		parent, name = path[:i], path[i+1:]
	}
	return fmt.Sprintf("[node name=%q type=%q parent=%q]\n%s\n", name, typeName, parent, strings.Join(properties, "\n"))
}

// holding returns a node with a block under it.
func holding(path, typeName string, properties ...string) string {
	return nodeAt(path, typeName, properties...) + fmt.Sprintf("[node name=\"Block\" parent=%q instance=ExtResource(\"block\")]\nposition = Vector2(12, 7)\n", path)
}

func at(x, y int) string { return fmt.Sprintf("position = Vector2(%d, %d)", x, y) }

func offsets(left, top, right, bottom int) string {
	return fmt.Sprintf("offset_left = %d\noffset_top = %d\noffset_right = %d\noffset_bottom = %d", left, top, right, bottom)
}

var player = body("Player", "CharacterBody2D", 0)

func TestParentsAgreeWithGodot(t *testing.T) {
	t.Parallel()
	text := scene(player,
		holding("Scaled", "Control", offsets(40, 0, 80, 30), "scale = Vector2(1.5, 0.5)"),
		holding("Turned", "ColorRect", offsets(100, 0, 140, 30), "rotation = 0.6", "scale = Vector2(-1, 1.2)", "pivot_offset = Vector2(9, 4)"),
		holding("Pivoted", "Panel", offsets(160, 0, 200, 30), "rotation = 2.0", "pivot_offset_ratio = Vector2(0.5, 0.25)"),
		holding("Worded", "Button", offsets(220, 0, 260, 30), `text = "wider than the room that it has"`),
		nodeAt("Sheet", "Control", offsets(0, 50, 200, 110)),
		holding("Sheet/Anchored", "Control", "anchor_left = 0.5", "anchor_top = 0.25", "anchor_right = 1.0", "anchor_bottom = 0.5", offsets(-7, 3, 0, 0)),
		holding("Sheet/Anchored/Corner", "Control", "anchor_left = 1.0", "anchor_right = 1.0", offsets(-10, 0, 0, 0)),
		holding("Sheet/Grown", "Control", "custom_minimum_size = Vector2(50, 30)", "grow_horizontal = 0", "grow_vertical = 2", offsets(60, 20, 70, 30)),
		holding("Sheet/Apart", "Control", "top_level = true", offsets(260, 60, 270, 70)),
		holding("Typed", "Control", at(300, 0), "size = Vector2(40, 20)", "rotation_degrees = 30.0"),
		holding("Typed/Middle", "Control", "anchor_left = 0.5", "anchor_right = 0.5", "anchor_top = 1.0", "anchor_bottom = 1.0"),
		holding("Matrix", "Node2D", "transform = Transform2D(0, 1, -1.5, 0, 330, 90)"),
		holding("Degrees", "Node2D", at(300, 120), "rotation_degrees = 45.0"),
		nodeAt("Older", "StaticBody2D", at(260, 130)), nodeAt("Older/Shape", "CollisionShape2D", `shape = SubResource("older")`),
		nodeAt("Far", "Node2D", at(0, 120), "scale = Vector2(1.25, 1)"),
		holding("Far/InNothing", "Control", "anchor_left = 1.0", "anchor_right = 1.0"),
		holding("Far/Layer", "CanvasLayer", "offset = Vector2(50, 50)", "scale = Vector2(2, 2)"),
		holding("Far/Keeping", "Parallax2D", "scroll_offset = Vector2(60, 5)"),
		holding("Far/Alone", "ParallaxLayer", at(100, 0), "motion_offset = Vector2(30, 30)"),
		holding("Far/Tint", "CanvasModulate"),
		nodeAt("Far/View", "SubViewport"), holding("Far/View/Other", "Node2D", at(200, 120)),
		body("Far/Body", "StaticBody2D", 190), "top_level = true\n"+at(5, 30)+"\nscale = Vector2(4, 4)\n",
	)
	text = strings.Replace(text, "[sub_resource", "[sub_resource type=\"RectangleShape2D\" id=\"older\"]\nextents = Vector2(14, 6)\n[sub_resource", 1)
	agreesWithGodot(t, projectWith(text), reader.Name)
}

func TestALevelInAViewportAgreesWithGodot(t *testing.T) {
	t.Parallel()
	agreesWithGodot(t, projectWith(scene(
		nodeAt("Centre", "CenterContainer"), nodeAt("Centre/Screen", "SubViewportContainer", "scale = Vector2(3, 3)"),
		holding("Centre/Screen/View", "SubViewport"), body("Centre/Screen/View/Player", "CharacterBody2D", 0),
	)), reader.Name)
}

func TestSceneTilesAgreeWithGodot(t *testing.T) {
	t.Parallel()
	const part = "[gd_scene format=3]\n[node name=\"Part\" type=%q]\n%s\n[node name=\"Body\" type=\"StaticBody2D\" parent=\".\"]\n" +
		"[node name=\"P\" type=\"CollisionPolygon2D\" parent=\"Body\"]\npolygon = PackedVector2Array(0, 0, 16, 0, 16, 5, 5, 5, 5, 11, 0, 11)\n"
	const set = `[gd_resource type="TileSet" format=3]
		[ext_resource type="PackedScene" path="res://node.tscn" id="1"]
		[ext_resource type="PackedScene" path="res://control.tscn" id="2"]
		[ext_resource type="PackedScene" path="res://apart.tscn" id="3"]
		[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
		scenes/1/scene = ExtResource("1")
		scenes/2/scene = ExtResource("2")
		scenes/3/scene = ExtResource("3")
		[resource]
		tile_size = Vector2i(40, 30)
		sources/0 = SubResource("scenes")`
	var flipped, row [][6]int16
	for i := range int16(24) {
		flipped = append(flipped, [6]int16{1 + i%8, i / 8, 0, 0, 0, i%8<<12 | (1 + i/8)})
	}
	row = flipped[:2]
	layer := func(name string, x int, property string) string {
		return nodeAt(name, "TileMapLayer", at(x, 110), `tile_set = ExtResource("set")`, property, layerData(row...))
	}
	text := scene(player,
		nodeAt("Flips", "TileMapLayer", at(3, -8), `tile_set = ExtResource("set")`, layerData(flipped...)),
		layer("Off", -40, "enabled = false"), layer("Bare", 40, "collision_enabled = false"), layer("Stopped", 120, "process_mode = 4"),
		nodeAt("Old", "TileMap", at(200, 110), `tile_set = ExtResource("set")`, "format = 2", "layer_0/enabled = false",
			"layer_0/tile_data = "+oldLayerData(row[0]), "layer_1/tile_data = "+oldLayerData(row[1])),
		tileLayer("Paused", [6]int16{0, 2, 0, 0}), "process_mode = 4\nvisible = false\n",
	)
	text = strings.Replace(text, "[sub_resource", "[ext_resource type=\"TileSet\" path=\"res://set.tres\" id=\"set\"]\n[sub_resource", 1)
	agreesWithGodot(t, projectWith(text, "set.tres", set,
		"node.tscn", fmt.Sprintf(part, "Node2D", at(2, 1)+"\nrotation = 0.2"),
		"control.tscn", fmt.Sprintf(part, "Control", offsets(2, 1, 9, 9)),
		"apart.tscn", fmt.Sprintf(part, "Node2D", "top_level = true"),
	), reader.Name)
}

// movedScene is found only by its uid, which Godot knows once it has imported the project.
const movedScene = "parts/moved.tscn"

// renamed is a level that was saved before the scene that it instances was moved, and its nodes renamed.
const renamed = `[gd_scene format=4]
	[ext_resource type="PackedScene" uid="uid://cr2a3b4c5d6e7" path="res://block.tscn" id="1"]
	[sub_resource type="RectangleShape2D" id="box"]
	[node name="Level" type="Node2D" unique_id=1]
	[node name="Player" type="CharacterBody2D" parent="." unique_id=2]
	position = Vector2(0, -30)
	[node name="A" parent="." unique_id=3 instance=ExtResource("1")]
	[node name="OldFirst" parent="A" index="0" unique_id=12]
	disabled = true
	[node name="B" parent="." unique_id=4 instance=ExtResource("1")]
	position = Vector2(0, 60)
	[node name="Second" parent="B/OldArm" parent_id_path=PackedInt32Array(4, 13) index="0" unique_id=14]
	position = Vector2(50, 9)
	[node name="Added" type="CollisionShape2D" parent="B/OldArm" parent_id_path=PackedInt32Array(4, 13) index="1" unique_id=5]
	position = Vector2(90, 0)
	shape = SubResource("box")
	[editable path="A"]
	[editable path="B"]`

const moved = `[gd_scene format=3 uid="uid://cr2a3b4c5d6e7"]
	[sub_resource type="RectangleShape2D" id="box"]
	[node name="Pair" type="StaticBody2D" unique_id=11]
	[node name="First" type="CollisionShape2D" parent="." unique_id=12]
	shape = SubResource("box")
	[node name="Arm" type="StaticBody2D" parent="." unique_id=13]
	position = Vector2(30, 0)
	[node name="Second" type="CollisionShape2D" parent="Arm" unique_id=14]
	shape = SubResource("box")`

func TestWhatWasMovedOrRenamedAgreesWithGodot(t *testing.T) {
	t.Parallel()
	project := projectWith(renamed, movedScene, moved)
	delete(project, "loop.tscn")
	delete(project, "binary.scn")
	agreesWithGodot(t, project, reader.Name)
}

func TestAUIDComesBeforeThePath(t *testing.T) {
	const want = `
		start 0,-30
		solid 20,-10 to 40,10
		solid -10,50 to 10,70
		solid 70,59 to 90,79
		solid 110,50 to 130,70`
	decoy := strings.Replace(moved, "30, 0", "300, 0", 1)
	for _, stale := range []string{"res://block.tscn", "res://gone.tscn", "res://binary.scn", "uid://cr2a3b4c5d6e7"} {
		project := projectWith(strings.Replace(renamed, "res://block.tscn", stale, 1), movedScene, "\ufeff"+moved,
			".godot/a.tscn", decoy, "old/.gdignore", "", "old/a.tscn", decoy, "other/project.godot", "", "other/a.tscn", decoy)
		readtest.Expect(t, must(godot.Read(project, reader.Name, nil)), want)
	}
	// Of two copies, and for a uid that no file has, the path decides.
	for _, own := range []string{moved, strings.Replace(moved, "cr2", "dr2", 1)} {
		project := projectWith(strings.Replace(renamed, "block.tscn", "z.tscn", 1), "z.tscn", own, "a.tscn", strings.Replace(own, "30, 0", "300, 0", 1))
		readtest.Expect(t, must(godot.Read(project, reader.Name, nil)), want)
	}
}

func TestWhatTheFilesCannotPlaceIsListed(t *testing.T) {
	const adrift = "body that the camera or a layout moves"
	for _, c := range []struct{ nodes, want string }{
		{holding("P", "Parallax2D", "scroll_scale = Vector2(0.5, 1)"), adrift},
		{holding("P", "Parallax2D", "repeat_size = Vector2(100, 0)"), adrift},
		{holding("P", "Parallax2D", "follow_viewport = false"), adrift},
		{nodeAt("B", "ParallaxBackground") + holding("B/P", "ParallaxLayer"), adrift},
		{nodeAt("L", "CanvasLayer") + holding("L/C", "Control", "anchor_left = 0.5", "anchor_right = 0.5"), adrift},
		{nodeAt("Row", "HBoxContainer") + holding("Row/C", "Control"), adrift},
		{holding("C", "Label", "grow_horizontal = 2"), adrift},
		{holding("V", "SubViewport", scripted), "body in another viewport"},
		{nodeAt("P", "Parallax2D", "scroll_scale = Vector2(0.5, 1)") +
			nodeAt("P/T", "TileMapLayer", `tile_set = ExtResource("tiles")`, layerData([6]int16{3, 0, 0, 0}, [6]int16{4, 0, 0, 4})),
			"tiles that the camera or a layout moves"},
	} {
		l := reader.Must(t, scene(player, c.nodes), "").Level
		listed := slices.ContainsFunc(l.Unmodelled, func(u level.Unmodelled) bool { return u.MayHelp && u.What == c.want })
		if len(l.Shapes) != 1 || len(l.Unmodelled) != 1 || !listed {
			t.Errorf("%s\ngives\n%s", c.nodes, readtest.Describe(&l))
		}
	}
}

func TestALevelThatALayoutMovesAsAWholeIsRead(t *testing.T) {
	text := "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://block.tscn\" id=\"block\"]\n[node name=\"Root\" type=\"CenterContainer\"]\n" +
		holding("Level", "Control") + nodeAt("Level/Start", "Marker2D", at(12, -3))
	readtest.Expect(t, reader.Must(t, text, ""), "start 12,-3\nsolid 2,-3 to 22,17")
}
