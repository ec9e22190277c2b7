package godot_test

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/godot"
	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	externals = regexp.MustCompile(`\[ext_resource type="(\w+)"[^\]]* path="res://([^"]*)"`)
	// standIns replace the pictures, sounds and scripts that the projects come without.
	standIns = map[string][2]string{
		"Texture2D": {"picture.tres", "[gd_resource type=\"PlaceholderTexture2D\" format=3]\n[resource]\nsize = Vector2(4096, 4096)\n"},
		"Script":    {"script.gd", "extends Node\n"},
		"":          {"other.tres", "[gd_resource type=\"Resource\" format=3]\n[resource]\n"},
	}
)

// loadable returns the scenes and resources of a project, changed only so that Godot can load them.
func loadable(project fs.FS) map[string][]byte {
	files := map[string][]byte{"project.godot": []byte("config_version=5\n")}
	for _, standIn := range standIns {
		files[standIn[0]] = []byte(standIn[1])
	}
	_ = fs.WalkDir(project, ".", func(path string, _ fs.DirEntry, _ error) error {
		if extension := filepath.Ext(path); extension == ".tscn" || extension == ".tres" {
			files[path] = externals.ReplaceAllFunc(must(fs.ReadFile(project, path)), func(line []byte) []byte {
				match := externals.FindSubmatch(line)
				if _, err := fs.Stat(project, string(match[2])); err == nil {
					return line
				}
				standIn, known := standIns[string(match[1])]
				if !known {
					standIn = standIns[""]
				}
				return []byte(`[ext_resource type="Resource" path="res://` + standIn[0] + `"`)
			})
		}
		return nil
	})
	return files
}

// samplePoints returns points all over the level, and many more near each corner of each shape.
func samplePoints(l *level.Level) []level.Point {
	random := rand.New(rand.NewPCG(1, 2))
	var points []level.Point
	add := func(x, y, width, height float64) {
		points = append(points, level.Point{X: l.Source.Left + x + width*random.Float64(), Y: l.Source.Bottom - y - height*random.Float64()})
	}
	for range 10_000 {
		add(0, 0, l.Width, l.Height)
	}
	for _, s := range l.Shapes {
		for i := range 20 * len(s.Points) {
			p := s.Points[i/20]
			add(min(max(p.X-3, 0), l.Width-6), min(max(p.Y-3, 0), l.Height-6), 6, 6)
		}
	}
	return points
}

// ask runs a script of testdata on a project in Godot, and decodes its answer.
func ask(t *testing.T, project fs.FS, script string, request, answer any) {
	t.Helper()
	engine, dir, files := testenv.Tool(t, "GODOT", "godot"), t.TempDir(), loadable(project)
	files["probe.json"], files[script] = must(json.Marshal(request)), must(os.ReadFile("testdata/"+script))
	if err := output.WriteTree(dir, files); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	run := func(arguments ...string) []byte {
		cmd := exec.CommandContext(ctx, engine, append([]string{"--headless", "--path", dir}, arguments...)...)
		cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir, "XDG_CACHE_HOME="+dir)
		out, _ := cmd.CombinedOutput() // it complains of the stand-ins, so only its answer counts
		return out
	}
	if _, needsUIDs := files[movedScene]; needsUIDs {
		run("--import")
	}
	out := run("--fixed-fps", "60", "--quit-after", "2000", "--script", script)
	text, _ := os.ReadFile(filepath.Join(dir, "answer.json"))
	if err := json.Unmarshal(text, answer); err != nil {
		t.Fatalf("Godot gave no answer: %v\n%s", err, out)
	}
}

// agreesWithGodot asks the engine's physics what is at each of many points. Its scripts are not run,
// and the bodies that move, or that the reader left out as unmodelled, are left out there too.
func agreesWithGodot(t *testing.T, project fs.FS, scene string, leftOut ...string) {
	t.Helper()
	l := &must(godot.Read(project, scene, nil)).Level
	for _, path := range leftOut {
		moves := slices.ContainsFunc(l.Shapes, func(s level.Shape) bool { return s.Motion != nil && s.Origin == "node "+path })
		if !moves && !slices.ContainsFunc(l.Unmodelled, func(u level.Unmodelled) bool { return u.MayHelp && u.Origin == "node "+path }) {
			t.Errorf("%s neither moves nor is listed as unmodelled", path)
		}
	}
	l.Shapes = slices.DeleteFunc(l.Shapes, func(s level.Shape) bool { return s.Motion != nil })
	points := samplePoints(l)
	var kinds []level.Kind
	ask(t, project, "probe.gd", map[string]any{"scene": "res://" + scene, "points": points, "left_out": append([]string{}, leftOut...)}, &kinds)
	if len(kinds) != len(points) {
		t.Fatalf("Godot answered for %d points of %d", len(kinds), len(points))
	}
	counts, wrong := map[level.Kind]int{}, 0
	for i, p := range points {
		// The tolerance covers the flat sides that stand for a circle.
		got, sure := readtest.Covers(l, p.X, p.Y, 0.25, level.Solid, level.OneWay)
		if !sure {
			continue
		}
		// Near its top a one-way shape pushes the probe out, as a solid does.
		if _, deep := readtest.Covers(l, p.X, p.Y, 1.5, level.Solid, level.OneWay); !deep && got != "" && kinds[i] != "" {
			kinds[i] = got
		}
		if counts[got]++; got != kinds[i] {
			if wrong++; wrong <= 5 {
				t.Errorf("at (%.1f, %.1f) Godot has %q, and the level has %q", p.X, p.Y, kinds[i], got)
			}
		}
	}
	t.Logf("%d points differ, of %v", wrong, counts)
	if counts[level.Solid] < 500 {
		t.Errorf("too few points were compared: %v", counts)
	}
}

func TestRealProjectsAgreeWithGodot(t *testing.T) {
	for _, c := range [][]string{
		{"demo-dynamic-tilemap-layers", "world.tscn"},
		{"demo-kinematic-character", "world.tscn", "MovingPlatform1", "MovingPlatform2", "Circle"},
		{"demo-platformer", "game_singleplayer.tscn", "Level/Platforms/Platform", "Level/Platforms/Platform2", "Level/Enemies/Enemy2", "Level/Enemies/Enemy3", "Level/Enemies/Enemy4"},
		{"moddable-platformer", "main.tscn"},
	} {
		t.Run(c[0], func(t *testing.T) {
			t.Parallel()
			project := fstest.MapFS{}
			root := os.DirFS(testenv.Corpus(t, "godot", c[0]))
			_ = fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, _ error) error {
				if text, err := fs.ReadFile(root, path); err == nil {
					// This is a script's variable, which the reader heeds and a stand-in does not.
					project[path] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(string(text), "\none_way = true", ""))}
				}
				return nil
			})
			agreesWithGodot(t, project, c[1], c[2:]...)
		})
	}
}

// cells returns the bytes of tiles, each given as x, y, source, atlas x, atlas y and alternative.
func cells(tiles ...[6]int16) []byte {
	return must(binary.Append(nil, binary.LittleEndian, tiles))
}

func layerData(tiles ...[6]int16) string {
	return `tile_map_data = PackedByteArray("` + base64.StdEncoding.EncodeToString(append([]byte{0, 0}, cells(tiles...)...)) + "\")\n"
}

func oldLayerData(tiles ...[6]int16) string {
	var numbers []string
	for word := range slices.Chunk(cells(tiles...), 4) {
		numbers = append(numbers, fmt.Sprint(int32(binary.LittleEndian.Uint32(word))))
	}
	return "PackedInt32Array(" + strings.Join(numbers, ", ") + ")\n"
}

// oddities is a scene with what the real projects lack.
func oddities() string {
	flips := [][6]int16{{-3, -2, 0, 0, 0, 1}, {0, -2, 0, 1, 0, 0}, {2, -2, 0, 2, 0, 0}, {4, -2, 3, 0, 0, 1}, {6, -2, 0, 1, 0, 1 << 13}}
	for i := range int16(8) {
		flips = append(flips, [6]int16{2 * i, 0, 0, 0, 0, i << 12})
	}
	return string(must(os.ReadFile("testdata/oddities.tscn"))) +
		"[node name=\"Flips\" type=\"TileMapLayer\" parent=\".\"]\ntile_set = ExtResource(\"tiles\")\n" + layerData(flips...) +
		"[node name=\"Off\" type=\"TileMapLayer\" parent=\".\"]\nposition = Vector2(0, 25)\ncollision_enabled = false\ntile_set = ExtResource(\"tiles\")\n" + layerData(flips[5:]...) +
		"[node name=\"Old\" type=\"TileMap\" parent=\".\"]\nposition = Vector2(10, 60)\nrotation = 0.1\nscale = Vector2(1.5, 1)\ntile_set = ExtResource(\"tiles\")\nformat = 2\n" +
		"layer_0/tile_data = " + oldLayerData(flips[5:9]...) + "layer_1/enabled = false\nlayer_1/tile_data = " + oldLayerData(flips[9:]...) +
		"layer_2/tile_data = " + oldLayerData([6]int16{-2, -1, 0, 0, 0, 0})
}

func TestOdditiesAgreeWithGodot(t *testing.T) {
	t.Parallel()
	agreesWithGodot(t, projectWith(oddities()), reader.Name, "Bent/Inside")
}

// projectWith returns the files that the reader of these tests sees, with a level and any more names and texts.
func projectWith(text string, more ...string) fstest.MapFS {
	project := fstest.MapFS{reader.Name: {Data: []byte(text)}}
	for name, other := range reader.Others {
		project[name] = &fstest.MapFile{Data: []byte(other)}
	}
	for pair := range slices.Chunk(more, 2) {
		project[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return project
}
