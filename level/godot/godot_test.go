package godot_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/level/godot"
	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

var reader = readtest.Reader{Read: godot.Read, Name: "levels/a.tscn", Others: map[string]string{
	"project.godot": "; a comment\nconfig_version=5\n[layer_names]\n2d_physics/layer_3=\"Hazards\"\n",
	"tiles.tres":    string(must(os.ReadFile("testdata/tiles.tres"))),
	"block.tscn": `[gd_scene format=3]
		[sub_resource type="RectangleShape2D" id="1"]
		[node name="Block" type="StaticBody2D"]
		[node name="Shape" type="CollisionShape2D" parent="."]
		shape = SubResource("1")`,
	"tall_block.tscn": `[gd_scene format=3]
		[ext_resource type="PackedScene" path="block.tscn" id="1"]
		[node name="Tall" instance=ExtResource("1")]
		scale = Vector2(1, 2)`,
	"loop.tscn":  instancing("levels/a.tscn", 1),
	"binary.scn": "RSRC\x00\x00",
}}

func instancing(path string, copies int) string {
	return fmt.Sprintf("[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://%s\" id=\"1\"]\n[node name=\"A\" type=\"Node\"]\n", path) +
		strings.Repeat("[node name=\"B\" parent=\".\" instance=ExtResource(\"1\")]\n", copies)
}

// scene returns a level with a block for a floor, from -10,-10 to 10,10.
func scene(nodes ...string) string {
	return `[gd_scene format=4]
		[ext_resource type="PackedScene" path="res://block.tscn" id="block"]
		[ext_resource type="TileSet" path="res://tiles.tres" id="tiles"]
		[ext_resource type="Script" path="res://missing.gd" id="script"]
		[sub_resource type="RectangleShape2D" id="box"]
		size = Vector2(4, 6)
		[sub_resource type="WorldBoundaryShape2D" id="plane"]
		[sub_resource type="Animation" id="slide"]
		tracks/0/path = NodePath("Lift:position:x")
		tracks/1/path = NodePath("%Saw:rotation")
		tracks/2/path = NodePath("Floor:modulate")
		[sub_resource type="Animation" id="reset"]
		tracks/0/path = NodePath("Floor:position")
		[sub_resource type="AnimationLibrary" id="library"]
		_data = {
		&"RESET": SubResource("reset"),
		&"slide": SubResource("slide")
		}
		[node name="Level" type="Node2D"]
		[node name="Floor" parent="." instance=ExtResource("block")]
		metadata/note = "two
		[lines] ; and a \" quote"
		` + strings.Join(nodes, "")
}

// body returns a node at x, -20 with a shape of 4 by 6.
func body(path, typeName string, x int, properties ...string) string {
	parent, name := ".", path
	if i := strings.LastIndexByte(path, '/'); i >= 0 {
		parent, name = path[:i], path[i+1:]
	}
	return fmt.Sprintf("[node name=%q type=%q parent=%q]\nposition = Vector2(%d, -20)\n%s\n", name, typeName, parent, x, strings.Join(properties, "\n")) +
		fmt.Sprintf("[node name=\"Shape\" type=\"CollisionShape2D\" parent=%q]\nshape = SubResource(\"box\")\n", path)
}

func tileLayer(name string, tiles ...[6]int16) string {
	return fmt.Sprintf("[node name=%q type=\"TileMapLayer\" parent=\".\"]\ntile_set = ExtResource(\"tiles\")\n", name) + layerData(tiles...)
}

const scripted = `script = ExtResource("script")`

var conventions = []struct{ name, text, rules, want string }{
	{"areas", scene(body("Player", "CharacterBody2D", 0), body("Player/HurtBox", "Area2D", 0), body("Exit", "Area2D", 10), body("Coin7", "Area2D", 20),
		body("CameraZone", "Area2D", 30), body("Thing", "Area2D", 40), "[node name=\"Ladders\" type=\"Node\" parent=\".\"]\n", body("Ladders/Area2D", "Area2D", 50),
		"[node name=\"Killzone\" type=\"Area2D\" parent=\".\"]\nposition = Vector2(0, 30)\n[node name=\"S\" type=\"CollisionShape2D\" parent=\"Killzone\"]\nshape = SubResource(\"plane\")"), "", `
		start 0,-17
		goal 8,-23 to 12,-17
		solid -10,-10 to 10,10
		item 18,-23 to 22,-17
		ladder 48,-23 to 52,-17
		hazard -16,30 to 52,46
		may_help: unrecognised area`},
	{"bodies", scene(body("Crate", "StaticBody2D", 20), body("Ball", "RigidBody2D", 30), body("Belt", "StaticBody2D", 40, "constant_linear_velocity = Vector2(9, 0)"),
		body("Gate", "StaticBody2D", 50, scripted), body("Walker", "CharacterBody2D", 60, scripted), body("Walker/Killzone", "Area2D", 0),
		body("Valve", "StaticBody2D", 70, "rotation = 1.57"), "one_way_collision = true\n",
		"[node name=\"Start\" type=\"Marker2D\" parent=\".\"]\nposition = Vector2(3, -10)\n"), "", `
		start 3,-10
		solid -10,-10 to 10,10
		solid 18,-23 to 22,-17
		solid 38,-23 to 42,-17
		solid 48,-23 to 52,-17
		hazard 58,-43 to 62,-37
		may_help: loose body
		may_help: conveyor
		may_help: body that a script may change
		may_help: moving body
		may_help: hazard that a script may move
		may_help: one-way wall`},
	{"motion", scene(body("Lift", "StaticBody2D", 20), body("Saw", "Area2D", 30, "unique_name_in_owner = true"), body("Towed", "AnimatableBody2D", 40), body("Still", "AnimatableBody2D", 50),
		"[node name=\"R\" type=\"RemoteTransform2D\" parent=\".\"]\nremote_path = NodePath(\"../Towed\")\n",
		"[node name=\"AnimationPlayer\" type=\"AnimationPlayer\" parent=\".\"]\nlibraries = {\n\"\": SubResource(\"library\")\n}\n"), "", `
		start -2,-10
		solid -10,-10 to 10,10
		solid 48,-23 to 52,-17
		may_help: moving platform
		unmodelled: moving hazard
		may_help: moving body`},
	{"tiles", scene(body("Knight", "CharacterBody2D", 0), "[node name=\"C\" type=\"Camera2D\" parent=\"Knight\"]\n",
		tileLayer("Map", [6]int16{1, 0, 0, 2}, [6]int16{2, 0, 0, 2}, [6]int16{3, 0, 0, 3}, [6]int16{3, 1, 0, 3}, [6]int16{4, 0, 0, 4}),
		tileLayer("Water", [6]int16{5, 0, 0, 4})), "", `
		start 0,-17
		hazard 20,10 to 60,20
		ladder 60,0 to 80,40
		solid -10,-10 to 10,10
		may_help: water`},
	{"rules", scene(body("Thing", "Area2D", 20), "[node name=\"G\" type=\"Node\" parent=\".\"]\n", body("G/A", "StaticBody2D", 30), body("G/B", "StaticBody2D", 40, scripted, "width = 2"),
		tileLayer("Map", [6]int16{4, 0, 0, 4})), "[class]\nArea2D = 'goal'\n[name]\n'G/A' = 'one_way'\n[property]\n'width=2' = 'solid 8x2'\n[tile]\n'0:4,0' = 'hazard'", `
		start 0,-10
		goal 18,-23 to 22,-17
		hazard 80,0 to 100,20
		solid -10,-10 to 10,10
		one_way 28,-23 to 32,-17
		solid 36,-21 to 44,-19`},
}

func TestConventions(t *testing.T) {
	for _, c := range conventions {
		t.Run(c.name, func(t *testing.T) { readtest.Expect(t, reader.Must(t, c.text, c.rules), c.want) })
	}
}

func TestLineEndingsChangeNothing(t *testing.T) {
	c := conventions[0]
	for _, ending := range []string{"\r\n", "\r", " \n\n"} {
		readtest.Expect(t, reader.Must(t, "\ufeff"+strings.ReplaceAll(c.text, "\n", ending), ""), c.want)
	}
}

func TestErrors(t *testing.T) {
	layer := "[node name=\"T\" type=\"TileMapLayer\" parent=\".\"]\ntile_set = "
	for want, text := range map[string]string{
		`levels/a.tscn: its scene "gone.tscn" cannot be opened`:       instancing("gone.tscn", 1),
		`its tile set "gone.tres" cannot be opened`:                   strings.Replace(scene(tileLayer("T")), "tiles.tres", "gone.tres", 1),
		"in a cycle: levels/a.tscn > loop.tscn > levels/a.tscn":       instancing("loop.tscn", 1),
		"binary.scn: is in Godot's binary format":                     instancing("binary.scn", 1),
		"a.tscn:1: is from Godot 3":                                   "[gd_scene load_steps=2 format=2]\n[node name=\"A\" type=\"Node2D\"]",
		`a.tscn:2: instances the Surefoot level "a.surefoot"`:         instancing("a.surefoot", 1),
		`instances "a.ldtk", whose nodes are made when Godot imports`: instancing("a.ldtk", 1),
		"is not a Godot scene":                                        "[section]",
		"a.tscn:3: is not in Godot's text format":                     "[gd_scene format=3]\n[node name=\"A\" type=\"Node2D\"]\nposition = Vector2(1,",
		`"<<<<<<< HEAD" is not a heading or a property`:               scene("<<<<<<< HEAD\n"),
		`SubResource("no") is not defined`:                            scene(layer + `SubResource("no")`),
		"the tile set is isometric":                                   scene(layer + "SubResource(\"s\")\n[sub_resource type=\"TileSet\" id=\"s\"]\ntile_shape = 1"),
		"the tiles of T are cut short":                                scene(layer + "ExtResource(\"tiles\")\ntile_map_data = PackedByteArray(0, 0, 1)"),
		"node Far is not within":                                      scene(body("Far", "StaticBody2D", 0, "rotation = oops")),
		"nothing in it was taken for solid":                           instancing("block.tscn", 0),
		"has no nodes":                                                reader.Others["tiles.tres"],
	} {
		reader.Refuses(t, text, want)
	}
}

func TestLimits(t *testing.T) {
	chain := func(length, copies int) readtest.Reader {
		r := readtest.Reader{Read: godot.Read, Name: "a.tscn", Others: map[string]string{fmt.Sprint(length, ".tscn"): reader.Others["block.tscn"]}}
		for i := range length {
			r.Others[fmt.Sprint(i, ".tscn")] = instancing(fmt.Sprint(i+1, ".tscn"), copies)
		}
		return r
	}
	chain(40, 2).Refuses(t, instancing("0.tscn", 1), "more than 250000 objects")
	chain(101, 1).Refuses(t, instancing("0.tscn", 1), "scenes are nested more than 100 deep")
	deep := scene()
	for i := range 101 {
		deep += fmt.Sprintf("[node name=\"n\" type=\"Node\" parent=\".%s\"]\n", strings.Repeat("/n", i))
	}
	reader.Refuses(t, deep, "nodes are nested more than 100 deep")
}

func FuzzRead(f *testing.F) {
	seeds := []string{oddities(), fairground().String()}
	for _, c := range append(mechanics, conventions...) {
		seeds = append(seeds, c.text)
	}
	reader.Fuzz(f, seeds...)
}

func ExampleRead() {
	project := fstest.MapFS{"level.tscn": {Data: []byte(`[gd_scene format=3]
[node name="Level" type="Node2D"]
[node name="Ground" type="StaticBody2D" parent="."]
[node name="Outline" type="CollisionPolygon2D" parent="Ground"]
polygon = PackedVector2Array(0, 100, 400, 100, 400, 120, 0, 120)
[node name="Spawn" type="Marker2D" parent="."]
position = Vector2(30, 100)
`)}}
	reading, err := godot.Read(project, "level.tscn", nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	l := reading.Level
	fmt.Println(l.Shapes[0].Origin, "is", l.Shapes[0].Kind, "and the start is at", l.Source.Locate(l.Start))
	// Output: node Ground is solid and the start is at pixel (30, 100)
}
