package godot_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/godot"
	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

func TestTheScenesOwnPlayer(t *testing.T) {
	const shapes = `[sub_resource type="CapsuleShape2D" id="capsule"]
		radius = 7.0
		height = 40.0
		[sub_resource type="SeparationRayShape2D" id="ray"]
		length = 8.0
		[sub_resource type="GDScript" id="inline"]
		[sub_resource`
	hero := func(properties ...string) string { return body("Player", "CharacterBody2D", 0, properties...) }
	shape := func(id string, properties ...string) string {
		return nodeAt("Player/Extra", "CollisionShape2D", append(properties, `shape = SubResource("`+id+`")`)...)
	}
	const notABox = "a body that is smaller than its box"
	for _, c := range []struct{ nodes, want string }{
		{hero(), "4x6 45 godot [] start 0,-17"},
		{hero("scale = Vector2(-2, 0.8)") + "position = Vector2(1, -5)\nscale = Vector2(1.5, 3)\n", "12x14.4 45 godot [] start -2,-16.8"},
		{hero() + "rotation = 1.5708\n", "6x4 45 godot [] start 0,-18"},
		{hero() + shape("capsule", "disabled = true"), "4x6 45 godot [] start 0,-17"},
		{hero() + shape("capsule", at(0, -10)), "14x40 45 godot [" + notABox + "] start 0,-10"},
		{hero() + shape("ray"), "4x11 45 godot [" + notABox + "] start 0,-12"},
		{hero() + "disabled = true\n", "24x32 45 godot [a body whose size is not in the scene] start 0,-20"},
		{hero("floor_max_angle = 1.0472", "floor_constant_speed = true"), "4x6 60 along [] start 0,-17"},
		{hero("floor_max_angle = 0.785398"), "4x6 45 godot [] start 0,-17"},
		{hero("floor_max_angle = 1.5708"), "4x6 85 godot [walking on walls or ceilings] start 0,-17"},
		{hero(scripted), "4x6 45 godot [the speeds and moves in missing.gd] start 0,-17"},
		{hero() + nodeAt("Player/States", "Node", `script = SubResource("inline")`), "4x6 45 godot [the speeds and moves in the built-in script of States] start 0,-17"},
		{body("Player", "RigidBody2D", 0), "4x6 45 godot [the physics of a RigidBody2D] start 0,-17"},
	} {
		r := reader.Must(t, strings.Replace(scene(c.nodes), "[sub_resource", shapes, 1), "")
		p := r.Player
		begins, _, _ := strings.Cut(readtest.Describe(&r.Level), "\n")
		if got := fmt.Sprintf("%vx%v %v %s %v %s", p.Width, p.Height, p.MaxSlope, p.SlopeSpeed, p.LeavesOut, begins); got != c.want || p.Validate() != nil {
			t.Errorf("%s\ngives %s, want %s", c.nodes, got, c.want)
		}
		if !strings.Contains(fmt.Sprint(r.Notes), "the scene gives the player") {
			t.Errorf("%s\nhas the notes %q", c.nodes, r.Notes)
		}
	}
}

func TestTheProjectGivesTheTickRate(t *testing.T) {
	const settings = "config_version=5\n[physics]\ncommon/physics_ticks_per_second=120\n"
	want := level.DefaultPlayer()
	want.TickRate = 120
	if got := must(godot.Read(projectWith(scene(start), "project.godot", settings), reader.Name, nil)).Player; !reflect.DeepEqual(got, &want) {
		t.Errorf("with no player in the scene, got %+v", got)
	}
	want.Width, want.Height = 4, 6
	if got := must(godot.Read(projectWith(scene(player), "project.godot", settings), reader.Name, nil)).Player; !reflect.DeepEqual(got, &want) {
		t.Errorf("with one, got %+v", got)
	}
	if got := reader.Must(t, scene(start), "").Player; got != nil {
		t.Errorf("with neither, got %+v", got)
	}
}

func TestAMarkedStartCountsBesideThePlayer(t *testing.T) {
	marker := func(path string) string { return nodeAt(path, "Marker2D", at(5, -40)) }
	thing := func(name string) string {
		return nodeAt(name, "Node2D", scripted) + body(name+"/Pad", "StaticBody2D", 200)
	}
	for _, c := range []struct {
		nodes  string
		starts int
	}{
		{"", 1},
		{marker("PlayerSpawn"), 2},
		{thing("StartZone") + marker("StartZone/SpawnPosition"), 2},
		{thing("Cannon") + marker("Cannon/SpawnPosition"), 1},
		{marker("EnemySpawn"), 1},
	} {
		l := reader.Must(t, scene(body("Player", "CharacterBody2D", 0), c.nodes), "").Level
		if got := len(l.Alternatives) + 1; got != c.starts {
			t.Errorf("%s\nhas %d starts, want %d", c.nodes, got, c.starts)
		}
	}
}
