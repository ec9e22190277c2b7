package diagnosis

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An arc is the best jump as a list of moves from cell to cell. A flight's age is how many of those
// it has made, and a younger flight can do all that an older one can.
type arc struct {
	// afterUp, afterAcross and afterDown hold, for each age, the age after such a move, or cannot.
	afterUp, afterAcross, afterDown []int16
	// spent is the age of a flight that can only fall.
	spent int16
}

const cannot = -1

const (
	// deepestFall is how many rows of a fall are followed. From there on it falls no faster.
	deepestFall = 64
	// longestGlide is how many columns of a flight are followed.
	longestGlide = 4096
)

func newArc(b *physics.Body, cell physics.Vec) arc {
	flight := b.Envelope(b.FastestLaunch(0), deepestFall*cell.Y)
	var moves []side
	var column, row int64
	for tick, height := range flight.Heights {
		// Rounding up keeps a jump that works from looking like one that does not.
		for ; row*cell.Y < height; row++ {
			moves = append(moves, upward)
		}
		for ; column*cell.X < int64(tick+1)*b.Run && column < longestGlide; column++ {
			moves = append(moves, rightward)
		}
		for ; (row-1)*cell.Y >= height && row > -deepestFall; row-- {
			moves = append(moves, downward)
		}
	}
	return arcOf(append(moves, downward))
}

// arcOf tabulates a list of moves that ends with a fall. A flight may skip any move but a fall.
func arcOf(moves []side) arc {
	count := len(moves)
	a := arc{afterUp: make([]int16, count), afterAcross: make([]int16, count), afterDown: make([]int16, count)}
	// Past the end, the flight goes back to its last move across.
	var again int16
	for age, move := range moves {
		if move == rightward {
			again = int16(age)
		}
	}
	up, across, down := int16(cannot), int16(cannot), again
	for age := count - 1; age >= 0; age-- {
		next := int16(age + 1)
		switch moves[age] {
		case upward:
			up = next
		case rightward:
			across = next
		default:
			across = cannot
			a.spent = int16(age)
			if age < count-1 {
				down = next
			}
		}
		a.afterUp[age] = up
		a.afterAcross[age] = across
		a.afterDown[age] = down
	}
	return a
}

// after returns the age after a move, or cannot.
func (a *arc) after(age int16, s side) int16 {
	switch s {
	case upward:
		return a.afterUp[age]
	case downward:
		return a.afterDown[age]
	}
	return a.afterAcross[age]
}
