package certify

import (
	"errors"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A stranding is what stood in the way of showing that a level has no dead end.
type stranding struct {
	// why is the checker's first objection.
	why   *Rejection
	spots []spot
	// ranOut says that the search for recoveries, or that for dead ends, was cut short by its budget.
	ranOut bool
}

// doubt says where and why a dead end was not ruled out.
func (s *stranding) doubt() (at level.Point, why string) {
	if len(s.spots) > 0 {
		return middleOf(s.spots[0].Bounds().Pixels()), "no sure way to win from there was found"
	}
	return s.why.Place, s.why.Reason
}

// A spot is a state of rest from which no recovery was found.
type spot struct {
	physics.Box
	stage physics.Stage
	gone  setting.Taken
	// havens are shared by the spots of a stage.
	havens *havens
}

// findRecoveries adds the recoveries to the certificate if they hold everywhere. Otherwise it says where they do not.
func (s *session) findRecoveries() *stranding {
	s.begin("looking for a way to win from everywhere")
	c := s.Certificate
	unhurried := deadend.Unhurried(s.w)
	first := s.closure
	if unhurried != s.w {
		first = nil
	}
	var left stranding
	var recoveries []cert.Segment
	// Each of these has one budget for every stage, as it will when the certificate is checked.
	sweeper := sweep.New(s.ctx, unhurried, physics.Fixed(c.Margin))
	exact := witness.New(s.ctx, unhurried, 0, 0)
	// So have the searches, or a level with many stages and a dead end in each would take long.
	prover := prove.New(s.ctx, unhurried, 0, 0, witness.Winning)
	err := sweeper.Stages(first, func(closure *sweep.Closure) error {
		search := prover.SearchRecoveries(closure)
		search.Run(s.scaled(prove.Effort{Tries: brisk.Tries, Work: dogged.Work}))
		search.Borrow(c.Segments)
		search.Run(s.scaled(dogged))
		left.ranOut = left.ranOut || search.RanOut()
		winning := newHavens(closure.World.Stage, search.Winning())
		for _, at := range search.Stuck() {
			left.spots = append(left.spots, spot{at, closure.World.Stage, search.Gone(), winning})
		}
		recoveries = append(recoveries, search.Recoveries()...)
		if left.why == nil {
			left.why, _ = errors.AsType[*Rejection](deadend.Recoveries(exact, recoveries, closure))
		}
		return nil
	})
	if left.why == nil && err != nil {
		left.why = &Rejection{Place: pointOf(physics.Vec{X: s.w.Start.X, Y: s.w.Start.Y}), Reason: s.ranOut("the sweep")}
	}
	if left.why != nil {
		return &left
	}
	c.Recoveries = recoveries
	return nil
}
