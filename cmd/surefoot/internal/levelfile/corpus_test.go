package levelfile_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// A realMap is a row of testdata/maps.tsv: a finished game's level, its player, and what it should be read as.
type realMap struct {
	name, path string
	options    levelfile.Options
	// needsRules says that the solids or the start are wrong without the rules file.
	needsRules bool
	want       string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func realMaps(t *testing.T) []realMap {
	t.Helper()
	var maps []realMap
	for _, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/maps.tsv")))), "\n")[1:] {
		row := strings.Split(strings.TrimSpace(line), "\t")
		config := struct {
			Player level.Player `json:"player"`
		}{level.DefaultPlayer()}
		text := must(os.ReadFile("testdata/players/" + row[1] + ".toml"))
		if err := must(tomlfile.Read(bytes.NewReader(text), row[1])).Decode(&config); err != nil {
			t.Fatal(err)
		}
		m := realMap{row[0], testenv.Corpus(t, row[0]), levelfile.Options{Player: &config.Player}, row[3] == "yes", strings.Join(row[4:8], " ")}
		if row[2] != "-" {
			m.options.Rules = "testdata/rules/" + row[2] + ".toml"
		}
		maps = append(maps, m)
	}
	return maps
}

func open(t *testing.T, path string, options levelfile.Options) *levelfile.File {
	t.Helper()
	file, err := levelfile.Open(path, options)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func summary(l *level.Level) string {
	kinds := map[level.Kind]int{}
	for _, s := range l.Shapes {
		kinds[s.Kind]++
	}
	return fmt.Sprintf("%.0f,%.0f %d %d %s", l.Start.X, l.Start.Y, len(l.Goals), len(l.Unmodelled), strings.Trim(fmt.Sprint(kinds)[3:], "[]"))
}

func groundAndStart(l *level.Level) string {
	text := fmt.Sprint(l.Start)
	for _, s := range l.Shapes {
		if s.Kind == level.Solid || s.Kind == level.OneWay {
			text += fmt.Sprint(s.Kind, s.Points)
		}
	}
	return text
}

func TestRealMaps(t *testing.T) {
	for _, m := range realMaps(t) {
		t.Run(m.name, func(t *testing.T) {
			file := open(t, m.path, m.options)
			if got := summary(&file.Level); got != m.want {
				t.Errorf("got start, goals, unmodelled and shapes\n%s, want\n%s", got, m.want)
			}
			if err := m.options.Player.Validate(); err != nil {
				t.Fatal(err)
			}
			if _, err := physics.NewWorld(&file.Level, m.options.Player); err != nil {
				t.Error(err)
			}
			if m.options.Rules != "" {
				if lines := bytes.Count(must(os.ReadFile(m.options.Rules)), []byte("\n")); lines > 10 {
					t.Errorf("the rules take %d lines", lines)
				}
				m.options.Rules = ""
				ruled := groundAndStart(&file.Level)
				if file = open(t, m.path, m.options); (groundAndStart(&file.Level) != ruled) != m.needsRules {
					t.Errorf("needs_rules should be %v", !m.needsRules)
				}
			}

			var written strings.Builder
			if err := must(levelfile.NewOpener(m.options)).WriteRules(&written, m.path); err != nil {
				t.Fatal(err)
			}
			m.options.Rules = write(t, "rules.toml", written.String())
			if again := open(t, m.path, m.options); !reflect.DeepEqual(testworld.WithoutAdvice(again.Level), testworld.WithoutAdvice(file.Level)) {
				t.Errorf("the guesses, written as rules, give another level:\n%s", written.String())
			}
		})
	}
}

func TestEveryEncodingGivesTheSameGeometry(t *testing.T) {
	want := open(t, testenv.Corpus(t, "tiled/nez/tiledMap.tmx"), levelfile.Options{}).Level
	paths := must(filepath.Glob(testenv.Corpus(t, "tiled/nez-reencoded/*.tm?")))
	if len(paths) != 7 {
		t.Fatalf("found %d files", len(paths))
	}
	// Chunks come in another order than rows, and the shapes may too.
	shapes := func(l *level.Level) (list []string) {
		for _, s := range l.Shapes {
			list = append(list, fmt.Sprint(s.Kind, s.Look, s.Origin, s.Points))
		}
		slices.Sort(list)
		return list
	}
	for _, path := range paths {
		got := open(t, path, levelfile.Options{}).Level
		if !slices.Equal(shapes(&got), shapes(&want)) || got.Start != want.Start || got.Width != want.Width || got.Height != want.Height {
			t.Errorf("%s differs from the original", path)
		}
	}
}

func TestOnlyTheLevelsOfAProjectLookLikeLevels(t *testing.T) {
	// Besides the maps that their games open, these scenes have tiles of their own.
	want := []string{testenv.Corpus(t, "godot/demo-platformer/level/level.tscn")}
	for _, m := range realMaps(t) {
		want = append(want, m.path)
	}
	opener := must(levelfile.NewOpener(levelfile.Options{}))
	for _, editor := range []string{"tiled", "ldtk", "godot"} {
		err := filepath.WalkDir(testenv.Corpus(t, editor), func(path string, _ fs.DirEntry, err error) error {
			if ok, reason := opener.LooksLikeLevel(path); ok != slices.Contains(want, path) || ok != (reason == "") {
				t.Errorf("%s: %v, %q", path, ok, reason)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestOneRoomOfAWorld(t *testing.T) {
	path := testenv.Corpus(t, "ldtk/playdate-importer/world.ldtk")
	file := open(t, path, levelfile.Options{Room: "level_1"})
	if l := file.Level; l.Width != 400 || l.Height != 240 || l.Source.Locate(l.Start) != "room Level_1, tile (26, 15), pixel (212, 128)" {
		t.Errorf("got %v by %v, starting at %s", l.Width, l.Height, l.Source.Locate(l.Start))
	}
	if want := []string{path, filepath.Join(filepath.Dir(path), "world", "0001-Level_1.ldtkl")}; !slices.Equal(file.Files, want) {
		t.Errorf("read %q, want %q", file.Files, want)
	}
}
