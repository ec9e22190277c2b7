package smt_test

import (
	"bytes"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/smt"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func generate(t *testing.T, preset string, seed uint64, change func(*levelgen.Config)) *cert.File {
	t.Helper()
	cfg, err := levelgen.Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	if change != nil {
		change(&cfg)
	}
	f, err := levelgen.Generate(t.Context(), cfg, seed)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func export(t *testing.T, f *cert.File) map[string][]byte {
	t.Helper()
	tree, err := smt.Export([]*cert.File{f}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// scripts returns those of a file whose paths have some text in them.
func scripts(t *testing.T, f *cert.File, part string) map[string][]byte {
	t.Helper()
	tree := export(t, f)
	maps.DeleteFunc(tree, func(path string, _ []byte) bool {
		return !strings.HasSuffix(path, ".smt2") || !strings.Contains(path, part)
	})
	if len(tree) == 0 {
		t.Fatalf("%s has no script for %q", f.Level.Name, part)
	}
	return tree
}

// expect requires z3 to give each script the same answer.
func expect(t *testing.T, want string, scripts map[string][]byte) {
	t.Helper()
	paths := slices.Sorted(maps.Keys(scripts))
	for i, answer := range solve(t, scripts) {
		if answer != want {
			t.Errorf("%s is %s, not %s", paths[i], answer, want)
		}
	}
}

// solve gives all the scripts to one z3, and returns its answers in the order of their paths.
func solve(t *testing.T, scripts map[string][]byte) []string {
	t.Helper()
	paths := slices.Sorted(maps.Keys(scripts))
	var input bytes.Buffer
	for _, path := range paths {
		input.Write(scripts[path])
		input.WriteString("(reset)\n")
	}
	z3 := exec.CommandContext(t.Context(), testenv.Tool(t, "Z3", "z3"), "-in")
	z3.Stdin = &input
	out, err := z3.CombinedOutput()
	answers := strings.Fields(string(out))
	if err != nil || len(answers) != len(paths) {
		t.Fatalf("z3 did not answer %d scripts: %v\n%s", len(paths), err, out)
	}
	return answers
}

// granted asserts each script's claim in place of its denial.
func granted(t *testing.T, scripts map[string][]byte) map[string][]byte {
	t.Helper()
	turned := map[string][]byte{}
	for path, text := range scripts {
		assumptions, ok := bytes.CutSuffix(text, []byte("(assert (not claim))\n(check-sat)\n"))
		if !ok || text[0] != ';' || bytes.Contains(assumptions, []byte("\n(check-sat)")) {
			t.Fatalf("%s does not begin with a comment and end with its one question", path)
		}
		turned[path] = slices.Concat(assumptions, []byte("(assert claim)\n(check-sat)\n"))
	}
	return turned
}
