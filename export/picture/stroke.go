package picture

import "math"

// strokeOutline returns polygons of one winding that together cover the lines,
// with round ends and corners as in the SVG. They hardly overlap, because the
// rasterizer adds up coverage and would thicken a line where they did.
func strokeOutline(lines []path, width float64, dashes []float64) []path {
	var polygons []path
	for _, line := range lines {
		for _, dash := range dashed(line, dashes) {
			polygons = appendOutline(polygons, dash, width/2)
		}
	}
	return polygons
}

// appendOutline adds a rectangle for each side of the line, and a fan for each end and for the outside of each bend.
func appendOutline(polygons []path, line path, radius float64) []path {
	heading, begun := 0.0, false
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		if a == b {
			continue
		}
		next := math.Atan2(b.Y-a.Y, b.X-a.X)
		if turn := math.Remainder(next-heading, 2*math.Pi); begun {
			polygons = append(polygons, fan(a, radius, heading-math.Copysign(math.Pi/2, turn), turn))
		} else {
			polygons = append(polygons, fan(a, radius, next+math.Pi/2, math.Pi))
		}
		heading, begun = next, true
		left, right := heading+math.Pi/2, heading-math.Pi/2
		polygons = append(polygons, anticlockwise(path{
			toward(a, radius, left), toward(a, radius, right), toward(b, radius, right), toward(b, radius, left),
		}))
	}
	if begun {
		polygons = append(polygons, fan(line[len(line)-1], radius, heading-math.Pi/2, math.Pi))
	}
	return polygons
}

func toward(p point, length, angle float64) point {
	sin, cos := math.Sincos(angle)
	return pt(p.X+length*cos, p.Y+length*sin)
}

// fan returns the sector of a circle that begins at one angle and turns through another.
func fan(middle point, radius, from, turn float64) path {
	steps := 1 + int(math.Abs(turn)*3)
	points := append(make(path, 0, steps+2), middle)
	for i := range steps + 1 {
		points = append(points, toward(middle, radius, from+turn*float64(i)/float64(steps)))
	}
	return anticlockwise(points)
}

// dashed cuts a line by a pattern of lengths, which are drawn and skipped in turn.
func dashed(line path, pattern []float64) []path {
	if len(pattern) == 0 || len(line) == 0 {
		return []path{line}
	}
	var dashes []path
	part, index, left := path{line[0]}, 0, pattern[0]
	for i, b := range line[1:] {
		for a := line[i]; ; left = pattern[index%len(pattern)] {
			length := distance(a, b)
			if length <= left {
				part, left = append(part, b), left-length
				break
			}
			if a = between(a, b, left/length); index%2 == 0 {
				dashes = append(dashes, append(part, a))
			}
			part, index = path{a}, index+1
		}
	}
	if index%2 == 0 {
		dashes = append(dashes, part)
	}
	return dashes
}
