package check

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/deadend"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/softlock"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// checkClosed checks the claims that are about all that a player can do, and not about one route.
func (v *verifier) checkClosed() error {
	c := v.c
	if c.Closed == nil {
		if len(c.Unreachable)+len(c.Ways)+len(c.Softlocks)+len(c.Escapes)+len(c.DeadEnds)+len(c.Recoveries) > 0 {
			return claim.Unbacked(claim.Closed, "claims about items, softlocks and dead ends need the closed ground to be listed")
		}
		return nil
	}
	sweeper := sweep.In(v.newSetting(v.w, c.Margin))
	closure, err := v.sweepStart(sweeper)
	if err != nil {
		return err
	}
	// The other sweeps have a budget of their own.
	sweeper.Work.Renew()
	if err := sweeper.Holds(c.Closed, closure); err != nil {
		return err
	}
	v.add(claim.Closed)
	if err := v.checkRefutation(closure); err != nil {
		return err
	}
	if err := v.checkUnreachable(closure); err != nil {
		return err
	}
	exact := witness.In(v.newSetting(deadend.ForWays(v.w, c, closure), 0), 0)
	if err := v.checkWays(exact, sweeper); err != nil {
		return err
	}
	if err := v.checkDeadEnds(closure); err != nil {
		return err
	}
	return v.checkSoftlockFree(exact, sweeper, closure)
}

// sweepStart makes the sweep that the certificate asks for.
func (v *verifier) sweepStart(sweeper *sweep.Sweeper) (*sweep.Closure, error) {
	if v.c.RunUps {
		return sweeper.SweepWithRunUps(nil)
	}
	if closure := v.refuteFromList(sweeper); closure != nil {
		return closure, nil
	}
	sweeper.Work.Renew()
	return sweeper.Sweep([]physics.Box{v.w.Start.Box()}, nil)
}

// refuteFromList is a short cut for a plain refutation. It returns nil unless a sweep with a head start on the listed ground backs that.
func (v *verifier) refuteFromList(sweeper *sweep.Sweeper) *sweep.Closure {
	c := v.c
	if c.Verdict != cert.Refuted || c.Argument != nil || len(c.Escapes) > 0 {
		return nil
	}
	// A short cut that is no shorter is given up.
	sweeper.Work.Reset(sweeper.Work.Limit() / 4)
	closure := sweeper.SweepToRefute(c)
	if closure == nil || v.checkUnreachable(closure) != nil {
		return nil
	}
	return closure
}

func (v *verifier) checkRefutation(closure *sweep.Closure) error {
	hopeless := len(v.w.Goals) > 0 && (v.c.Argument != nil || !closure.MayWin())
	switch {
	case v.Verdict == cert.Refuted && !hopeless:
		return claim.Unbacked(claim.Closed, "the level has no goal, or a player may be able to win")
	case v.Verdict == cert.Refuted && len(Helpers(v.w.Level)) > 0:
		return claim.Unbacked(claim.Closed, "something unmodelled might help, so the level cannot be refuted")
	case v.Verdict == cert.Unknown && hopeless:
		v.add(claim.Impossible)
	}
	return nil
}

func (v *verifier) checkUnreachable(closure *sweep.Closure) error {
	shapes := setting.Takeable(v.w.Level)
	for _, id := range v.c.Unreachable {
		shape, ok := shapes[id]
		if !ok || closure.Touched[shape] {
			return claim.Unbacked(claim.Items, "%q is not a target or item that is out of reach", id)
		}
	}
	return nil
}

// checkWays checks the ways, and the items and softlocks that they lead to.
func (v *verifier) checkWays(exact *witness.Checker, sweeper *sweep.Sweeper) error {
	c := v.c
	var visits map[int]witness.Visit
	if len(c.Ways)+len(c.Softlocks) > 0 {
		var err error
		visits, err = exact.Ways(c.Ways)
		if err != nil {
			return claim.InList("way", err)
		}
	}
	if v.decidesEveryItem() {
		v.add(claim.Items)
	}
	for i := range c.Softlocks {
		if err := softlock.Trap(sweeper, &c.Softlocks[i], visits[c.Softlocks[i].Node]); err != nil {
			return err
		}
	}
	if len(c.Softlocks) > 0 {
		v.add(claim.Softlock)
	}
	return nil
}

// decidesEveryItem reports whether there are targets or items, and each is out of reach or taken by a way.
func (v *verifier) decidesEveryItem() bool {
	decided := map[string]bool{}
	for _, id := range v.c.Unreachable {
		decided[id] = true
	}
	for i := range v.c.Ways {
		for _, id := range v.c.Ways[i].Takes {
			decided[id] = true
		}
	}
	return len(decided) > 0 && len(decided) == len(setting.Takeable(v.w.Level))
}

// checkDeadEnds checks the dead ends, or that there are none.
func (v *verifier) checkDeadEnds(closure *sweep.Closure) error {
	c := v.c
	if len(c.DeadEnds)+len(c.Recoveries) == 0 {
		return nil
	}
	if !Wins(c.Verdict) {
		return claim.Unbacked(claim.DeadEnd, "claims about dead ends are for a level that can be won")
	}
	sweeper := sweep.In(v.newSetting(v.w, c.Margin))
	err := deadend.Check(sweeper, c.DeadEnds, func(d *cert.DeadEnd, trap *sweep.Closure) error {
		v.addDeadEnd(trap)
		return sweeper.Holds(d.Ground, trap)
	})
	if err != nil {
		return err
	}
	if len(c.Recoveries) == 0 {
		return nil
	}
	v.add(claim.DeadEndFree)
	unhurried := deadend.Unhurried(v.w)
	if unhurried != v.w {
		closure = nil
	}
	exact := witness.In(v.newSetting(unhurried, 0), 0)
	return sweep.In(v.newSetting(unhurried, c.Margin)).Stages(closure, func(ofStage *sweep.Closure) error {
		return claim.InList("recovery", deadend.Recoveries(exact, c.Recoveries, ofStage))
	})
}

func (v *verifier) addDeadEnd(trap *sweep.Closure) {
	name := claim.Softlock
	if trap.MayDie() {
		name = claim.DeadEnd
	}
	if !v.has(name) {
		v.add(name)
	}
}

// checkSoftlockFree checks the escapes, unless they are not needed. A player who can
// always win, given time and health, can always win or die, if they cannot fall for ever.
func (v *verifier) checkSoftlockFree(exact *witness.Checker, sweeper *sweep.Sweeper, closure *sweep.Closure) error {
	c := v.c
	alwaysWins := v.has(claim.DeadEndFree) && v.w.Wrap.Y == 0
	if alwaysWins || softlock.AlwaysEnds(v.w) {
		v.add(claim.SoftlockFree)
		return nil
	}
	if len(c.Escapes) == 0 {
		return nil
	}
	var first *cert.Segment
	if len(c.Segments) > 0 {
		first = &c.Segments[0]
	}
	v.add(claim.SoftlockFree)
	return sweeper.Stages(closure, func(ofStage *sweep.Closure) error {
		return claim.InList("escape", softlock.Escapes(exact, c.Escapes, first, ofStage))
	})
}
