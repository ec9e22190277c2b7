package unity_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/unity"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// The symbols that Unity defines in an old project and in a new one.
const (
	oldUnity = "ENABLE_LEGACY_INPUT_MANAGER"
	newUnity = "UNITY_2023_1_OR_NEWER;ENABLE_INPUT_SYSTEM;SUREFOOT_INPUT_SYSTEM"
)

// A job is a request to testdata/driver. With Inputs it steps the core, and otherwise it imports the level and plays it.
type job struct {
	Path   string
	Inputs []byte `json:",omitempty"`
	// Options, Bot and OwnBody set fields of the importer, the bot and a player of the game's own.
	Options, Bot, OwnBody fields `json:",omitzero"`
	// Physics is the own body's: kinematic, dynamic or frictionless.
	Physics string `json:",omitempty"`
	// Keys has the keys that are tapped before each tick, with spaces between them.
	Keys     []string `json:",omitempty"`
	Describe bool     `json:",omitempty"`
}

type fields map[string]string

type result struct {
	Log, Objects                                      []string
	Failure, Departure                                string
	X, Y, Pushes, Taken, Hidden, ExitCode, GizmoLines int
}

// builds is the folder that holds a driver for each set of symbols.
var builds string

func TestMain(m *testing.M) {
	var err error
	if builds, err = os.MkdirTemp("", "surefoot-unity"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer func() { _ = os.RemoveAll(builds) }()
	m.Run()
}

// compile builds the exported package's assemblies as its .asmdef files divide
// them, with every warning an error. The core is not given Unity.
func compile(t *testing.T, symbols string) string {
	t.Helper()
	mcs, dir := testenv.Tool(t, "MCS", "mcs"), filepath.Join(builds, output.SafeName(symbols))
	driver := filepath.Join(dir, "Surefoot.Tests.exe")
	if _, err := os.Stat(driver); err == nil {
		return driver
	}
	tree, err := unity.Export(nil, nil)
	if err == nil {
		err = output.WriteTree(dir, tree)
	}
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(dir, "Packages", "com.surefoot-pcg.surefoot")
	for _, a := range [...]struct{ out, folder, references, option string }{
		{"Unity.dll", "testdata/stubs", "System.Json.dll", "-target:library"},
		{"Surefoot.Core.dll", root + "/Runtime/Core", "System.dll", "-doc:" + dir + "/core.xml"},
		{"Surefoot.dll", root + "/Runtime", "Unity.dll,Surefoot.Core.dll", "-doc:" + dir + "/runtime.xml"},
		{"Surefoot.Editor.dll", root + "/Editor", "Unity.dll,Surefoot.Core.dll,Surefoot.dll", "-doc:" + dir + "/editor.xml"},
		{filepath.Base(driver), "testdata/driver", "Unity.dll,Surefoot.Core.dll,Surefoot.dll,System.Json.dll", "-target:exe"},
	} {
		cmd := exec.CommandContext(t.Context(), mcs, "-warn:4", "-warnaserror", "-define:"+symbols, "-lib:"+dir,
			"-target:library", a.option, "-r:"+a.references, "-out:"+filepath.Join(dir, a.out), a.folder+"/*.cs")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("compiling %s: %v\n%s", a.out, err, out)
		}
	}
	return driver
}

func drive(t *testing.T, symbols string, jobs ...job) []result {
	t.Helper()
	request, err := json.Marshal(jobs)
	if err != nil {
		t.Fatal(err)
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "MONO", "mono"), compile(t, symbols))
	cmd.Stdin, cmd.Stderr, cmd.Env = bytes.NewReader(request), &complaints, append(os.Environ(), "LC_ALL=C.UTF-8")
	reply, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &complaints)
	}
	var results []result
	if err := json.Unmarshal(reply, &results); err != nil || len(results) != len(jobs) {
		t.Fatalf("%d results for %d jobs: %v", len(results), len(jobs), err)
	}
	return results
}

// save writes a level as the export does, and returns its path.
func save(t *testing.T, f *cert.File) string {
	t.Helper()
	tree, err := unity.Export([]*cert.File{f}, nil)
	if err != nil {
		t.Fatal(err)
	}
	name := output.SafeName(f.Level.Name) + ".surefoot"
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, tree["Assets/Surefoot/"+name], 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func generate(t *testing.T, preset string, seed int, adjust func(*levelgen.Config)) *cert.File {
	t.Helper()
	cfg, err := levelgen.Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	if adjust != nil {
		adjust(&cfg)
	}
	f, err := levelgen.Generate(t.Context(), cfg, uint64(seed))
	if err != nil {
		t.Fatal(err)
	}
	return f
}
