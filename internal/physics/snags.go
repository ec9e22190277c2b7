package physics

// A Snag is a way in which Godot does not move a body as the rules do, at some positions of the feet.
type Snag uint8

// The snags.
const (
	// TightCorridor and TightShaft are openings that the body fits with too little room to spare.
	TightCorridor Snag = iota + 1
	TightShaft
	// LenientSlope is the foot of a slope that stops a walker by the rules, and not in Godot.
	LenientSlope
	// DeepLift is ground from which a one-way platform lifts a walker by more than is usual.
	DeepLift
)

// spare is how much larger than the body an opening must be. Godot needs 0.08 px.
const spare = Skin

// findSnags lists the snags of the world's ground.
func (w *World) findSnags() {
	w.Snags = nil
	for at := range w.Slabs {
		slab := &w.Slabs[at]
		for i := range slab.Layers {
			w.findCorridor(at, &slab.Layers[i])
			if slab.X1-slab.X0 < spare && !slab.Layers[i].OneWay {
				w.findShafts(slab.X0, &slab.Layers[i])
			}
		}
	}
	for i := range w.Pieces {
		w.findLenientSlopes(&w.Pieces[i])
		if w.MostLift > UsualLift {
			w.findDeepLifts(&w.Pieces[i])
		}
	}
	w.Snags.index()
}

func (w *World) addSnag(snag Snag, r Rect) { w.Snags = append(w.Snags, Zone{Rect: r, Snag: snag}) }

// findCorridor adds the part of a layer whose ceiling is too near its floor.
func (w *World) findCorridor(at int, layer *Layer) {
	slab := &w.Slabs[at]
	room := func(x int64) int64 { return layer.Ceiling.Height(x) - layer.Floor.Height(x) }
	if min(room(slab.X0), room(slab.X1)) >= spare {
		return
	}
	tight := along(layer.Floor, slab.X0, slab.X1).Above(layer.Ceiling.raised(-spare * Fine))
	if tight.Empty() {
		return
	}
	// A nook that narrows to nothing is no opening: it only stops the body a little sooner.
	narrowing := sign(layer.Floor.Slope - layer.Ceiling.Slope)
	if narrowing != 0 && w.beyond(at, layer.Floor, narrowing) == Wall {
		return
	}
	r := tight.Bounds()
	r.Y1 += spare
	w.addSnag(TightCorridor, r)
}

// findShafts adds the parts of a layer that have one wall just before x, and another too soon after it.
func (w *World) findShafts(x int64, layer *Layer) {
	// What is beside the floor or the ceiling may be only a slope.
	low, high := layer.Floor.Height(x)+Pixel, layer.Ceiling.Height(x)-Pixel
	for _, left := range w.solidAt(x-1, low, high) {
		// Two corners that only just miss each other pinch the body too.
		for _, right := range w.solidAt(x+spare, max(left.Y0-spare, low), min(left.Y1+spare, high)) {
			// A body may cross the mouth of a shaft that it cannot enter.
			y0 := max(left.Y0, right.Y0) + Skin
			y1 := min(left.Y1, right.Y1) - Skin
			if y0 > y1 {
				y0 = (y0 + y1) / 2
				y1 = y0
			}
			w.addSnag(TightShaft, Rect{x, y0, min(x+spare, w.Slabs[w.SlabAt(x)].X1), y1})
		}
	}
}

// solidAt returns the stretches of the upright line at x, from low to high, at which the feet cannot be.
func (w *World) solidAt(x, low, high int64) (stretches []Rect) {
	slab := &w.Slabs[w.SlabAt(x)]
	for i := max(slab.under(x, low*Fine), 0); i < len(slab.Layers) && low <= high; i++ {
		layer := &slab.Layers[i]
		if floor := layer.Floor.Height(x); floor > low {
			stretches = append(stretches, Rect{x, low, x, min(floor-1, high)})
		}
		low = max(low, layer.Ceiling.Height(x)+1)
	}
	if low <= high {
		stretches = append(stretches, Rect{x, low, x, high})
	}
	return stretches
}

func (w *World) findLenientSlopes(p *Piece) {
	for _, direction := range [...]int64{-1, 1} {
		if p.Next(direction) != Wall {
			continue
		}
		x := p.End(direction)
		y := p.Height(x)
		next := &w.Slabs[w.SlabAt(x+direction)]
		i := next.LayerAt(x+direction, y*Fine)
		if i >= 0 && w.NearlyWalkable(next.Layers[i].Floor) {
			w.addSnag(LenientSlope, Rect{x, y, x, y})
		}
	}
}

func (w *World) findDeepLifts(p *Piece) {
	for _, lift := range w.Lifts(nil, along(p.Line, p.X0, p.X1)) {
		floor := w.Pieces[lift.Onto.Piece].Line
		deep := lift.From.Below(floor.raised(-UsualLift*Fine - 1))
		if !deep.Empty() {
			w.addSnag(DeepLift, deep.Bounds())
		}
	}
}
