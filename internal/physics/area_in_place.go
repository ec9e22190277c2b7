package physics

// An area is too large for registers, so each copy of one is slow. The flight of a box uses these, which make none unless a line crosses it.

// isEmpty is [Area.Empty].
func (a *Area) isEmpty() bool { return a.X0 > a.X1 || a.Low > a.High }

// bounds is [Area.Bounds].
func (a *Area) bounds() Rect {
	rise := a.Slope * (a.X1 - a.X0)
	return Rect{a.X0, (a.Low + min(rise, 0) + Fine - 1) >> fineBits, a.X1, (a.High + max(rise, 0)) >> fineBits}
}

// shift is [Area.Moved].
func (a *Area) shift(by Vec) {
	a.X0 += by.X
	a.X1 += by.X
	a.Low += by.Y * Fine
	a.High += by.Y * Fine
}

// setBetween makes a the part of another area with x0 <= x <= x1.
func (a *Area) setBetween(whole *Area, x0, x1 int64) {
	x0, x1 = max(x0, whole.X0), min(x1, whole.X1)
	rise := whole.Slope * (x0 - whole.X0)
	a.X0 = x0
	a.X1 = x1
	a.Low = whole.Low + rise
	a.High = whole.High + rise
	a.Slope = whole.Slope
}

// keepBelow is [Area.Below].
func (a *Area) keepBelow(l Line) {
	isLevelAndBelow := l.Slope == 0 && a.Slope == 0 && a.High <= l.Y && (a.Low|a.High)%Fine == 0
	if !isLevelAndBelow {
		*a = a.Below(l)
	}
}

// split returns the part that is strictly above a line, and the rest. One that is empty is nil.
// The area is used up, and so is the spare, which holds a part if there are two.
func (a *Area) split(l Line, spare *Area) (above, rest *Area) {
	if a == nil || a.isEmpty() {
		return nil, nil
	}
	// Most lines miss the area altogether.
	left := l.At(a.X0)
	right := left + (l.Slope-a.Slope)*(a.X1-a.X0)
	switch {
	case a.Low > max(left, right):
		return a, nil
	case a.High <= min(left, right):
		return nil, a
	}
	*spare = a.Above(l.raised(1))
	*a = a.Below(l)
	return spare.orNil(), a.orNil()
}

func (a *Area) orNil() *Area {
	if a.isEmpty() {
		return nil
	}
	return a
}
