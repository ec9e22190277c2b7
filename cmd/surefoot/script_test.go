package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this program on PATH as surefoot.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"surefoot": main}) }

// TestScripts runs testdata/script/*.txtar, with two commands beyond the usual ones:
//
//	exits CODE ARG...      runs surefoot, which must exit with that code
//	edit FROM TO OLD NEW   copies a file, with the first OLD replaced by NEW
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if code := strconv.Itoa(codeOf(ts.Exec("surefoot", args[1:]...))); code != args[0] {
					ts.Fatalf("exit code %s, want %s", code, args[0])
				}
			},
			"edit": func(ts *testscript.TestScript, _ bool, args []string) {
				before, after, found := bytes.Cut([]byte(ts.ReadFile(args[0])), []byte(args[2]))
				if !found {
					ts.Fatalf("%s does not hold %s", args[0], args[2])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[1]), slices.Concat(before, []byte(args[3]), after), 0o666))
			},
		},
	})
}

// codeOf returns the exit code of a program that has run, or -1 if it could not.
func codeOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}
