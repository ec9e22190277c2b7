package main

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output"
)

// A workspace is a folder in which a user runs commands.
type workspace struct {
	t   *testing.T
	dir string
}

func (w workspace) write(name, text string) {
	w.t.Helper()
	if err := output.WriteBytes(filepath.Join(w.dir, name), []byte(text)); err != nil {
		w.t.Fatal(err)
	}
}

func (w workspace) files() map[string]string { return contents(w.t, w.dir) }

func (w workspace) cloneFor(t *testing.T) workspace { return workspace{t, copyOf(t, w.dir)} }

func (w workspace) run(want exitCode, args string) string {
	w.t.Helper()
	cmd := exec.CommandContext(w.t.Context(), "surefoot", strings.Fields(args)...)
	cmd.Dir = w.dir
	said, err := cmd.CombinedOutput()
	if code := exitCode(codeOf(err)); code != want {
		w.t.Fatalf("%s: exit code %d, want %d\n%s", args, code, want, said)
	}
	return string(said)
}

// refuses runs a command that must name a file, a cause and the remedy, and write nothing at all.
func (w workspace) refuses(args, file, cause string) {
	w.t.Helper()
	before := w.files()
	said := filepath.ToSlash(w.run(exitError, args))
	if !strings.Contains(said, file) || !strings.Contains(said, cause) || !strings.Contains(said, "--force") {
		w.t.Errorf("%s: want %s, %q and --force in\n%s", args, file, cause, said)
	}
	if !maps.Equal(before, w.files()) {
		w.t.Errorf("%s: it refused, but wrote something", args)
	}
}

// replaces runs a command that must put something else in a file.
func (w workspace) replaces(args, file string) {
	w.t.Helper()
	before := w.files()[file]
	w.run(exitOK, args)
	if after := w.files()[file]; after == before || after == "" {
		w.t.Errorf("%s: %s is not replaced", args, file)
	}
}

// contents returns every file below a folder, hidden ones too, by its path there.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func copyOf(t *testing.T, dir string) string {
	t.Helper()
	to := t.TempDir()
	if err := os.CopyFS(to, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return to
}

func writeLevel(path string, f *cert.File) error {
	content, err := produced(f.Write)
	if err != nil {
		return err
	}
	return output.WriteBytes(path, content)
}
