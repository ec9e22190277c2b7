// Surefoot generates 2D platformer levels and proves them playable.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
)

// An exitCode ends a command that has already said what went wrong.
type exitCode int

const (
	exitOK        exitCode = 0
	exitFailed    exitCode = 1 // refuted or invalid
	exitError     exitCode = 2 // bad usage or unreadable input
	exitUndecided exitCode = 3
	exitStopped   exitCode = 130
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

func isExitCode(err error) bool {
	_, ok := errors.AsType[exitCode](err)
	return ok
}

func exitCodeFor(verdict cert.Verdict) exitCode {
	switch verdict {
	case cert.Refuted:
		return exitFailed
	case cert.Tight, cert.Unknown:
		return exitUndecided
	}
	return exitOK
}

// worst returns the code that wins when several files are processed.
func (c exitCode) worst(other exitCode) exitCode {
	severity := [...]int{exitOK: 0, exitUndecided: 1, exitFailed: 2, exitError: 3}
	if severity[other] > severity[c] {
		return other
	}
	return c
}

func main() { os.Exit(int(run())) }

func run() exitCode {
	batch.PaceCollector()
	// An interrupt cancels the work rather than the process, so no file is left half written.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	// So does a reader that stops reading, which would otherwise kill the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	stdout.stop = stop
	err := newRoot().ExecuteContext(ctx)
	var code exitCode
	switch {
	case stdout.failure != nil:
		stdout.explainFailure()
		return exitError
	case ctx.Err() != nil:
		return exitStopped
	case err == nil || errors.As(err, &code):
		return code
	}
	printError(err)
	return exitError
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "surefoot",
		Short:         "Generate 2D platformer levels and prove them playable",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nhint: see %s --help", err, cmd.CommandPath())
	})
	root.PersistentFlags().IntP("jobs", "j", runtime.GOMAXPROCS(0), "how many levels to work on at once")
	budget := root.PersistentFlags().Int("budget", 1, "let the searches and the checker do `N` times their usual work")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if n := jobs(cmd); n < 1 || n > 1024 {
			return usage(fmt.Sprintf("--jobs %d is out of range", n), "use a value from 1 to 1024")
		}
		if *budget < 1 || *budget > certify.MaxBudget {
			return usage(fmt.Sprintf("--budget %d is out of range", *budget), fmt.Sprintf("use a value from 1 to %d", certify.MaxBudget))
		}
		cmd.SetContext(certify.WithBudget(cmd.Context(), *budget))
		return nil
	}
	root.AddCommand(
		newGenerate(), newDesign(), newCertify(), newVerify(), newAnalyze(), newRender(),
		newExport(), newInit(), newEnvelope(), newCalibrate(), newStudio(),
	)
	root.SetOut(&stdout)
	readNumbersAsDecimal(root)
	return root
}

func jobs(cmd *cobra.Command) int {
	n, _ := cmd.Flags().GetInt("jobs") // the root declares it
	return n
}

func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	return fmt.Sprintf("%s, format %s, model %d", release, cert.Format, cert.Model)
}
