package godot_test

import (
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

const ground = "start 0,-10\nsolid -10,-10 to 10,10\n"

var start = "[node name=\"Start\" type=\"Marker2D\" parent=\".\"]\nposition = Vector2(0, -10)\n"

var mechanics = []struct{ name, text, rules, want string }{
	{"doors", scene(start, body("Key", "Area2D", 20), body("Door", "StaticBody2D", 30, scripted, `key = NodePath("../Key")`), body("Door/Sensor", "Area2D", 0),
		body("Gate", "StaticBody2D", 40, `metadata/key = NodePath("../Gone")`), body("Door2", "Area2D", 50, `metadata/key = NodePath("../Key")`)), "", ground + `item 18,-23 to 22,-17
		door 28,-23 to 32,-17 key item-2
		door 38,-23 to 42,-17
		may_help: door or trigger
		may_help: the opening of a door whose key cannot be told`},
	{"metadata", strings.Replace(scene(start, body("PowerUp", "Area2D", 20, "metadata/effect_jump_speed = 50.0"), body("Spikes", "Area2D", 30, "metadata/damage = 1"),
		body("Knight", "CharacterBody2D", 40, scripted, `metadata/surefoot = "guard left=10 right=20 speed=30"`), body("Knight/Sensor", "Area2D", 0)),
		`type="Node2D"]`, "type=\"Node2D\"]\nmetadata/time_limit = 30.0\nmetadata/health_points = 2", 1), "", ground + `item 18,-23 to 22,-17 effect {50 0 0 0}
		hazard 28,-23 to 32,-17 damage 1
		hazard 38,-23 to 42,-17 roams {10 20 30 0}
		limits 30 &{2 0} <nil>`},
	{"only a script makes gravity act on a character", scene(start, body("A", "Area2D", 20, "gravity_space_override = 3", "gravity = 490.0"),
		body("B", "Area2D", 30, "gravity_space_override = 3", "gravity = 490.0")), "[name]\nB = 'zone gravity_scale=0.5'", ground + `zone 28,-23 to 32,-17 effect {0 0 0 0.5}
		may_help: area with its own gravity`},
}

func TestADoorMayHaveAnAnimationThatOpensIt(t *testing.T) {
	for autoplay, key := range map[string]string{"": "item-2", "go": ""} {
		s := &stage{}
		s.nodes.WriteString(body("Key", "Area2D", 20) + body("Door", "StaticBody2D", 30, `metadata/key = NodePath("../Key")`))
		s.animate("Door:position", threeKeys, "", `autoplay = "`+autoplay+`"`)
		if l := reader.Must(t, s.String(), "").Level; l.Shapes[len(l.Shapes)-1].Key != key || (key == "") != (len(l.Unmodelled) == 1) {
			t.Errorf("with autoplay %q: %+v and %+v", autoplay, l.Shapes, l.Unmodelled)
		}
	}
}

func TestMechanics(t *testing.T) {
	for _, c := range mechanics {
		t.Run(c.name, func(t *testing.T) { readtest.Expect(t, reader.Must(t, c.text, c.rules), c.want) })
	}
}
