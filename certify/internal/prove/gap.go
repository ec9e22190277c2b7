package prove

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/sweep"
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

	from *place
	to   aim
	// cost is low for a near miss of something that leads on toward the objective.
	cost int64
}

// sweepsPerGap is how many of the nearest misses are followed up, to see which of them leads on.
const sweepsPerGap = 10

// Gap finds the miss that best explains why a closure holds no win.
func (s *Search) Gap(closure *sweep.Closure) (Gap, bool) {
	s.Prover = s.forStage(closure.World.Stage)
	objective := s.missedObjective(closure)
	reached := s.ground.reachedBy(closure)

	var gaps []Gap
	for _, to := range s.missedAims(reached, objective) {
		if gap, ok := s.nearestMiss(reached, to); ok {
			gap.cost += distance(to.Rect, objective.Rect) / 4
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) == 0 {
		return Gap{}, false
	}
	slices.SortStableFunc(gaps, byCost)
	if len(gaps) > sweepsPerGap {
		gaps = gaps[:sweepsPerGap]
	}
	for i := range gaps {
		gaps[i].cost += 4 * s.distanceAfter(&gaps[i], &objective)
	}
	gap := slices.MinFunc(gaps, byCost)
	gap.Arc = s.bestTry(&gap)
	return gap, true
}

func byCost(a, b Gap) int { return cmp.Compare(a.cost, b.cost) }

// missedObjective returns the nearest required thing that the closure does not touch, or else the nearest goal.
func (s *Search) missedObjective(closure *sweep.Closure) aim {
	var gone setting.Taken
	owed := 0
	for _, to := range s.required {
		if closure.Touched[to.index] {
			gone = gone.With([]int{to.index})
		} else {
			owed++
		}
	}
	return s.nextObjective(gone, owed, s.w.Start.Box().Bounds())
}

// missedAims returns an aim at each place that is not reached, and at the objective.
func (s *Search) missedAims(reached []bool, objective aim) (aims []aim) {
	for i := range reached {
		if !reached[i] {
			aims = append(aims, s.aimAtPlace(i))
		}
	}
	// An objective that stands on the ground is missed because that ground is.
	if slices.ContainsFunc(aims, func(to aim) bool { return to.Meets(objective.Rect) }) {
		return aims
	}
	return append(aims, objective)
}

// nearestMiss returns the least gap between an aim and any of the reached places around it.
func (s *Search) nearestMiss(reached []bool, to aim) (best Gap, ok bool) {
	for _, i := range s.ground.near(to.X0-16*s.jumpLength, to.X1+16*s.jumpLength) {
		if !reached[i] {
			continue
		}
		gap := s.gapBetween(&s.ground.places[i], to)
		if !ok || gap.cost < best.cost {
			best, ok = gap, true
		}
	}
	return best, ok
}

func (s *Search) gapBetween(from *place, to aim) Gap {
	g := Gap{Onto: to.Rect, from: from, to: to}
	halfway := (max(from.X0, to.X0) + min(from.X1, to.X1)) / 2
	g.From.X = clamp(halfway, from.X0, from.X1)
	g.From.Y = s.ground.heightAt(from, g.From.X)
	g.To.X = clamp(g.From.X, to.X0, to.X1)
	g.To.Y = clamp(g.From.Y, to.Y0, to.Y1)
	if to.kind == atPlace {
		g.To.Y = s.ground.heightAt(&s.ground.places[to.index], g.To.X)
	}
	length := physics.Abs(g.To.X - g.From.X)
	rise := g.To.Y - g.From.Y

	flight := &s.anyFlight
	ticks := flight.Apex
	for ticks+1 < len(flight.Heights) && flight.Heights[ticks+1] >= rise {
		ticks++
	}
	g.Low = max(rise-flight.Rise(), 0)
	g.Short = max(length-int64(ticks+1)*s.w.Body.Run, 0)
	if g.Short > 0 || g.Low > 0 {
		g.cost = g.Short + 2*g.Low
		return g
	}
	g.InSight = s.inSight(g.From, g.To)
	g.cost = length/4 + physics.Abs(rise)
	if g.InSight {
		g.cost += s.jumpLength / 8
	} else {
		// Behind a wall, how much too high the wall is tells a designer more.
		g.cost += 2 * s.jumpLength
	}
	return g
}

// inSight reports whether the body fits all along the way from one point to another, at the height of the higher.
func (s *Search) inSight(from, to physics.Vec) bool {
	x0, x1 := min(from.X, to.X), max(from.X, to.X)
	y := max(from.Y, to.Y)
	for i := s.w.SlabAt(x0); s.w.Slabs[i].X0 <= x1; i++ {
		slab := &s.w.Slabs[i]
		if slab.LayerAt(max(slab.X0, x0), y*physics.Fine) < 0 {
			return false
		}
	}
	return x0 != x1
}

// distanceAfter returns how far from the objective a player would still be, once across the gap.
func (s *Search) distanceAfter(g *Gap, objective *aim) int64 {
	if g.to.kind != atPlace {
		return 0
	}
	landed := s.ground.standingAt(&s.ground.places[g.to.index], g.To.X)
	hasArrived := func(c *sweep.Closure) bool {
		if objective.kind == atEnd {
			return c.Goal
		}
		return c.Touched[objective.index]
	}
	s.checker.Work.Reset(s.checker.Work.Limit() / sweepsPerGap)
	s.checker.Enter(s.goneAt(s.w.Stage))
	closure, err := sweep.In(s.checker.Setting).Sweep([]physics.Box{landed.Box()}, hasArrived)
	if err != nil || hasArrived(closure) {
		return 0
	}
	least := distance(g.Onto, objective.Rect)
	for _, span := range closure.Ground {
		least = min(least, distance(closure.World.On(span).Bounds(), objective.Rect))
	}
	return least + s.jumpLength/4
}

// bestTry flies the plainest jump at a gap, with no braking, and returns its path from the take-off.
func (s *Search) bestTry(g *Gap) (arc []physics.Vec) {
	m, ok := s.draw(g.from, &g.to, 0)
	if !ok {
		return nil
	}
	m.legs[0].brakes = false
	lowest := min(g.From.Y, g.To.Y) - s.anyFlight.Rise()
	pilot := s.putPilotAt(&m, m.entry.X0, &state{gone: s.goneAt(s.w.Stage)})
	pilot.Watch = func(r *replay.Run) {
		feet := physics.Vec{X: r.X, Y: r.Y}
		if len(arc) < 2 {
			// Of the run-up, only the last point is kept.
			if r.Grounded() {
				arc = arc[:0]
			}
			arc = append(arc, feet)
			return
		}
		followsOn := physics.Abs(r.X-arc[len(arc)-1].X) <= s.w.Body.Run
		if !r.Grounded() && r.Y > lowest && followsOn {
			arc = append(arc, feet)
		}
	}
	pilot.perform(&m)
	return arc
}
