package physics

// A Box is a set of states that differ only in position.
type Box struct {
	Area
	Mode
}

// A Motion is what becomes of a part of a box during one tick.
type Motion struct {
	// From holds where the part started, and Box where it ended. If Contact has
	// Glanced, Box says only roughly where that happened.
	From Area
	Box
	Contact Contact
	// Impact is the move that was under way, and Struck the slope that it first landed on.
	Impact Vec
	Struck int64
}

// MoveBox appends motions that together hold [World.Move] of every state in the
// box. Each function that it calls mirrors one of move.go, and splits the set where that one branches.
func (w *World) MoveBox(out []Motion, b *Box, in Buttons) []Motion {
	if len(w.Fields)+len(w.Ladders) == 0 {
		return w.moveAll(out, b, in, false, nil)
	}
	return w.moveThrough(out, b, in, w.Fields.NearRect(b.Bounds()))
}

// moveThrough mirrors effectAt: it gives each state the effect of the first of the zones that holds it.
func (w *World) moveThrough(out []Motion, b *Box, in Buttons, zones Zones) []Motion {
	if len(zones) == 0 {
		return w.moveIn(out, b, in, nil)
	}
	first := &zones[0]
	out = w.moveIn(out, &Box{b.Within(first.Rect), b.Mode}, in, first.Effect)
	var buffer [4]Area
	for _, outside := range b.Outside(buffer[:0], first.Rect) {
		out = w.moveThrough(out, &Box{outside, b.Mode}, in, zones[1:])
	}
	return out
}

// moveIn mirrors atLadder, for states that are under one effect.
func (w *World) moveIn(out []Motion, b *Box, in Buttons, effect *Effect) []Motion {
	var ladders Zones
	if mayClimb := b.Climbing || in&(Up|Down) != 0; mayClimb {
		ladders = w.Ladders.NearRect(w.Body.Upright(b.Bounds()))
	}
	if len(ladders) == 0 {
		return w.moveAll(out, b, in, false, effect)
	}
	free := []Area{b.Area}
	for i := range ladders {
		grip := w.Body.Gripping(ladders[i].Rect, in)
		var rest []Area
		for _, a := range free {
			out = w.moveAll(out, &Box{a.Within(grip), b.Mode}, in, true, effect)
			rest = a.Outside(rest, grip)
		}
		free = rest
	}
	for _, a := range free {
		out = w.moveAll(out, &Box{a, b.Mode}, in, false, effect)
	}
	return out
}

// moveAll mirrors Move, for states that the controller treats alike.
func (w *World) moveAll(out []Motion, b *Box, in Buttons, atLadder bool, effect *Effect) []Motion {
	if b.isEmpty() {
		return out
	}
	// Most boxes meet nothing and stay whole, so the motion is made where it will be kept.
	out, m := begin(out, b)
	w.control(&m.Mode, in, atLadder, effect)
	m.Impact = Vec{m.VX, m.VY}
	if m.Grounded() {
		if w.walkFreely(&m.Box) {
			return out
		}
		return w.runAll(out[:len(out)-1], *m)
	}
	if w.flyFreely(m) {
		return out
	}
	return w.flyAll(out)
}

// begin appends the motion of a box that has not moved yet.
func begin(out []Motion, b *Box) ([]Motion, *Motion) {
	out = append(out, Motion{})
	m := &out[len(out)-1]
	m.From = b.Area
	m.Box = *b
	return out, m
}

// CarryBox appends motions that hold the carrying of every rider in the box by a platform's move.
func (w *World) CarryBox(out []Motion, b Box, by Vec) []Motion {
	out, m := begin(out, &b)
	m.Impact = by
	if w.flyFreely(m) {
		return out
	}
	return w.flyAll(out)
}
