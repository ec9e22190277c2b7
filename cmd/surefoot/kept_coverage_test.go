package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// otherWritings holds the trials of the commands that need more than a command line.
var otherWritings = map[string]func(workspace){"calibrate": tryCalibrate, "studio": tryStudio}

// readOnly lists the commands that write no file.
var readOnly = []string{"verify", "envelope", "export"}

func TestEveryCommandThatWritesIsTried(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(parent *cobra.Command) {
		for _, cmd := range parent.Commands() {
			visit(cmd)
			name := strings.TrimPrefix(cmd.CommandPath(), "surefoot ")
			tried := slices.ContainsFunc(writings, func(w writing) bool { return strings.HasPrefix(w.args, name+" ") })
			switch {
			case slices.Contains(readOnly, name) && cmd.Flag("output") != nil && !cmd.HasSubCommands():
				t.Errorf("%s has an output, so it is not read-only", name)
			case !tried && otherWritings[name] == nil && !slices.Contains(readOnly, name):
				t.Errorf("%s is not tried against other people's files: add it to writings", name)
			case cmd.Flag("output") != nil && cmd.Flag("force") == nil:
				t.Errorf("%s has no --force", name)
			}
		}
	}
	visit(newRoot())
}

// A command that went round the writer or the checked standard output would escape every test of them.
func TestCommandsWriteOnlyThroughTheWriter(t *testing.T) {
	roundabout := regexp.MustCompile(`output\.Write(Bytes|Tree)|os\.(WriteFile|Create|OpenFile|Rename|Remove|Stdout\.Write)|fmt\.Print|\(os\.Stdout,`)
	for _, pattern := range []string{"*.go", "../../cmd/surefoot/internal/studio/*.go"} {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			if found := roundabout.Find(text); found != nil && name != "stdout.go" && !strings.HasSuffix(name, "_test.go") {
				t.Errorf("%s uses %s", name, found)
			}
		}
	}
}
