package tileset

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"github.com/surefoot-pcg/surefoot/internal/tiles"
)

// A tile is drawn in integers, so that every machine writes the same bytes. It is 32 dots across, with y down.
const (
	dot  = 32
	side = 32 * dot
)

// PNG returns the sheet with tiles of so many pixels, up to [LargestTile].
func PNG(size int) ([]byte, error) {
	sheet := image.NewNRGBA(image.Rect(0, 0, Columns*size, Rows*size))
	for slot := range Slots {
		for y := range size {
			for x := range size {
				sheet.SetNRGBA(slot%Columns*size+x, slot/Columns*size+y, pixel(slot, x, y, size))
			}
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, sheet)
	return file.Bytes(), err
}

// pixel averages a few samples. A clear one keeps a colour, since an engine's filter blends that in.
func pixel(slot, x, y, size int) color.NRGBA {
	across := min(max(96/size, 1), 4)
	var red, green, blue, covered int
	for i := range across * across {
		u, v := 2*(x*across+i%across)+1, 2*(y*across+i/across)+1
		c, isSolid := sample(slot, u*side/(2*size*across), v*side/(2*size*across))
		red, green, blue = red+int(c>>16), green+int(c>>8&0xff), blue+int(c&0xff)
		if isSolid {
			covered++
		}
	}
	n := across * across
	return color.NRGBA{uint8(red / n), uint8(green / n), uint8(blue / n), uint8(255 * covered / n)}
}

type colour uint32

// shaded returns a colour so many hundredths lighter, or darker.
func (c colour) shaded(by int) (result colour) {
	for shift := 0; shift < 24; shift += 8 {
		result |= colour(min(int(c>>shift&0xff)*(100+by)/100, 0xff)) << shift
	}
	return result
}

// A material is how a look is drawn.
type material struct {
	// fill draws the mass. The speck is 0, or numbers one of the speckled tiles.
	fill func(x, y, speck int) colour
	// cap covers the top, as deep as depth says, and rim the other open sides.
	cap, rim colour
	depth    func(x int) int
}

var materials = [len(Looks)]material{
	{earth, 0x8fc46a, 0x4c4539, func(x int) int { return 5*dot + abs(x%(8*dot)-4*dot)*3/4 }},
	{rock, 0x9496b4, 0x2c2d40, func(x int) int { return 3*dot + abs(x%(16*dot)-8*dot)/5 }},
	{bricks, 0xc9bba8, 0x453a3d, func(int) int { return 4 * dot }},
	{block, 0xd6d5cd, 0x6f6e69, func(int) int { return 2 * dot }},
}

func sample(slot, x, y int) (c colour, isSolid bool) {
	if slot >= Planks {
		return plank(slot-Planks, x, y)
	}
	m, n := &materials[slot/PerLook], slot%PerLook
	belowTop, insideRim := depths(n, x, y)
	switch {
	case belowTop < dot:
		c = m.cap.shaded(10)
	case insideRim < 3*dot/2:
		c = m.rim
	case belowTop < m.depth(x):
		c = m.cap
	case belowTop < m.depth(x)+3*dot/2:
		c = m.fill(x, y, 0).shaded(-22)
	default:
		c = m.fill(x, y, max(n-speckled+1, 0))
	}
	return c, belowTop >= 0 && insideRim >= 0
}

// depths returns how far a point in one of a look's slots is below an open top, and inside any other open side.
func depths(n, x, y int) (belowTop, insideRim int) {
	thickness := func(t tiles.Tile) int { return (int(t.Left)*(side-x) + int(t.Right)*x) / 2 }
	belowTop, insideRim = side, side
	switch tile := TileIn(n); {
	case tile.Hangs:
		insideRim = thickness(tile) - y
	case tile != tiles.Full:
		belowTop = y - side + thickness(tile)
	case n < underSlope:
		if n&Top != 0 {
			belowTop = y
		}
		for i, inside := range [...]int{side - x, side - y, x} {
			if n&(Right<<i) != 0 {
				insideRim = min(insideRim, inside)
			}
		}
	case n < partial:
		belowTop = y + thickness(thinning[n-underSlope])
	}
	return belowTop, insideRim
}

func abs(v int) int { return max(v, -v) }

// isInOval takes a point, and the oval's middle and radii in dots.
func isInOval(x, y, middleX, middleY, across, down int) bool {
	u, v := (x-middleX*dot)/across, (y-middleY*dot)/down
	return u*u+v*v <= dot*dot
}

func earth(x, y, speck int) colour {
	const soil colour = 0x76654e
	switch {
	case speck == 1 && isInOval(x, y, 17, 16, 6, 4), speck == 2 && (isInOval(x, y, 9, 9, 3, 2) || isInOval(x, y, 21, 19, 4, 3)):
		return soil.shaded(20)
	case speck == 0 && (isInOval(x, y, 8, 14, 2, 1) || isInOval(x, y, 24, 26, 2, 1)):
		return soil.shaded(-11)
	case speck == 0 && isInOval(x, y, 21, 6, 1, 1):
		return soil.shaded(12)
	}
	return soil
}

// rock is facets round a few points, which repeat from tile to tile.
func rock(x, y, speck int) colour {
	const stone colour = 0x52536e
	if speck > 0 && abs(x-(7+6*speck)*dot)*3+abs(y-(25-6*speck)*dot)*2 < 7*dot {
		return [...]colour{0x7fa9c4, 0x8b82ad}[speck-1]
	}
	nearest, shade := side*side, 0
	for _, facet := range [...]struct{ x, y, shade int }{{5, 6, 0}, {21, 3, -6}, {14, 18, 5}, {29, 17, -3}, {5, 26, -7}, {22, 27, 2}} {
		u, v := abs(x-facet.x*dot), abs(y-facet.y*dot)
		u, v = min(u, side-u), min(v, side-v)
		if u*u+v*v < nearest {
			nearest, shade = u*u+v*v, facet.shade
		}
	}
	return stone.shaded(shade)
}

func bricks(x, y, speck int) colour {
	const clay colour = 0x7d6a68
	const course = side / 2
	along := (x + y/course*side/2 + side/4) % side
	switch {
	case y%course >= course-3*dot/2 || along >= side-3*dot/2:
		return clay.shaded(-22)
	case speck > 0 && y/course == speck-1 && x > 12*dot && x < 20*dot && abs(x-12*dot-y%course/2) < dot/2:
		return clay.shaded(-22)
	case y%course < dot:
		return clay.shaded(9)
	}
	return clay.shaded(-4 * (y / course))
}

func block(x, y, _ int) colour {
	const stone colour = 0xaaa9a2
	switch lit, shadowed := min(x, y), side-max(x, y); {
	case min(lit, shadowed) >= 3*dot:
		return stone
	case lit < shadowed:
		return stone.shaded(11)
	}
	return stone.shaded(-18)
}

// plank is a board a quarter of a tile thick, with a bracket under each end.
func plank(ends, x, y int) (c colour, isSolid bool) {
	const wood, dark colour = 0xc39a62, 0x6b4c28
	fromEnd := side
	if ends&LeftEnd != 0 {
		fromEnd = x
	}
	if ends&RightEnd != 0 {
		fromEnd = min(fromEnd, side-x)
	}
	switch {
	case y >= side/4:
		return dark, fromEnd >= 3*dot && fromEnd+y < 17*dot
	case y < 3*dot/2:
		return wood.shaded(18), true
	case y >= side/4-3*dot/2, fromEnd < dot, isInOval(x, y, 5, 4, 1, 1), isInOval(x, y, 27, 4, 1, 1):
		return dark, true
	}
	return wood, true
}
