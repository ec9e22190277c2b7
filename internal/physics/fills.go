package physics

// fillRim is how far a fill reaches past where it is drawn, so that a body which stands on it,
// or leans on it, touches it. It covers the steps that the ground welds.
const fillRim = 2 * Seam

// addFills files a copy of the fills of the level's unmodelled things.
func (w *World) addFills(offset Vec) {
	for i := range w.Level.Unmodelled {
		for _, fill := range w.Level.Unmodelled[i].Fills {
			w.Fills = append(w.Fills, Zone{Rect: FixedRect(fill).Grown(fillRim).Moved(offset), Shape: i})
		}
	}
}

// meetsFill reports whether the body touches one of some fills as it moves straight from one point to another.
func (b *Body) meetsFill(fills Zones, from, to Vec) bool {
	for i := range fills {
		if !b.Clears(&fills[i], from, to, 0) {
			return true
		}
	}
	return false
}
