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

func TestAPolygonThatGodotDoesNotTakeAsDrawnIsListed(t *testing.T) {
	const square = "-10, -10, 10, -10, 10, -4, -10, -4" // that of the tile 1:0
	for _, c := range []struct {
		points            string
		tangled, isConvex bool
	}{
		{"0, 0, 9, 9, 9, 0, 0, 9", true, false},
		{"0, 0, 4, 4, 8, 8, 8, 0, 4, 4, 0, 8", true, false},
		{"0, -9, 5, 7, -8, -3, 8, -3, -5, 7", true, false},
		{"0, 0, 9, 0, 9, 9, 5, 3, 0, 9", false, false},
		{"0, 0, 4, 0, 9, 0, 9, 0, 9, 9, 0, 9, 0, 0", false, true},
	} {
		points := "PackedVector2Array(" + c.points + ")"
		slab := nodeAt("Slab", "StaticBody2D", at(40, 0))
		convex := strings.Replace(scene(start, slab, nodeAt("Slab/S", "CollisionShape2D", `shape = SubResource("convex")`)),
			"[sub_resource", "[sub_resource type=\"ConvexPolygonShape2D\" id=\"convex\"]\npoints = "+points+"\n[sub_resource", 1)
		for form, want := range map[string]bool{
			scene(start, slab, nodeAt("Slab/P", "CollisionPolygon2D", "polygon = "+points)):                   c.tangled,
			scene(start, slab, nodeAt("Slab/P", "CollisionPolygon2D", "polygon = "+points, "build_mode = 1")): false,
			scene(start, tileLayer("Map", [6]int16{3, 0, 0, 1})):                                              c.tangled,
			convex: !c.isConvex,
		} {
			project := projectWith(form, "tiles.tres", strings.Replace(reader.Others["tiles.tres"], square, c.points, 1))
			l := must(godot.Read(project, reader.Name, nil)).Level
			if listed := len(l.Unmodelled) == 1 && l.Unmodelled[0].MayHelp; listed != want {
				t.Errorf("%s in\n%s\ngives\n%s", c.points, form, readtest.Describe(&l))
			}
		}
	}
}

func TestOneWayMargins(t *testing.T) {
	text := scene(start, tileLayer("Map", [6]int16{3, 0, 0, 1}), nodeAt("Ledges", "StaticBody2D", at(0, -50)))
	for i, margin := range []string{"", "one_way_collision_margin = 1.0", "one_way_collision_margin = 0.0", "one_way_collision_margin = 8.0"} {
		text += nodeAt(fmt.Sprint("Ledges/S", i), "CollisionShape2D", at(20*i, 0), `shape = SubResource("box")`, "one_way_collision = true", margin)
	}
	text += nodeAt("Ledges/P", "CollisionPolygon2D", "polygon = PackedVector2Array(90, 0, 99, 0, 99, 9)", "one_way_collision = true", "one_way_collision_margin = 2.5")
	tiles := strings.Replace(reader.Others["tiles.tres"], "one_way = true", "one_way = true\n1:0/0/physics_layer_0/polygon_0/one_way_margin = 4.0", 1)
	var margins []float64
	for _, s := range must(godot.Read(projectWith(text, "tiles.tres", tiles), reader.Name, nil)).Level.Shapes {
		if s.Kind == level.OneWay {
			margins = append(margins, s.OneWayMargin)
		}
	}
	if want := []float64{4, 0, 0, 0.001, 8, 2.5}; !slices.Equal(margins, want) {
		t.Errorf("got %v, want %v", margins, want)
	}
}
