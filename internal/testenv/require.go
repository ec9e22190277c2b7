package testenv

import "testing"

// Require is for needs that are neither a program nor the corpus, such as a kind of CPU.
func Require(tb testing.TB, present bool, what string) {
	tb.Helper()
	if !present {
		missing(tb, "needs %s", what)
	}
}
