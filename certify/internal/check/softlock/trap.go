package softlock

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Trap checks that a player at the end of a way can neither win nor die, and stays on the ground that is listed.
func Trap(sweeper *sweep.Sweeper, s *cert.Softlock, end witness.Visit) error {
	if len(end.States) == 0 {
		return claim.Unbacked(claim.Softlock, "no way leads to node %d", s.Node)
	}
	sweeper.Enter(end.Gone)
	trap, err := sweeper.Sweep(end.States, (*sweep.Closure).MayEnd)
	if err != nil {
		return err
	}
	if trap.MayEnd() || trap.MayPlay() {
		return claim.Unbacked(claim.Softlock, "a player at node %d may be able to win or die", s.Node)
	}
	return sweeper.Holds(s.Ground, trap)
}

// AlwaysEnds reports whether every run ends, at the latest when the time does. An encounter would stop the clock.
func AlwaysEnds(w *physics.World) bool { return w.TimeLimit > 0 && len(w.Level.Encounters) == 0 }
