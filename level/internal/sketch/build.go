package sketch

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

const unmodelled = meaning.Unmodelled | meaning.MayHelp

// Build applies the rules and makes the level. If the fault is in what the
// things were taken for, it returns the guesses along with the error.
func (s *Sketch) Build(name string, with *rules.Rules) (*rules.Reading, error) {
	with = cmp.Or(with, &rules.Rules{})
	if err := s.countUses(); err != nil {
		return nil, err
	}
	reading, err := s.decide(with)
	if err != nil {
		return nil, err
	}
	questions := s.questions(with)
	canvas, err := s.canvas(name, with, reading)
	if err != nil {
		return reading, err
	}
	ways, complete, err := s.ways(questions, canvas, with)
	if err != nil {
		return reading, err
	}
	first := &ways[0]
	reading.Level, err = first.finish(first.start, first.goal)
	if err != nil {
		return reading, err
	}
	reading.StartMarked = first.startMarked
	reading.Levels = first.levels
	reading.Notes = slices.Concat(reading.Notes, first.notes, first.startNotes(first.start))
	l := &reading.Level
	switch {
	case first.roomsAreLevels():
		l.Doubts = []level.Doubt{first.manyLevels(l.Start)}
	case !complete:
		l.Doubts = []level.Doubt{tooManyWays(first, questions)}
	default:
		l.Doubts = slices.Concat(l.Doubts, doubtsOf(ways, l))
		l.Alternatives = alternativesOf(ways, questions, l)
	}
	if p, marked := find(s.Properties, "surefootdoubt"); marked {
		says := fmt.Sprintf("the map's property %q says that %.200s: check the map, and delete that property", p.Name, p.Value)
		l.Doubts = append(l.Doubts, level.Doubt{
			About: level.AboutThings,
			Bars:  level.BarsVerdict,
			Says:  says,
			X:     l.Start.X,
			Y:     l.Start.Y,
		})
	}
	// The account is of the reading that was taken, and of the limits that the canvas found.
	undo := suppose(questions, first.answers)
	defer undo()
	limits := slices.DeleteFunc(reading.Guesses, func(g rules.Guess) bool { return g.Table != "level" })
	reading.Guesses = append(s.account(), limits...)
	return reading, nil
}

// canvas returns the level with nothing in it: all that its readings share.
func (s *Sketch) canvas(name string, with *rules.Rules, reading *rules.Reading) (level.Level, error) {
	pieces, err := s.pieces()
	if err != nil {
		return level.Level{}, err
	}
	if !slices.ContainsFunc(pieces, func(p piece) bool { return isGround(p.Kind) }) {
		return level.Level{}, nothingSolid(reading.Guesses)
	}
	s.border, err = s.frame(pieces)
	if err != nil {
		return level.Level{}, err
	}
	edges := place.Edges(level.Edges{
		Left: cmp.Or(with.Edges.Left, s.Edges.Left), Right: cmp.Or(with.Edges.Right, s.Edges.Right),
		Top: cmp.Or(with.Edges.Top, s.Edges.Top), Bottom: cmp.Or(with.Edges.Bottom, s.Edges.Bottom),
	})
	reading.Level = level.Level{
		Name:   Stem(name),
		Width:  tidy(s.border.X1 - s.border.X0),
		Height: tidy(s.border.Y1 - s.border.Y0),
		Edges:  edges,
		Source: level.Source{
			Format:     s.Format,
			File:       path.Base(name),
			Left:       s.border.X0,
			Bottom:     s.border.Y1,
			TileWidth:  s.Tile.X,
			TileHeight: s.Tile.Y,
		},
	}
	err = addLimits(reading, s.Properties, with)
	return reading.Level, err
}

// doubtsOf returns what the first of the ways takes for granted about its start and its goal.
func doubtsOf(ways []way, l *level.Level) []level.Doubt {
	first := &ways[0]
	var doubts []level.Doubt
	if from := first.start; from.bars != "" {
		doubt := level.Doubt{About: level.AboutStart, Bars: from.bars, Says: from.Says, X: from.at.X, Y: from.at.Y}
		if from.bars != level.BarsNothing {
			doubt.Rule = from.Rule
		}
		doubts = append(doubts, doubt)
	}
	isOnlyGuess := !slices.ContainsFunc(ways, func(w way) bool { return w.goal.Says != first.goal.Says })
	return append(doubts, first.goalDoubts(first.goal, l, isOnlyGuess)...)
}

// alternativesOf returns all the ways but the first, those that differ in the fewest guesses first.
func alternativesOf(ways []way, questions []question, l *level.Level) []level.Alternative {
	var alternatives []level.Alternative
	for _, w := range ways[1:] {
		// A reading that makes no level is not the game's.
		if other, err := w.finish(w.start, w.goal); err == nil {
			a := alternativeOf(l, &other)
			a.Forks = w.forksFrom(&ways[0], questions)
			if a.Forks != nil {
				alternatives = append(alternatives, a)
			}
		}
	}
	slices.SortStableFunc(alternatives, func(a, b level.Alternative) int { return len(a.Forks) - len(b.Forks) })
	return alternatives
}

func nothingSolid(guesses []rules.Guess) error {
	cause := "nothing in it was taken for solid ground"
	for _, g := range atMost(8, guesses) {
		cause += "\n  " + g.String()
	}
	return &level.Error{
		Key:   "solid",
		Cause: cause,
		Hint:  `say what is in a rules file, as in [layer] Ground = "solid"; "surefoot init FILE" writes one to edit`,
	}
}

// frame returns the border of the level: the editor's own, unless the game goes on well beyond it.
func (s *Sketch) frame(pieces []piece) (level.Rect, error) {
	framed := s.Frame != level.Rect{}
	frame := s.Frame
	if !framed {
		frame = nowhere
	}
	for _, p := range pieces {
		r := Bounds(p.outlines...)
		inRange := max(-r.X0, -r.Y0, r.X1, r.Y1) <= 2*level.MaxSize // and not NaN
		if !inRange {
			return frame, &level.Error{
				Cause: fmt.Sprintf("%s is not within %d px of the origin", p.origin, level.MaxSize),
				Hint:  "move it, or ignore it in a rules file",
			}
		}
		if p.outlines[0].Endless { // leave room to see which side it fills
			r = level.Rect{X0: r.X0 - 16, Y0: r.Y0 - 16, X1: r.X1 + 16, Y1: r.Y1 + 16}
		}
		switch {
		case !framed && p.Has(meaning.Moving):
			home := p.Shape("", []level.Point{{}}, p.tag.Route.plain())
			track := home.Track()
			frame = Union(frame, level.Rect{X0: r.X0 + track.X0, Y0: r.Y0 - track.Y1, X1: r.X1 + track.X1, Y1: r.Y1 - track.Y0})
		case !framed:
			frame = Union(frame, r)
		case !p.Exact && (isGround(p.Kind) || p.Has(meaning.Start|meaning.Goal)):
			beside := r.X0 < s.Frame.X0-2*s.Tile.X || r.X1 > s.Frame.X1+2*s.Tile.X
			below := r.Y0 > s.Frame.Y1
			if beside || below {
				frame = Union(frame, r)
			}
		}
	}
	if framed && frame == s.Frame {
		return frame, nil
	}
	return level.Rect{
		X0: math.Floor(frame.X0),
		Y0: math.Floor(frame.Y0),
		X1: math.Ceil(max(frame.X1, frame.X0+1)),
		Y1: math.Ceil(max(frame.Y1, frame.Y0+1)),
	}, nil
}
