package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/surefoot-pcg/surefoot/level"
)

func usage(cause, hint string) error { return &level.Error{Cause: cause, Hint: hint} }

// arguments accepts from least to most arguments, and otherwise shows the command's usage.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		hint := "use it as: " + cmd.UseLine()
		switch {
		case len(args) < least:
			return usage(cmd.Name()+" needs a file", hint)
		case len(args) > most:
			return usage(fmt.Sprintf("%s takes %s, so %q is one too many", cmd.Name(), counted(most, "file"), args[most]), hint)
		}
		return nil
	}
}

// printError writes an error's lines to standard error.
func printError(err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, printable(strings.ReplaceAll(line, "\t", "  ")))
	}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// coloured paints a verdict by its exit code, on a terminal.
func coloured(word string, code exitCode) string {
	if !isTerminal(os.Stdout) || os.Getenv("NO_COLOR") != "" {
		return word
	}
	colours := [...]string{exitOK: "32", exitFailed: "31", exitError: "31", exitUndecided: "33"}
	return "\x1b[1;" + colours[code] + "m" + word + "\x1b[0m"
}

// printable keeps a user's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, text)
}

func printJSON(value any) {
	encoder := json.NewEncoder(&stdout)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // our own types always encode, and stdout remembers a failed write
}

// newProgress returns a bar that shows only on a terminal, and only for more than one job.
func newProgress(total int64, verb string) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(total > 1 && isTerminal(os.Stderr)),
		progressbar.OptionSetDescription(verb), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond))
}

// counted returns "1 level" or "2 levels".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func tolerances(slack int, margin float64) string {
	return fmt.Sprintf("slack %s, margin %g px", counted(slack, "tick"), margin)
}
