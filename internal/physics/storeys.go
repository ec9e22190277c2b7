package physics

// Storeys index a list of zones by height. Each storey lists the zones that meet
// it or the next one up, so it has all that meet a rectangle which begins in it and is no taller than it.
type storeys struct {
	all            Zones
	bottom, height int64
	lists          []Zones
}

const (
	// A shorter list is not worth indexing by height, and a longer one would take too much memory.
	fewestForStoreys, mostForStoreys = 16, 1 << 16
	// lowestStorey is taller than a body and a tick of its motion usually are.
	lowestStorey = 256 * Pixel
)

// newStoreys returns nil if the zones are all at much the same height.
func newStoreys(zones Zones) *storeys {
	bounds := zones[0].Rect
	var heights int64
	for i := range zones {
		bounds = bounds.Union(zones[i].Rect)
		heights += zones[i].Y1 - zones[i].Y0
	}
	extent := bounds.Y1 - bounds.Y0
	// At this height there are no more storeys than zones, and a zone is in at most four lists on average.
	height := max(lowestStorey, (extent+heights)/int64(len(zones))+1)
	if extent < 4*height {
		return nil
	}
	s := &storeys{all: zones, bottom: bounds.Y0, height: height, lists: make([]Zones, extent/height+1)}
	for i := range zones {
		for storey := max(s.at(zones[i].Y0)-1, 0); storey <= s.at(zones[i].Y1); storey++ {
			s.lists[storey] = append(s.lists[storey], zones[i])
		}
	}
	for _, list := range s.lists {
		list.measureReach()
	}
	return s
}

// at returns the storey that is nearest to a height.
func (s *storeys) at(y int64) int64 { return clamp((y-s.bottom)/s.height, 0, int64(len(s.lists)-1)) }

// areOf tells the list that was indexed from a part or a copy of it, which may have been changed.
func (s *storeys) areOf(zones Zones) bool { return &zones[0] == &s.all[0] && len(zones) == len(s.all) }

// holding returns a list that has every zone between two heights.
func (s *storeys) holding(y0, y1 int64) Zones {
	storey := s.at(y0)
	if s.at(y1) > storey+1 {
		return s.all
	}
	return s.lists[storey]
}
