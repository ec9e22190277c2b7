package main

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/surefoot-pcg/surefoot/certify"
)

// A level is slow once it has taken patience. Its line of progress is then drawn again at each heartbeat.
const (
	patience  = 500 * time.Millisecond
	heartbeat = 100 * time.Millisecond
)

// A statusLine shows what is being done to one slow level.
type statusLine struct {
	latest  atomic.Pointer[certify.Progress]
	done    chan struct{}
	drawing sync.WaitGroup
}

// showStatus begins a line, which appears only if the level turns out to be slow.
func showStatus(terminal io.Writer) *statusLine {
	line := &statusLine{done: make(chan struct{})}
	line.update(certify.Progress{Step: "starting"})
	line.drawing.Go(func() { line.draw(terminal) })
	return line
}

func (l *statusLine) update(p certify.Progress) { l.latest.Store(&p) }

// clear takes the line away.
func (l *statusLine) clear() {
	close(l.done)
	l.drawing.Wait()
}

func (l *statusLine) draw(terminal io.Writer) {
	if !l.lasts(patience) {
		return
	}
	const endless, turningLine = -1, 9
	spinner := progressbar.NewOptions(endless,
		progressbar.OptionSetWriter(terminal), progressbar.OptionSpinnerType(turningLine),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	for goesOn := true; goesOn; goesOn = l.lasts(heartbeat) {
		spinner.Describe(describeProgress(*l.latest.Load()))
	}
	_ = spinner.Finish() // a terminal that cannot be written to loses only the line
}

// lasts waits, and reports whether the line is still wanted.
func (l *statusLine) lasts(wait time.Duration) bool {
	select {
	case <-l.done:
		return false
	case <-time.After(wait):
		return true
	}
}

func describeProgress(p certify.Progress) string {
	if p.Spent == 0 {
		return p.Step
	}
	return fmt.Sprintf("%s, %d%% of the budget", p.Step, p.Spent)
}
