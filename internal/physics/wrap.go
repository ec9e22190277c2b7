package physics

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/level"
)

// checkWrap makes sure that one copy of the level on each side is enough: no
// tick and no shape may reach past it.
func (w *World) checkWrap() error {
	if w.Wrap == (Vec{}) {
		return nil
	}
	b, _ := w.Fastest()
	across := max(b.Run, b.Climb)
	offSlope := b.Jump + Abs(b.Launch(across, b.MaxSlope))
	fastest := max(b.MaxFall, b.Climb, b.Bounce, offSlope, b.AirJumpSpeeds().High)
	tooSmall := func(size, reach int64) bool { return size != 0 && 2*reach > size }
	if tooSmall(w.Wrap.X, across+2*b.HalfWidth) || tooSmall(w.Wrap.Y, fastest+b.Height) {
		return &level.Error{
			Key:   "level.edges",
			Cause: "the level wraps, but the player and one tick of its motion cover more than half of it",
			Hint:  "make the level larger or, if it wraps from top to bottom, set player.max_fall_speed",
		}
	}
	for i := range w.Level.Shapes {
		r := FixedRect(w.Level.Shapes[i].Bounds())
		overhang := Vec{max(-r.X0, r.X1-w.Wrap.X), max(-r.Y0, r.Y1-w.Wrap.Y)}
		if tooSmall(w.Wrap.X, 2*overhang.X) || tooSmall(w.Wrap.Y, 2*overhang.Y) {
			return &level.Error{
				Key:   "level.shapes",
				Cause: fmt.Sprintf("the level wraps, and shape %q reaches far outside it", w.Level.Shapes[i].ID),
				Hint:  "keep shapes within a quarter of the level's size of its edges",
			}
		}
	}
	return nil
}

// copies returns the offsets at which the level is repeated.
func (w *World) copies() []Vec {
	offsets := []Vec{{}}
	for _, step := range [...]Vec{{X: w.Wrap.X}, {Y: w.Wrap.Y}} {
		if step == (Vec{}) {
			continue
		}
		for _, o := range offsets {
			offsets = append(offsets, o.Minus(step), o.plus(step))
		}
	}
	return offsets
}

// wrapping returns the move that brings a position back into a level that wraps.
func (w *World) wrapping(x, y int64) Vec {
	back := func(v, size int64) int64 {
		switch {
		case v < 0:
			return size
		case v >= size:
			return -size
		}
		return 0
	}
	return Vec{back(x, w.Wrap.X), back(y, w.Wrap.Y)}
}

// Home returns the positions that are not past an edge that wraps.
func (w *World) Home() Rect {
	home := Rect{-2 * far, -2 * far, 2 * far, 2 * far}
	if w.Wrap.X != 0 {
		home.X0, home.X1 = 0, w.Wrap.X-1
	}
	if w.Wrap.Y != 0 {
		home.Y0, home.Y1 = 0, w.Wrap.Y-1
	}
	return home
}

// Wrapped appends the box, with the parts that have passed an edge that wraps brought back.
func (w *World) Wrapped(out []Box, b Box) []Box {
	if w.Wrap == (Vec{}) {
		return append(out, b)
	}
	home := w.Home()
	for _, offset := range w.copies() {
		part := Box{b.Moved(offset.X, offset.Y).Within(home), b.Mode}
		switch {
		case part.Empty():
		case !b.Grounded() || offset == Vec{}:
			out = append(out, part)
		default:
			// The ground here is a copy of the ground there, under another index.
			floor := w.Pieces[b.Piece].Line
			out = w.onSameGround(out, part, Line{floor.X + offset.X, floor.Y + offset.Y*Fine, floor.Slope})
		}
	}
	return out
}

// WrapState brings a state back that has passed an edge that wraps.
func (w *World) WrapState(s *State) {
	if w.Wrap != (Vec{}) {
		w.bringBack(s)
	}
}

func (w *World) bringBack(s *State) {
	if w.wrapping(s.X, s.Y) != (Vec{}) {
		for _, b := range w.Wrapped(nil, s.Box()) {
			*s = State{b.X0, b.Bounds().Y1, b.Mode}
		}
	}
}
