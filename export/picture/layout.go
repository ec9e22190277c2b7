package picture

import "math"

// The measures of the page, in pixels of the picture.
const (
	maxWidth, minWidth = 1800, 960
	maxHeight          = 8000
	// widestMap is for a level that is too large to be read on a page of maxWidth.
	widestMap = 4800

	leftMargin, rightMargin = 60, 28
	titleHeight             = 76
	rulerHeight             = 34
	// legendRoom is more than the fullest legend needs.
	legendRoom = 320

	fullWidth  = maxWidth - leftMargin - rightMargin
	fullHeight = maxHeight - titleHeight - legendRoom
)

// A layout cuts a level into panels, all at about one scale.
type layout struct {
	panels        []panel
	scale         float64
	width, bottom float64
}

// A subject is what there is to lay out. Each row shows only the heights at
// which it has sights, and ends where it splits the fewest wholes.
type subject struct {
	extent         rect
	sights, wholes []rect
	start          point
}

// legible is the share of the scale asked for below which a level is hard to read.
const legible = 0.42

// arrange lays out the subject at about the scale that is asked for. A strip is cut into
// rows and a tower into columns. A map stays whole if it can, on a wider page if need be.
func arrange(s *subject, wanted float64) layout {
	const tallestRow, comfortableHeight = 1400, 2000
	width, height := s.extent.X1-s.extent.X0, s.extent.Y1-s.extent.Y0
	if height > 2.5*width && height*wanted > 1200 {
		return inColumns(s, wanted)
	}
	rows, across := 1, float64(fullWidth)
	scale := max(min(across/width, 2*wanted, comfortableHeight/height), legible*wanted)
	if width > 3*height && height*wanted < tallestRow {
		rows = clamp(int(width*wanted/across+0.6), 1, 40)
		scale = 2 * wanted
	} else {
		across = widestMap - leftMargin - rightMargin
		if width > 3*height {
			rows = clamp(int(math.Ceil(width*scale/across)), 1, 40)
		}
	}
	scale = min(scale, float64(rows)*across/width, (fullHeight-rulerHeight-1)/height)
	for {
		l := inRows(s, rows, scale)
		if l.bottom <= titleHeight+fullHeight || rows == 1 {
			return l
		}
		rows -= (rows + 7) / 8
		scale = min(scale, float64(rows)*across/width)
	}
}

// cutNear returns the best place to end a row within leeway of x.
func (s *subject) cutNear(x, leeway float64) float64 {
	const steps = 12
	best, least := x, math.Inf(1)
	for i := -steps; i <= steps; i++ {
		at := x + leeway*float64(i)/steps
		splits := overlaps(box(at-leeway/steps, s.extent.Y0, at+leeway/steps, s.extent.Y1), s.wholes)
		cost := splits + math.Abs(float64(i))/(2*steps)
		if cost < least {
			best, least = at, cost
		}
	}
	return best
}

// heightsIn returns the lowest and the highest of the sights in a view.
func (s *subject) heightsIn(view rect) (low, high float64) {
	low, high = view.Y1, view.Y0
	for _, sight := range s.sights {
		if meets(sight, view) {
			low, high = min(low, sight.Y0), max(high, sight.Y1)
		}
	}
	if low > high {
		return view.Y0, view.Y0
	}
	return low, high
}

// inRows makes every row as wide as the others, so a row that ends early is drawn a little larger.
func inRows(s *subject, rows int, scale float64) layout {
	const above, below, least = 34, 74, 220
	extent := s.extent
	left := extent.X0
	step := (extent.X1 - extent.X0) / float64(rows)
	l := layout{scale: scale, bottom: titleHeight}
	across := max(math.Round(step*scale), 1)
	l.width = max(leftMargin+across+rightMargin, minWidth)
	for row := range rows {
		view := box(left, extent.Y0, extent.X1, extent.Y1)
		if row+1 < rows {
			view.X1 = s.cutNear(extent.X0+float64(row+1)*step, 0.05*step)
		}
		left = view.X1
		scale = l.scale * step / (view.X1 - view.X0)
		low, high := s.heightsIn(view)
		view.Y0 = max(view.Y0, min(low-below/scale, view.Y1-least/scale))
		view.Y1 = min(view.Y1, max(high+above/scale, view.Y0+least/scale))
		down := math.Ceil((view.Y1 - view.Y0) * scale)
		view.Y1 = view.Y0 + down/scale
		l.panels = append(l.panels, panel{view, box(leftMargin, l.bottom, leftMargin+across, l.bottom+down)})
		l.bottom += down + rulerHeight
	}
	return l
}

// inColumns puts the end at which the player starts on the left.
func inColumns(s *subject, wanted float64) layout {
	const comfortable = 1200
	extent := s.extent
	width, height := extent.X1-extent.X0, extent.Y1-extent.Y0
	// The page is a screenful if that is legible. Otherwise it grows, and keeps about the same shape.
	page, scale := float64(maxWidth), 0.8*wanted
	var columns, across, down float64
	for {
		across = max(math.Round(width*scale), 1)
		fitting := math.Floor((page - rightMargin) / (across + leftMargin))
		tallest := comfortable * page / maxWidth
		columns = min(fitting, math.Ceil(height*scale/tallest))
		down = math.Ceil(height * scale / max(columns, 1))
		if page == widestMap {
			tallest = fullHeight - rulerHeight
		}
		if columns >= 1 && down <= tallest {
			break
		}
		if scale > legible*wanted || page == widestMap {
			scale *= 0.96
		} else {
			page = min(page+300, widestMap)
		}
	}
	l := layout{
		scale:  scale,
		width:  max(columns*(across+leftMargin)+rightMargin, minWidth),
		bottom: titleHeight + down + rulerHeight,
	}
	for i := 0.0; i < columns; i++ {
		left := leftMargin + i*(across+leftMargin)
		storey := i
		if s.start.Y > centre(extent).Y {
			storey = columns - 1 - i
		}
		l.panels = append(l.panels, panel{
			box(extent.X0, extent.Y0+storey*height/columns, extent.X1, extent.Y0+(storey+1)*height/columns),
			box(left, titleHeight, left+across, titleHeight+down),
		})
	}
	return l
}
