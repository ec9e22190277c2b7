package floors_test

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/manual"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

const module = "github.com/surefoot-pcg/surefoot/"

// drawnFloors returns the floor of each folder in the drawing, counted from the top. A floor is a line "| folder folder | what it is".
func drawnFloors(t *testing.T) map[string]int {
	t.Helper()
	_, drawing, _ := strings.Cut(manual.Page(t, "architecture.md"), "## The floors")
	drawing, _, _ = strings.Cut(drawing, "\n## ")
	floors, floor := map[string]int{}, 0
	for line := range strings.Lines(drawing) {
		cells := strings.Split(line, "|")
		if !strings.HasPrefix(line, "    |") || len(cells) < 3 {
			continue
		}
		for folder := range strings.FieldsSeq(cells[1]) {
			floors[folder] = floor
		}
		floor++
	}
	return floors
}

// drawnAs returns the longest folder of the drawing that holds a package. One that ends in /* is only what is below it.
func drawnAs(floors map[string]int, pkg string) (folder string, found bool) {
	for drawn := range floors {
		parent, onlyBelow := strings.CutSuffix(drawn, "/*")
		holds := strings.HasPrefix(pkg, parent+"/") || pkg == parent && !onlyBelow
		if holds && len(drawn) > len(folder) {
			folder = drawn
		}
	}
	return folder, folder != ""
}

// importsOf returns the packages of this module that each one's source imports. Those that only help tests are left out.
func importsOf(t *testing.T) map[string][]string {
	t.Helper()
	root, imports := testenv.Root(t), map[string][]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); name == "testdata" || strings.HasPrefix(name, ".") && dir != "." {
			return fs.SkipDir
		}
		// A folder with no Go in it has no files here.
		pkg, _ := build.ImportDir(filepath.Join(root, dir), 0)
		if len(pkg.GoFiles) == 0 || slices.Contains(pkg.Imports, "testing") {
			return nil
		}
		imports[dir] = nil
		for _, path := range pkg.Imports {
			if own, isOurs := strings.CutPrefix(path, module); isOurs {
				imports[dir] = append(imports[dir], own)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func TestEachFloorImportsOnlyDownward(t *testing.T) {
	floors, inUse := drawnFloors(t), map[string]bool{}
	for pkg, imports := range importsOf(t) {
		own, found := drawnAs(floors, pkg)
		if !found {
			t.Errorf("%s is on no floor of the drawing", pkg)
			continue
		}
		inUse[own] = true
		for _, path := range imports {
			if other, found := drawnAs(floors, path); found && floors[other] < floors[own] {
				t.Errorf("%s imports %s, which is on a higher floor", pkg, path)
			}
		}
	}
	for folder := range floors {
		if !inUse[folder] {
			t.Errorf("the drawing has %s, which holds no package", folder)
		}
	}
}
