package godot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/godot"
	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

func TestAreasAgreeWithGodot(t *testing.T) {
	t.Parallel()
	nodes := body("Player", "CharacterBody2D", 0, "collision_layer = 2") +
		body("Player/Sensor", "Area2D", 0, at(0, 0), "collision_layer = 4", "collision_mask = 8")
		// Ten bits choose an area's layers, mask and switches. An odd stride visits every choice once, and mixes them early.
	const choices, stride = 1 << 10, 397
	count := int(testenv.Count(choices/4, choices))
	for n := range count {
		i := n * stride % choices
		nodes += body(fmt.Sprint("Spikes", i), "Area2D", 0, fmt.Sprintf(
			"collision_layer = %d\ncollision_mask = %d\nmonitoring = %v\nmonitorable = %v", i&15, i>>4&15, i>>8&1 == 1, i>>9 == 1))
	}
	var want, got []string
	ask(t, projectWith(scene(nodes)), "touch.gd", map[string]string{"scene": "res://" + reader.Name}, &want)
	l := reader.Must(t, scene(nodes), "").Level
	for _, s := range l.Shapes {
		if s.Kind == level.Hazard {
			got = append(got, strings.TrimPrefix(s.Origin, "node "))
		}
	}
	if !slices.Equal(got, want) || len(want) < count/4 || len(l.Unmodelled) != 0 {
		t.Errorf("%d areas are hazards and %d are in doubt, and in Godot %d meet the player:\n%v\n%v", len(got), len(l.Unmodelled), len(want), got, want)
	}
}

func TestWhatMeetsThePlayer(t *testing.T) {
	const (
		spikes     = "\nhazard 28,-23 to 32,-17"
		mayNotHurt = spikes + "\nmay_help: hazard that may not detect the player"
		goal       = "goal 28,-23 to 32,-17"
	)
	marker := nodeAt("Start", "Marker2D", at(0, -17))
	driven := body("Player", "CharacterBody2D", 0, scripted)
	probing := player + nodeAt("Player/Ray", "RayCast2D", "collision_mask = 4", "collide_with_areas = true")
	guarded := player + body("Player/Hurtbox", "Area2D", 0, "collision_mask = 5")
	numb := body("Player/Hurtbox", "Area2D", 0, "collision_mask = 4", "monitoring = false")
	area := func(name string, properties ...string) string { return body(name, "Area2D", 30, properties...) }
	for name, c := range map[string]struct{ nodes, want string }{
		"a ray sees the area":            {probing + area("Spikes", "collision_layer = 4", "collision_mask = 0"), spikes},
		"the hurtbox is switched off":    {player + numb + area("Spikes", "collision_layer = 4", "collision_mask = 0"), ""},
		"a script may switch it on":      {driven + numb + area("Spikes", "collision_layer = 4", "collision_mask = 0"), mayNotHurt},
		"a script may ask for the area":  {driven + area("Spikes", "collision_layer = 4", "collision_mask = 0"), "\nmay_help: area that does not detect the player"},
		"nothing can find the area":      {driven + area("Spikes", "collision_layer = 0", "collision_mask = 4"), ""},
		"a script may wake the spikes":   {player + area("Spikes", "monitoring = false", scripted), mayNotHurt},
		"a script may unlock the exit":   {guarded + area("Exit", "monitoring = false", scripted), "\nmay_help: area that is switched off"},
		"the exit is for someone else":   {player + area("Exit", "collision_mask = 2"), ""},
		"no player to match the spikes":  {marker + area("Spikes", "collision_mask = 2"), mayNotHurt},
		"no player to match the exit":    {marker + area("Exit", "collision_mask = 2"), goal},
		"no player could meet the area":  {marker + area("Spikes", "collision_layer = 0", "monitoring = false"), ""},
		"a script may enable the shape":  {player + area("Spikes", scripted) + "disabled = true\n", "\nmay_help: body that is switched off"},
		"an enemy strikes with an area":  {player + body("Knight", "CharacterBody2D", 30, scripted) + body("Knight/Sword", "Area2D", 0), "\nmay_help: moving body\nmay_help: sensor of a scripted body"},
		"a body is on another layer":     {player + body("Slab", "StaticBody2D", 30, "collision_layer = 4"), ""},
		"the hurtbox sees that layer":    {guarded + body("Slab", "StaticBody2D", 30, "collision_layer = 4"), "\nmay_help: body that only the player's sensors meet"},
		"no player to match that layer":  {marker + body("Slab", "StaticBody2D", 30, "collision_layer = 4"), "\nmay_help: ground on a collision layer that may not stop the player"},
		"no player is stopped by layer0": {marker + body("Slab", "StaticBody2D", 30, "collision_layer = 0"), ""},
		"a layer is not enabled":         {player + tileLayer("Spikes", [6]int16{3, 0, 0, 0}, [6]int16{4, 0, 3, 0, 0, 1}) + "enabled = false\n", ""},
		"a script may enable the layer": {player + tileLayer("Map", [6]int16{3, 0, 0, 0}, [6]int16{4, 0, 3, 0, 0, 1}) + "enabled = false\n" + scripted,
			"\nmay_help: tiles that are switched off\nmay_help: body that is switched off"},
	} {
		t.Run(name, func(t *testing.T) {
			want := "start 0,-17\nsolid -10,-10 to 10,10" + c.want
			if c.want == goal {
				want = "start 0,-17\n" + goal + "\nsolid -10,-10 to 10,10"
			}
			readtest.Expect(t, reader.Must(t, scene(c.nodes), ""), want)
		})
	}
}

func TestWithNoPlayerAndNoGroundOnTheFirstLayerTheMainOneStops(t *testing.T) {
	r := reader.Must(t, scene("collision_layer = 16\n", start, body("A", "StaticBody2D", 20, "collision_layer = 18"), body("B", "StaticBody2D", 30, "collision_layer = 2"),
		body("C", "StaticBody2D", 40, "collision_layer = 16")), "")
	readtest.Expect(t, r, ground+"solid 18,-23 to 22,-17\nsolid 38,-23 to 42,-17\nmay_help: ground on a collision layer that may not stop the player")
	if !strings.Contains(fmt.Sprint(r.Notes), "layer 5 is taken") {
		t.Errorf("the notes are %q", r.Notes)
	}
}

func TestOnlyWhatNothingCanNoticeIsOutOfAProofsWay(t *testing.T) {
	const unmatched = "collision_layer = 4\ncollision_mask = 4"
	hurtbox := body("Player/Hurtbox", "Area2D", 0, "collision_mask = 4")
	otherTiles := tileLayer("Map", [6]int16{3, 0, 0, 2})
	for _, c := range []struct {
		nodes    string
		inTheWay bool
	}{
		{body("Thing", "Area2D", 30), true},
		{body("Thing", "Area2D", 30, scripted, "monitoring = false"), true},
		{body("Thing", "Area2D", 30, scripted) + "disabled = true\n", true},
		{body("Thing", "Area2D", 30, scripted, unmatched), false},
		{body("Thing", "Area2D", 30, scripted, unmatched) + hurtbox, true},
		{body("Thing", "StaticBody2D", 30, scripted, unmatched), false},
		{body("Thing", "StaticBody2D", 30, scripted, unmatched) + nodeAt("Thing/Eye", "RayCast2D"), true},
		{body("Thing", "RigidBody2D", 30, unmatched), false},
		{body("Thing", "RigidBody2D", 30, "collision_layer = 4"), true},
		{body("Slime", "CharacterBody2D", 30, scripted, unmatched), true},
		{holding("View", "SubViewport", scripted), false},
		{holding("Far", "Parallax2D", "scroll_scale = Vector2(0, 0)"), true},
		{otherTiles, false},
		{otherTiles + hurtbox, true},
	} {
		l := must(godot.Read(projectWith(scene(player, c.nodes), "project.godot", ""), reader.Name, nil)).Level
		if len(l.Unmodelled) != 1 || (l.Unmodelled[0].Fills != nil) != c.inTheWay {
			t.Errorf("%s\ngives %+v", c.nodes, l.Unmodelled)
		}
	}
}
