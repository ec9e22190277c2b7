// Package rally is the encounter in which a paddle returns a bouncing ball.
//
//	height +--------------------+
//	       |        o           |   The player's paddle is at x = 0. The opponent, at
//	       #      /             |   x = width, never misses, and chooses whether each
//	       #    /               |   return goes up or down.
//	     0 +--------------------+
//
// Every function takes numbers that [level.Encounter.Validate] accepts.
package rally

import (
	"cmp"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// A State is a rally between two ticks.
type State struct {
	X, Y, VX, VY int
	// Paddle is the height of the paddle's middle.
	Paddle    int
	Returns   int
	Won, Lost bool
}

// offPaddle returns how far the ball is above or below the paddle's middle.
func (s *State) offPaddle() int { return max(s.Y-s.Paddle, s.Paddle-s.Y) }

// Start serves the ball from the opponent's end.
func Start(r *level.Rally, serve cert.Serve) State {
	return State{X: r.Width, Y: serve.Ball, VX: -r.BallVX, VY: signed(r.BallVY, serve.Up), Paddle: serve.Paddle}
}

// Step plays one tick. The paddle rises by move, and if the opponent returns the
// ball on this tick then up says which way.
func Step(r *level.Rally, s State, move int, up bool) State {
	s.Paddle = min(max(s.Paddle+move, 0), r.Height)
	s.Y, s.VY = bounce(r, s)
	s.X += s.VX
	switch {
	case s.X >= r.Width: // the opponent returns it
		s.X = 2*r.Width - s.X
		s.VX = -r.BallVX
		s.VY = signed(r.BallVY, up)
	case s.X > 0: // it is still in the court
	case s.offPaddle() <= r.PaddleReach: // the player returns it
		s.X = -s.X
		s.VX = r.BallVX
		s.Returns++
		s.Won = s.Returns == r.Returns
	default:
		s.X = 0
		s.Lost = true
	}
	return s
}

// bounce returns the ball's height and its upward speed after a tick.
func bounce(r *level.Rally, s State) (y, vy int) {
	y = s.Y + s.VY
	switch {
	case y >= r.Height:
		return 2*r.Height - y, -r.BallVY
	case y <= 0:
		return -y, r.BallVY
	}
	return y, s.VY
}

func signed(speed int, up bool) int {
	if up {
		return speed
	}
	return -speed
}

// Buttons returns the move of a player who holds some of the buttons L, R, U, D and J.
func Buttons(r *level.Rally, hold string) int {
	up, down := strings.Contains(hold, "U"), strings.Contains(hold, "D")
	if up == down {
		return 0
	}
	return signed(r.PaddleSpeed, up)
}

// Move returns what a controller does to the paddle in the state now, acting on the state that it has seen.
func Move(r *level.Rally, c cert.Controller, seen, now State) int {
	// The bounce is resolved before a controller looks, or it would follow the ball into the wall.
	next, _ := bounce(r, seen)
	switch c {
	case cert.Placed:
		return next - now.Paddle
	case cert.Matching:
		return next - seen.Y
	default:
		return r.PaddleSpeed * cmp.Compare(seen.Y, seen.Paddle)
	}
}
