package unity_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/unity"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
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
	// Wills has eight bytes for each adversary at each input.
	Wills []byte `json:",omitempty"`
	// With a Serve, the inputs are for the level's first encounter, and Moves has its adversary's at each.
	Serve *cert.Serve `json:",omitempty"`
	Moves [][]int     `json:",omitempty"`
	// Options, Level, Bot and OwnBody set fields of the importer, the level, the bot and a player of the game's own.
	Options, Level, Bot, OwnBody fields `json:",omitzero"`
	// Physics is the own body's: kinematic, dynamic or frictionless. It Ignores the profile, the carry or the pause.
	Physics, Ignores string `json:",omitempty"`
	// Steering is the speed that the game wants of every adversary.
	Steering float64 `json:",omitempty"`
	// Direction is a run of the director to repeat, and Chunks how much of a pack the bot plays.
	Direction *testworld.Direction `json:",omitempty"`
	Chunks    int                  `json:",omitempty"`
	// Keys has the keys that are tapped before each tick, with spaces between them.
	Keys             []string `json:",omitempty"`
	Describe, NoBody bool     `json:",omitempty"`
}

type fields map[string]string

type result struct {
	// News has the level's events, and Screen what the GUI draws at the end.
	Log, Objects, News, Screen                        []string
	Failure, Departure                                string
	X, Y, Pushes, Taken, Hidden, ExitCode, GizmoLines int
	// Slots has the cells of the tilemap. The sizes are in pixels.
	Slots                map[string]int
	CellSize, SpriteSize float64
	// Unseen counts the ticks that end with some of the body out of view. CameraSpeed is its greatest along an axis.
	Unseen      int
	CameraSpeed float64
}

// A driver is a running testdata/driver. The tests share it, so that it is compiled and warmed up once.
type driver struct {
	cmd        *exec.Cmd
	requests   io.WriteCloser
	replies    *json.Decoder
	complaints bytes.Buffer
}

var (
	// builds is the folder that holds a build for each set of symbols.
	builds  string
	drivers = map[string]*driver{}
)

func TestMain(m *testing.M) {
	var err error
	if builds, err = os.MkdirTemp("", "surefoot-unity"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer func() { _ = os.RemoveAll(builds) }()
	m.Run()
	for _, d := range drivers {
		d.stop()
	}
}

func (d *driver) stop() {
	_ = d.requests.Close() // it may have died, which a test has then reported
	_ = d.cmd.Wait()
}

// hasSystemJSON says whether the compiler finds that library, once a test has asked.
var hasSystemJSON *bool

// compiler returns the path of mcs. The driver also needs System.Json, which Debian packages apart from it.
func compiler(t *testing.T) string {
	t.Helper()
	mcs := testenv.Tool(t, "MCS", "mcs")
	if hasSystemJSON == nil {
		empty := filepath.Join(builds, "Empty.cs")
		if err := os.WriteFile(empty, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		// Any other failure is left for the real build to report.
		complaints, _ := exec.CommandContext(t.Context(), mcs, "-target:library", "-r:System.Json.dll", empty).CombinedOutput()
		const libraryNotFound = "CS0006"
		hasSystemJSON = new(!bytes.Contains(complaints, []byte(libraryNotFound)))
	}
	testenv.Require(t, *hasSystemJSON, "Mono's System.Json: on Debian, install libmono-system-json4.0-cil")
	return mcs
}

// compile builds the exported package with every warning an error. For a new Unity the assemblies are as
// the .asmdef files divide them, and the core is not given Unity. For an old one, a single assembly is quicker.
func compile(t *testing.T, symbols string) string {
	t.Helper()
	mcs := compiler(t)
	dir := filepath.Join(builds, output.SafeName(symbols))
	program := filepath.Join(dir, "Surefoot.Tests.exe")
	if _, err := os.Stat(program); err == nil {
		return program
	}
	tree, err := unity.Export(nil, nil)
	if err == nil {
		err = output.WriteTree(dir, tree)
	}
	if err != nil {
		t.Fatal(err)
	}
	type assembly struct {
		out, references, option string
		folders                 []string
	}
	root := filepath.Join(dir, "Packages", "com.surefoot-pcg.surefoot")
	assemblies := []assembly{
		{"Unity.dll", "System.Json.dll", "-target:library", []string{"testdata/stubs"}},
		{"Surefoot.Core.dll", "System.dll", "-doc:" + dir + "/core.xml", []string{root + "/Runtime/Core"}},
		{"Surefoot.dll", "Unity.dll,Surefoot.Core.dll", "-doc:" + dir + "/runtime.xml", []string{root + "/Runtime"}},
		{"Surefoot.Editor.dll", "Unity.dll,Surefoot.Core.dll,Surefoot.dll", "-doc:" + dir + "/editor.xml", []string{root + "/Editor"}},
		{filepath.Base(program), "Unity.dll,Surefoot.Core.dll,Surefoot.dll,System.Json.dll", "-target:exe", []string{"testdata/driver"}},
	}
	if symbols == oldUnity {
		whole := assembly{filepath.Base(program), "System.Json.dll", "-target:exe", nil}
		for _, a := range assemblies {
			whole.folders = append(whole.folders, a.folders...)
		}
		assemblies = []assembly{whole}
	}
	for _, a := range assemblies {
		args := []string{"-warn:4", "-warnaserror", "-define:" + symbols, "-lib:" + dir, "-target:library", a.option, "-r:" + a.references, "-out:" + filepath.Join(dir, a.out)}
		for _, folder := range a.folders {
			args = append(args, folder+"/*.cs")
		}
		if out, err := exec.CommandContext(t.Context(), mcs, args...).CombinedOutput(); err != nil {
			t.Fatalf("compiling %s: %v\n%s", a.out, err, out)
		}
	}
	return program
}

func start(t *testing.T, symbols string) *driver {
	t.Helper()
	d := &driver{cmd: exec.CommandContext(context.WithoutCancel(t.Context()), testenv.Tool(t, "MONO", "mono"), compile(t, symbols))}
	d.cmd.Stderr, d.cmd.Env = &d.complaints, append(os.Environ(), "LC_ALL=C.UTF-8", "MONO_GC_PARAMS=nursery-size=64m")
	requests, inErr := d.cmd.StdinPipe()
	replies, outErr := d.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, d.cmd.Start()); err != nil {
		t.Fatal(err)
	}
	d.requests, d.replies = requests, json.NewDecoder(replies)
	return d
}

// drive must not be called by parallel tests.
func drive(t *testing.T, symbols string, jobs ...job) []result {
	t.Helper()
	if drivers[symbols] == nil {
		drivers[symbols] = start(t, symbols)
	}
	var results []result
	d := drivers[symbols]
	if err := errors.Join(json.NewEncoder(d.requests).Encode(jobs), d.replies.Decode(&results)); err != nil || len(results) != len(jobs) {
		d.stop()
		delete(drivers, symbols)
		t.Fatalf("%d results for %d jobs: %v\n%s", len(results), len(jobs), err, &d.complaints)
	}
	return results
}

// compareRows plays jobs that have inputs, and holds the rows of numbers that each writes to Go's.
func compareRows(t *testing.T, source string, jobs []job, want [][][]int64) {
	t.Helper()
	drive(t, newUnity, jobs...)
	for i, j := range jobs {
		file, err := os.ReadFile(j.Path + ".rows")
		if err != nil {
			t.Fatal(err)
		}
		next := func() (number int64) {
			if len(file) >= 8 {
				number, file = int64(binary.LittleEndian.Uint64(file)), file[8:]
			}
			return number
		}
		var got []int64
		for n, row := range want[i] {
			got = got[:0]
			for range next() {
				got = append(got, next())
			}
			if !slices.Equal(got, row) {
				t.Fatalf("job %d, row %d: a change to %s must be made in package/Runtime/Core too\nC#: %v\nGo: %v", i, n, source, got, row)
			}
		}
	}
}

// save writes a level as the export does, and returns its path.
func save(t *testing.T, f *cert.File) string {
	t.Helper()
	var text bytes.Buffer
	path := filepath.Join(t.TempDir(), output.SafeName(f.Level.Name)+output.Extension(f))
	if err := errors.Join(f.Validate(), f.Write(&text), os.WriteFile(path, text.Bytes(), 0o666)); err != nil {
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
