package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// stdout is where every result is printed, so that a failure to print one is never missed.
var stdout results

// results is standard output. Only one goroutine prints at a time.
type results struct {
	// failure is that of the first write that failed, and stop is called then.
	failure error
	stop    func()
}

func (r *results) Write(text []byte) (int, error) {
	if r.failure != nil {
		return 0, r.failure
	}
	n, err := os.Stdout.Write(text)
	if err != nil {
		r.failure = err
		r.stop()
	}
	return n, err
}

func printf(format string, args ...any) { fmt.Fprintf(&stdout, format, args...) }

// explainFailure says why the results are not all there. A reader that has gone, as head does, needs no telling.
func (r *results) explainFailure() {
	if !errors.Is(r.failure, syscall.EPIPE) {
		printError(usage("standard output cannot be written: "+errors.Unwrap(r.failure).Error(), "send it somewhere else, or make room on the disk"))
	}
}
