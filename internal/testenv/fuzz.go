package testenv

import (
	"context"
	"testing"
	"time"
)

// Brief returns a context for one input of a fuzz target. It cuts costly inputs short, so that the fuzzer gets
// through many. Work that ignores it is a hang, which the fuzzer reports after ten seconds.
func Brief(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}
