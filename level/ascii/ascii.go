// Package ascii reads levels that are drawn as text, one character to a tile.
package ascii

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/internal/textfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/grid"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/internal/rigging"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// Read reads a text level. The name is for messages and for the level's own
// name. Rules that are nil, or have no characters, take those of "plain".
//
// Line endings, a byte-order mark, trailing spaces, short rows and blank lines
// around the grid make no difference. Errors are [*level.Error].
func Read(r io.Reader, name string, with *rules.Rules) (*rules.Reading, error) {
	text, err := textfile.Read(r, name)
	if err != nil {
		return nil, err
	}
	reading, err := read(text, name, cmp.Or(with, &rules.Rules{}))
	return reading, place.InFile(err, name)
}

func read(text []byte, name string, with *rules.Rules) (*rules.Reading, error) {
	chars, err := with.Characters()
	if err != nil {
		return nil, err
	}
	legend, err := newLegend(chars)
	if err != nil {
		return nil, err
	}
	s := &sheet{legend: legend, tile: cmp.Or(with.TileSize, 16)}
	if err := s.parse(text); err != nil {
		return nil, err
	}
	base := path.Base(strings.ReplaceAll(name, `\`, "/"))
	reading := &rules.Reading{Level: level.Level{
		Name:  strings.TrimSuffix(base, path.Ext(base)),
		Width: float64(s.width) * s.tile, Height: float64(len(s.rows)) * s.tile,
		Goals: []level.Rect{}, Edges: place.Edges(with.Edges), Unmodelled: []level.Unmodelled{},
		TimeLimit: with.TimeLimit, Health: with.Health, Fatigue: with.Fatigue,
		Source: level.Source{
			Format: "text", File: base, Bottom: float64(s.skipped+len(s.rows)) * s.tile,
			TileWidth: s.tile, TileHeight: s.tile,
		},
	}}
	l := &reading.Level
	marks := s.marks()
	if len(marks) > maxBlocks {
		return nil, errTooIntricate()
	}
	s.addGoals(l, marks)
	s.addUnmodelled(l, marks, with)
	reading.StartMarked, err = s.addStart(l, marks, with)
	if err != nil {
		return nil, err
	}
	var locks rigging.Locks
	if err := s.addShapes(l, &locks); err != nil {
		return nil, err
	}
	reading.Notes = locks.Match(l)
	s.addRulesToDoors(l, with)
	rigging.Reconcile(l)
	if err := place.Finish(l, with.Start, with.Goal, with.DefaultGoal, with.LeavesOut); err != nil {
		return nil, err
	}
	// Shapes that do nothing are well formed by construction, and checking them would double the time.
	outline := *l
	if !slices.ContainsFunc(s.meanings, func(m meaning.Meaning) bool { return m.Figure != [meaning.Figures]float64{} }) {
		outline.Shapes = nil
	}
	if err := outline.Validate(); err != nil {
		return nil, err
	}
	return reading, nil
}

// A sheet is the grid of a text level. Rows count from the top and may be short.
type sheet struct {
	*legend
	tile  float64
	rows  [][]symbol
	width int
	// skipped counts the blank lines above the grid.
	skipped int
}

func (s *sheet) parse(text []byte) error {
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	symbols := make([]symbol, 0, len(text))
	most := int(level.MaxSize / s.tile)
	tiles := 0
	for line := range bytes.Lines(bytes.TrimRight(text, " \t\n")) {
		line = bytes.TrimRight(line, " \t\n")
		if len(line) == 0 && len(s.rows) == 0 {
			s.skipped++
			continue
		}
		row, stranger, ok := s.translate(symbols, line)
		if !ok {
			known := s.characters(func(meaning.Meaning) bool { return true })
			return s.fault(len(row), len(s.rows), fmt.Sprintf("the character %q has no meaning", stranger),
				"use one of "+known+", or choose other rules: "+strings.Join(rules.Names(), ", ")+", or a rules file")
		}
		s.rows = append(s.rows, row)
		s.width = max(s.width, len(row))
		symbols = row[len(row):]
		tiles += len(row)
		if tiles > sketch.MaxTiles {
			return sketch.TooMany(sketch.MaxTiles, "tiles")
		}
		if s.width > most || len(s.rows) > most {
			return &level.Error{
				Cause: fmt.Sprintf("the level is more than %d px (%d tiles) wide or high", level.MaxSize, most),
				Hint:  "split it into several levels",
			}
		}
	}
	if len(s.rows) == 0 {
		return &level.Error{Cause: "the file is empty", Hint: "draw the level in it, one character to a tile"}
	}
	return nil
}

func (s *sheet) fault(x, y int, cause, hint string) error {
	row := s.skipped + y + 1
	column := x + 1
	return &level.Error{Line: row, Column: column, Cause: fmt.Sprintf("row %d, column %d: %s", row, column, cause), Hint: hint}
}

// rect returns where a block of tiles is in the level.
func (s *sheet) rect(b grid.Block) level.Rect {
	return level.Rect{
		X0: float64(b.X0) * s.tile, Y0: float64(len(s.rows)-b.Y1) * s.tile,
		X1: float64(b.X1) * s.tile, Y1: float64(len(s.rows)-b.Y0) * s.tile,
	}
}

// join returns the blocks of the symbols that have a class. Class 0 is left out.
// It stops early once there are more blocks than a level can hold.
func (s *sheet) join(classes *[256]symbol, joinOf func(meaning.Meaning) grid.Join) []grid.Block {
	var joiner grid.Joiner
	for y, row := range s.rows {
		for x := 0; x < len(row) && len(joiner.Blocks) <= maxBlocks; x++ {
			class := classes[row[x]]
			if class == 0 {
				continue
			}
			first := x
			for x+1 < len(row) && classes[row[x+1]] == class {
				x++
			}
			joiner.Add(first, x+1, y, int(class), joinOf(s.meanings[class]))
		}
	}
	return joiner.Blocks
}

const maxBlocks = level.MaxPoints / 4

func errTooIntricate() error {
	return &level.Error{
		Cause: fmt.Sprintf("the level has more than %d separate things", maxBlocks),
		Hint:  "split it into several levels",
	}
}
