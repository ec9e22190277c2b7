package unity_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/unity"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

const packageFolder = "Packages/com.surefoot-pcg.surefoot"

func export(t *testing.T, existing fstest.MapFS, names ...string) map[string][]byte {
	t.Helper()
	var files []*cert.File
	for _, name := range names {
		f := yard()
		f.Level.Name, files = name, append(files, f)
	}
	tree, err := unity.Export(files, existing)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

var guidLine = regexp.MustCompile(`(?m)^guid: ([0-9a-f]{32})$`)

func guidOf(tree map[string][]byte, asset string) string {
	if match := guidLine.FindSubmatch(tree[asset+".meta"]); match != nil {
		return string(match[1])
	}
	return ""
}

func TestEveryAssetHasAMetaWithItsOwnGUID(t *testing.T) {
	tree, owners := export(t, nil, "a", "A", "../../a"), map[string]string{}
	delete(tree, output.LedgerName) // Unity passes over a name that begins with a dot
	for name, content := range tree {
		for asset := strings.TrimSuffix(name, ".meta"); asset != "Assets" && asset != packageFolder; asset = path.Dir(asset) {
			guid := guidOf(tree, asset)
			if owner, used := owners[guid]; guid == "" || used && owner != asset {
				t.Fatalf("%s has the GUID %q, which belongs to %q", asset, guid, owner)
			}
			owners[guid] = asset
		}
		if ext := path.Ext(name); (ext == ".json" || ext == ".asmdef") && !json.Valid(content) {
			t.Errorf("%s is not JSON", name)
		}
	}
	for _, name := range []string{"a", "A_2", "a_3"} {
		asset := "Assets/Surefoot/" + name + ".surefoot"
		if _, err := cert.Read(bytes.NewReader(tree[asset]), asset); err != nil {
			t.Error(err)
		}
		if importer := guidOf(tree, packageFolder+"/Editor/SurefootImporter.cs"); !bytes.Contains(tree[asset+".meta"], []byte(importer)) {
			t.Errorf("%s does not name the importer", asset)
		}
	}
}

// Users' scenes and import options refer to these.
func TestScriptsKeepTheirGUIDs(t *testing.T) {
	tree := export(t, nil)
	for script, want := range map[string]string{
		"Editor/SurefootImporter.cs":        "ab539a7a2137fa76001db41f4e83b463",
		"Runtime/SurefootLevel.cs":          "ca6222062fdb891ded924a765a410885",
		"Runtime/SurefootThing.cs":          "83b6eb09c77845ef3584410ee5683c05",
		"Runtime/SurefootController.cs":     "410e53081706f881ac5c9a9820d80a28",
		"Runtime/SurefootBot.cs":            "df21ed558c200df6b213c0f22fabb83b",
		"Runtime/SurefootMonitor.cs":        "8fccc57e4b3e1de5b606dd97c1bd2bd2",
		"Runtime/SurefootEncounter.cs":      "d5f7c3d382e958fb71ecc92a058983b9",
		"Runtime/SurefootHud.cs":            "f13143d2843ca9e6a8ec318119d1c59f",
		"Runtime/Surefoot.asmdef":           "ee6961f3378a9884a321e2603e23542f",
		"Runtime/Core/Surefoot.Core.asmdef": "72070e2efc3a8c7fa14c7b1964a60a59",
	} {
		if got := guidOf(tree, packageFolder+"/"+script); got != want {
			t.Errorf("%s has the GUID %q, want %s", script, got, want)
		}
	}
}

func TestImportOptionsSurviveAnExport(t *testing.T) {
	const asset = "Assets/Surefoot/a.surefoot"
	tree := export(t, fstest.MapFS{asset: {}, asset + ".meta": {}, "Packages/manifest.json": {}}, "a")
	if tree[asset] == nil || tree[asset+".meta"] != nil || tree["Packages/manifest.json"] != nil {
		t.Error("the level should be written, and its .meta and the manifest left alone")
	}
}

func TestAFolderInsideAssetsIsRefused(t *testing.T) {
	_, err := unity.Export(nil, fstest.MapFS{"Scenes.meta": {}})
	if fault, ok := errors.AsType[*level.Error](err); !ok || !strings.Contains(fault.Hint, "root") {
		t.Errorf("got %v", err)
	}
}

func folderOf(tree map[string][]byte) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, content := range tree {
		folder[name] = &fstest.MapFile{Data: content}
	}
	return folder
}

func move(folder fstest.MapFS, from, to string) {
	for name, file := range folder {
		if rest, found := strings.CutPrefix(name, from); found {
			delete(folder, name)
			folder[to+rest] = file
		}
	}
}

func TestAMovedAssetKeepsItsGUIDToItself(t *testing.T) {
	const asset = "Assets/Surefoot/a.surefoot"
	folder, owners := folderOf(export(t, fstest.MapFS{}, "a")), map[string]string{}
	for _, moved := range [][2]string{{asset, "Assets/Levels/first.surefoot"}, {asset, "Assets/Levels/second.surefoot"}, {"Assets/Surefoot", "Assets/Old"}} {
		move(folder, moved[0], moved[1])
		maps.Copy(folder, folderOf(export(t, folder, "a")))
	}
	for name, file := range folder {
		if match := guidLine.FindSubmatch(file.Data); match != nil {
			if other := owners[string(match[1])]; other != "" {
				t.Errorf("%s and %s have one GUID", name, other)
			}
			owners[string(match[1])] = name
		}
	}
	if folder[asset+".meta"] == nil || folder["Assets/Surefoot.meta"] == nil {
		t.Error("the new level or its folder has no .meta")
	}

	move(folder, packageFolder+"/Runtime/SurefootBot.cs", "Assets/Bot.cs")
	_, err := unity.Export(nil, folder)
	if fault, ok := errors.AsType[*level.Error](err); !ok || fault.File != "Assets/Bot.cs" {
		t.Errorf("a moved script gives %v", err)
	}
}

func TestEditsAreKept(t *testing.T) {
	const script, asset = packageFolder + "/Runtime/SurefootBot.cs", "Assets/Surefoot/a.surefoot"
	folder := folderOf(export(t, fstest.MapFS{}, "a"))
	folder[script].Data = []byte("// mine\n")
	folder[asset].Data = append(folder[asset].Data, ' ')
	if tree := export(t, folder, "a"); tree[script] != nil || tree[asset] != nil {
		t.Error("an edited file with nothing new for it is replaced")
	}
	wider := yard()
	wider.Level.Name = "a"
	wider.Level.Width++
	_, err := unity.Export([]*cert.File{wider}, folder)
	if fault, ok := errors.AsType[*level.Error](err); !ok || fault.File != filepath.FromSlash(asset) {
		t.Errorf("something new for an edited level gives %v", err)
	}
}

// The first release kept no ledger, so its package is known by the list of its files.
func TestTheReleasedPackageIsKnown(t *testing.T) {
	const script, old = packageFolder + "/Runtime/SurefootBot.cs", "// An earlier bot.\n"
	bundle, err := unity.Bundle(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(bundle.Released, []byte("\r"), nil))); sum != "0ab09c207ef30140a55cc06b908de4fe3302c37afb861778aefab8fd4d3d1277" {
		t.Errorf("released.sha256 has been changed, to %s", sum)
	}
	folder := fstest.MapFS{script: {Data: []byte(old)}}
	if tree, _ := bundle.Tree(folder); tree[script] != nil {
		t.Error("a script that no release had is replaced")
	}
	bundle.Released = fmt.Appendf(nil, "%x  %s\n", sha256.Sum256([]byte(old)), script)
	if tree, err := bundle.Tree(folder); err != nil || tree[script] == nil {
		t.Errorf("a script of the release is not replaced: %v", err)
	}
}
