package picture

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rooms"
)

// A screen shows an encounter in its room: the game as it begins, or as it is lost.
type screen struct {
	*chart
	// area is what is left of the room under the heading. Proof is nil if there is none to draw.
	area  rect
	proof *cert.EncounterProof
}

// An inscription is a line of text at a place in the level. It is left out if the picture is too small for it.
type inscription struct {
	text   string
	font   font
	colour color.NRGBA
	// room is what the text is centred in.
	room rect
}

func (c *chart) isConsole(s *level.Shape) bool {
	return slices.ContainsFunc(c.file.Level.Encounters, func(e level.Encounter) bool { return e.ID == s.ID })
}

func drawConsole(colour color.NRGBA) drawing {
	return func(p *pen, _ *theme, outline path) {
		b := p.visible(outline)
		p.outlined(slate, ink, within(b, 0.15, 0, 0.85, 0, 0.62, 0.12, 0.62, 0.55, 0.38, 0.55, 0.38, 0.12))
		p.outlined(ink, ink, rounded(bounds(within(b, 0, 0.52, 1, 1)), 2*p.dot))
		p.fill(colour, bounds(within(b, 0.15, 0.61, 0.85, 0.91)).Points())
	}
}

func (c *chart) drawEncounters() {
	for i := range c.file.Level.Encounters {
		e, dot := &c.file.Level.Encounters[i], c.world.dot
		if min(e.Room.X1-e.Room.X0, e.Room.Y1-e.Room.Y0) < 48*dot {
			continue
		}
		s := screen{chart: c, area: grown(e.Room, -8*dot)}
		s.area.Y1 -= 20 * dot
		heading, colour := string(e.Kind), ink
		if claim := c.file.Certificate; claim != nil && !c.options.HideProof {
			if k := slices.IndexFunc(claim.Encounters, func(p cert.EncounterProof) bool { return p.ID == e.ID }); k >= 0 {
				s.proof = &claim.Encounters[k]
			}
		}
		if s.refuted() {
			heading, colour = heading+" that is lost", vermilion
		}
		c.world.outlined(white, colour, rounded(e.Room, 6*dot))
		c.keepClear = append(c.keepClear, e.Room)
		switch e.Kind {
		case level.RallyEncounter:
			heading += ": " + s.drawRally(e.Rally)
		case level.DuelEncounter:
			heading += ": " + s.drawDuel(e.Duel)
		case level.SkirmishEncounter:
			heading += ": " + s.drawSkirmish(e.Skirmish)
		}
		s.write(heading, strongFont, colour, box(s.area.X0, s.area.Y1+2*dot, s.area.X1, e.Room.Y1-4*dot))
	}
}

func (s *screen) refuted() bool { return s.proof != nil && s.proof.Verdict == cert.Refuted }

func (s *screen) write(text string, f font, colour color.NRGBA, room rect) {
	s.inscriptions = append(s.inscriptions, inscription{text, f, colour, room})
}

func (c *chart) drawInscriptions(v *panel) {
	for _, words := range c.inscriptions {
		room := (words.room.X1 - words.room.X0) * c.scale
		if c.fonts.width(words.text, words.font) > room {
			words.font = smallFont
		}
		if middle := centre(words.room); holds(v.view, middle) && c.fonts.width(words.text, words.font) <= room {
			at := v.project(middle)
			c.page.write(words.text, words.font, words.colour, pt(at.X, at.Y+0.35*words.font.size), 0.5)
		}
	}
}

// drawRally draws the court, with the ball's last crossing and the path of the paddle's middle under it.
func (s *screen) drawRally(r *level.Rally) string {
	p, width, height := &s.world, float64(r.Width), float64(r.Height)
	scale := min((s.area.X1-s.area.X0-8*p.dot)/width, (s.area.Y1-s.area.Y0)/height)
	court := around(centre(s.area), scale*width/2, scale*height/2)
	at := func(x, y int) point {
		return within(court, float64(x)/width, float64(min(max(y, 0), r.Height))/height)[0]
	}
	play, slack := &cert.EncounterProof{
		Controller: cert.FixedSpeed, Serve: cert.Serve{Ball: r.Height * 2 / 3, Paddle: r.Height / 8, Up: true},
		Play: []cert.Beat{{Ticks: (r.Width + r.BallVX - 1) / r.BallVX, Moves: []int{1}}},
	}, 0
	if s.refuted() {
		play, slack = s.proof, s.file.Certificate.Slack
	} else if s.proof != nil && !s.proof.Controller.PressesButtons() {
		play.Controller, play.Serve.Paddle = s.proof.Controller, play.Serve.Ball
	}
	p.fill(faint(skyBlue, 0.14), court.Points())
	p.stroke(ink, 1.5, within(court, 0, 0, 1, 0, 1, 1, 0, 1))
	if states, err := rally.Replay(r, play, slack); err == nil {
		var ball, paddle path
		for _, state := range states[max(len(states)-2-r.Width/r.BallVX, 0):] {
			ball, paddle = append(ball, at(state.X, state.Y)), append(paddle, at(state.X, state.Paddle))
		}
		if s.proof != nil {
			p.stroke(faint(blue, 0.7), 1.2, paddle)
			s.list(thing{"paddle's height as the ball comes", func(p *pen, _ *theme, o path) { p.stroke(blue, 1.2, within(bounds(o), 0, 0.2, 0.5, 0.8, 1, 0.4)) }, pt(20, 12)})
		}
		end := states[len(states)-1]
		p.dashed(vermilion, 1.5, []float64{4, 3}, ball)
		p.fill(blue, bounds(path{moved(path{at(0, end.Paddle-r.PaddleReach)}, pt(-5*p.dot, -p.dot))[0], at(0, end.Paddle+r.PaddleReach)}).Points())
		drawBall(p, nil, around(ball[len(ball)-1], 4*p.dot, 4*p.dot).Points())
	}
	return count(float64(r.Returns), "return")
}

func drawBall(p *pen, _ *theme, outline path) {
	b := p.visible(outline)
	p.fill(faint(vermilion, 0.3), outline)
	p.outlined(vermilion, rust, oval(b))
	p.fill(faint(white, 0.7), oval(bounds(within(b, 0.22, 0.55, 0.46, 0.79))))
}

// drawDuel draws the stack as cards in rows, coloured by who takes them in the best play.
func (s *screen) drawDuel(d *level.Duel) string {
	const cardWidth, cardHeight = 34.0, 40.0
	p := &s.world
	takers := make([]color.NRGBA, len(d.Stack))
	if s.proof != nil && len(s.proof.Table) == len(d.Stack)+1 {
		for turn := (duel.State{}); !turn.Won && !turn.Lost; {
			next := duel.Step(d, turn, duel.Take(d.Stack, s.proof.Table, turn.Next))
			for i := turn.Next; i < next.Next; i++ {
				takers[i] = map[bool]color.NRGBA{false: blue, true: orange}[turn.OpponentsTurn]
			}
			turn = next
		}
		s.list(thing{"the player takes", drawCard(blue), pt(12, 16)})
		s.list(thing{"the opponent takes", drawCard(orange), pt(12, 16)})
	}
	columns, rows := max(int((s.area.X1-s.area.X0)/p.dot/cardWidth), 1), max(int((s.area.Y1-s.area.Y0)/p.dot/cardHeight), 1)
	shown := min(len(d.Stack), columns*rows)
	rows = (shown + columns - 1) / columns
	columns = (shown + rows - 1) / rows
	// A short stack gets larger cards.
	size := min((s.area.X1-s.area.X0)/cardWidth/float64(columns), (s.area.Y1-s.area.Y0)/cardHeight/float64(rows), 2*p.dot)
	table := around(centre(s.area), size*cardWidth*float64(columns)/2, size*cardHeight*float64(rows)/2)
	for i, value := range d.Stack[:shown] {
		middle := within(table, (float64(i%columns)+0.5)/float64(columns), 1-(float64(i/columns)+0.5)/float64(rows))[0]
		card, text := around(middle, size*(cardWidth/2-2), size*(cardHeight/2-2)), strconv.Itoa(value)
		if i == shown-1 && shown < len(d.Stack) {
			text = "…"
		}
		drawCard(takers[i])(p, nil, card.Points())
		s.write(text, strongFont, ink, card)
	}
	return fmt.Sprintf("end %d lower", d.Margin)
}

// drawCard marks the player's cards at the bottom and the opponent's at the top, so that colour is not all that tells them apart.
func drawCard(taker color.NRGBA) drawing {
	return func(p *pen, _ *theme, outline path) {
		b := bounds(outline)
		p.outlined(white, slate, rounded(b, 3*p.dot))
		switch taker {
		case blue:
			p.fill(taker, rounded(bounds(within(b, 0, 0, 1, 0.2)), 2*p.dot))
		case orange:
			p.fill(taker, rounded(bounds(within(b, 0, 0.8, 1, 1)), 2*p.dot))
		}
	}
}

// drawSkirmish draws the floor, with each fighter over its range and under its health, and the packs.
func (s *screen) drawSkirmish(k *level.Skirmish) string {
	p, state := &s.world, skirmish.Start(k)
	if s.refuted() {
		if states, err := skirmish.Replay(k, s.proof, s.file.Certificate.Slack); err == nil {
			state = states[len(states)-1]
		}
	}
	size := min((s.area.Y1-s.area.Y0)/6, 28*p.dot)
	floor := box(s.area.X0+size/2, s.area.Y0+6*p.dot, s.area.X1-size/2, s.area.Y1-14*p.dot)
	at := func(x int) float64 {
		return floor.X0 + (floor.X1-floor.X0)*float64(min(max(x, 0), k.Length))/float64(k.Length)
	}
	most := k.Hero.Health
	for _, enemy := range k.Enemies {
		most = max(most, enemy.Health)
	}
	bar := func(health int) float64 {
		return floor.Y0 + 1.3*size + (floor.Y1-floor.Y0-1.3*size)*float64(min(max(health, 0), most))/float64(most)
	}
	fighter := func(body skirmish.Body, reach int, look drawing, colour color.NRGBA) {
		x := at(body.X)
		p.fill(faint(colour, 0.22), box(at(body.X-reach), floor.Y0-6*p.dot, at(body.X+reach), floor.Y0+size/2).Points())
		look(p, nil, box(x-0.4*size, floor.Y0, x+0.4*size, floor.Y0+size).Points())
		p.fill(colour, box(x-3*p.dot, bar(0), x+3*p.dot, bar(body.Health)).Points())
		s.write(strconv.Itoa(body.Health), smallFont, ink, around(pt(x, bar(body.Health)+7*p.dot), 24*p.dot, 0))
	}
	p.stroke(ink, 1.5, path{pt(s.area.X0, floor.Y0), pt(s.area.X1, floor.Y0)})
	for i, enemy := range k.Enemies {
		if state.Enemies[i].Health > 0 {
			fighter(state.Enemies[i], enemy.Range, drawEnemy, vermilion)
		}
	}
	fighter(state.Hero, k.Hero.Range, drawPlayer, blue)
	p.stroke(vermilion, 2, within(around(pt(at(state.Hero.X), bar(k.RedLine)), 9*p.dot, 0), 0, 0, 1, 0))
	for i, pack := range k.Packs {
		if place := around(pt(at(pack.X), floor.Y0+size/3), size/3, size/3); !state.Taken[i] {
			drawHealthPack(p, nil, place.Points())
			s.write(signed(float64(pack.Heal)), smallFont, green, around(pt(at(pack.X), place.Y1+10*p.dot), 24*p.dot, 0))
		}
	}
	return fmt.Sprintf("red line %d", k.RedLine)
}

// verdictShown is the certificate's verdict or, if the level is only a frame for encounters and nothing is claimed of it, theirs.
func verdictShown(f *cert.File) cert.Verdict {
	switch c := f.Certificate; {
	case !rooms.IsUnchanged(&f.Level) || c.Verdict != cert.Unknown || len(c.Encounters) == 0:
	case slices.ContainsFunc(c.Encounters, func(p cert.EncounterProof) bool { return p.Verdict == cert.Refuted }):
		return cert.Refuted
	case len(c.Encounters) == len(f.Level.Encounters):
		return cert.Proven
	}
	return f.Certificate.Verdict
}
