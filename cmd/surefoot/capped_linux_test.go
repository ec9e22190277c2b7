package main

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
)

// capped runs surefoot in a folder, under the shell's ulimit commands, and returns all that it printed and its exit code.
func capped(t *testing.T, dir, ulimits, args string) (string, int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", ulimits + ` && exec surefoot "$@"`, "sh"}, strings.Fields(args)...)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		t.Fatal(err)
	}
	return string(out), codeOf(err)
}
