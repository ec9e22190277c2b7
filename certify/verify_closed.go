package certify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// The claims, beyond the checker's own names, that an [Established] may list.
const (
	claimImpossible   = "impossible without what is unmodelled"
	claimSoftlockFree = "softlock-free"
)

// checkClosed checks the claims that are about all that a player can do, and not about one route.
func (e *Established) checkClosed(ctx context.Context, w *physics.World, c *cert.Certificate, m *meter) error {
	if c.Closed == nil {
		if len(c.Unreachable)+len(c.Ways)+len(c.Softlocks)+len(c.Escapes)+len(c.DeadEnds)+len(c.Recoveries) > 0 {
			return unbacked(check.ClaimClosed, "claims about items, softlocks and dead ends need the closed ground to be listed")
		}
		return nil
	}
	sweeper := check.New(ctx, w, 0, physics.Fixed(c.Margin))
	defer m.count(sweeper)
	closure, err := sweeper.Sweep([]physics.Box{w.Start.Box()}, nil)
	if err != nil {
		return err
	}
	m.count(sweeper)
	// The other sweeps have a budget of their own.
	sweeper.Work = check.MaxWork
	if err := sweeper.Holds(c.Closed, closure); err != nil {
		return err
	}
	e.Claims = append(e.Claims, check.ClaimClosed)
	hopeless := len(w.Goals) > 0 && !closure.MayWin()
	switch {
	case c.Verdict == cert.Refuted && !hopeless:
		return unbacked(check.ClaimClosed, "the level has no goal, or a player may be able to win")
	case c.Verdict == cert.Refuted && len(helpers(w.Level)) > 0:
		return unbacked(check.ClaimClosed, "something unmodelled might help, so the level cannot be refuted")
	case c.Verdict == cert.Unknown && hopeless:
		e.Claims = append(e.Claims, claimImpossible)
	}
	shapes := check.Takeable(w.Level)
	for _, id := range c.Unreachable {
		if shape, ok := shapes[id]; !ok || closure.Touched[shape] {
			return unbacked(check.ClaimItems, fmt.Sprintf("%q is not a target or item that is out of reach", id))
		}
	}

	exact := check.New(ctx, w, 0, 0)
	defer m.count(exact)
	if err := e.checkWays(exact, sweeper, c, shapes); err != nil {
		return err
	}
	if err := e.checkDeadEnds(ctx, w, c, closure, m); err != nil {
		return err
	}
	if alwaysEnds(w) || slices.Contains(e.Claims, check.ClaimDeadEndFree) && w.Wrap.Y == 0 {
		e.Claims = append(e.Claims, claimSoftlockFree)
	}
	if len(c.Escapes) == 0 || slices.Contains(e.Claims, claimSoftlockFree) {
		return nil
	}
	var route *cert.Segment
	if len(c.Segments) > 0 {
		route = &c.Segments[0]
	}
	e.Claims = append(e.Claims, claimSoftlockFree)
	return sweeper.Stages(closure, func(cl *check.Closure) error { return inList("escape", exact.Escapes(c.Escapes, route, cl)) })
}

func (e *Established) checkWays(exact, sweeper *check.Checker, c *cert.Certificate, shapes map[string]int) error {
	if len(c.Ways)+len(c.Softlocks)+len(c.Unreachable) == 0 {
		return nil
	}
	var visits map[int]check.Visit
	if len(c.Ways)+len(c.Softlocks) > 0 {
		var err error
		if visits, err = exact.Ways(c.Ways); err != nil {
			return inList("way", err)
		}
	}
	decided := map[string]bool{}
	for _, id := range c.Unreachable {
		decided[id] = true
	}
	for i := range c.Ways {
		for _, id := range c.Ways[i].Takes {
			decided[id] = true
		}
	}
	if len(shapes) > 0 && len(decided) == len(shapes) {
		e.Claims = append(e.Claims, check.ClaimItems)
	}
	for _, softlock := range c.Softlocks {
		states := visits[softlock.Node].States
		if len(states) == 0 {
			return unbacked(check.ClaimSoftlock, fmt.Sprintf("no way leads to node %d", softlock.Node))
		}
		sweeper.Enter(visits[softlock.Node].Gone)
		trap, err := sweeper.Sweep(states, mayEnd)
		if err != nil {
			return err
		}
		if mayEnd(trap) || trap.MayPlay() {
			return unbacked(check.ClaimSoftlock, fmt.Sprintf("a player at node %d may be able to win or die", softlock.Node))
		}
		if err := sweeper.Holds(softlock.Ground, trap); err != nil {
			return err
		}
	}
	if len(c.Softlocks) > 0 {
		e.Claims = append(e.Claims, check.ClaimSoftlock)
	}
	return nil
}

// alwaysEnds reports whether every run ends, at the latest when the time does. An encounter would stop the clock.
func alwaysEnds(w *physics.World) bool { return w.TimeLimit > 0 && len(w.Level.Encounters) == 0 }

// checkDeadEnds checks the dead ends, or that there are none. A player who can
// always win, given time and health, can always win or die, and so is never softlocked either.
func (e *Established) checkDeadEnds(ctx context.Context, w *physics.World, c *cert.Certificate, closure *check.Closure, m *meter) error {
	if len(c.DeadEnds)+len(c.Recoveries) == 0 {
		return nil
	}
	if c.Verdict != cert.Proven && c.Verdict != cert.Tight {
		return unbacked(check.ClaimDeadEnd, "claims about dead ends are for a level that can be won")
	}
	sweeper := check.New(ctx, w, 0, physics.Fixed(c.Margin))
	defer m.count(sweeper)
	for i := range c.DeadEnds {
		trap, err := sweeper.DeadEnd(&c.DeadEnds[i])
		if err == nil {
			err = sweeper.Holds(c.DeadEnds[i].Ground, trap)
		}
		if err != nil {
			return inList(fmt.Sprintf("dead end %d, way", i), err)
		}
		claim := check.ClaimSoftlock
		if trap.MayDie() {
			claim = check.ClaimDeadEnd
		}
		if !slices.Contains(e.Claims, claim) {
			e.Claims = append(e.Claims, claim)
		}
	}
	if len(c.Recoveries) == 0 {
		return nil
	}
	e.Claims = append(e.Claims, check.ClaimDeadEndFree)
	unhurried := check.Unhurried(w)
	if unhurried != w {
		closure = nil
	}
	stages, exact := check.New(ctx, unhurried, 0, physics.Fixed(c.Margin)), check.New(ctx, unhurried, 0, 0)
	defer m.count(stages)
	defer m.count(exact)
	return stages.Stages(closure, func(cl *check.Closure) error { return inList("recovery", exact.Recoveries(c.Recoveries, cl)) })
}

// checkMoves refuses the claims that something cannot be done, for a player whose game has moves that might do it.
func checkMoves(p *level.Player, c *cert.Certificate) error {
	missing := p.MissingMoves()
	if c == nil || len(missing) == 0 || c.Verdict != cert.Refuted && len(c.Softlocks)+len(c.DeadEnds)+len(c.Unreachable) == 0 {
		return nil
	}
	return unbacked(check.ClaimClosed, "the player leaves out "+strings.Join(missing, " and ")+", which might help, so nothing can be called impossible")
}

func mayEnd(c *check.Closure) bool { return c.Goal || c.Death }

// inList makes a rejection name the list that its segment is in, when that is not the route.
func inList(noun string, err error) error {
	if r := (*check.Rejection)(nil); errors.As(err, &r) && r.Segment != check.NoSegment {
		r.Segment, r.Reason = check.NoSegment, fmt.Sprintf("%s %d: %s", noun, r.Segment, r.Reason)
	}
	return err
}

// helpers names the kinds of unmodelled thing that might get the player further.
func helpers(l *level.Level) (names []string) {
	for _, u := range l.Unmodelled {
		if u.MayHelp && !slices.Contains(names, u.What) {
			names = append(names, u.What)
		}
	}
	return names
}
