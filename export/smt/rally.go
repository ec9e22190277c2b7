package smt

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func rally(subject string, r *level.Rally, p *cert.EncounterProof, slack int) *script {
	s := newScript("QF_LIA", subject, fmt.Sprintf(
		"From any start, a paddle that follows the ball up to %d ticks late is under it for good after %d ticks, which is before the ball arrives, "+
			"and so wins within %d ticks. The proof is by induction on the ticks played.", slack, p.CatchUp, p.Ticks))
	s.defineClamp("Int")
	s.comment("The heights of the ball and the paddle on each tick that the controller may be acting on, and on the next.")
	var moves []string
	for i := range slack + 2 {
		ball, paddle := term("ball-%v", i), term("paddle-%v", i)
		s.declare("Int", ball, paddle)
		s.assume(term("(<= 0 %v %v)", ball, r.Height), term("(<= 0 %v %v)", paddle, r.Height))
		if i > 0 {
			s.assume(within(ball, term("ball-%v", i-1), r.BallVY), within(paddle, term("paddle-%v", i-1), r.PaddleSpeed))
		}
		if i <= slack {
			moves = append(moves, term("(= move (ite (> %[1]v %[2]v) %[3]v (ite (< %[1]v %[2]v) %[4]v 0)))", ball, paddle, r.PaddleSpeed, -r.PaddleSpeed))
		}
	}
	s.declare("Int", "move", "played")
	s.assume(lines("or", "false", moves), term("(= paddle-%v (clamp 0 (+ paddle-%v move) %v))", slack+1, slack, r.Height))
	s.comment("Once the slack has passed, the paddle is under the ball or has gained on it at every tick. At first that says nothing.")
	s.define("under", "(ball Int) (paddle Int)", "Bool", within("ball", "paddle", r.PaddleReach))
	gained := term("(- %v (* %v (- ticks %v)))", r.Height, r.PaddleSpeed-r.BallVY, slack)
	s.define("invariant", "(ticks Int) (ball Int) (paddle Int)", "Bool", or("(under ball paddle)", within("ball", "paddle", gained)))
	s.assume(term("(>= played %v)", slack), term("(invariant played ball-%[1]v paddle-%[1]v)", slack))
	s.comment("The ticks on which the serve arrives, and the last return.")
	s.declare("Int", "arrival", "end")
	s.assume(term("(<= %v (* %v arrival) %v)", r.Width, r.BallVX, r.Width+r.BallVX-1))
	s.assume(term("(<= %v (* %v end) %v)", (2*r.Returns-1)*r.Width, r.BallVX, (2*r.Returns-1)*r.Width+r.BallVX-1))
	return s.claim(
		term("(invariant (+ played 1) ball-%[1]v paddle-%[1]v)", slack+1),
		term("(=> (>= played %v) (under ball-%[2]v paddle-%[2]v))", p.CatchUp, slack),
		term("(or (>= %v %v) (under 0 %v))", p.CatchUp, slack, r.Height),
		term("(<= %v arrival)", p.CatchUp), term("(<= end %v)", p.Ticks))
}
