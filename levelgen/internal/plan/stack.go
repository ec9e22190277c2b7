package plan

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// drawStack piles rooms on one another, each as wide as the level, for a climb or a descent.
func (p *Plan) drawStack(asked *settings.Layout, chosen []build.SetPiece) error {
	kind, spans, roomHeight := Storey, int64(28), 7*p.Step
	if asked.Layout == settings.Descent {
		kind, spans, roomHeight = Gallery, 60, 2*jumpRoom(p.Player)+4*p.Step
	}
	// One room is a switchback wide at the least.
	narrowest := 2*p.Wall() + max(3*p.Tread+4*p.Unit, p.Up(p.Span))
	if kind == Gallery {
		narrowest += 2 * p.Tread
	}
	natural := 2*p.Wall() + max(p.Up(p.Span*spans/10), (spans/4)*p.Tread)
	pieces, err := p.measureLanes(chosen)
	if err != nil {
		return err
	}
	var lanes int64
	for i := range pieces {
		narrowest = max(narrowest, 2*p.Wall()+pieces[i].Length+p.turningRoom())
		lanes += pieces[i].Height
	}
	natural = max(natural, narrowest)
	ends := p.Floor() + p.Wall() + jumpRoom(p.Player) + 2*p.Step
	if p.Width, err = p.side("level.length", asked.Length, natural, narrowest, level.MaxSize); err != nil {
		return err
	}
	if p.Height, err = p.side("level.height", asked.Height, ends+lanes+int64(asked.Rooms)*roomHeight, ends+lanes+roomHeight/2, settings.MaxHeight); err != nil {
		return err
	}

	span := p.Height - ends - lanes
	count := max((span+roomHeight/2)/roomHeight, 1)
	p.Rooms = make([]Room, count)
	var passed int64
	for i := range p.Rooms {
		r := &p.Rooms[i]
		from := passed
		passed += p.Down(span*int64(i+1)/count) - p.Down(span*int64(i)/count)
		for len(pieces) > 0 && pieces[0].Along*count/whole <= int64(i) {
			r.Pieces = append(r.Pieces, pieces[0])
			passed += pieces[0].Height
			pieces = pieces[1:]
		}
		r.Kind, r.Bounds = kind, physics.Rect{Y0: p.Floor() + from, X1: p.Width, Y1: p.Floor() + passed}
		if kind == Gallery {
			top := p.Height - p.Wall() - jumpRoom(p.Player)
			r.Bounds.Y0, r.Bounds.Y1 = top-passed, top-from
		}
	}
	return nil
}

// turningRoom is the width that a climb or a drop needs beside a lane.
func (p *Plan) turningRoom() int64 { return 2*p.Porch() + 4*p.Tread + 4*p.Unit + p.Up(p.Span/2) }

// side returns the level's length or height: what the config asks for, or else what the rooms need.
func (p *Plan) side(key string, asked float64, natural, least int64, most float64) (int64, error) {
	if physics.Pixels(least) > most {
		return 0, settings.Refuse(key, fmt.Sprintf("cannot be over %.0f, which is too little for this player's rooms", most), "ask for fewer in [pieces], or use a slower player")
	}
	if asked == 0 {
		if physics.Pixels(natural) > most {
			return 0, settings.Refuse("level.rooms", fmt.Sprintf("asks for a level of more than %.0f px", most), fmt.Sprintf("set %s to %.0f", key, most))
		}
		return natural, nil
	}
	side := p.Down(physics.Fixed(asked))
	if side < least {
		return 0, settings.Refuse(key, fmt.Sprintf("%.10g leaves no room for this layout, with a jump of %.0f by %.0f px", asked, physics.Pixels(p.Span), physics.Pixels(p.Rise)),
			fmt.Sprintf("set %s to %.0f or more, or to 0 for what the rooms need", key, math.Ceil(physics.Pixels(p.Up(least)))))
	}
	return side, nil
}
