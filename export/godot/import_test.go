package godot_test

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// bare returns a level of 320 by 240 px with open sides, no shapes and no certificate.
func bare(name string) *cert.File {
	return &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: level.Level{
		Name: name, Width: 320, Height: 240, Start: level.Point{X: 160, Y: 100},
		Edges: level.Edges{Left: level.Open, Right: level.Open, Top: level.Open, Bottom: level.Death},
	}}
}

// ring returns eight tiles around a hole, with a slab that overlaps them and a line on top.
func ring() *cert.File {
	f := bare("ring")
	for i := range 9 {
		if x, y := float64(16*(i%3)), float64(16*(i/3)); i != 4 {
			testworld.Add(&f.Level, level.Solid, testworld.Box(x, y, x+16, y+16)...)
		}
	}
	testworld.Add(&f.Level, level.Solid, testworld.Path(40, 0, 40, 8, 80, 8, 80, 0)...)
	testworld.Add(&f.Level, level.Solid, testworld.Path(48, 48, 64, 48)...)
	return f
}

// oneOfEach has names that would be markup in a scene file or a node path.
func oneOfEach() *cert.File {
	f := bare("../each\"]\n[node name=\"x")
	for i, kind := range []level.Kind{level.Solid, level.OneWay, level.Hazard, level.Ladder, level.Target, level.Item} {
		testworld.Add(&f.Level, kind, testworld.Box(float64(40*i), 0, float64(40*i+20), 10)...).ID = "a/" + string(kind)
	}
	add := func(id string, kind level.Kind) *level.Shape {
		s := testworld.Add(&f.Level, kind, testworld.Box(0, 200, 20, 210)...)
		s.ID = id
		return s
	}
	f.Level.Health, f.Level.Fatigue = &level.Health{Points: 2}, &level.Fatigue{Every: 1, Steps: 1}
	add("door", level.Door).Key = add("key", level.Item).ID
	add("zone", level.Zone).Effect = &level.Effect{RunSpeed: 1}
	add("boots", level.Item).Effect = &level.Effect{AirJumps: 1}
	add("heart", level.Item).Heals = 1
	add("tonic", level.Item).Restores = true
	add("lift", level.OneWay).Motion = shuttle(1, 0, 10)
	add("guard", level.Hazard).Roams = &level.Roaming{Right: 10, Speed: 10}
	f.Level.Goals = []level.Rect{{X0: 300, X1: 320, Y1: 40}}
	return f
}

// The options are those of a user who has had [oneOfEach] in the project before.
const (
	eachPath    = "surefoot/each____node_name__x.surefoot"
	eachOptions = `[remap]
importer="surefoot.level"
[params]
collision/one_way_layer=4
scenes/item="res://sprite.tscn"
scenes/door="res://sprite.tscn"
`
	dressedPath    = "surefoot/dressed.surefoot"
	dressedOptions = `[remap]
importer="surefoot.level"
[params]
collision/solid_layer=2
collision/one_way_layer=4
scenes/solid="res://sprite.tscn"
`
)

// importedLevels are those that go through the editor's importer. Other tests have the addon build theirs as it loads them.
func importedLevels(t *testing.T) []*cert.File {
	drop := bare("drop")
	testworld.Add(&drop.Level, level.OneWay, testworld.Box(171, 40, 220, 44)...)
	enemy := testworld.Add(&drop.Level, level.Target, testworld.Box(150, 60, 170, 62)...)
	enemy.ID, enemy.Harmful = "enemy", true
	caves := exporttest.Stored(t, "caves")
	caves.Level.Name = "imported"
	dressed := exporttest.Cave(t)
	dressed.Level.Name = "dressed"
	return []*cert.File{dressed, ring(), oneOfEach(), drop, caves, lifts(), powers(), dangers(), generatedRooms(t), exporttest.Cave(t)}
}

func TestImport(t *testing.T) {
	t.Parallel()
	hills := exporttest.Stored(t, "hard")
	p := importedProject(t)
	describe := func(p *project, path string) string { return p.run(0, "-s", "describe.gd", "--", path) }

	t.Run("an imported level is won", func(t *testing.T) {
		p := p.in(t)
		expect(t, p.read("surefoot/imported.surefoot.import"), `importer="surefoot.level"`, `path="res://.godot/imported/`)
		expect(t, p.replay(0, "--player=plain.tscn", "--strict", "surefoot/imported.surefoot"), "3 of 3 runs won")
	})
	t.Run("tiles carry the player, and only what they cannot hold has sides", func(t *testing.T) {
		p := p.in(t)
		nodes := describe(p, "surefoot/cave.surefoot")
		expect(t, nodes, `Solids/Tiles TileMapLayer surefoot_solid `, `OneWays/Tiles TileMapLayer surefoot_one_way `,
			`Solids/\S+ CollisionShape2D .* side=\(390.0, 236.0\)\(410.0, 236.0\)`, `OneWays/\S+ CollisionShape2D .* side=\(224.0, 128.0\)\(352.0, 128.0\)`)
		expect(t, nodes, `hazard-3/Look .* hangs=true `, `hazard-7/Look .* hangs=false `)
		// The two walls have four sides each, and so has the block. The planks beside the ladder are one with its top.
		if n := strings.Count(nodes, "/Side"); n != 13 {
			t.Errorf("%d sides in:\n%s", n, nodes)
		}
		expect(t, p.replay(0, "--strict", "surefoot/cave.surefoot"), "3 of 3 runs won")
	})
	t.Run("tiles take the layers of the options, and hide behind a scene", func(t *testing.T) {
		p := p.in(t)
		expect(t, describe(p, dressedPath), `Solids/Tiles TileMapLayer .* hidden\n`, `Solids/ground-1 Polygon2D `, `OneWays/Tiles TileMapLayer .*path=\n`)
		// The starter player's mask has just those layers.
		expect(t, p.replay(0, "--strict", "--delays=late", dressedPath), "1 of 1 runs won")
	})
	t.Run("solids merge into one outline", func(t *testing.T) {
		sides := regexp.MustCompile(`side=.*`).FindAllString(strings.ReplaceAll(describe(p.in(t), "surefoot/ring.surefoot"), ".0", ""), -1)
		want := []string{
			"side=(0, 192)(64, 192)", "side=(0, 240)(0, 192)", "side=(16, 208)(16, 224)", "side=(16, 224)(32, 224)",
			"side=(32, 208)(16, 208)", "side=(32, 224)(32, 208)", "side=(48, 192)(48, 232)", "side=(48, 232)(80, 232)",
			"side=(64, 192)(48, 192)", "side=(80, 232)(80, 240)", "side=(80, 240)(0, 240)",
		}
		if diff := cmp.Diff(want, slices.Sorted(slices.Values(sides))); diff != "" {
			t.Error(diff)
		}
	})
	t.Run("a fall of any speed hits a thin target and stops on the last pixel of a platform", func(t *testing.T) {
		expect(t, p.in(t).run(0, "-s", "drop.gd", "--", "surefoot/drop.surefoot"), `\{ "took enemy": 100, "stopped at 196": 100 \}`)
	})
	const chosenLook = `Things/a_item/Look Polygon2D .*polygon=\[\(-10.0, 0.0\), .* scene_file_path=res://sprite.tscn`
	t.Run("every kind has its node, group, layer and scene", func(t *testing.T) {
		expect(t, describe(p.in(t), eachPath),
			chosenLook, `Things/key/Look Polygon2D `, `Doors/door/Look Polygon2D `, `Platforms/lift/Look Node2D `,
			`Solids StaticBody2D surefoot_solid collision_layer=1 `, `OneWays StaticBody2D surefoot_one_way collision_layer=4 `,
			`Things/a_hazard Area2D surefoot_hazard collision_layer=0 position=\(90.0, 240.0\)`, `Things/a_ladder Area2D surefoot_ladder`,
			`Things/a_target Area2D surefoot_target`, `Things/a_item Area2D surefoot_item`, `Things/goal-1 Area2D surefoot_goal`,
			`Doors/door StaticBody2D surefoot_door collision_layer=1 `, `Platforms/lift StaticBody2D surefoot_platform collision_layer=4 `,
			`Things/key Area2D surefoot_item,surefoot_key `, `Things/zone Area2D surefoot_zone `, `Things/boots Area2D surefoot_item,surefoot_power_up `,
			`Things/heart Area2D surefoot_health_pack,surefoot_item `, `Things/tonic Area2D surefoot_item,surefoot_restorer `,
			`Things/guard Area2D surefoot_adversary,surefoot_hazard `,
			`Start Marker2D surefoot_start position=\(160.0, 140.0\)`)
	})
	t.Run("options survive a new export of the level", func(t *testing.T) {
		p := p.in(t)
		options, moved := p.read(eachPath+".import"), oneOfEach()
		moved.Level.Start.X = 100
		p.export(moved)
		if p.read(eachPath+".import") != options {
			t.Error("the export has changed the options")
		}
		if testenv.Full {
			p.run(0, "--import")
			expect(t, describe(p, eachPath), `surefoot_one_way collision_layer=4 `, `Start .* position=\(100.0, 140.0\)`, chosenLook)
		}
	})
	t.Run("a bad file is refused with its cause", func(t *testing.T) {
		p := p.in(t)
		p.export(hills)
		good := pathOf(hills)
		var args, want []string
		for i, c := range []struct{ old, replacement, message string }{
			{`"level"`, `level`, `:\d+: this is not JSON`},
			{`surefoot/1`, `surefoot/2`, `: the format "surefoot/2" is not surefoot/1`},
			{`"solid"`, `"jelly"`, `: level.shapes\[0\].kind "jelly" is not one of`},
			{`"grounded"`, `"dusk"`, `: certificate.segments\[\d+\].phases\[1\].until "dusk" is not one of`},
			{`"grounded"`, `"clock"`, `: a clock guard has no period`},
			{`"solid"`, `"solid", "motion": {"period": 2, "path": []}`, `: the path of the shape ".*" does not go from t 0`},
			{`"shapes"`, `"encounters": [{"id": "a", "kind": "duel", "room": {"x0": 0, "y0": 0, "x1": 1, "y1": 1}}], "shapes"`, `: the duel "a" lacks its numbers`},
			{`"model"`, `"model": 2, "was"`, `: certificate.model 2 is not known`},
			{`"run_speed"`, `"speed"`, `: player.run_speed is missing`},
			{`"tick_rate"`, `"tick_rate": 0, "was"`, `: player.tick_rate must be more than 0`},
		} {
			name := fmt.Sprintf("bad-%d.surefoot", i)
			p.edit(good, name, c.old, c.replacement)
			args, want = append(args, name), append(want, name+c.message+`.*\nhint: `)
		}
		p.write("windows.surefoot", "\ufeff"+strings.ReplaceAll(p.read(good), "\n", "\r\n"))
		expect(t, p.replay(2, append(args, "--delays=late", "windows.surefoot")...), append(want, "won windows.surefoot")...)
	})
}

// TestLint makes Godot's own parser the linter: every warning is an error, the optional ones about types too.
func TestLint(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	settings := "[debug]\ngdscript/warnings/directory_rules={}\n"
	for _, name := range strings.Fields(p.run(0, "--no-header", "-s", "warnings.gd")) {
		// The type of := is static, and most of Godot's methods return something of no interest.
		if name != "inferred_declaration" && name != "return_value_discarded" {
			settings += "gdscript/warnings/" + name + "=2\n"
		}
	}
	p.write("override.cfg", settings)
	scripts := 0
	if err := fs.WalkDir(os.DirFS(p.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".gd") && name[0] != '.' {
			scripts++
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	expect(t, p.run(0, "-s", "lint.gd"), fmt.Sprintf("compiled %d scripts", scripts))

	p.write("addons/surefoot/loose.gd", "extends Node\n\nvar loose = 1\n\nfunc f(node: Node) -> void:\n\tnode.missing()\n")
	log, _ := p.try("-s", "lint.gd")
	expect(t, log, `"loose" has no static type`, `"missing\(\)" is not present`)
}
