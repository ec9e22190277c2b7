package physics

import "github.com/surefoot-pcg/surefoot/level"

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
	w.Control(s, in)
	if s.Grounded() {
		return w.walk(s, s.VX, true)
	}
	return w.fly(s, s.VX, s.VY, false)
}

// Control plays the part of a tick that the player's moves decide, which changes the mode and not the position.
func (w *World) Control(s *State, in Buttons) {
	if len(w.Ladders)+len(w.Fields) == 0 {
		w.control(&s.Mode, in, false, nil)
		return
	}
	ladders := w.Ladders.NearRect(w.Body.Upright(s.feet()))
	atLadder := len(ladders) > 0 && w.Body.atLadder(ladders, s, in)
	w.control(&s.Mode, in, atLadder, effectAt(w.Fields.NearRect(s.feet()), s))
}

// atLadder reports whether these buttons keep or take hold of one of some ladders where the body is.
func (b *Body) atLadder(ladders Zones, s *State, in Buttons) bool {
	for i := range ladders {
		if b.Gripping(ladders[i].Rect, in).Holds(s.X, s.Y) {
			return true
		}
	}
	return false
}

// effectAt returns the effect of the first of some fields that holds the feet, or nil.
func effectAt(zones Zones, s *State) *Effect {
	for i := range zones {
		if zones[i].Effect != nil && zones[i].Holds(s.X, s.Y) {
			return zones[i].Effect
		}
	}
	return nil
}

// walk follows the ground for the distance dx, or less if slopes are tiring.
func (w *World) walk(s *State, dx int64, tiring bool) Contact {
	if dx == 0 {
		return 0
	}
	if p := &w.Pieces[s.Piece]; p.Slope == 0 && p.X0 <= s.X+dx && s.X+dx <= p.X1 {
		// A short cut, for a walk that stays on one level piece.
		s.X += dx
		s.Y = p.Y >> fineBits
		return 0
	}
	direction := sign(dx)
	budget := Abs(dx) * Fine
	effort := w.effort(s.Piece, direction, tiring, Fine)
	for {
		p := &w.Pieces[s.Piece]
		room := (p.End(direction) - s.X) * direction
		s.X += direction * min(budget/effort, room)
		s.Y = p.Height(s.X)
		budget -= room * effort

		next := p.Next(direction)
		effort = w.effort(next, direction, tiring, effort)
		if budget < effort {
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
	endX, endY := s.X+dx, s.Y+dy
	if w.inOpenAir(between(Vec{s.X, s.Y}, Vec{endX, endY})) {
		// A short cut, for a move that meets nothing.
		s.X, s.Y = endX, endY
		return 0
	}
	direction := sign(dx)
	path := Line{s.X, s.Y * Fine, slopeOfMove(dx, dy)}
	at := w.SlabAt(s.X)
	index := w.Slabs[at].under(s.X, s.Y*Fine)
	var contact Contact
	for {
		slab := &w.Slabs[at]
		layer := slab.solidBelow(index, s.Climbing && dy < 0)
		if slab.X0 <= endX && endX <= slab.X1 {
			return contact | w.settle(s, at, layer, endX, endY, Abs(dx)+Abs(dy))
		}

		// The move goes on past this slab. What has it met by the border?
		border := slab.End(direction)
		y := path.At(border)
		floor := layer.Floor.At(border)
		inFloor := y < floor-fineSeam
		inCeiling := y > layer.Ceiling.At(border)+fineSeam
		switch {
		case offLedge:
			// It does not land on the ledge that it is leaving.
			offLedge = false
		case y <= floor && dy <= 0 && layer.Piece != Airborne:
			s.X, s.Y = border, layer.Floor.Height(border)
			w.Body.land(&s.Mode, layer.Piece)
			return contact | Landed | w.walk(s, endX-border, false)
		case inFloor, inCeiling && layer.Ceiling.Slope != 0:
			return contact | Glanced | w.settle(s, at, layer, border, endY, Abs(dx)+Abs(dy))
		case inCeiling:
			// The rest of the move is level, along the ceiling.
			contact |= HitCeiling
			s.VY = 0
			dy = 0
			endY = layer.Ceiling.Height(border)
			path = Level(endY)
			y = endY * Fine
		}

		index = w.Slabs[at+int(direction)].LayerAt(border+direction, y)
		if index < 0 {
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
	s.X, s.Y = x, clamp(y, floor, ceiling)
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
		s.VY = min(s.VY, 0)
		if layer.Ceiling.Slope != 0 {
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
	depth := Abs(y*Fine - line.At(s.X))
	push := min(depth/Abs(line.Slope)+1, reach)
	room := (w.Slabs[at].End(direction) - s.X) * direction
	s.X += direction * min(push, room)
	s.Y = layer.nearest(s.X, y)
	if push <= room {
		return
	}
	// At the end of the slab, one unit more hands the body to whatever comes next.
	next := &w.Slabs[at+int(direction)]
	if i := next.LayerAt(s.X+direction, s.Y*Fine); i >= 0 {
		s.X += direction
		s.Y = next.Layers[i].nearest(s.X, s.Y)
	}
}

// effort returns what one unit onto a piece, or off a ledge or into a wall, costs a
// walker who has just paid last. Godot does not speed up past a crest until the next tick.
func (w *World) effort(piece int32, direction int64, tiring bool, last int64) int64 {
	effort := int64(Fine)
	if piece >= 0 && tiring {
		effort = w.Pieces[piece].effort[side(direction)]
	}
	if w.Body.SlopeSpeed == level.SlopeGodot {
		return max(effort, last)
	}
	return effort
}
