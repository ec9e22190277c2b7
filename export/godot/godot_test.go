package godot_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/godot"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func ExampleExport() {
	cfg, err := levelgen.Preset("hills")
	if err != nil {
		log.Fatal(err)
	}
	f, err := levelgen.Generate(context.Background(), cfg, 7)
	if err != nil {
		log.Fatal(err)
	}
	tree, err := godot.Export([]*cert.File{f}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range slices.Sorted(maps.Keys(tree)) {
		if !strings.HasPrefix(path, "addons/surefoot/") {
			fmt.Println(path)
		}
	}
	// Output:
	// project.godot
	// surefoot/hills-7.surefoot
}

// exportInto exports one level into a folder in memory, and returns what was written.
func exportInto(folder fstest.MapFS, f *cert.File) (map[string][]byte, error) {
	tree, err := godot.Export([]*cert.File{f}, folder)
	for path, content := range tree {
		folder[path] = &fstest.MapFile{Data: content}
	}
	return tree, err
}

func TestExportSparesTheUsersFiles(t *testing.T) {
	const player, path = "addons/surefoot/starter/player.gd", "surefoot/one.surefoot"
	folder := fstest.MapFS{"project.godot": {Data: []byte("config_version=5\n")}}
	one := bare("one")
	if tree, err := exportInto(folder, one); err != nil || tree["project.godot"] != nil || tree[player] == nil {
		t.Fatalf("an existing project gets the addon and keeps its settings: %v", err)
	}

	folder[player].Data = append(folder[player].Data, "# mine\n"...)
	folder[path].Data = bytes.ReplaceAll(folder[path].Data, []byte("\n"), []byte("\r\n"))
	if _, err := exportInto(folder, bare("two")); err != nil {
		t.Fatal(err)
	}
	one.Level.Width++
	tree, err := exportInto(folder, one)
	if err != nil || tree[player] != nil {
		t.Fatalf("an edited script with nothing new for it is left alone: %v", err)
	}
	if read, err := cert.Read(bytes.NewReader(tree[path]), path); err != nil || read.Level.Width != one.Level.Width {
		t.Fatalf("an earlier export is replaced: %v", err)
	}

	folder[path].Data = append(folder[path].Data, ' ')
	one.Level.Width++
	_, err = exportInto(folder, one)
	if fault, ok := errors.AsType[*level.Error](err); !ok || fault.File != path {
		t.Errorf("an edited level is not replaced, got %v", err)
	}
}

func TestANewImporterHasLevelsImportedAgain(t *testing.T) {
	const importer, options, old = "addons/surefoot/internal/importer.gd", "maps/moved.surefoot.import", "extends EditorImportPlugin\n"
	folder := fstest.MapFS{
		importer: {Data: []byte(old)}, options: {Data: []byte("[params]\n")}, "icon.svg.import": {},
		"addons/surefoot/exported.sha256": {Data: fmt.Appendf(nil, "%x  %s\n", sha256.Sum256([]byte(old)), importer)},
	}
	if tree, err := exportInto(folder, bare("one")); err != nil || string(tree[options]) != "[params]\n\n" || tree["icon.svg.import"] != nil {
		t.Errorf("only the level's options must change, by a blank line: got %q, %v", tree[options], err)
	}
	if tree, err := exportInto(folder, bare("one")); err != nil || tree[options] != nil {
		t.Errorf("with the same importer they are left alone: got %q, %v", tree[options], err)
	}
	folder[importer].Data = []byte("# mine\n")
	if tree, err := exportInto(folder, bare("one")); err != nil || tree[options] != nil || tree[importer] != nil {
		t.Errorf("so they are with an edited importer that is kept: got %q, %v", tree[options], err)
	}
}

func projectWith(features string) fstest.MapFS {
	return fstest.MapFS{"project.godot": {Data: []byte("config_version=5\r\n[application]\r\nconfig/features=" + features + "\r\nconfig/version=\"4.1\"\r\n")}}
}

func TestLaterProjectsAreAccepted(t *testing.T) {
	for _, version := range []string{"4.4", "4.6", "4.10", "4.31", "5.0"} {
		if _, err := exportInto(projectWith(`PackedStringArray("`+version+`", "Mobile")`), bare("one")); err != nil {
			t.Errorf("%s: %v", version, err)
		}
	}
}

func TestExportRefuses(t *testing.T) {
	flat := bare("flat")
	flat.Level.Height = 0
	for want, c := range map[string]struct {
		folder fstest.MapFS
		file   *cert.File
	}{
		"Godot 3": {fstest.MapFS{"project.godot": {Data: []byte("; old\r\nconfig_version=4\r\n")}}, bare("one")},
		"is kept": {fstest.MapFS{"surefoot/one.surefoot": {Data: []byte("mine")}}, bare("one")},
		"project.godot:3: is a project for Godot 4.3, and the addon needs 4.4": {projectWith(`PackedStringArray("4.3", "Forward Plus")`), bare("one")},
		"for Godot 4.0": {projectWith(`PackedStringArray("C#", "4.0")`), bare("one")},
		"level.height":  {fstest.MapFS{}, flat},
	} {
		if tree, err := exportInto(c.folder, c.file); err == nil || tree != nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
