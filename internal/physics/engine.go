package physics

// This file holds what Godot does at the edges of the rules. [World.Step] does none of it,
// but the checker asks about it: sweeps allow for it, and proofs with a margin do not hang on it.

const (
	// Skin bounds the gap that an engine keeps between a body and what it stands on or slides along.
	Skin = Pixel / 12
	// UsualLift is how far under a one-way floor Godot lifts a body onto it, unless the shape says otherwise.
	UsualLift = Pixel
	// LongestSnap is the most that an engine is taken to reach down for the ground. Godot's default is a pixel.
	LongestSnap = 32 * Pixel
)

// A Ramp is a floor, from X0 to X1 included, that is too steep for the rules and not for Godot.
type Ramp struct {
	Line
	X0, X1 int64
}

// Area returns the positions of a body that stands on the ramp.
func (r Ramp) Area() Area { return along(r.Line, r.X0, r.X1) }

// NearlyWalkable reports whether only Godot's leniency makes a floor of a line.
func (w *World) NearlyWalkable(floor Line) bool {
	steepness := Abs(floor.Slope)
	return w.Body.MaxSlope < steepness && steepness <= w.Body.LenientSlope
}

// A Lift is the part of an area that an engine may lift onto a one-way floor, and where on that floor it then is.
type Lift struct {
	From Area
	Onto Span
	// Height is the most that the floor lifts a body.
	Height int64
}

// Lifts appends the lifts of the positions in an area.
func (w *World) Lifts(out []Lift, a Area) []Lift {
	if w.MostLift == 0 {
		return out
	}
	for at := w.SlabAt(a.X0); at < len(w.Slabs) && w.Slabs[at].X0 <= a.X1; at++ {
		slab := &w.Slabs[at]
		if !slab.hasOneWay {
			continue
		}
		if part := a.Between(slab.X0, slab.X1); !part.Empty() {
			out = w.liftsIn(out, slab, part)
		}
	}
	return out
}

func (w *World) liftsIn(out []Lift, slab *Slab, a Area) []Lift {
	bounds := a.Bounds()
	first := min(slab.under(a.X0, bounds.Y0*Fine), slab.under(a.X1, bounds.Y0*Fine)) + 1
	for i := first; i < len(slab.Layers); i++ {
		layer := &slab.Layers[i]
		if min(layer.Floor.Height(a.X0), layer.Floor.Height(a.X1)) > bounds.Y1+w.MostLift {
			break
		}
		if !layer.OneWay {
			continue
		}
		height := int64(layer.lift)
		from := a.Below(layer.Floor.raised(-fineSeam - 1)).Above(layer.Floor.raised(-height * Fine))
		// Nothing is lifted through a solid.
		from = from.Above(slab.solidBelow(i, true).Floor.raised(-fineSeam))
		if !from.Empty() {
			out = append(out, Lift{from, Span{layer.Piece, from.X0, from.X1}, height})
		}
	}
	return out
}

// Overshoot returns how far across Godot may carry a body past the end of a floor, in a tick that leaves
// it standing. That is the rest of a move of run across and vy up, once it is turned along the floor.
// The slope is positive uphill.
func (b *Body) Overshoot(run, vy, slope int64) int64 {
	turned := (run*Fine + vy*slope) / (Fine + slope*slope/Fine)
	return max(turned, run*Fine/b.Effort(slope)) + Skin
}

// FallSpeed bounds the speed of a body that has fallen freely for a distance.
func (b *Body) FallSpeed(distance int64) int64 {
	speed := (sqrt(2*b.FallGravity)+1)*(sqrt(distance+1)+1) + b.FallGravity
	return min(speed, b.MaxFall)
}
