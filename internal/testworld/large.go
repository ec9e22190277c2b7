package testworld

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// Acrobat returns the player that mazes and towers are made for: it takes time to speed up, and has an air jump.
func Acrobat() level.Player {
	p := level.DefaultPlayer()
	p.AirJumps = 1
	p.Acceleration = 1500
	p.Braking = 2000
	p.AirAcceleration = 1000
	p.AirBraking = 600
	p.JumpCut = 0.5
	p.CoyoteTicks = 6
	p.MaxFallSpeed = 700
	return p
}

// A Flaw is what is wrong with a maze or a tower.
type Flaw string

// The flaws.
const (
	Whole   Flaw = "whole"   // it can be won from everywhere
	Broken  Flaw = "broken"  // it cannot be won, for a fault near the goal
	Trapped Flaw = "trapped" // it can be won, but has one softlock
)

// A Drawing is the rows of a text level, from the top down.
type Drawing [][]byte

// DrawingOf returns the drawing whose rows are set apart by white space.
func DrawingOf(rows string) Drawing { return bytes.Fields([]byte(rows)) }

func blank(width, height int) Drawing {
	d := make(Drawing, height)
	for row := range d {
		d[row] = bytes.Repeat([]byte{'.'}, width)
	}
	return d
}

// fill draws a block of tiles from its top left one.
func (d Drawing) fill(tile byte, column, row, width, height int) {
	for _, line := range d[row : row+height] {
		copy(line[column:], bytes.Repeat([]byte{tile}, width))
	}
}

func (d Drawing) String() string { return string(bytes.Join(d, []byte("\n"))) + "\n" }

// Level reads the drawing. The goal is empty for the one that is drawn, or as for --goal.
func (d Drawing) Level(tb testing.TB, goal string) level.Level {
	tb.Helper()
	reading, err := ascii.Read(strings.NewReader(d.String()), "drawing.txt", &rules.Rules{Goal: goal})
	if err != nil {
		tb.Fatal(err)
	}
	return reading.Level
}

// Tower returns a shaft of one-way ledges, some with an item, with the start at the bottom and the goal at the top.
func (s Source) Tower(rows int, flaw Flaw) Drawing {
	const width, ledge, chimney = 30, 4, 6
	d := blank(width+chimney, rows)
	d.fill('#', 0, 0, 1, rows)
	d.fill('#', width-1, 0, chimney+1, rows)
	d.fill('#', 0, rows-1, width, 1)
	d[rows-2][3] = 'S'
	column, top, topColumn := 10, 0, 0
	for row := rows - 4; row > 8; row -= 3 + s.IntN(2) {
		step := 3 + s.IntN(5)
		if column+step+ledge >= width || column-step > 0 && s.OneIn(2) {
			step = -step
		}
		column += step
		if flaw == Broken && row > 12 && row < 30 {
			continue
		}
		d.fill('=', column, row, ledge, 1)
		if s.OneIn(4) {
			d[row-1][column+1] = 'o'
		}
		top, topColumn = row, column
	}
	d[top-1][topColumn+2] = 'G'
	if flaw == Trapped {
		// A niche in the wall leads into a chimney that is too deep to jump out of.
		d.fill('.', width-1, rows/2, chimney, 4)
		d.fill('.', width+1, rows/2, chimney-2, 24)
	}
	return d
}

// The size of a maze's room, with its left wall and its ceiling.
const roomWidth, roomHeight = 24, 16

// A room is a column and a row of a maze.
type room struct{ column, row int }

// A maze is a drawing in the making, whose passages form a tree.
type maze struct {
	Source
	Drawing
	columns, rows int
	// parent holds the room from which each is entered, and depth how far each is from the start.
	parent map[room]room
	depth  map[room]int
	// order lists the rooms as they were dug.
	order []room
}

// Maze returns rooms that are joined by doors and hatches, with one way between any two. Each has
// ledges to climb and an item, and some have spikes. The goal is in the room furthest from the start.
func (s Source) Maze(columns, rows int, flaw Flaw) Drawing {
	start := room{0, rows - 1}
	m := maze{Source: s, columns: columns, rows: rows, parent: map[room]room{}, depth: map[room]int{start: 1}}
	m.Drawing = blank(columns*roomWidth+1, rows*roomHeight+1)
	m.fill('#', 0, 0, columns*roomWidth+1, rows*roomHeight+1)
	m.dig(start)
	goal := slices.MaxFunc(m.order, func(a, b room) int { return m.depth[a] - m.depth[b] })
	for _, r := range m.order[1:] {
		if flaw != Broken || r != goal {
			m.join(m.parent[r], r)
		}
	}
	m.mark(start, 'S')
	m.mark(goal, 'G')
	if flaw == Trapped {
		m.addWell(m.order[len(m.order)/2])
	}
	return m.Drawing
}

// dig furnishes a room, and then each that is first reached from it.
func (m *maze) dig(r room) {
	m.order = append(m.order, r)
	m.furnish(r)
	neighbours := []room{{r.column - 1, r.row}, {r.column + 1, r.row}, {r.column, r.row - 1}, {r.column, r.row + 1}}
	for _, i := range m.Perm(len(neighbours)) {
		next := neighbours[i]
		isInside := next.column >= 0 && next.column < m.columns && next.row >= 0 && next.row < m.rows
		if isInside && m.depth[next] == 0 {
			m.parent[next] = r
			m.depth[next] = m.depth[r] + 1
			m.dig(next)
		}
	}
}

func (m *maze) furnish(r room) {
	left, top := r.column*roomWidth, r.row*roomHeight
	m.fill('.', left+1, top+1, roomWidth-1, roomHeight-1)
	m.fill('=', left+9, top+4, 6, 1)
	m.fill('=', left+7+m.IntN(3), top+8, 5+m.IntN(2), 1)
	m.fill('=', left+8+m.IntN(3), top+12, 4+m.IntN(2), 1)
	shelf := top + 6 + m.IntN(5)
	m.fill('#', left+18, shelf, 3, 1)
	m.Drawing[shelf-1][left+19] = 'o'
	if m.OneIn(4) {
		m.Drawing[top+roomHeight-1][left+6] = '^'
	}
}

// join opens a door or a hatch between two neighbours.
func (m *maze) join(a, b room) {
	left, top := max(a.column, b.column)*roomWidth, max(a.row, b.row)*roomHeight
	if a.row == b.row {
		m.fill('.', left, top+roomHeight-4, 1, 4)
		return
	}
	m.fill('.', left+9, top, 3, 1)
	m.fill('=', left+12, top, 3, 1)
}

func (m *maze) mark(r room, tile byte) {
	m.Drawing[(r.row+1)*roomHeight-1][r.column*roomWidth+3] = tile
}

// addWell puts a well that is too deep to jump out of under the bottom room of a room's column.
func (m *maze) addWell(r room) {
	const depth = 20
	floor, width := len(m.Drawing)-1, len(m.Drawing[0])
	m.Drawing = append(m.Drawing, blank(width, depth)...)
	m.fill('#', 0, floor, width, depth+1)
	m.fill('.', r.column*roomWidth+14, floor, 3, depth)
}
