package main

import (
	"context"
	"fmt"
	"os"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/watch"
)

// rerun calls run, and again after each change to what it has added to the list, until it is interrupted.
func rerun(ctx context.Context, list *watch.List, run func() error) error {
	for again := true; again; again = list.Wait(ctx) {
		list.Begin()
		if err := run(); err != nil && !isExitCode(err) {
			printError(err)
		}
		fmt.Fprintln(os.Stderr, "watching for changes; press Ctrl-C to stop")
	}
	return nil
}
