package picture

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/level"
)

// drawRally draws the court, with the ball's last crossing and the path of the paddle's middle under it.
func (s *screen) drawRally(r *level.Rally) {
	p := &s.world
	width, height := float64(r.Width), float64(r.Height)
	scale := min((s.area.X1-s.area.X0-8*p.dot)/width, (s.area.Y1-s.area.Y0)/height)
	court := around(centre(s.area), scale*width/2, scale*height/2)
	at := func(x, y int) point {
		return spot(court, float64(x)/width, float64(clamp(y, 0, r.Height))/height)
	}
	p.fill(faint(skyBlue, 0.14), court.Points())
	p.stroke(ink, 1.5, within(court, 0, 0, 1, 0, 1, 1, 0, 1))
	states, err := s.playRally(r)
	if err != nil {
		return
	}
	var ball, paddle path
	lastCrossing := max(len(states)-2-r.Width/r.BallVX, 0)
	for _, state := range states[lastCrossing:] {
		ball = append(ball, at(state.X, state.Y))
		paddle = append(paddle, at(state.X, state.Paddle))
	}
	if s.proof != nil {
		p.stroke(faint(blue, 0.7), 1.2, paddle)
		s.list(paddleEntry)
	}
	p.dashed(vermilion, 1.5, []float64{4, 3}, ball)
	end := states[len(states)-1]
	bottom, top := at(0, end.Paddle-r.PaddleReach), at(0, end.Paddle+r.PaddleReach)
	p.fill(blue, bounds(path{pt(bottom.X-5*p.dot, bottom.Y-p.dot), top}).Points())
	drawBall(p, nil, around(ball[len(ball)-1], 4*p.dot, 4*p.dot).Points())
}

// playRally returns the losing play, or else one crossing of the ball as an example.
func (s *screen) playRally(r *level.Rally) ([]rally.State, error) {
	if s.refuted() {
		return rally.Replay(r, s.proof, s.file.Certificate.Slack)
	}
	crossing := (r.Width + r.BallVX - 1) / r.BallVX
	example := cert.EncounterProof{
		Controller: cert.FixedSpeed,
		Serve:      cert.Serve{Ball: r.Height * 2 / 3, Paddle: r.Height / 8, Up: true},
		Play:       []cert.Beat{{Ticks: crossing, Moves: []int{1}}},
	}
	if s.proof != nil && !s.proof.Controller.PressesButtons() {
		example.Controller = s.proof.Controller
		example.Serve.Paddle = example.Serve.Ball
	}
	return rally.Replay(r, &example, 0)
}

func drawBall(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.fill(faint(vermilion, 0.3), outline)
	p.outlined(vermilion, rust, oval(b))
	p.fill(faint(white, 0.7), oval(part(b, 0.22, 0.55, 0.46, 0.79)))
}

var paddleEntry = thing{"paddle's height as the ball comes", func(p *pen, _ *theme, outline path) {
	p.stroke(blue, 1.2, within(bounds(outline), 0, 0.2, 0.5, 0.8, 1, 0.4))
}, pt(20, 12)}
