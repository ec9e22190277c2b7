package certify_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

const tile = 16

// A board is a level of tiles, with row 0 at the bottom, and the player that it is drawn for.
type board struct {
	t        *testing.T
	random   *rand.Rand
	player   level.Player
	rows     [][]byte
	mirrored bool
	// rise and span are the height and the length of a jump, in whole tiles.
	rise, span int
}

// A patch is the tiles from column x0 and row y0 up to x1 and y1.
type patch struct{ x0, y0, x1, y1 int }

// newBoard draws a player, who is two tiles tall or nearly, and which way the level faces.
func newBoard(t *testing.T, random *rand.Rand) *board {
	t.Helper()
	b := &board{t: t, random: random, player: level.DefaultPlayer(), mirrored: random.IntN(2) == 0}
	if random.IntN(3) > 0 {
		b.player.Width = float64(b.between(10, 22))
		b.player.Height = float64(b.between(18, 30))
		b.player.RunSpeed = float64(b.between(130, 200))
		b.player.JumpSpeed = float64(b.between(290, 360))
		b.player.CoyoteTicks = b.between(0, 4)
	}
	body := physics.NewBody(&b.player)
	flight := body.Envelope(body.Jump, 0)
	b.rise = int(physics.Pixels(flight.Rise())) / tile
	b.span = int(physics.Pixels(2*int64(flight.Apex)*body.Run)) / tile
	return b
}

func (b *board) between(low, high int) int { return low + b.random.IntN(high-low+1) }

func (b *board) clear(width, height int) {
	for range height {
		b.rows = append(b.rows, bytes.Repeat([]byte{'.'}, width))
	}
}

// enclose makes an empty board with walls, a floor and a roof.
func (b *board) enclose(width, height int) {
	b.clear(width, height)
	b.fill(patch{0, 0, width, height}, '#')
	b.fill(patch{1, 1, width - 1, height - 1}, '.')
}

func (b *board) fill(p patch, symbol byte) {
	for y := max(p.y0, 0); y < min(p.y1, len(b.rows)); y++ {
		for x := max(p.x0, 0); x < min(p.x1, len(b.rows[y])); x++ {
			b.rows[y][x] = symbol
		}
	}
}

func (b *board) file() *cert.File {
	var text []byte
	for _, row := range slices.Backward(b.rows) {
		row = slices.Clone(row)
		if b.mirrored {
			slices.Reverse(row)
		}
		text = append(append(text, row...), '\n')
	}
	return drawn(b.t, b.player, string(text))
}

// with returns the board as it is with one patch filled.
func (b *board) with(p patch, symbol byte) breakage {
	return b.changed(p, func(broken *board) { broken.fill(p, symbol) })
}

// changed returns the board as a change to some patch leaves it.
func (b *board) changed(p patch, change func(*board)) breakage {
	broken := *b
	broken.rows = nil
	for _, row := range b.rows {
		broken.rows = append(broken.rows, slices.Clone(row))
	}
	change(&broken)
	if width := len(b.rows[0]); b.mirrored {
		p.x0, p.x1 = width-p.x1, width-p.x0
	}
	place := level.Rect{X0: float64(p.x0 * tile), Y0: float64(p.y0 * tile), X1: float64(p.x1 * tile), Y1: float64(p.y1 * tile)}
	return breakage{level: broken.file().Level, place: place}
}

// runSpecimen has steps, pits, spikes and platforms, and may have a roof.
func runSpecimen(t *testing.T, random *rand.Rand) specimen {
	t.Helper()
	const width, height = 150, 36
	b := newBoard(t, random)
	b.clear(width, height)
	if random.IntN(2) == 0 {
		b.fill(patch{0, height - 1, width, height}, '#')
	}
	ground := make([]int, width)
	for x, y := 0, 5; x < width; y = min(max(y+b.between(-2, 2), 2), 10) {
		end := min(x+b.between(7, 14), width)
		b.fill(patch{x, 0, end, y}, '#')
		for i := x; i < end; i++ {
			ground[i] = y
		}
		isInner := x > 10 && end < width-10
		switch feature := random.IntN(5); {
		case isInner && feature == 0:
			b.fill(patch{x + 2, 0, x + 4, y}, '.')
		case isInner && feature == 1:
			b.fill(patch{x + 3, y, x + 4, y + 1}, '^')
		case feature == 2:
			b.fill(patch{x + 1, y + b.between(3, 7), x + 5, y + 8}, '=')
		}
		x = end
	}
	b.rows[ground[2]][2] = 'S'
	b.rows[ground[width-3]][width-3] = 'G'
	spot := func() (x, y int) {
		x = b.between(8, width-45)
		return x, ground[x]
	}
	return specimen{b.file(), map[string]func() breakage{
		"wall": func() breakage {
			x, y := spot()
			return b.with(patch{x, 0, x + b.between(1, 4), min(y+b.between(b.rise+1, 40), height)}, '#')
		},
		"gap": func() breakage {
			x, y := spot()
			end := x + b.between(b.span+1, 2*b.span+3)
			return b.changed(patch{x, y, end, height}, func(broken *board) { broken.fill(patch{x, 0, end, height - 1}, '.') })
		},
		"ceiling": func() breakage {
			x, _ := spot()
			end := x + b.between(1, 9)
			// It keeps off the ground, or it would be a wall.
			return b.with(patch{x, slices.Max(ground[x-1:end+1]) + b.between(1, 3), end, height}, '#')
		},
		"ledge": func() breakage {
			x, y := spot()
			up := b.between(b.rise+1, 2*b.rise+3)
			return b.changed(patch{x, y, x, y + up}, func(broken *board) {
				for row := height - 2; row >= up; row-- {
					copy(broken.rows[row][x:], b.rows[row-up][x:])
				}
				broken.fill(patch{x, 0, width, up}, '#')
			})
		},
	}}
}

// towerSpecimen is climbed by ledges that wander from side to side.
func towerSpecimen(t *testing.T, random *rand.Rand) specimen {
	t.Helper()
	const width, height = 28, 70
	b := newBoard(t, random)
	b.enclose(width, height)
	var ledges []patch
	for x, y := b.between(2, width-6), 0; y < height-10; {
		y += b.between(2, max(b.rise-1, 2))
		x = min(max(x+b.between(-5, 5), 1), width-5)
		ledges = append(ledges, patch{x, y, x + 4, y + 1})
		b.fill(ledges[len(ledges)-1], '=')
	}
	top := ledges[len(ledges)-1]
	b.rows[1][b.between(2, width-3)] = 'S'
	b.rows[top.y1][top.x0+1] = 'G'
	across := func() patch {
		ledge := ledges[b.between(2, len(ledges)-5)]
		return patch{1, ledge.y0, width - 1, ledge.y1}
	}
	return specimen{b.file(), map[string]func() breakage{
		"wall": func() breakage { return b.with(across(), '#') },
		"ledge": func() breakage {
			missing := across()
			missing.y1 += b.between(0, 2*b.rise)
			return b.with(missing, '.')
		},
	}}
}

// descentSpecimen goes down through floors that have one hole each.
func descentSpecimen(t *testing.T, random *rand.Rand) specimen {
	t.Helper()
	const width, storeys, storey = 40, 8, 6
	b := newBoard(t, random)
	b.enclose(width, storeys*storey+1)
	var holes []patch
	for i := 1; i < storeys; i++ {
		x := b.between(2, 8) + i%2*26
		holes = append(holes, patch{x, i * storey, x + 3, i*storey + 1})
		b.fill(patch{0, i * storey, width, i*storey + 1}, '#')
		b.fill(holes[i-1], '.')
	}
	b.rows[(storeys-1)*storey+1][2] = 'S'
	b.rows[1][2] = 'G'
	hole := func() patch { return holes[random.IntN(len(holes))] }
	midway := func(low, high int) patch {
		x, y := b.between(14, 22), b.between(0, storeys-1)*storey+1
		return patch{x, y + low, x + b.between(1, 3), y + high}
	}
	return specimen{b.file(), map[string]func() breakage{
		"wall":    func() breakage { return b.with(midway(0, storey-1), '#') },
		"ceiling": func() breakage { return b.with(midway(1, storey-1), '#') },
		"shaft": func() breakage {
			narrowed := hole()
			narrowed.x0++
			return b.with(narrowed, '#')
		},
	}}
}

// The rooms of a maze are so many tiles wide and high, with one wall and one floor.
const roomWidth, roomHeight = 22, 10

type mazeRoom struct{ column, row int }

func (r mazeRoom) patch(x0, y0, x1, y1 int) patch {
	x, y := r.column*roomWidth, r.row*roomHeight
	return patch{x + x0, y + y0, x + x1, y + y1}
}

// A passage leads from one room of a maze to the next.
type passage struct{ from, to mazeRoom }

func (p passage) isLevel() bool { return p.from.row == p.to.row }

// first returns the room that is on the left, or below.
func (p passage) first() mazeRoom {
	return mazeRoom{min(p.from.column, p.to.column), min(p.from.row, p.to.row)}
}

// opening returns the door, or the hole in the floor.
func (p passage) opening() patch {
	if p.isLevel() {
		return p.first().patch(roomWidth, 1, roomWidth+1, 4)
	}
	return p.first().patch(2, roomHeight, 8, roomHeight+1)
}

// dig opens a passage. One that goes up has ledges to climb.
func (b *board) dig(p passage) {
	b.fill(p.opening(), '.')
	for y := 2; y <= roomHeight && !p.isLevel(); y += 2 {
		b.fill(p.first().patch(5, y, 8, y+1), '=')
	}
}

// digMaze joins all the rooms by one way each, and returns the way from the first to each.
func (b *board) digMaze(columns, rows int, first mazeRoom) map[mazeRoom][]passage {
	ways := map[mazeRoom][]passage{first: nil}
	var visit func(mazeRoom)
	visit = func(r mazeRoom) {
		around := []mazeRoom{{r.column - 1, r.row}, {r.column + 1, r.row}, {r.column, r.row - 1}, {r.column, r.row + 1}}
		for _, i := range b.random.Perm(len(around)) {
			next := around[i]
			_, isDug := ways[next]
			if !isDug && next.column >= 0 && next.column < columns && next.row >= 0 && next.row < rows {
				ways[next] = append(slices.Clone(ways[r]), passage{r, next})
				b.dig(passage{r, next})
				visit(next)
			}
		}
	}
	visit(first)
	return ways
}

// mazeSpecimen has its goal in the room that is furthest by the way, which is often next door as the crow flies.
func mazeSpecimen(t *testing.T, random *rand.Rand) specimen {
	t.Helper()
	const columns, rows = 4, 4
	b := newBoard(t, random)
	b.enclose(columns*roomWidth+1, rows*roomHeight+1)
	for i := range columns {
		b.fill(patch{i * roomWidth, 0, i*roomWidth + 1, rows * roomHeight}, '#')
		b.fill(patch{0, i * roomHeight, columns * roomWidth, i*roomHeight + 1}, '#')
	}
	first := mazeRoom{random.IntN(columns), random.IntN(rows)}
	ways := b.digMaze(columns, rows, first)
	var way []passage
	for i := range columns * rows {
		if other := ways[mazeRoom{i % columns, i / columns}]; len(other) > len(way) {
			way = other
		}
	}
	b.fill(first.patch(10, 1, 11, 2), 'S')
	b.fill(way[len(way)-1].to.patch(10, 1, 11, 2), 'G')
	pick := func(isWanted func(passage) bool) passage {
		for range 100 {
			if p := way[random.IntN(len(way))]; isWanted(p) {
				return p
			}
		}
		return way[0]
	}
	return specimen{b.file(), map[string]func() breakage{
		"wall": func() breakage {
			p := way[random.IntN(len(way))]
			if p.isLevel() && random.IntN(2) == 0 {
				x := b.between(12, 18)
				return b.with(p.first().patch(x, 1, x+b.between(1, 3), roomHeight), '#')
			}
			// A door that is bricked up is a wall like the rest.
			broken := b.with(p.opening(), '#')
			broken.isAmbiguous = true
			return broken
		},
		"ceiling": func() breakage {
			lintel := pick(passage.isLevel).opening()
			lintel.y0++
			return b.with(lintel, '#')
		},
		"gap": func() breakage {
			return b.with(pick(passage.isLevel).first().patch(b.between(12, 14), 1, roomWidth, 2), '^')
		},
		"ledge": func() breakage {
			p := pick(func(p passage) bool { return p.to.row > p.from.row })
			return b.with(p.first().patch(5, b.between(2, 5), 8, b.between(6, roomHeight)), '.')
		},
	}}
}
