package certify

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// runUpEffort is less than the checker allows, since most levels that get this far can be won.
var runUpEffort = prove.Effort{Work: 6_000_000}

// hopelessWithRunUps reports whether a sweep that knows that speed takes a run-up rules out a win. It stops that as soon as it cannot.
func (s *session) hopelessWithRunUps() bool {
	if !sweep.HasRunUps(s.w) {
		return false
	}
	sweeper := sweep.New(s.ctx, s.w, physics.Fixed(s.Certificate.Margin))
	sweeper.Work.Reset(min(s.scaled(runUpEffort).Work, sweeper.Work.Limit()))
	closure, err := sweeper.SweepWithRunUps((*sweep.Closure).MayWin)
	if err != nil || closure.MayWin() {
		return false
	}
	s.closure = closure
	s.Certificate.RunUps = true
	return true
}
