package physics

// Contact is the set of things that happened to the body during a tick's move.
type Contact uint8

// The contacts. With none of them, the body flew freely or walked on.
const (
	Landed Contact = 1 << iota
	WalkedOff
	HitWall
	HitCeiling
	// Glanced is a contact that engines do not agree on: with a sloped ceiling,
	// a slope too steep to stand on, or any slope while rising. Proofs avoid it.
	Glanced
	// Shoved is a contact with a moving solid other than from above. The model lets the body through, and proofs avoid it.
	Shoved
	// Trespassed is a contact with one of the world's Fills. The model lets the body through, and proofs avoid it.
	Trespassed
)

// Move plays the part of a tick that the controller and the solids decide.
func (w *World) Move(s *State, in Buttons) Contact {
	atLadder := false
	for zones, i := w.Ladders.Near(s.X, s.X), 0; i < len(zones); i++ {
		atLadder = atLadder || w.Body.Gripping(zones[i].Rect, in).Holds(s.X, s.Y)
	}
	var field *Effect
	for zones, i := w.Fields.Near(s.X, s.X), 0; i < len(zones) && field == nil; i++ {
		if zones[i].Holds(s.X, s.Y) {
			field = zones[i].Effect
		}
	}
	if w.control(&s.Mode, in, atLadder, field); s.Grounded() {
		return w.walk(s, s.VX, true)
	}
	return w.fly(s, s.VX, s.VY, false)
}

// walk follows the ground for the distance dx, or less if slopes are tiring.
func (w *World) walk(s *State, dx int64, tiring bool) Contact {
	if dx == 0 {
		return 0
	}
	direction, budget := sign(dx), Abs(dx)*Fine
	for effort := w.effort(s.Piece, direction, tiring, Fine); ; {
		p := &w.Pieces[s.Piece]
		room, next := (p.End(direction)-s.X)*direction, p.Next(direction)
		s.X += direction * min(budget/effort, room)
		s.Y = p.Height(s.X)
		budget -= room * effort
		if effort = w.effort(next, direction, tiring, effort); budget < effort {
			return 0
		}
		switch next {
		case Wall:
			s.VX = 0
			return HitWall
		case Ledge:
			// The rest of the tick is level: gravity acts only from the next one.
			s.Piece = Airborne
			return WalkedOff | w.fly(s, direction*(budget/effort), 0, true)
		}
		s.Piece = next
	}
}

// fly moves the body along a straight path, slab by slab, sliding on what it meets.
func (w *World) fly(s *State, dx, dy int64, offLedge bool) Contact {
	direction, endX, endY := sign(dx), s.X+dx, s.Y+dy
	path := Line{s.X, s.Y * Fine, slopeOfMove(dx, dy)}
	at := w.SlabAt(s.X)
	index := w.Slabs[at].under(s.X, s.Y*Fine)
	var contact Contact
	for ; ; offLedge = false {
		slab := &w.Slabs[at]
		layer := slab.solidBelow(index, s.Climbing && dy < 0)
		if slab.X0 <= endX && endX <= slab.X1 {
			return contact | w.settle(s, at, layer, endX, endY, Abs(dx)+Abs(dy))
		}
		border := slab.End(direction)
		y, floor, ceiling := path.At(border), layer.Floor.At(border), layer.Ceiling.At(border)
		switch {
		case offLedge:
		case y <= floor && dy <= 0 && layer.Piece != Airborne:
			s.X, s.Y = border, layer.Floor.Height(border)
			w.Body.land(&s.Mode, layer.Piece)
			return contact | Landed | w.walk(s, endX-border, false)
		case y < floor-fineSeam, y > ceiling+fineSeam && layer.Ceiling.Slope != 0:
			return contact | Glanced | w.settle(s, at, layer, border, endY, Abs(dx)+Abs(dy))
		case y > ceiling+fineSeam:
			contact |= HitCeiling
			endY, dy, s.VY = layer.Ceiling.Height(border), 0, 0
			path, y = Level(endY), endY*Fine
		}
		if index = w.Slabs[at+int(direction)].LayerAt(border+direction, y); index < 0 {
			s.VX = 0
			return contact | HitWall | w.settle(s, at, layer, border, endY, Abs(dx)+Abs(dy))
		}
		at += int(direction)
	}
}

// slopeOfMove rounds toward zero, so that the path never passes the move's end.
func slopeOfMove(dx, dy int64) int64 {
	if dx == 0 {
		return 0
	}
	return dy * Fine / dx
}

// settle ends a flight at (x, y), or as near to it as the layer allows.
func (w *World) settle(s *State, slab int, layer *Layer, x, y, reach int64) Contact {
	floor, ceiling := layer.Floor.Height(x), layer.Ceiling.Height(x)
	s.X, s.Y = x, min(max(y, floor), ceiling)
	switch {
	case y <= floor && s.VY <= 0 && layer.Piece != Airborne:
		w.Body.land(&s.Mode, layer.Piece)
		return Landed
	case y < floor && layer.Piece == Airborne:
		w.slideOff(s, slab, layer, layer.Floor, -sign(layer.Floor.Slope), y, reach)
		return Glanced
	case y < floor && layer.Floor.Slope != 0:
		return Glanced
	case y > ceiling && Abs(layer.Ceiling.Slope) > w.Body.MaxSlope:
		w.slideOff(s, slab, layer, layer.Ceiling, sign(layer.Ceiling.Slope), y, reach)
		return Glanced
	case y > ceiling:
		if s.VY = min(s.VY, 0); layer.Ceiling.Slope != 0 {
			return Glanced
		}
		return HitCeiling
	}
	return 0
}

// slideOff treats a steep line as the wall that it is: it pushes the body out
// sideways, by at most reach, and lets it keep its vertical speed.
func (w *World) slideOff(s *State, at int, layer *Layer, line Line, direction, y, reach int64) {
	if direction == 0 {
		return
	}
	if s.VX*direction < 0 {
		s.VX = 0
	}
	push := min(Abs(y*Fine-line.At(s.X))/Abs(line.Slope)+1, reach)
	room := (w.Slabs[at].End(direction) - s.X) * direction
	s.X += direction * min(push, room)
	s.Y = min(max(y, layer.Floor.Height(s.X)), layer.Ceiling.Height(s.X))
	// At the end of the slab, one unit more hands the body to whatever comes next.
	next := &w.Slabs[at+int(direction)]
	if push <= room {
		return
	}
	if i := next.LayerAt(s.X+direction, s.Y*Fine); i >= 0 {
		s.X += direction
		s.Y = min(max(s.Y, next.Layers[i].Floor.Height(s.X)), next.Layers[i].Ceiling.Height(s.X))
	}
}
