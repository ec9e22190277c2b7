package rally

import (
	"errors"
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// Check returns nil if the proof's claim holds for a controller that is up to slack ticks late.
func Check(r *level.Rally, p *cert.EncounterProof, slack int) error {
	if p.Controller != cert.FixedSpeed && p.Controller != cert.Matching && p.Controller != cert.Placed {
		return fmt.Errorf("the controller %q does not play a rally", p.Controller)
	}
	if p.Verdict == cert.Refuted {
		return checkLoss(r, p, slack)
	}
	catchUp, ticks, err := Bounds(r, p.Controller, slack)
	switch {
	case err != nil:
		return err
	case p.CatchUp < catchUp:
		return fmt.Errorf("the paddle may take %d ticks to get under the ball, not %d", catchUp, p.CatchUp)
	case p.Ticks < ticks:
		return fmt.Errorf("the rally lasts %d ticks, not %d", ticks, p.Ticks)
	}
	return nil
}

// Bounds shows that the controller never loses a point. After catchUp ticks its
// paddle is under the ball for good, and after ticks it has won. The error says
// which condition fails; the controller may win all the same.
func Bounds(r *level.Rally, c cert.Controller, slack int) (catchUp, ticks int, err error) {
	ticks = ceilDiv((2*r.Returns-1)*r.Width, r.BallVX)
	if r.PaddleReach >= r.Height {
		return 0, ticks, nil
	}
	// stray bounds how far the paddle's middle is from the ball, once it has caught up.
	var stray int
	gain := r.PaddleSpeed - r.BallVY
	switch {
	case c == cert.Placed:
		// It is where the ball was at most slack ticks ago.
		catchUp = slack + 1
		stray = slack * r.BallVY
	case c == cert.Matching:
		// It errs only by being late for the serve, or for a turn, which changes the speed by twice as much.
		// From one return of the opponent's to the next, the ball meets a wall once and then once a height.
		turns := r.Returns * (2 + ceilDiv(2*r.Width, r.BallVX)*r.BallVY/r.Height)
		stray = slack * r.BallVY * (1 + 2*turns)
	case gain <= 0:
		return 0, 0, fmt.Errorf("the paddle, at %d a tick, is no faster than the ball climbs, at %d", r.PaddleSpeed, r.BallVY)
	default:
		// Once it has seen the ball on one side for slack ticks, it gains on it at every tick, from at most a height away.
		catchUp = slack + ceilDiv(r.Height-r.PaddleReach, gain)
		// Before that, it may go the wrong way for slack+1 ticks from when it was last on the other side, by 1 or more.
		stray = (slack+1)*(r.PaddleSpeed+r.BallVY) - 1
	}
	if stray > r.PaddleReach {
		return 0, 0, fmt.Errorf("the paddle may stray %d from the ball, and reaches only %d", stray, r.PaddleReach)
	}
	if crossing := ceilDiv(r.Width, r.BallVX); catchUp > crossing {
		return 0, 0, fmt.Errorf("the paddle may take %d ticks to get under the ball, which arrives in %d", catchUp, crossing)
	}
	return catchUp, ticks, nil
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// checkLoss returns nil if the proof's play is lost.
func checkLoss(r *level.Rally, p *cert.EncounterProof, slack int) error {
	states, err := Replay(r, p, slack)
	if err != nil {
		return err
	}
	if !states[len(states)-1].Lost {
		return errors.New("the play does not lose")
	}
	return nil
}

// canServe reports whether the ball and the paddle are on the court, and level if the controller needs that.
func canServe(r *level.Rally, c cert.Controller, s cert.Serve) bool {
	if min(s.Ball, s.Paddle) < 0 || max(s.Ball, s.Paddle) > r.Height {
		return false
	}
	return c != cert.Matching || s.Ball == s.Paddle
}

// Replay returns every state of the proof's play, from the serve on.
func Replay(r *level.Rally, p *cert.EncounterProof, slack int) ([]State, error) {
	if !canServe(r, p.Controller, p.Serve) {
		return nil, errors.New("the rally cannot begin with that serve")
	}
	states := []State{Start(r, p.Serve)}
	for _, beat := range p.Play {
		if beat.Late < 0 || beat.Late > slack || len(beat.Moves) != 1 {
			return nil, fmt.Errorf("at tick %d the play is later than the slack, or has not one move", len(states))
		}
		for range beat.Ticks {
			now := states[len(states)-1]
			if now.Won || now.Lost {
				return states, nil
			}
			// Before its first decision the paddle stays still.
			move := 0
			if seen := len(states) - 1 - beat.Late; seen >= 0 {
				move = Move(r, p.Controller, states[seen], now)
			}
			states = append(states, Step(r, now, move, beat.Moves[0] == 1))
		}
	}
	return states, nil
}

// OutOfReach reports whether no play with buttons returns the serve: the paddle cannot get to where it arrives in time.
func OutOfReach(r *level.Rally, serve cert.Serve) bool {
	s := Start(r, serve)
	ticks := ceilDiv(r.Width, r.BallVX)
	for range ticks {
		s.Y, s.VY = bounce(r, s)
	}
	return s.offPaddle() > r.PaddleReach+ticks*r.PaddleSpeed
}
