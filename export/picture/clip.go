package picture

// sides returns, for each side of the rectangle, how far inside it a point is.
func sides(r rect) [4]func(point) float64 {
	return [...]func(point) float64{
		func(p point) float64 { return p.X - r.X0 },
		func(p point) float64 { return r.X1 - p.X },
		func(p point) float64 { return p.Y - r.Y0 },
		func(p point) float64 { return r.Y1 - p.Y },
	}
}

// clipPolygon returns the part of a polygon inside the rectangle.
func clipPolygon(polygon path, r rect) path {
	for _, depth := range sides(r) {
		var kept path
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			da, db := depth(a), depth(b)
			if da >= 0 {
				kept = append(kept, a)
			}
			if (da < 0) != (db < 0) {
				kept = append(kept, between(a, b, da/(da-db)))
			}
		}
		polygon = kept
	}
	return polygon
}

// clipLine returns the parts of a line inside the rectangle.
func clipLine(line path, r rect) []path {
	var parts []path
	depths := sides(r)
	joined := false
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		from, to := shareInside(a, b, depths)
		if from > to {
			joined = false
			continue
		}
		if !joined {
			parts = append(parts, path{between(a, b, from)})
		}
		last := len(parts) - 1
		parts[last] = append(parts[last], between(a, b, to))
		joined = to == 1
	}
	return parts
}

// shareInside returns the shares of the way from a to b that are inside the sides. If none is, from exceeds to.
func shareInside(a, b point, depths [4]func(point) float64) (from, to float64) {
	from, to = 0, 1
	for _, depth := range depths {
		da, db := depth(a), depth(b)
		switch {
		case da < 0 && db < 0:
			return 1, 0
		case da < 0:
			from = max(from, da/(da-db))
		case db < 0:
			to = min(to, da/(da-db))
		}
	}
	return from, to
}
