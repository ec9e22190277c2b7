package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/manual"
)

// TestTheDocumentedDesignRunsAsShown saves the plan in docs/design.md, and runs the page's commands in order.
func TestTheDocumentedDesignRunsAsShown(t *testing.T) {
	page, folder := manual.Page(t, "design.md"), t.TempDir()
	plan := regexp.MustCompile("(?s)```toml\n(.*?)```").FindStringSubmatch(page)
	runs := regexp.MustCompile("(?s)```console\n\\$ surefoot (.*?)\n(.*?)```").FindAllStringSubmatch(page, -1)
	if plan == nil || len(runs) != 2 {
		t.Fatal("the page should have a plan and two runs")
	}
	if err := os.WriteFile(filepath.Join(folder, "jewel.toml"), []byte(plan[1]), 0o600); err != nil {
		t.Fatal(err)
	}
	surefoot := func(args string) (string, int) {
		cmd := exec.CommandContext(t.Context(), "surefoot", strings.Fields(args)...)
		cmd.Dir = folder
		out, err := cmd.CombinedOutput()
		return string(out), codeOf(err)
	}
	for i, want := range []exitCode{exitFailed, exitOK} {
		if out, code := surefoot(runs[i][1]); out != runs[i][2] || code != int(want) {
			t.Errorf("surefoot %s exits %d and prints:\n%s", runs[i][1], code, out)
		}
	}
	if out, code := surefoot("verify --strict jewel.json"); code != 0 || !strings.Contains(out, "gates") {
		t.Errorf("verify exits %d and prints: %s", code, out)
	}
}
