package main

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
)

// cappedCommand is surefoot in a folder, under the shell's ulimit commands.
func cappedCommand(t *testing.T, dir, ulimits, args string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "/bin/sh", append([]string{"-c", ulimits + ` && exec surefoot "$@"`, "sh"}, strings.Fields(args)...)...)
	cmd.Dir = dir
	return cmd
}

// capped runs a [cappedCommand], and returns all that it printed and its exit code.
func capped(t *testing.T, dir, ulimits, args string) (string, int) {
	t.Helper()
	out, err := cappedCommand(t, dir, ulimits, args).CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		t.Fatal(err)
	}
	return string(out), codeOf(err)
}
