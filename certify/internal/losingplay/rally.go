package losingplay

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/level"
)

func loseRally(r *level.Rally, c cert.Controller, slack int) (cert.Serve, []cert.Beat) {
	// The opponent returns the ball up or down. At any other tick its move counts for nothing.
	up, down := []int{1}, []int{-1}
	bothWays, oneWay := [][]int{up, down}, [][]int{up}
	h := hunt[rally.State]{
		slack:  slack,
		decide: func(s *rally.State) int { return rally.Move(r, c, *s, rally.State{}) },
		step: func(s rally.State, move int, moves []int) rally.State {
			if move == idle {
				move = 0
			} else if c == cert.Placed {
				move -= s.Paddle
			}
			return rally.Step(r, s, move, moves[0] == 1)
		},
		over: func(s *rally.State) (bool, bool) { return s.Won, s.Lost },
		choices: func(s *rally.State) [][]int {
			if s.X+s.VX >= r.Width {
				return bothWays
			}
			return oneWay
		},
	}
	serves := servesOf(r, c)
	outOfReach := slices.IndexFunc(serves, func(s cert.Serve) bool { return rally.OutOfReach(r, s) })
	if outOfReach >= 0 && c == cert.FixedSpeed {
		serves = []cert.Serve{serves[outOfReach]}
	}
	// Being as late as can be makes the plainest play, so that comes first. Then lateness pushes the paddle down, or up.
	for _, push := range []int{0, 1, -1} {
		for _, serve := range serves {
			for _, way := range bothWays {
				moves := func(*rally.State) []int { return way }
				score := func(s *rally.State) int { return push * (s.Y - s.Paddle) }
				if h.follow(rally.Start(r, serve), moves, score) {
					return serve, h.beats()
				}
			}
		}
	}
	for _, serve := range serves {
		if h.search(rally.Start(r, serve)) {
			return serve, h.beats()
		}
	}
	return cert.Serve{}, nil
}

// servesOf lists the serves to try: every one on a small court, and else a spread with the paddle at an end or level.
func servesOf(r *level.Rally, c cert.Controller) []cert.Serve {
	const spread = 24
	var serves []cert.Serve
	steps := min(r.Height, spread)
	for i := range steps + 1 {
		ball := i * r.Height / steps
		for j := range steps + 1 {
			paddle := j * r.Height / steps
			worthTrying := j == 0 || j == steps || r.Height <= spread
			if j == i || worthTrying && c != cert.Matching {
				serves = append(serves, cert.Serve{Ball: ball, Paddle: paddle}, cert.Serve{Ball: ball, Paddle: paddle, Up: true})
			}
		}
	}
	return serves
}
