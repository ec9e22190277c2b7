package backward

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A mender changes a survey's things until they have no conflicts.
type mender struct {
	*survey
	// old is the plan as it was, with its conflicts, and config is its config as mended.
	old       *Plan
	conflicts []Conflict
	config    settings.Config
	// blame holds the conflict that each thing was first changed for, and cause the one being mended.
	blame map[*Thing]int
	cause int
	added []*Thing
	// pickupRefused is set once an added pickup has itself been refused, so that it is not added again and again.
	pickupRefused bool
}

// mostRounds bounds the mending. A round may undo a little of the last, since sizes follow the difficulty where a thing stands.
const mostRounds = 32

// mostGapMends lets each thing be mended several times.
const mostGapMends = 4 * mostThings

func newMender(s *survey, plan *Plan, conflicts []Conflict) *mender {
	return &mender{survey: s, old: plan, conflicts: conflicts, config: plan.Config, blame: map[*Thing]int{}}
}

// mend returns the plan with its conflicts mended, as far as that could be done, and the changes.
func (m *mender) mend() (Plan, []Mend) {
	s := m.survey
	height := &m.config.Level.Height
	// Each gap is mended for the player as the mends before it leave them.
	for range mostGapMends {
		i := slices.IndexFunc(s.pieces, func(p *piece) bool { return !p.fits || p.isLocked() })
		if i < 0 {
			break
		}
		m.blameOn(s.pieces[i], Gap, Locked)
		m.mendGap(i)
		s.measure()
	}
	for range mostRounds {
		low, high := s.heights(0)
		if low > high {
			const step = 16
			*height = math.Ceil((max(*height, physics.Pixels(s.Height))+physics.Pixels(s.CellUp(low-high)))/step) * step
			if *height > settings.MaxHeight || s.setSpace(m.config) != nil {
				break
			}
		} else if !m.spreadOut() {
			break
		}
		s.measure()
	}
	return m.write()
}

// placeAt rounds down to a place that a plan can name: a whole pixel, or a tile.
func (m *mender) placeAt(x int64) int64 { return m.CellDown(x &^ (px - 1)) }

// blameOn makes the cause a conflict of these kinds that the piece is in, if there is one.
func (m *mender) blameOn(p *piece, kinds ...ConflictKind) {
	i := slices.IndexFunc(m.conflicts, func(c Conflict) bool {
		return slices.Contains(kinds, c.Kind) && slices.Contains(c.Things, p.Name)
	})
	if i >= 0 {
		m.cause = i
	}
}

// firstConflict returns the index of a conflict of the first of these kinds that there is, or else 0.
func (m *mender) firstConflict(kinds ...ConflictKind) int {
	for _, kind := range kinds {
		i := slices.IndexFunc(m.conflicts, func(c Conflict) bool { return c.Kind == kind })
		if i >= 0 {
			return i
		}
	}
	return 0
}

// touch notes that a thing is changed for the conflict that is being mended.
func (m *mender) touch(t *Thing) {
	if _, known := m.blame[t]; !known {
		m.blame[t] = m.cause
	}
}

// spreadOut works back from the goal, moving each piece left until it is clear of the next. If that leaves no room
// for the start, it moves them right again, the goal last of all. It reports whether anything moved.
func (m *mender) spreadOut() (moved bool) {
	move := func(p *piece, by int64) {
		if by > 0 {
			by += max(px, m.Tile) - 1
		}
		p.x = m.placeAt(p.x + by)
		moved = true
		m.touch(p.Thing)
	}
	for i := len(m.pieces) - 2; i >= 0; i-- {
		p := m.pieces[i]
		next := m.pieces[i+1]
		if p.end() > next.begin() {
			if cause, ok := m.blame[next.Thing]; ok {
				m.cause = cause
			}
			m.blameOn(p, Overlap)
			move(p, next.begin()-p.end())
		}
	}
	free := m.startRoom()
	for _, p := range m.pieces {
		if p.begin() < free {
			m.blameOn(p, Overlap)
			// A goal that had no place of its own now has one.
			move(p, free-p.begin())
			if p.X == 0 && p == m.goal() {
				p.X = physics.Pixels(p.x)
			}
		}
		free = p.end()
	}
	return moved
}
