// Package testenv finds the tools and data that some tests need. Where one is
// missing the test skips and says why, except in CI, where it fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Count returns how many cases a test tries: few, or all of them in a full run.
func Count(few, all uint64) uint64 {
	if Full {
		return all
	}
	return few
}

func missing(tb testing.TB, format string, args ...any) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf(format, args...)
	}
	tb.Skipf(format, args...)
}

// Tool returns the path of a program: the value of the environment variable, or else the name on PATH.
func Tool(tb testing.TB, variable, name string) string {
	tb.Helper()
	if path := os.Getenv(variable); path != "" {
		return path
	}
	path, err := exec.LookPath(name)
	if err != nil {
		missing(tb, "needs %s: put it on PATH or set %s", name, variable)
	}
	return path
}

// Root returns the folder that holds go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	for err == nil {
		if _, statErr := os.Stat(filepath.Join(dir, "go.mod")); statErr == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			break
		}
		dir = filepath.Dir(dir)
	}
	tb.Fatalf("no go.mod above the test's folder: %v", err)
	return ""
}

// Corpus returns a path in the corpus of other people's levels, which lives beside the project.
func Corpus(tb testing.TB, path ...string) string {
	tb.Helper()
	corpus := filepath.Join(Root(tb), "..", "shared", "corpus")
	if _, err := os.Stat(corpus); err != nil {
		missing(tb, "needs the corpus of real levels in ../shared/corpus")
	}
	return filepath.Join(append([]string{corpus}, path...)...)
}
