package drawn

import (
	"context"
	"image"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/shift"
)

// Spots are the places inside a room where a passage may begin or end. Any may be missing.
type Spots struct {
	Start *level.Point
	Goal  *level.Rect
	// Prize is where a key or a treasure would lie.
	Prize *level.Rect
}

// Shifted returns the spots as they are after a shift.
func (s Spots) Shifted(m shift.Shift) Spots {
	if s.Start != nil {
		s.Start = new(m.Point(*s.Start))
	}
	if s.Prize != nil {
		s.Prize = new(m.Rect(*s.Prize))
	}
	if s.Goal != nil {
		s.Goal = new(m.Rect(*s.Goal))
	}
	return s
}

// Marks returns the spots that the designer has marked.
func (r *Room) Marks() Spots { return r.marks }

// Spots returns the marks. A room with one door has to lead somewhere, so it gets a nook in place of each that it lacks.
func (r *Room) Spots(ctx context.Context) (Spots, error) {
	return r.spots.get(func() (Spots, error) {
		if r.IsMirrored {
			spots, err := r.Mirror.Spots(ctx)
			return spots.Shifted(r.mirror()), err
		}
		if len(r.Doors) != 1 {
			return r.marks, nil
		}
		nooks := r.nooks()
		for _, nook := range nooks {
			spots := r.spotsAt(nook)
			segments, err := r.stage(Way{Open: 1}, spots).search(ctx, true, nil)
			if segments != nil || err != nil {
				return spots, err
			}
		}
		if len(nooks) > 0 {
			return r.spotsAt(nooks[0]), nil
		}
		return r.marks, nil
	})
}

// spotsAt returns the marks, with a place on the floor for those that are missing.
func (r *Room) spotsAt(nook level.Point) Spots {
	spots := r.marks
	if spots.Start == nil {
		spots.Start = &nook
	}
	if spots.Goal == nil {
		spots.Goal = new(r.lib.GoalAt(nook))
	}
	if spots.Prize == nil {
		spots.Prize = new(r.lib.PrizeAt(nook))
	}
	return spots
}

// GoalAt returns a goal that stands on the floor at a point.
func (lib *Library) GoalAt(feet level.Point) level.Rect {
	half := lib.prizeRadius()
	return level.Rect{X0: feet.X - half, Y0: feet.Y, X1: feet.X + half, Y1: feet.Y + float64(lib.Clear*lib.Cell)}
}

// PrizeAt returns an item that a body is sure to touch as it walks past a point.
func (lib *Library) PrizeAt(feet level.Point) level.Rect {
	half := lib.prizeRadius()
	y := feet.Y + max(float64(int(lib.Player.Height/2))-half, 0)
	return level.Rect{X0: feet.X - half, Y0: y, X1: feet.X + half, Y1: y + 2*half}
}

func (lib *Library) prizeRadius() float64 {
	b := physics.NewBody(&lib.Player)
	return float64(max(b.Height/4, physics.Fixed(lib.Margin)+b.Run/2+2*physics.Pixel) / physics.Pixel)
}

// nooks returns a few places to stand that are far from the first door and from each other, the furthest first.
func (r *Room) nooks() (nooks []level.Point) {
	const most = 4
	b := physics.NewBody(&r.lib.Player)
	half := r.lib.cellsFor(b.HalfWidth + physics.Fixed(r.lib.Margin) + physics.Pixel)
	var taken []image.Point
	cells := r.outwardFrom(r.Doors[0].Cells.Min)
	slices.Reverse(cells)
	// The designer's own coins show where the room's reward is.
	isBare := func(at image.Point) bool {
		return r.all(image.Rect(at.X-3*half, at.Y, at.X+3*half, at.Y+r.lib.Clear))&rewarding == 0
	}
	for _, at := range slices.Concat(slices.DeleteFunc(slices.Clone(cells[:len(cells)/2]), isBare), cells) {
		isFree := r.all(image.Rect(at.X-half, at.Y, at.X+half, at.Y+r.lib.Clear)) == 0
		isFloored := r.at(at.X-1, at.Y-1)&(sealed|planked) != 0 && r.at(at.X, at.Y-1)&(sealed|planked) != 0
		isNew := !slices.ContainsFunc(taken, func(other image.Point) bool { return other.Y == at.Y && max(other.X-at.X, at.X-other.X) < 8*half })
		if isFree && isFloored && isNew && len(taken) < most {
			taken = append(taken, at)
			nooks = append(nooks, level.Point{X: float64(at.X * r.lib.Cell), Y: float64(at.Y * r.lib.Cell)})
		}
	}
	return nooks
}
