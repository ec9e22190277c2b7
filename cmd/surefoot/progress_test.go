package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/surefoot-pcg/surefoot/certify"
)

func TestOnlyASlowLevelShowsProgressAndItIsClearedAfterwards(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shownAfter := func(taken time.Duration) string {
			var terminal strings.Builder
			line := showStatus(&terminal)
			line.update(certify.Progress{Step: "looking for softlocks", Spent: 7})
			time.Sleep(taken)
			line.clear()
			return terminal.String()
		}
		if quick := shownAfter(patience / 2); quick != "" {
			t.Errorf("a quick level shows %q", quick)
		}
		slow := shownAfter(2 * patience)
		lines := strings.Split(strings.TrimSuffix(slow, "\r"), "\r")
		last := lines[len(lines)-1]
		if !strings.Contains(slow, "looking for softlocks, 7% of the budget") || strings.TrimSpace(last) != "" || strings.Contains(slow, "\n") {
			t.Errorf("a slow level shows %q", slow)
		}
	})
}
