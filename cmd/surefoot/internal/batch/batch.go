// Package batch runs many jobs at once and reports them in order.
package batch

import (
	"context"
	"iter"
	"sync"
)

// Run calls work for each input on up to jobs goroutines, and hands the results
// to emit in the order of the inputs. Only a few results are held at a time. It
// stops early if emit returns false or the context ends, once running work is done.
func Run[In, Out any](ctx context.Context, jobs int, inputs iter.Seq[In], work func(In) Out, emit func(Out) bool) {
	ctx, cancel := context.WithCancel(ctx)
	type task struct {
		input  In
		result chan Out
	}
	// The queue is deeper than the workers, so that one slow job does not idle the rest.
	tasks := make(chan task, 16*jobs)
	results := make(chan chan Out, 16*jobs)
	var workers sync.WaitGroup
	for range jobs {
		workers.Go(func() {
			for t := range tasks {
				if ctx.Err() == nil {
					t.result <- work(t.input)
				}
				close(t.result)
			}
		})
	}
	go func() {
		defer close(results)
		defer close(tasks)
		for input := range inputs {
			if ctx.Err() != nil {
				return
			}
			t := task{input, make(chan Out, 1)}
			results <- t.result
			tasks <- t
		}
	}()
	for result := range results {
		out, done := <-result
		if !done || ctx.Err() != nil {
			continue
		}
		if !emit(out) {
			cancel()
		}
	}
	workers.Wait()
	cancel()
}
