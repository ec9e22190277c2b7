package godot_test

import (
	"strings"
	"testing"
)

func TestPlacesAreNamedByTheTilesOfTheGround(t *testing.T) {
	const largeTiles = "[sub_resource type=\"TileSet\" id=\"large\"]\ntile_size = Vector2i(64, 64)\n"
	sky := "[node name=\"Sky\" type=\"TileMapLayer\" parent=\".\"]\ntile_set = SubResource(\"large\")\n" + layerData([6]int16{0, 0}, [6]int16{1, 0})
	ground := tileLayer("Map", [6]int16{3, 1})
	for name, c := range map[string]struct {
		layers string
		want   float64
	}{
		"a backdrop before it": {sky + ground, 20},
		"a backdrop after it":  {ground + sky, 20},
		"only a backdrop":      {sky, 64},
		"scaled":               {ground + "\nscale = Vector2(3, 3)\n", 60},
		"moved":                {sky + ground + "\nposition = Vector2(2, 2)\n", 0},
		"mirrored":             {ground + "\nscale = Vector2(-1, 1)\n", 0},
	} {
		text := strings.Replace(scene(c.layers), "[sub_resource", largeTiles+"[sub_resource", 1)
		source := reader.Must(t, text, "").Level.Source
		if source.TileWidth != c.want || source.TileHeight != c.want {
			t.Errorf("%s: the tiles are %g by %g, want %g", name, source.TileWidth, source.TileHeight, c.want)
		}
	}
}
