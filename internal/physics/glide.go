package physics

// Glide is a short cut for [World.CarryBox] and [World.MoveBox], for a box that is near no ladder or field. If the
// box stays whole, keeps its footing, and is not near any terrain but the piece that it walks on, Glide plays the
// tick in place and returns the bounds of the move. Otherwise it returns false, and the box is spoilt.
func (w *World) Glide(b *Box, in Buttons, carried Vec) (swept Rect, ok bool) {
	starts := b.bounds()
	piece, riding := b.Piece, b.Riding
	w.control(&b.Mode, in, false, nil)
	if b.Piece != piece || b.Riding != riding {
		return swept, false
	}
	if b.Grounded() {
		ok = w.walkFreely(b)
		return starts.Union(b.bounds()), ok
	}
	by := Vec{carried.X + b.VX, carried.Y + b.VY}
	b.shift(by)
	swept = starts.Union(starts.Moved(by))
	air := swept
	if riding != 0 {
		air = air.Union(starts.Moved(carried))
	}
	// An engine may lift a body onto a floor that is this near.
	air.Y1 += w.MostLift
	return swept, w.inOpenAir(air)
}
