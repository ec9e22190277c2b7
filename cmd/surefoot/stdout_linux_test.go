package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// inShell runs a line of bash in the workspace.
func (w workspace) inShell(line string) (said string, code exitCode) {
	cmd := exec.CommandContext(w.t.Context(), "bash", "-o", "pipefail", "-c", line)
	cmd.Dir = w.dir
	out, err := cmd.CombinedOutput()
	return string(out), exitCode(codeOf(err))
}

func TestAFailedWriteToStandardOutputIsAnError(t *testing.T) {
	t.Parallel()
	start := workspace{t, t.TempDir()}
	start.describe("one", 1)
	commands := []string{"verify one", "verify one --json", "envelope", "envelope --json", "certify one/a.txt --watch", "--version", "--help", "export --help", "completion bash"}
	for _, c := range writings {
		commands = append(commands, c.args)
	}
	for _, args := range slices.Compact(commands) {
		said, code := start.cloneFor(t).inShell("surefoot " + args + " > /dev/full")
		if code != exitError || !strings.Contains(said, "standard output cannot be written: no space left") {
			t.Errorf("%s: got exit code %d and\n%s", args, code, said)
		}
	}
}

func TestAReaderThatStopsEndsTheWorkCleanly(t *testing.T) {
	t.Parallel()
	w := workspace{t, t.TempDir()}
	if said, code := w.inShell("surefoot generate --set level.length=1500 --seeds 1..1000000 --json | head -1"); code != exitError || strings.Count(said, "\n") != 1 {
		t.Errorf("got exit code %d and\n%s", code, said)
	}
	if drafts, _ := filepath.Glob(filepath.Join(w.dir, ".surefoot-*")); drafts != nil {
		t.Errorf("it left %v", drafts)
	}
}

func TestALevelCanGoToStandardOutput(t *testing.T) {
	t.Parallel()
	w := workspace{t, t.TempDir()}
	w.write("log", "earlier\n")
	said, code := w.inShell("surefoot generate --set level.length=1500 -o /dev/stdout | cat && surefoot generate --set level.length=1500 -o /dev/stdout >> log")
	if files := w.files(); code != exitOK || !strings.Contains(said, `"surefoot/1"`) || files["log"] != "earlier\n"+said || len(files) != 1 {
		t.Errorf("got exit code %d, %d files, and the log\n%.200s", code, len(files), files["log"])
	}
}
