package calibrate

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// A lead is how much better one body does than another on the same buttons, in pixels.
type lead struct {
	// higher is at the top of the last jump.
	higher float64
	// further is along the way that is held: at any height of a descent, or at any tick of a turn.
	further float64
	// shorter is by how much less it drifts on, once the direction is let go.
	shorter float64
}

func (l lead) across() float64 { return max(l.further, l.shorter) }

// sameHeight is the most that two heights differ by when only Godot's safe margin and rounding part them.
const sameHeight = 0.15

// leadOf compares two plays of a trial's buttons.
func (t *trial) leadOf(one, other []tick) (l lead) {
	turn, heading := t.lastHeading()
	if turn > 0 {
		l.further = t.leadInTurn(one, other, turn, heading)
	}
	if stop := t.lastStop(); stop > 0 {
		l.shorter = t.leadInTurn(one, other, stop, -heading)
	}
	takeOff := t.takeOff()
	presses := t.jumpPresses()
	if len(presses) == 0 && !t.leavesLedge() {
		return l
	}
	from := takeOff
	if len(presses) > 0 {
		from = max(from, presses[len(presses)-1])
	}
	if takeOff < 0 {
		takeOff = from
	}
	ones := t.descent(one, takeOff, from)
	others := t.descent(other, takeOff, from)
	if len(presses) > 0 {
		l.higher = max(ones[0].Y-others[0].Y, 0)
	}
	if turn == 0 {
		l.further = leadInDescent(ones, others, heading)
	}
	return l
}

// lastHeading returns the last direction that is held, and the tick on which it reverses another, or 0.
func (t *trial) lastHeading() (turn int, heading float64) {
	for i, k := range t.Ticks {
		if now := k.heading(); now != 0 {
			if now == -heading {
				turn = i
			}
			heading = now
		}
	}
	return turn, heading
}

// lastStop returns the tick from which no direction is held any more, or 0 if one is held to the end or none ever is.
func (t *trial) lastStop() int {
	for i, k := range slices.Backward(t.Ticks) {
		if k.heading() == 0 {
			continue
		}
		if i == len(t.Ticks)-1 {
			return 0
		}
		return i + 1
	}
	return 0
}

// leadInTurn follows a turn or a stop for as long as the controller flies, or slides the old way.
func (t *trial) leadInTurn(one, other []tick, turn int, heading float64) (most float64) {
	for i := turn; i < len(t.Ticks); i++ {
		if t.Ticks[i].Grounded && heading*(t.Ticks[i].X-t.Ticks[i-1].X) > 0 {
			break
		}
		oneMoved := one[i].X - one[turn-1].X
		otherMoved := other[i].X - other[turn-1].X
		most = max(most, heading*(oneMoved-otherMoved))
	}
	return most
}

// descent returns a flight from its highest point after a tick, measured from where it took off.
// A landing cuts a tick short, so the last point is where the body would have flown to.
func (t *trial) descent(ticks []tick, takeOff, from int) []level.Point {
	origin := ticks[takeOff-1].Point
	// A round body has sunk by the time that it leaves a ledge, and that height is lost to it.
	if t.ledge != 0 {
		origin.Y = ticks[t.firstPress()].Y
	}
	var path []level.Point
	for i := from; i < len(ticks); i++ {
		at := level.Point{X: ticks[i].X - origin.X, Y: ticks[i].Y - origin.Y}
		if len(path) >= 2 && ticks[i].Grounded && !ticks[i-1].Grounded {
			earlier := path[len(path)-2]
			last := path[len(path)-1]
			path = append(path, level.Point{X: 2*last.X - earlier.X, Y: 2*last.Y - earlier.Y})
			break
		}
		path = append(path, at)
	}
	top := slices.MaxFunc(path, func(a, b level.Point) int { return cmp.Compare(a.Y, b.Y) })
	return path[slices.Index(path, top):]
}

// leadInDescent returns the most that one descent is ahead of another at a height that both pass.
func leadInDescent(one, other []level.Point, heading float64) (most float64) {
	next := 0
	for _, p := range one {
		height := p.Y - sameHeight
		for next < len(other) && other[next].Y >= height {
			next++
		}
		if next == 0 || next == len(other) {
			continue
		}
		above := other[next-1]
		below := other[next]
		x := above.X + (below.X-above.X)*(above.Y-height)/(above.Y-below.Y)
		most = max(most, heading*(p.X-x))
	}
	return most
}
