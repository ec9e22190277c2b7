package levelfile_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestEveryTextLevelOfTheCorpusOpens(t *testing.T) {
	player := level.DefaultPlayer()
	player.Width, player.Height = 8, 12
	for _, c := range []struct {
		folder, rules string
		levels        int
		mayHelp       bool
	}{
		{"traps", "", 12, false},
		{"mario-ai", "mario-ai", 195, false},
		{"vglc/mario", "vglc-mario", 15, true},
		{"vglc/kid-icarus", "vglc-kid-icarus", 6, true},
	} {
		opener, err := levelfile.NewOpener(levelfile.Options{Rules: c.rules, Player: &player})
		if err != nil {
			t.Fatal(err)
		}
		levels := 0
		err = filepath.WalkDir(testenv.Corpus(t, c.folder), func(path string, _ fs.DirEntry, err error) error {
			if ok, _ := opener.LooksLikeLevel(path); !ok {
				return err
			}
			levels++
			file, err := opener.Open(path)
			if err != nil {
				return err
			}
			if l := &file.Level; len(l.Goals) != 1 || len(file.Notes) > 0 || !c.mayHelp && len(l.Unmodelled) > 0 {
				t.Errorf("%s: goals %v, notes %q, unmodelled %v", path, l.Goals, file.Notes, l.Unmodelled)
			}
			_, err = physics.NewWorld(&file.Level, &player)
			return err
		})
		if err != nil || levels != c.levels {
			t.Errorf("%s: opened %d levels of %d: %v", c.folder, levels, c.levels, err)
		}
	}
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestStartAndGoalOptions(t *testing.T) {
	path := write(t, "a.txt", "\n....\n.S.o\n####\n")
	for _, c := range []struct {
		start, goal string
		wantStart   level.Point
		wantGoal    level.Rect
	}{
		{"", "right", level.Point{X: 24, Y: 16}, level.Rect{X0: 48, X1: 64, Y1: level.MaxSize}},
		{"40, 20.5", "top", level.Point{X: 40, Y: 20.5}, level.Rect{Y0: 32, X1: 64, Y1: level.MaxSize}},
		{"editor:40,48", "50,16", level.Point{X: 40, Y: 16}, level.Rect{X0: 49, Y0: 15, X1: 51, Y1: 17}},
		{"tile:3,3", "tile:4,2", level.Point{X: 40, Y: 16}, level.Rect{X0: 48, Y0: 32, X1: 64, Y1: 48}},
		{"", "items", level.Point{X: 24, Y: 16}, level.Rect{X1: 64, Y1: level.MaxSize}},
	} {
		file, err := levelfile.Open(path, levelfile.Options{Start: c.start, Goal: c.goal})
		if err != nil {
			t.Fatal(err)
		}
		l := file.Level
		if l.Start != c.wantStart || len(l.Goals) != 1 || l.Goals[0] != c.wantGoal || l.Shapes[0].Required != (c.goal == "items") {
			t.Errorf("%q, %q: got start %v, goals %v, item %+v", c.start, c.goal, l.Start, l.Goals, l.Shapes[0])
		}
	}
}

func TestBadOptions(t *testing.T) {
	path := write(t, "b.txt", "S.\n##\n")
	for want, options := range map[string]levelfile.Options{
		`start "12" is not a place`:         {Start: "12"},
		`start "nan,1" is not within`:       {Start: "nan,1"},
		`goal "left" is not a place`:        {Goal: "left"},
		`b.txt: the goal is to take every`:  {Goal: "items"},
		`"mario" is neither built-in rules`: {Rules: "mario"},
	} {
		if _, err := levelfile.Open(path, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAStartInTextIsMovedClearOfAWall(t *testing.T) {
	player := level.DefaultPlayer()
	found, err := levelfile.Open(write(t, "a.txt", "---\n---\nXXX"), levelfile.Options{Rules: "mario-ai"})
	if err != nil || found.Level.Start != (level.Point{X: 12, Y: 16}) || !strings.Contains(strings.Join(found.Notes, ""), "4 px right") {
		t.Errorf("got %+v, %v", found, err)
	}
	beside, err := levelfile.Open(write(t, "a.txt", "#...\n#S..\n####"), levelfile.Options{})
	if err != nil || beside.Level.Start != (level.Point{X: 28, Y: 16}) || !strings.Contains(strings.Join(beside.Notes, ""), "4 px right") {
		t.Errorf("got %+v, %v", beside, err)
	}
	marked, err := levelfile.Open(write(t, "a.txt", "###\n###\n###\n#S#\n###\n###\n###"), levelfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := physics.NewWorld(&marked.Level, &player); err == nil || !strings.Contains(err.Error(), "row 4, column 2") {
		t.Errorf("got %v, want the place of the start", err)
	}
}
