package prove

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// A Gap is the jump at which progress stops.
type Gap struct {
	// From is where it leaves reachable ground, and To the nearest point of what it fails to reach.
	From, To physics.Vec
	// Onto bounds the positions that it fails to reach.
	Onto physics.Rect
	// Short is how far the best jump falls short across, and Low how far upward.
	// If both are zero, something is in the way.
	Short, Low int64
	// InSight says that what is in the way is not a wall, but a ceiling or a hazard.
	InSight bool
	// Arc is the path of the feet in the best try.
	Arc []physics.Vec

	from *Place
	to   aim
	cost int64
}

// sweepsPerGap is how many of the nearest misses are followed up, to see which of them leads on.
const sweepsPerGap = 10

// Gap finds the miss that best explains why a closure holds no win.
func (s *Search) Gap(closure *sweep.Closure) (Gap, bool) {
	s.Prover = s.at(closure.World.Stage)
	objective := s.missing(closure)
	reached := s.placesIn(closure)
	var aims []aim
	for i, in := range reached {
		if !in {
			aims = append(aims, aim{Rect: s.atlas.places[i].Rect, kind: atPlace, index: i})
		}
	}
	// An objective that stands on the ground is missed because that ground is.
	if !slices.ContainsFunc(aims, func(to aim) bool { return to.Meets(objective.Rect) }) {
		aims = append(aims, objective)
	}
	var gaps []Gap
	for _, to := range aims {
		best := Gap{cost: 1 << 62}
		for _, i := range s.atlas.near(to.X0-16*s.span, to.X1+16*s.span) {
			if reached[i] {
				best = slices.MinFunc([]Gap{best, s.gapBetween(&s.atlas.places[i], to)}, byCost)
			}
		}
		if best.cost += distance(to.Rect, objective.Rect) / 4; best.from != nil {
			gaps = append(gaps, best)
		}
	}
	if len(gaps) == 0 {
		return Gap{}, false
	}
	slices.SortStableFunc(gaps, byCost)
	gaps = gaps[:min(len(gaps), sweepsPerGap)]
	for i := range gaps {
		gaps[i].cost += 4 * s.leftAfter(&gaps[i], &objective)
	}
	gap := slices.MinFunc(gaps, byCost)
	gap.Arc = s.bestTry(&gap)
	return gap, true
}

func byCost(a, b Gap) int { return cmp.Compare(a.cost, b.cost) }

// missing returns the nearest required thing that the closure does not touch, or else the nearest goal.
func (s *Search) missing(closure *sweep.Closure) aim {
	progress := state{}
	for _, to := range s.required {
		if closure.Touched[to.index] {
			progress.gone = progress.gone.With([]int{to.index})
		} else {
			progress.owed++
		}
	}
	return s.nextObjective(&progress, s.w.Start.Box().Bounds())
}

func (s *Search) gapBetween(from *Place, to aim) Gap {
	g := Gap{Onto: to.Rect, from: from, to: to}
	g.From.X = min(max((max(from.X0, to.X0)+min(from.X1, to.X1))/2, from.X0), from.X1)
	_, g.From.Y = s.atlas.pieceAt(from, g.From.X)
	g.To = physics.Vec{X: min(max(g.From.X, to.X0), to.X1), Y: min(max(g.From.Y, to.Y0), to.Y1)}
	if to.kind == atPlace {
		_, g.To.Y = s.atlas.pieceAt(&s.atlas.places[to.index], g.To.X)
	}
	rise, ticks := g.To.Y-g.From.Y, s.best.Apex
	for ticks+1 < len(s.best.Heights) && s.best.Heights[ticks+1] >= rise {
		ticks++
	}
	g.Low = max(rise-s.best.Rise(), 0)
	g.Short = max(physics.Abs(g.To.X-g.From.X)-int64(ticks+1)*s.w.Body.Run, 0)
	if g.cost = g.Short + 2*g.Low; g.cost == 0 {
		// Behind a wall, how much too high the wall is tells a designer more.
		g.InSight = s.inSight(g.From, g.To)
		g.cost = pick(g.InSight, s.span/8, 2*s.span) + physics.Abs(g.To.X-g.From.X)/4 + physics.Abs(rise)
	}
	return g
}

// inSight reports whether the body fits all along the way from one point to another, at the height of the higher.
func (s *Search) inSight(from, to physics.Vec) bool {
	for at := s.w.SlabAt(min(from.X, to.X)); s.w.Slabs[at].X0 <= max(from.X, to.X); at++ {
		if x := max(s.w.Slabs[at].X0, min(from.X, to.X)); s.w.Slabs[at].LayerAt(x, max(from.Y, to.Y)*physics.Fine) < 0 {
			return false
		}
	}
	return from.X != to.X
}

// leftAfter returns how far from the objective a player would still be, once across the gap.
func (s *Search) leftAfter(g *Gap, objective *aim) int64 {
	if g.to.kind != atPlace {
		return 0
	}
	piece, _ := s.atlas.pieceAt(&s.atlas.places[g.to.index], g.To.X)
	there := physics.State{X: g.To.X, Y: g.To.Y, Mode: s.w.Body.Standing(piece, 0)}
	arrived := func(c *sweep.Closure) bool {
		return objective.kind == atEnd && c.Goal || objective.kind != atEnd && c.Touched[objective.index]
	}
	s.checker.Work.Reset(work.Limit / sweepsPerGap)
	s.checker.Enter(s.goneAt(s.w.Stage))
	closure, err := sweep.In(s.checker.Setting).Sweep([]physics.Box{there.Box()}, arrived)
	if err != nil || arrived(closure) {
		return 0
	}
	least := distance(g.Onto, objective.Rect)
	for _, span := range closure.Ground {
		least = min(least, distance(closure.World.On(span).Bounds(), objective.Rect))
	}
	return least + s.span/4
}

// bestTry flies the plainest jump at a gap, with no braking, and returns its path from the take-off.
func (s *Search) bestTry(g *Gap) (arc []physics.Vec) {
	m, ok := s.draw(g.from, &g.to, 0)
	if !ok {
		return nil
	}
	m.legs[0].brakes = false
	pilot := s.start(&m, m.entry.X0, &state{gone: s.goneAt(s.w.Stage)})
	pilot.Watch = func(r *replay.Run) {
		if r.Grounded() && len(arc) < 2 {
			arc = arc[:0]
		}
		if n := len(arc); n < 2 || !r.Grounded() && r.Y > min(g.From.Y, g.To.Y)-s.best.Rise() && physics.Abs(r.X-arc[n-1].X) <= s.w.Body.Run {
			arc = append(arc, physics.Vec{X: r.X, Y: r.Y})
		}
	}
	pilot.perform(&m)
	return arc
}
