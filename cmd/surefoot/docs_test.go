package main

import (
	"testing"

	"github.com/spf13/pflag"

	"github.com/surefoot-pcg/surefoot/internal/manual"
)

func TestDocsListEachCommandsFlags(t *testing.T) {
	tables := manual.Tables(t, "commands.md", "Flag")
	for _, cmd := range newRoot().Commands() {
		rows := tables[cmd.Name()]
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if rows["--"+flag.Name] == nil {
				t.Errorf("docs/commands.md lacks %s --%s", cmd.Name(), flag.Name)
			}
			delete(rows, "--"+flag.Name)
			delete(rows, "-"+flag.Shorthand)
		})
		for flag := range rows {
			t.Errorf("docs/commands.md describes %s %s, which is not a flag", cmd.Name(), flag)
		}
	}
}
