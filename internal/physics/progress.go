package physics

import "slices"

// Progress is everything about a run but its body.
type Progress struct {
	// Taken has an entry for each of the level's shapes, and records the targets and items that are gone.
	Taken []bool
	// Latest lists those that Step has taken, in order. The caller may empty it.
	Latest []int
	// Stage is the boosts among them. The body's Piece is one of that stage's world.
	Stage Stage
	// Clock counts the ticks played, and Age those since the jump was last restored.
	Clock, Age int64
	// Wounds is the health that has been lost, and Immune the ticks until more can be.
	Wounds, Immune int64
	// Foes holds each adversary's offset. Wills holds the moves that they would like to
	// make next, which the caller chooses and Step keeps within their limits.
	Foes, Wills []int64
}

// Begin returns the progress of a run that has not played a tick.
func (w *World) Begin() Progress {
	return Progress{
		Taken: make([]bool, len(w.Level.Shapes)),
		Foes:  make([]int64, len(w.Roamers)),
		Wills: make([]int64, len(w.Roamers)),
	}
}

// Clone returns a copy that shares nothing.
func (p Progress) Clone() Progress {
	p.Taken = slices.Clone(p.Taken)
	p.Latest = slices.Clone(p.Latest)
	p.Foes = slices.Clone(p.Foes)
	p.Wills = slices.Clone(p.Wills)
	return p
}

func (p *Progress) take(z *Zone) {
	p.Taken[z.Shape] = true
	p.Latest = append(p.Latest, z.Shape)
	p.Stage |= z.Boost
	p.Wounds = max(p.Wounds-z.Heals, 0)
	if z.Restores {
		p.Age = 0
	}
}

func (p *Progress) hasTaken(shapes []int) bool {
	for _, shape := range shapes {
		if !p.Taken[shape] {
			return false
		}
	}
	return true
}

// Rules are a level's limits on time and resources, in ticks and units. Zero is no limit.
type Rules struct {
	TimeLimit        int64
	Health, Immunity int64
	Fatigue          Fatigue
}

// Fatigue is a [level.Fatigue] in ticks and units.
type Fatigue struct{ Every, Loses, Steps int64 }

// At returns the steps of fatigue of a jump that was restored so many ticks ago.
func (f Fatigue) At(age int64) int64 { return min(age/max(f.Every, 1), f.Steps) }

// Tired returns the world with the jump weakened by so many steps of fatigue.
func (w *World) Tired(steps int64) *World {
	if steps == 0 {
		return w
	}
	tired := *w
	tired.Body.Jump = max(w.Body.Jump-steps*w.Fatigue.Loses, 0)
	return &tired
}
