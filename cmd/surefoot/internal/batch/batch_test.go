package batch_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
)

func endless(yield func(int) bool) {
	for i := 0; yield(i); {
		i++
	}
}

// The clock is synctest's, which also fails a test that leaves a goroutine behind.
func TestResultsKeepTheirOrderOnAllTheWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inputs, began := []int{9, 3, 3, 3, 4, 5}, time.Now()
		var got []int
		batch.Run(t.Context(), 3, slices.Values(inputs), func(seconds int) int {
			time.Sleep(time.Duration(seconds) * time.Second)
			return seconds
		}, func(n int) bool {
			got = append(got, n)
			return true
		})
		// The last job begins at 6 s, when the first of three workers is free for it.
		if took := time.Since(began); !slices.Equal(got, inputs) || took != 11*time.Second {
			t.Errorf("got %v in %v, want %v in 11s", got, took, inputs)
		}
	})
}

func TestStopsWhenAsked(t *testing.T) {
	for _, byContext := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var running atomic.Int64
			emitted := 0
			batch.Run(ctx, 4, endless, func(n int) int {
				running.Add(1)
				defer running.Add(-1)
				time.Sleep(time.Duration(1+n) * time.Second)
				return n
			}, func(n int) bool {
				if emitted++; n == 9 && byContext {
					cancel()
				}
				return n < 9 || byContext
			})
			if emitted != 10 || running.Load() != 0 {
				t.Errorf("%d results and %d jobs still running, want 10 and 0", emitted, running.Load())
			}
		})
	}
}
