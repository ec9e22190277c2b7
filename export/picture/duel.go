package picture

import (
	"image/color"
	"strconv"

	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/level"
)

// drawDuel draws the stack as cards in rows, coloured by who takes them in the best play.
func (s *screen) drawDuel(d *level.Duel) {
	const cardWidth, cardHeight = 34.0, 40.0
	p := &s.world
	takers := make([]color.NRGBA, len(d.Stack))
	if s.proof != nil && len(s.proof.Table) == len(d.Stack)+1 {
		takers = takersOf(d, s.proof.Table)
		s.list(thing{"the player takes", drawCard(blue), pt(12, 16)})
		s.list(thing{"the opponent takes", drawCard(orange), pt(12, 16)})
	}
	columns := max(int((s.area.X1-s.area.X0)/p.dot/cardWidth), 1)
	rows := max(int((s.area.Y1-s.area.Y0)/p.dot/cardHeight), 1)
	shown := min(len(d.Stack), columns*rows)
	rows = (shown + columns - 1) / columns
	columns = (shown + rows - 1) / rows
	// A short stack gets larger cards.
	size := min((s.area.X1-s.area.X0)/cardWidth/float64(columns), (s.area.Y1-s.area.Y0)/cardHeight/float64(rows), 2*p.dot)
	table := around(centre(s.area), size*cardWidth*float64(columns)/2, size*cardHeight*float64(rows)/2)
	for i, value := range d.Stack[:shown] {
		column, row := float64(i%columns), float64(i/columns)
		middle := spot(table, (column+0.5)/float64(columns), 1-(row+0.5)/float64(rows))
		card := around(middle, size*(cardWidth/2-2), size*(cardHeight/2-2))
		text := strconv.Itoa(value)
		if i == shown-1 && shown < len(d.Stack) {
			text = "…"
		}
		drawCard(takers[i])(p, nil, card.Points())
		s.write(text, strongFont, ink, card)
	}
}

// takersOf returns, for each number, the colour of whoever takes it when both play by the table.
func takersOf(d *level.Duel, table []int) []color.NRGBA {
	takers := make([]color.NRGBA, len(d.Stack))
	var turn duel.State
	for !turn.Won && !turn.Lost {
		taker := blue
		if turn.OpponentsTurn {
			taker = orange
		}
		take := duel.Take(d.Stack, table, turn.Next)
		for i := range take {
			takers[turn.Next+i] = taker
		}
		turn = duel.Step(d, turn, take)
	}
	return takers
}

// drawCard marks the player's cards at the bottom and the opponent's at the top, so that colour is not all that tells them apart.
func drawCard(taker color.NRGBA) drawing {
	return func(p *pen, _ *theme, outline path) {
		b := bounds(outline)
		p.outlined(white, slate, rounded(b, 3*p.dot))
		switch taker {
		case blue:
			p.fill(taker, rounded(part(b, 0, 0, 1, 0.2), 2*p.dot))
		case orange:
			p.fill(taker, rounded(part(b, 0, 0.8, 1, 1), 2*p.dot))
		}
	}
}
