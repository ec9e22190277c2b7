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
}

func TestExportRefuses(t *testing.T) {
	flat := bare("flat")
	flat.Level.Height = 0
	for want, c := range map[string]struct {
		folder fstest.MapFS
		file   *cert.File
	}{
		"Godot 3":      {fstest.MapFS{"project.godot": {Data: []byte("; old\r\nconfig_version=4\r\n")}}, bare("one")},
		"lose edits":   {fstest.MapFS{"surefoot/one.surefoot": {Data: []byte("mine")}}, bare("one")},
		"level.height": {fstest.MapFS{}, flat},
	} {
		if tree, err := exportInto(c.folder, c.file); err == nil || tree != nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
