package godot_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/godot"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

var presets = []string{"hills", "caves", "ruins", "sky"}

// A project is an exported folder, with the test's own scenes and scripts, that real Godot runs.
type project struct {
	t            *testing.T
	dir, program string
}

// Starting the editor takes seconds, so it imports once, in a folder that each test copies.
var (
	scratch  string
	imported sync.Once
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "surefoot-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// newProject exports the files into a project in which Godot has imported the addon, but no level.
func newProject(t *testing.T, files ...*cert.File) *project {
	t.Helper()
	p := importedProject(t)
	if err := os.RemoveAll(filepath.Join(p.dir, "surefoot")); err != nil {
		t.Fatal(err)
	}
	p.export(files...)
	return p
}

// importedProject returns a project in which Godot has imported the addon and [importedLevels].
func importedProject(t *testing.T) *project {
	t.Helper()
	template := &project{t, filepath.Join(scratch, "project"), testenv.Tool(t, "GODOT", "godot")}
	imported.Do(func() {
		template.copyFrom("testdata/game")
		template.export(importedLevels(t)...)
		template.write(eachPath+".import", eachOptions)
		template.write(dressedPath+".import", dressedOptions)
		// Waking a pool of threads on every tick costs more than the tick.
		template.write("override.cfg", "[threading]\nworker_pool/max_threads=1\n")
		// Laying out the editor's text is a large part of its start.
		template.run(0, "--text-driver", "Dummy", "--import")
	})
	p := &project{t, t.TempDir(), template.program}
	p.copyFrom(template.dir)
	return p
}

func (p *project) copyFrom(dir string) {
	p.t.Helper()
	if err := os.CopyFS(p.dir, os.DirFS(dir)); err != nil {
		p.t.Fatal(err)
	}
}

// in returns the project for use in a subtest.
func (p *project) in(t *testing.T) *project { return &project{t, p.dir, p.program} }

func (p *project) export(files ...*cert.File) {
	p.t.Helper()
	tree, err := godot.Export(files, os.DirFS(p.dir))
	if err == nil {
		err = output.WriteTree(p.dir, tree)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.t.Fatal(err)
	}
	return string(text)
}

func (p *project) write(name, text string) {
	p.t.Helper()
	if err := output.WriteBytes(filepath.Join(p.dir, name), []byte(text)); err != nil {
		p.t.Fatal(err)
	}
}

// edit copies a file with one piece of it replaced.
func (p *project) edit(from, to, old, replacement string) {
	p.t.Helper()
	text := p.read(from)
	if !strings.Contains(text, old) {
		p.t.Fatalf("%s has no %q", from, old)
	}
	p.write(to, strings.Replace(text, old, replacement, 1))
}

// try runs Godot headless, and returns what it printed and its exit code.
func (p *project) try(args ...string) (string, int) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), 8*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.program, append([]string{"--headless", "--path", p.dir, "--fixed-fps", "60"}, args...)...)
	// The editor keeps settings and caches, which must not be those of whoever runs the tests.
	home := filepath.Join(scratch, "home")
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home)
	log, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		p.t.Fatal(err)
	}
	return string(log), cmd.ProcessState.ExitCode()
}

var complaint = regexp.MustCompile(`ERROR|WARNING`)

// noLocales is what the editor says of having no text driver.
const noLocales = "WARNING: Some locales are not properly supported by selected Text Server"

// run requires the exit code, and no complaint: Godot exits 0 after a failed import or a script's error.
func (p *project) run(want int, args ...string) string {
	p.t.Helper()
	log, code := p.try(args...)
	if code != want || complaint.MatchString(strings.ReplaceAll(log, noLocales, "")) {
		p.t.Fatalf("godot %s exited %d, want %d and no complaint:\n%s", strings.Join(args, " "), code, want, log)
	}
	return log
}

func (p *project) replay(want int, args ...string) string {
	p.t.Helper()
	return p.run(want, append([]string{"-s", "addons/surefoot/replay.gd", "--"}, args...)...)
}

// ask runs a script that reads a JSON file of its own name, and writes record.json.
func (p *project) ask(script string, question, answer any) {
	p.t.Helper()
	text, err := json.Marshal(question)
	if err != nil {
		p.t.Fatal(err)
	}
	p.write(strings.TrimSuffix(script, ".gd")+".json", string(text))
	p.run(0, "-s", script)
	if err := json.Unmarshal([]byte(p.read("record.json")), answer); err != nil {
		p.t.Fatal(err)
	}
}

// winsAll requires every run of some levels to be won with no departure from the model. The short tests play each at random delays alone.
func (p *project) winsAll(files []*cert.File, args ...string) {
	p.t.Helper()
	for _, f := range files {
		args = append(args, pathOf(f))
	}
	runs := 3 * len(files)
	if !testenv.Full {
		args = append(args, "--delays=random")
		runs = len(files)
	}
	expect(p.t, p.replay(0, append(args, "--strict")...), fmt.Sprintf(`\n%d of %[1]d runs won`, runs))
}

func pathOf(f *cert.File) string { return "surefoot/" + f.Level.Name + ".surefoot" }

func expect(t *testing.T, log string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(log) {
			t.Errorf("nothing matches %q in:\n%s", pattern, log)
		}
	}
}

// generate makes a level from a preset, after change has had its way with the config.
func generate(t *testing.T, preset string, seed int, change func(*levelgen.Config)) *cert.File {
	t.Helper()
	cfg, err := levelgen.Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	if change != nil {
		change(&cfg)
	}
	f, err := levelgen.Generate(t.Context(), cfg, uint64(seed))
	if err != nil {
		t.Fatal(err)
	}
	return f
}
